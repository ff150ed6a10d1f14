//! Which containers, Secrets and accounts an UPDATE's changes reach.

use std::collections::{HashMap, HashSet};

use deputy_json::{Json, Span};

use super::diff::{Change, Changes, Sort};
use super::metadata::key_in_field_path;
use super::spans::Spans;
use crate::container_set::{ContainerSet, Group};
use crate::model::Workload;

pub struct Impact<'w, 'a> {
    workload: &'w Workload<'a>,
    work: Spans,
    addresses: Spans,
    changes_parameters: bool,
    /// The outermost pods, and whether anything changes outside them.
    pods: Spans,
    changes_frame: bool,
    volumes: HashSet<&'a str>,
    /// By container: whether it, or anything that feeds it, changes.
    containers: Vec<bool>,
    changes_images: bool,
    reached_sets: HashMap<ContainerSet<'a>, bool>,
    reached_groups: HashMap<Group, bool>,
}

/// What feeds containers without being written in them, each with the scope of those containers.
fn inputs_of<'a>(workload: &Workload<'a>) -> Vec<(usize, Json<'a>)> {
    let target = |scope| {
        let is_own = |scope: &usize| workload.scopes.get(*scope).is_some_and(|scope| scope.merge.is_none());
        workload.indexes_around(scope).find(is_own).unwrap_or_default()
    };
    let scopes =
        workload.scopes.iter().enumerate().filter(|(_, one)| one.merge.is_some()).map(|(index, one)| (index, one.at));
    let containers = workload.containers.iter().filter(|one| one.merge.is_some()).map(|one| (one.scope, one.at));
    let inputs = workload.marks.inputs.iter().map(|&(scope, input)| (scope, Some(input)));
    scopes.chain(containers).chain(inputs).filter_map(|(scope, at)| Some((target(scope), at?))).collect()
}

impl Changes {
    /// `is_repair` is asked of each Secret or account that is swapped, with its place in the old version and the new.
    pub fn impact<'w, 'a>(
        &self,
        old: &Workload<'a>,
        new: &'w Workload<'a>,
        is_repair: &dyn Fn(Span, Span) -> bool,
    ) -> Impact<'w, 'a> {
        let (mut work, mut addresses, mut removed, mut names_metadata) = (Vec::new(), Vec::new(), Vec::new(), false);
        for &Change { sort, at, removed: gone } in &self.0 {
            match sort {
                Sort::Swap(name) if is_repair(name, at) => continue,
                Sort::Address => addresses.push(at),
                _ => work.push(at),
            }
            names_metadata |= sort == Sort::Parameter;
            removed.extend(gone.filter(|_| sort != Sort::Address));
        }
        let (work, removed) = (Spans::new(work), Spans::new(removed));
        let is_outermost = |scope: &&crate::Scope| {
            scope.is_pod
                && scope.merge.is_none()
                && scope.parent.is_some_and(|parent| new.around(parent).all(|one| !one.is_pod))
        };
        let pods = Spans::of(&mut new.scopes.iter().filter(is_outermost).filter_map(|scope| scope.at));
        let mut impact = Impact {
            workload: new,
            changes_parameters: names_metadata
                || (new.marks.has_feedback && !work.all().is_empty())
                || new.parameters.iter().any(|one| work.overlaps(one.span()))
                || old.parameters.iter().any(|one| removed.overlaps(one.span())),
            changes_frame: work.all().iter().any(|&change| pods.covering(change).is_none()),
            pods,
            work,
            addresses: Spans::new(addresses),
            volumes: HashSet::new(),
            containers: Vec::new(),
            changes_images: false,
            reached_sets: HashMap::new(),
            reached_groups: HashMap::new(),
        };
        if impact.reaches_all() {
            impact.follow_inputs(inputs_of(old).iter().any(|(_, input)| removed.overlaps(input.span())));
        }
        impact
    }
}

impl<'a> Impact<'_, 'a> {
    /// Whether a value changes, or what a placeholder in it becomes.
    #[inline(never)]
    fn changes(&self, value: Json) -> bool {
        let workload = self.workload;
        let is_filled_in = |text: &str| {
            workload.placeholders.are_in_word(text)
                || (workload.marks.fills_in_metadata && text.contains("{{"))
                || key_in_field_path(text).is_some()
        };
        self.work.overlaps(value.span()) || (self.changes_parameters && value.texts().any(is_filled_in))
    }

    fn follow_inputs(&mut self, loses_input: bool) {
        let workload = self.workload;
        let mut volumes = HashSet::new();
        volumes.extend(workload.volumes.iter().filter(|(_, one)| self.changes(one.at)).map(|(_, one)| one.text));
        let (mut scopes, mut containers) = (vec![false; workload.scopes.len()], vec![false; workload.containers.len()]);
        let set = |flags: &mut [bool], index: usize| flags.get_mut(index).into_iter().for_each(|flag| *flag = true);
        for (scope, _) in inputs_of(workload).into_iter().filter(|(_, input)| self.changes(*input)) {
            set(&mut scopes, scope);
        }
        let changes_references = workload.references.iter().any(|reference| self.changes(reference.at));
        self.changes_images = loses_input
            || changes_references
            || workload.images.iter().chain(&workload.retags).any(|image| self.changes(image.at));
        for mount in workload.mounts.iter().filter(|mount| volumes.contains(mount.volume)) {
            match mount.container.filter(|_| !mount.is_merged) {
                Some(container) => set(&mut containers, container),
                None => set(&mut scopes, if mount.is_merged { 0 } else { mount.scope }),
            }
        }
        for (container, is_reached) in workload.containers.iter().zip(&mut containers) {
            *is_reached |= loses_input
                || (changes_references && container.images.is_empty())
                || workload.indexes_around(container.scope).any(|scope| scopes.get(scope) == Some(&true))
                || container.at.is_none_or(|at| self.changes(at));
        }
        (self.volumes, self.containers) = (volumes, containers);
    }

    /// Whether anything changes that isn't harmless.
    pub fn reaches_all(&self) -> bool {
        !self.work.all().is_empty()
    }

    pub fn reaches_images(&self) -> bool {
        self.changes_images
    }

    /// Whether the field itself is new, or the address that the status has for it.
    pub fn touches(&self, field: Json) -> bool {
        self.work.overlaps(field.span()) || self.addresses.overlaps(field.span())
    }

    /// Whether those who run a command or read a Secret get anything new. `field` is where that is written.
    pub fn reaches(&mut self, who: ContainerSet<'a>, field: Option<Json>) -> bool {
        match who {
            _ if !self.reaches_all() => false,
            // The address is written beside the Secret. Other pods have no say in it.
            ContainerSet::Outside => field
                .and_then(|field| self.pods.covering(field.span()))
                .is_none_or(|pod| self.changes_frame || self.changes_parameters || self.work.overlaps(pod)),
            ContainerSet::Operator => true,
            ContainerSet::Mounting { scope, volume }
                if self.volumes.contains(volume) || self.workload.may_be_mounted_elsewhere(scope) =>
            {
                true
            }
            _ => self.reaches_set(who),
        }
    }

    fn reaches_set(&mut self, who: ContainerSet<'a>) -> bool {
        if let Some(&known) = self.reached_sets.get(&who) {
            return known;
        }
        let Some(groups) = self.workload.groups_of(who) else { return true };
        let is_reached = groups.into_iter().any(|group| self.reaches_group(group));
        self.reached_sets.insert(who, is_reached);
        is_reached
    }

    fn reaches_group(&mut self, group: Group) -> bool {
        let is_reached = |index| self.containers.get(index) != Some(&false);
        *self.reached_groups.entry(group).or_insert_with(|| self.workload.members_of(group).into_iter().any(is_reached))
    }
}
