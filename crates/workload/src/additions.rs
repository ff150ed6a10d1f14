//! Fields of Kubernetes' own kinds that an operator gives a meaning, such as its annotations on an Ingress.

use crate::operators;
use crate::shape::Shape;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extensible {
    /// That of a Pod, or of a pod template in any kind.
    PodMetadata,
    Ingress,
    Service,
    ConfigMap,
    ServiceAccount,
}

pub struct Addition {
    pub(crate) to: Extensible,
    /// In CEL, whether an object has any of these fields. No other object is worth a webhook call.
    pub sent_if: SentIf,
    pub(crate) shape: &'static Shape,
}

#[derive(Clone, Copy)]
pub enum SentIf {
    Always,
    /// It has an annotation that starts with one of these.
    Annotated(&'static [&'static str]),
    Holds(&'static str),
}

impl SentIf {
    pub fn expression(self) -> String {
        match self {
            Self::Always => "true".into(),
            Self::Annotated(starts) => {
                let tests: Vec<_> = starts.iter().map(|start| format!("key.startsWith('{start}')")).collect();
                format!("object.metadata.?annotations.orValue({{}}).exists(key, {})", tests.join(" || "))
            }
            Self::Holds(expression) => expression.into(),
        }
    }
}

impl Extensible {
    pub fn additions(self) -> impl Iterator<Item = &'static Addition> {
        operators::ALL.iter().flat_map(|operator| operator.additions).filter(move |addition| addition.to == self)
    }
}
