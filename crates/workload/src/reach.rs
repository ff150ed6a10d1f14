//! The pods that an injector selects.

use deputy_json::{Json, Mismatch};
use deputy_patterns::{Requirement, Selector};

use crate::labels::{NAME_LABEL, label_of};

#[derive(Clone)]
pub struct Reach<'a> {
    pub at: Json<'a>,
    /// None selects no pod.
    pods: Option<Selector>,
    namespaces: Selector,
}

impl<'a> Reach<'a> {
    /// An absent or empty pod selector selects nothing; a namespace's name takes the place of a namespace selector.
    pub(crate) fn new(
        at: Json<'a>,
        pods: Option<Json>,
        namespace: &str,
        namespaces: Option<Json>,
    ) -> Result<Self, Mismatch> {
        let pods = pods.map(Json::read::<Selector>).transpose()?.filter(|selector| !selector.is_empty());
        let namespaces = match namespace {
            "" => namespaces.map(Json::read).transpose()?.unwrap_or_default(),
            name => Selector::new(vec![Requirement::equals(NAME_LABEL, name)]),
        };
        Ok(Self { at, pods, namespaces })
    }

    /// The only namespaces that it can reach, if it names them.
    pub fn confined_to(&self) -> Option<Vec<&str>> {
        self.namespaces.values_of(NAME_LABEL)
    }

    pub fn selects_namespace(&self, namespace: Json) -> bool {
        self.namespaces.matches(|key| match key {
            NAME_LABEL => Some(namespace.text_at(&["metadata", "name"])),
            _ => label_of(namespace, key),
        })
    }

    /// Whether one pod could be selected by both.
    pub fn overlaps(&self, other: &Reach) -> bool {
        let pods = self.pods.as_ref().zip(other.pods.as_ref());
        pods.is_some_and(|(own, others)| own.overlaps(others)) && self.namespaces.overlaps(&other.namespaces)
    }

    /// Whether it provably selects no pod that `other` doesn't.
    pub fn is_within(&self, other: &Reach) -> bool {
        let pods_within = match (&self.pods, &other.pods) {
            (Some(own), Some(others)) => own.is_within(others),
            (None, Some(_)) => return true,
            (own, None) => own.is_none(),
        };
        pods_within && self.namespaces.is_within(&other.namespaces)
    }
}
