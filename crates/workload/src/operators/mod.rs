//! One file for each operator. To add one, declare it beside these and list it here.

pub mod argo;
pub mod kargo;
mod knative;
pub mod kruise;
mod kserve;
mod kubeflow;
pub mod kubernetes;
mod nebari;
mod ray;
mod spark;
pub mod tekton;

use crate::kind::Kind;
pub use crate::kind::Operator;

pub static ALL: &[&Operator] = &[
    &kubernetes::OPERATOR,
    &nebari::OPERATOR,
    &argo::OPERATOR,
    &kruise::OPERATOR,
    &kserve::OPERATOR,
    &knative::OPERATOR,
    &ray::OPERATOR,
    &spark::OPERATOR,
    &tekton::OPERATOR,
    &kubeflow::OPERATOR,
    &kargo::OPERATOR,
];

impl Kind {
    pub fn all() -> impl Iterator<Item = &'static Kind> {
        ALL.iter().flat_map(|operator| operator.kinds.iter().copied())
    }

    pub fn find(group: &str, name: &str) -> Option<&'static Kind> {
        Self::all().find(|kind| kind.has_name(group, name))
    }

    /// Whether every cluster serves it.
    pub fn is_built_in(&self) -> bool {
        kubernetes::OPERATOR.kinds.contains(&self)
    }
}
