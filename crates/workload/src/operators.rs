//! The packs in `operators/`: a module for each, and `ALL` of them.

use crate::kind::Kind;
pub use crate::kind::Operator;

include!(concat!(env!("OUT_DIR"), "/operators.rs"));

impl Kind {
    pub fn all() -> impl Iterator<Item = &'static Kind> {
        ALL.iter().flat_map(|operator| operator.kinds.iter().copied())
    }

    pub fn find(group: &str, name: &str) -> Option<&'static Kind> {
        Self::all().find(|kind| kind.has_name(group, name))
    }

    /// `key` is `group/Kind`, as settings write it.
    pub fn with_key(key: &str) -> Option<&'static Kind> {
        let (group, name) = key.split_once('/')?;
        Self::find(if group == "core" { "" } else { group }, name)
    }

    /// Whether every cluster serves it.
    pub fn is_built_in(&self) -> bool {
        kubernetes::OPERATOR.kinds.contains(&self)
    }
}

#[cfg(test)]
mod tests {
    use super::Kind;

    #[test]
    fn what_a_kind_makes_is_declared() {
        for key in Kind::all().flat_map(|kind| kind.makes) {
            assert!(Kind::all().any(|kind| kind.key() == *key), "{key}");
        }
    }
}
