//! Whether the rules that name a Secret or a ServiceAccount allow it for the containers that get it.

use deputy_patterns::{ImagePattern, Patterns};
use deputy_workload::{ContainerSet, ImageMatch, ImageRules};

use crate::requester::Verb;

/// Why none of them allows it outright.
pub struct Shortfall<'a, 'r> {
    /// Of the best rule, if `images` is what stands in the way.
    pub fit: Option<ImageMatch<'a>>,
    /// Of the rules that would, if the requester may.
    pub verbs: Vec<&'r Verb>,
}

impl<'a: 'r, 'r> Shortfall<'a, 'r> {
    /// `terms` are each rule's `images` and `ifRequesterMay`. `None` if one allows it.
    pub fn of(
        terms: impl Iterator<Item = (Option<&'r Patterns<ImagePattern>>, Option<&'r Verb>)>,
        who: ContainerSet<'a>,
        images: &mut ImageRules<'_, 'a, 'r>,
    ) -> Option<Self> {
        let mut shortfall = Self { fit: None, verbs: Vec::new() };
        for (list, verb) in terms {
            match (images.best_fit(std::iter::once(list), who), verb) {
                (Some(ImageMatch::Yes), None) => return None,
                (Some(ImageMatch::Yes), Some(verb)) => shortfall.verbs.push(verb),
                (Some(ImageMatch::Unknown), None) => shortfall.fit = Some(ImageMatch::Unknown),
                // Left to the Pod, it would be asked of nobody.
                (Some(ImageMatch::Unknown), Some(_)) => {}
                (no, _) => shortfall.fit = shortfall.fit.or(no),
            }
        }
        Some(shortfall)
    }
}
