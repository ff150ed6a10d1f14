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
mod tekton;

use crate::kind::Kind;
use crate::shape::Shape;

pub struct Operator {
    pub name: &'static str,
    pub kinds: &'static [&'static Kind],
    /// The shapes that the page of kinds describes once, and names from then on.
    pub(crate) parts: &'static [(&'static str, &'static Shape)],
}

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
