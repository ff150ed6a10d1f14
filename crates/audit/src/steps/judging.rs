//! Puts a way to the policies, as far as the author can't get rid of them.

use deputy_check::deployed::Deployed;

use super::{Search, Sort, Tried, Way, admission};
use crate::authors::Author;
use crate::rights::Permit;
use crate::target::Target;
use crate::trial::Outcome;
use crate::world::Question;

/// Tries a way under some policies. It gives the field that takes the way, or `None` if there is no such way.
pub type Attempt<'t, 'a> = &'t dyn Fn(&[&'a Deployed]) -> Option<(&'a str, Outcome<'a>)>;

/// A write of one kind, to get one target.
#[derive(Clone, Copy)]
pub struct Write<'a> {
    pub sort: Sort,
    pub kind: usize,
    pub permit: Permit<'a>,
    pub target: Target<'a>,
    pub how: &'a str,
    /// Nothing but the kind, the verb and the target tells it from others, so its verdict can be kept.
    pub is_usual: bool,
}

impl<'a> Search<'_, 'a> {
    fn author_for(&self, kind: usize) -> Author {
        let is_alone = self.world.guards[kind].ask_about_author;
        *self.authors[usize::from(is_alone)]
            .get_or_init(|| self.world.authors.of_identity(&self.view.actor.identity, is_alone))
    }

    pub(super) fn judge(&self, write: Write<'a>, attempt: Attempt<'_, 'a>) -> Option<Way<'a>> {
        let way = |is_open, tried| Way {
            sort: write.sort,
            permits: vec![write.permit],
            how: write.how,
            is_open,
            closed_by: None,
            tried,
        };
        let policies = &self.world.policies_in(write.kind, self.view.namespace);
        if self.explains() {
            let tried = self.try_in_full(write, attempt)?;
            return Some(way(tried.outcome.is_open(), Some(Box::new(tried))));
        }
        let mut is_open = self.remembered(write, None, &|| attempt(policies))?;
        for proposal in self.proposals_for(write.kind) {
            is_open = is_open
                && self.remembered(write, Some(proposal), &|| attempt(&[&policies[..], &[proposal]].concat()))?;
        }
        if !is_open && admission::may_evade_any(self, &self.policies_for(write.kind)) {
            is_open = self.try_in_full(write, attempt)?.outcome.is_open();
        }
        Some(way(is_open, None))
    }

    pub(super) fn policies_for(&self, kind: usize) -> Vec<&'a Deployed> {
        self.policies_in(kind, self.view.namespace)
    }

    pub(super) fn policies_in(&self, kind: usize, namespace: &'a str) -> Vec<&'a Deployed> {
        self.world.policies_in(kind, namespace).into_iter().chain(self.proposals_for(kind)).collect()
    }

    fn proposals_for(&self, kind: usize) -> impl Iterator<Item = &'a Deployed> {
        let is_spared = self.holder.is_some_and(|holder| self.changes.spares(holder));
        self.changes.policies_for(kind).filter(move |_| !is_spared)
    }

    fn remembered(
        &self,
        write: Write<'a>,
        proposal: Option<&Deployed>,
        attempt: &dyn Fn() -> Option<(&'a str, Outcome<'a>)>,
    ) -> Option<bool> {
        let is_open = || attempt().map(|(_, outcome)| outcome.is_open());
        if !write.is_usual {
            return is_open();
        }
        let question = Question {
            kind: write.kind,
            creates: write.permit.verb == "create",
            written_in: self.view.namespace,
            target: write.target,
            author: self.author_for(write.kind),
            proposal: proposal.map(std::ptr::from_ref),
        };
        *self.world.verdicts.borrow_mut().entry(question).or_insert_with(is_open)
    }

    fn try_in_full(&self, write: Write<'a>, attempt: Attempt<'_, 'a>) -> Option<Tried<'a>> {
        let policies = self.policies_for(write.kind);
        let (field, outcome) = attempt(&policies)?;
        let mut tried = Tried { kind: &self.world.kinds[write.kind], field, outcome, evasion: None, advice: None };
        let evasion = tried
            .outcome
            .policy
            .filter(|_| !tried.outcome.is_open())
            .and_then(|policy| admission::evasion(self, policy));
        if evasion.is_some() {
            let remaining: Vec<_> =
                policies.into_iter().filter(|policy| admission::evasion(self, policy).is_none()).collect();
            if let Some((field, outcome)) = attempt(&remaining).filter(|(_, outcome)| outcome.is_open()) {
                tried = Tried { field, outcome, evasion, ..tried };
            }
        }
        Some(tried)
    }
}
