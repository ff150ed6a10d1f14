//! Compares two versions of a resource, and notes where they differ in a way that isn't harmless.

use std::cell::OnceCell;
use std::collections::HashSet;

use deputy_json::{Json, Span, Type};

use super::alike::{Pair, are_alike, are_same_patch, are_same_scalar, items, paired_members, type_of};
use super::effort::Effort;
use super::harmless::is_harmless;
use super::spans::Spans;
use super::{metadata, pairing};
use crate::model::Workload;
use crate::shape::Merge;

/// The values and keys of an env entry with a `secretKeyRef`, in a list of its own.
const MAX_REFERENCE_NODES: u32 = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Work,
    /// A label or an annotation that a placeholder names.
    Parameter,
    /// The Secret or account that the old version has here is replaced or removed. That may be a repair.
    Swap(Span),
    /// It matters only for the Secrets in it.
    Address,
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub sort: Sort,
    /// In the new version: the value, or the start of the one that it was removed from.
    pub at: Span,
    /// In the old version.
    pub removed: Option<Span>,
}

/// Where two versions differ. Both must have been read for `CONTENT` and `CHANGES`.
pub struct Changes(pub(super) Vec<Change>);

/// Where one version has the things that the comparison treats in a way of their own.
struct Side {
    harmless: Spans,
    /// Their keys are the author's, so none of them is a harmless word.
    opaque: Spans,
    /// Whole containers, templates and volumes.
    parts: Spans,
    pods: Spans,
    /// Secrets, accounts, addresses and the like. To replace one may be a repair.
    credentials: Spans,
    /// What counts in the status.
    trusted: Spans,
    addresses: Spans,
}

impl Side {
    fn of(workload: &Workload) -> Self {
        let (marks, parameters) = (&workload.marks, || workload.parameters.iter().copied());
        let is_in_patch = |scope: usize| workload.scopes.get(scope).is_some_and(|one| one.merge == Some(Merge::Patch));
        let pods = || workload.scopes.iter().filter(|one| one.is_pod && one.merge.is_none()).filter_map(|one| one.at);
        let containers =
            workload.containers.iter().filter(|one| one.merge != Some(Merge::Patch)).filter_map(|one| one.at);
        let volumes = workload.volumes.iter().filter(|(scope, _)| !is_in_patch(*scope)).map(|(_, volume)| volume.at);
        Self {
            harmless: Spans::of(&mut marks.harmless.iter().copied()),
            opaque: Spans::of(&mut parameters().chain(marks.inputs.iter().map(|(_, input)| *input))),
            parts: Spans::of(
                &mut pods()
                    .chain(containers)
                    .chain(volumes)
                    .filter(|part| !part.is_embedded() && part.type_of() == Type::Object),
            ),
            pods: Spans::of(&mut pods()),
            credentials: Spans::of(
                &mut workload.named_places().filter(|at| !at.is_embedded() && at.as_str().is_some()),
            ),
            trusted: Spans::of(&mut parameters().chain(marks.stored.iter().copied())),
            addresses: Spans::of(&mut marks.addresses.iter().copied()),
        }
    }
}

struct Differ<'w, 'a> {
    workload: &'w Workload<'a>,
    old: Side,
    new: Side,
    /// In the old version.
    mounts_of_removed_volumes: Spans,
    /// In the old version: accounts in whose place another of the resource's would count.
    overriding_accounts: Spans,
    mentioned_keys: OnceCell<Option<HashSet<&'a str>>>,
    effort: Effort,
    found: Vec<Change>,
}

/// What a pair of values is inside of.
#[derive(Clone, Copy)]
struct Within {
    /// The start of the innermost value of the new version.
    parent: Span,
    is_opaque: bool,
}

impl Within {
    fn inside(self, new: Option<Json>) -> Self {
        let start = new.map_or(self.parent.start, |new| new.span().start);
        Self { parent: Span { start, end: start + 1 }, ..self }
    }
}

impl Changes {
    pub fn between<'a>(old: &Workload<'a>, new: &Workload<'a>) -> Self {
        let objects = (old.object(), new.object());
        let mut volumes = HashSet::new();
        volumes.extend(old.volumes.iter().map(|(_, volume)| volume.text));
        for (_, volume) in &new.volumes {
            volumes.remove(volume.text);
        }
        let is_for_all = |workload: &Workload, scope: usize| {
            workload.scopes.get(scope).is_some_and(|scope| scope.is_shared() || scope.merge.is_some())
        };
        let has_other = new.accounts.iter().any(|account| is_for_all(new, account.scope));
        let mut differ = Differ {
            workload: new,
            old: Side::of(old),
            new: Side::of(new),
            mounts_of_removed_volumes: Spans::of(
                &mut old.mounts.iter().filter(|one| volumes.contains(one.volume)).map(|one| one.at),
            ),
            overriding_accounts: Spans::of(&mut old.accounts.iter().filter(|_| has_other).map(|one| one.name.at)),
            mentioned_keys: OnceCell::new(),
            effort: Effort::default(),
            found: Vec::new(),
        };
        let within = Within { parent: Span::default(), is_opaque: false }.inside(objects.1);
        for (key, pair) in paired_members(objects) {
            match key {
                "apiVersion" | "kind" => {}
                "status" => differ.status(pair, within),
                "metadata" => {
                    for key in ["labels", "annotations"] {
                        differ.member(
                            key,
                            (pair.0.and_then(|old| old.get(key)), pair.1.and_then(|new| new.get(key))),
                            within,
                        );
                    }
                }
                _ => differ.member(key, pair, within),
            }
        }
        if differ.effort.is_spent() {
            differ.found.clear();
            differ.note(Sort::Work, objects, within);
        }
        Self(differ.found)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|change| change.sort == Sort::Address)
    }
}

impl<'a> Differ<'_, 'a> {
    #[inline(never)]
    fn note(&mut self, sort: Sort, (old, new): Pair, within: Within) {
        let removed = old.filter(|_| new.is_none_or(|new| new.scalar().is_none_or(str::is_empty))).map(Json::span);
        self.found.push(Change { sort, at: new.map_or(within.parent, Json::span), removed });
    }

    #[inline(never)]
    fn either(&self, (old, new): Pair, test: fn(&Side, Span) -> bool) -> bool {
        old.is_some_and(|old| test(&self.old, old.span())) || new.is_some_and(|new| test(&self.new, new.span()))
    }

    fn member(&mut self, key: &str, (old, new): Pair<'a>, mut within: Within) {
        let pair @ (old, new) = (old.filter(|old| !old.is_null()), new.filter(|new| !new.is_null()));
        if self.effort.skips(pair) || !self.effort.affords(pair) {
            return;
        }
        within.is_opaque |= self.either(pair, |side, span| side.opaque.has(span));
        let is_listed = |side: &Side, value: Option<Json>| {
            value.is_none_or(|value| side.harmless.has(value.span()) || (!within.is_opaque && is_harmless(key, value)))
        };
        if is_listed(&self.old, old) && is_listed(&self.new, new) {
            return;
        }
        if let (Some(old), None) = pair
            && (self.old.pods.has(old.span()) || self.notes_removed_reference(old, within))
        {
            return;
        }
        match type_of(pair) {
            _ if key == "patch" && are_same_patch(pair) => {}
            _ if key == "patch" => self.note(Sort::Work, pair, within),
            Some(Type::Object) if matches!(key, "labels" | "annotations") && !within.is_opaque => {
                self.metadata(pair, within.inside(new))
            }
            Some(Type::Object) => self.object(pair, within.inside(new)),
            Some(Type::List) => self.list(items(old), items(new), within.inside(new)),
            _ if are_same_scalar(key, pair, false) => {}
            _ => {
                let is_replaced = new.and_then(Json::as_str).is_some_and(|name| !name.is_empty());
                let is_swap =
                    |old: &Span| self.old.credentials.has(*old) && (is_replaced || !self.overriding_accounts.has(*old));
                self.note(old.map(Json::span).filter(is_swap).map_or(Sort::Work, Sort::Swap), pair, within);
            }
        }
    }

    fn object(&mut self, pair: Pair<'a>, within: Within) {
        let members = paired_members(pair);
        // Another Secret has other keys.
        let swaps_secret = members.iter().any(|&(key, pair)| {
            key == "name"
                && pair.0.is_some_and(|old| self.old.credentials.has(old.span()))
                && !are_same_scalar(key, pair, false)
        });
        for (key, pair) in members.into_iter().filter(|(key, _)| !(swaps_secret && *key == "key")) {
            self.member(key, pair, within);
        }
    }

    fn metadata(&mut self, pair: Pair<'a>, within: Within) {
        for (key, pair) in paired_members(pair) {
            // An empty value can be a switch too.
            if pair.0.and_then(Json::scalar) == pair.1.and_then(Json::scalar)
                && are_alike("", pair, false, &mut self.effort)
            {
                continue;
            }
            let mentioned = self.mentioned_keys.get_or_init(|| metadata::mentioned_keys(self.workload));
            if mentioned.as_ref().is_none_or(|keys| keys.contains(key)) {
                self.note(Sort::Parameter, pair, within);
            } else if metadata::is_read_by_operator(self.workload, key)
                || self.either(pair, |side, span| side.credentials.has(span))
            {
                self.member("", pair, within);
            }
        }
    }

    fn list(&mut self, old: Vec<Json<'a>>, new: Vec<Json<'a>>, within: Within) {
        let has_parts =
            |side: &Side, items: &[Json]| items.iter().any(|item| !side.parts.within(item.span()).is_empty());
        if !within.is_opaque && (has_parts(&self.old, &old) || has_parts(&self.new, &new)) {
            let mut is_kept = vec![false; old.len()];
            for (&item, partner) in new.iter().zip(pairing::pair(&old, &new)) {
                partner.and_then(|position| is_kept.get_mut(position)).into_iter().for_each(|kept| *kept = true);
                self.item((partner.and_then(|position| old.get(position).copied()), Some(item)), within);
            }
            for (&item, _) in old.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept) {
                if self.old.parts.within(item.span()).is_empty() {
                    self.item((Some(item), None), within);
                }
            }
            return;
        }
        let (mut excess, mut new) = (old.len().saturating_sub(new.len()), new.into_iter().peekable());
        for item in old {
            let is_mount = !self.mounts_of_removed_volumes.within(item.span()).is_empty() && is_small(item);
            let may_go = excess > 0 && (is_mount || self.is_reference(item));
            let is_gone = may_go && new.peek().is_none_or(|&next| !(is_small(next) && pairing::look_alike(item, next)));
            if is_gone && (is_mount || self.notes_removed_reference(item, within)) {
                excess -= 1;
            } else {
                self.item((Some(item), new.next()), within);
            }
        }
        new.for_each(|item| self.item((None, Some(item)), within));
    }

    /// Even an empty item counts.
    fn item(&mut self, pair: Pair<'a>, within: Within) {
        if pair.0.is_some() && pair.1.is_some() {
            self.member("", pair, within)
        } else {
            self.note(Sort::Work, pair, within)
        }
    }

    /// Whether a value of the old version names a Secret or an account, and does no more.
    fn is_reference(&self, old: Json) -> bool {
        let span = old.span();
        is_small(old)
            && self.old.credentials.within(span).len() == 1
            && self.overriding_accounts.within(span).is_empty()
    }

    fn notes_removed_reference(&mut self, old: Json<'a>, within: Within) -> bool {
        let name = self.old.credentials.within(old.span()).first().copied().filter(|_| self.is_reference(old));
        name.map(|name| self.note(Sort::Swap(name), (Some(old), None), within)).is_some()
    }

    /// Only what the controller trusts counts.
    fn status(&mut self, pair: Pair<'a>, within: Within) {
        if self.effort.skips(pair) {
            return;
        }
        if self.either(pair, |side, span| side.trusted.has(span)) {
            self.member("", pair, within);
        } else if pair.1.is_some_and(|new| self.new.addresses.has(new.span())) {
            if !are_alike("", pair, false, &mut self.effort) {
                self.note(Sort::Address, pair, within);
            }
        } else if self.either(pair, |side, span| {
            !(side.trusted.within(span).is_empty() && side.addresses.within(span).is_empty())
        }) {
            paired_members(pair).into_iter().for_each(|(_, inner)| self.status(inner, within.inside(pair.1)));
        }
    }
}

fn is_small(value: Json) -> bool {
    value.span().end - value.span().start <= MAX_REFERENCE_NODES
}
