//! Which authors the policies can tell apart. One verdict holds for all that they can't.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use deputy_check::deployed::Deployed;
use deputy_check::needs;
use deputy_patterns::glob;
use deputy_rbac::Identity;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Author(usize);

impl Author {
    /// Someone whom no policy names.
    pub const PLAIN: Self = Self(0);
}

#[derive(Default)]
pub struct Authors<'p> {
    /// Of users and groups alike.
    names: BTreeSet<&'p str>,
    patterns: BTreeSet<&'p str>,
    /// By the names and patterns that they match.
    known: RefCell<HashMap<Vec<String>, Author>>,
}

/// Whether a policy asks RBAC or CEL about its author, so that it can treat each in another way.
pub fn asks_about_author(policy: &Deployed) -> bool {
    needs::asks_authorizer(&policy.settings) || policy.conditions.iter().any(|condition| condition.asks_who)
}

impl<'p> Authors<'p> {
    pub fn of(policies: &'p [Deployed]) -> Self {
        let mut authors = Self::default();
        policies.iter().for_each(|policy| authors.add(&policy.settings));
        authors
    }

    fn add(&mut self, settings: &'p Value) {
        settings.as_array().into_iter().flatten().for_each(|item| self.add(item));
        for (key, value) in settings.as_object().into_iter().flatten() {
            if !matches!(key.as_str(), "users" | "groups" | "controllers") {
                self.add(value);
                continue;
            }
            for text in value.as_array().into_iter().flatten().filter_map(Value::as_str) {
                if text.contains('*') { &mut self.patterns } else { &mut self.names }.insert(text);
            }
        }
    }

    /// With `is_alone`, it stands for nobody else.
    pub fn of_identity(&self, identity: &Identity, is_alone: bool) -> Author {
        let mut matches = Vec::new();
        for (position, name) in [&identity.user].into_iter().chain(&identity.groups).enumerate() {
            let patterns = self.patterns.iter().filter(|pattern| glob::matches(pattern, name));
            let sort = if position == 0 { "user" } else { "group" };
            matches
                .extend(self.names.get(name.as_str()).into_iter().chain(patterns).map(|own| format!("{sort} {own}")));
            if is_alone {
                matches.push(format!("{sort} is {name}"));
            }
        }
        if matches.is_empty() {
            return Author::PLAIN;
        }
        let mut known = self.known.borrow_mut();
        let next = Author(known.len() + 1);
        *known.entry(matches).or_insert(next)
    }
}
