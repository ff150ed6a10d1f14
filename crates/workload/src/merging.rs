//! What each container runs once defaults and patches have landed on it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::model::{Container, List, Slot, Workload};
use crate::shape::Merge;

/// Each fragment counts once for each pod that it lands in, and each container once for each variant of its pod.
const MAX_LANDINGS: usize = 50_000;
pub(crate) const TOO_MANY_LANDINGS: &str = "its patches and defaults land on more than the limit of 50000 containers";

/// One process. Each part is the position of the container that it is written in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    pub runs_in: usize,
    pub command: Option<usize>,
    pub args: Option<usize>,
    pub script: Option<usize>,
    pub args_file: Option<usize>,
    /// The command, or the args, may come from elsewhere.
    pub unseen_command: bool,
    pub unseen_args: bool,
}

impl Line {
    fn of(index: usize, container: &Container) -> Self {
        let own = |is_set: bool| is_set.then_some(index);
        Self {
            runs_in: index,
            command: own(container.command.is_some()),
            args: own(!container.args.is_empty()),
            script: own(!container.scripts.is_empty()),
            args_file: own(container.args_file.is_some()),
            unseen_command: false,
            unseen_args: false,
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = usize> + use<> {
        [self.command, self.args, self.script, self.args_file].into_iter().flatten()
    }

    /// Its own parts win.
    fn over(self, weaker: Self) -> Self {
        Self {
            command: self.command.or(weaker.command),
            args: self.args.or(weaker.args),
            script: self.script.or(weaker.script),
            args_file: self.args_file.or(weaker.args_file),
            ..self
        }
    }

    fn patch(&mut self, index: usize, patch: &Container) {
        let (command, args) = (self.command.filter(|_| !patch.drops_command), self.args.filter(|_| !patch.drops_args));
        *self = Self { runs_in: self.runs_in, ..Self::of(index, patch).over(Self { command, args, ..*self }) };
    }

    /// Its command beside any args, and its args beside any command.
    fn beside_unseen(self, container: &Container) -> impl Iterator<Item = Self> + use<> {
        let with_command = (self.command.is_some() || container.drops_command || self.script.is_some())
            .then_some(Self { args: None, unseen_args: true, ..self });
        let with_args = (self.args.is_some() || container.drops_args || self.args_file.is_some()).then_some(Self {
            command: None,
            unseen_command: true,
            ..self
        });
        with_command.into_iter().chain(with_args)
    }
}

/// The containers of one scope, and the scopes of fragments that are written directly in it.
#[derive(Default, Clone)]
struct Contents {
    own: Vec<usize>,
    /// Those of `Workload::containers` that are merged onto others.
    fragments: Vec<usize>,
    defaults: Vec<usize>,
    patches: Vec<usize>,
}

struct Merger<'w, 'a> {
    workload: &'w Workload<'a>,
    scopes: Vec<Contents>,
    /// For each container, the first of its name. Names can be long, and are compared for each pod.
    names: Vec<usize>,
    lines: BTreeSet<Line>,
    landings: usize,
}

impl<'a> Workload<'a> {
    /// In the order of their containers. `None` past the limit.
    pub(crate) fn lines(&self) -> Option<Vec<Line>> {
        let each = || self.containers.iter().enumerate().filter(|(_, container)| container.sets_words());
        if !self.is_uncertain && each().all(|(_, container)| container.merge.is_none()) {
            return Some(each().map(|(index, container)| Line::of(index, container)).collect());
        }
        let mut merger = Merger::new(self);
        (0..self.scopes.len()).try_for_each(|scope| merger.merge_pod(scope))?;
        let mut lines = merger.lines;
        let mut has_landed = vec![false; self.containers.len()];
        lines
            .iter()
            .flat_map(Line::sources)
            .for_each(|source| has_landed.get_mut(source).into_iter().for_each(|flag| *flag = true));
        for ((index, container), has_landed) in each().map(|one| (one, has_landed.get(one.0) == Some(&true))) {
            let alone = Line::of(index, container);
            let lands_elsewhere = self.lands_elsewhere(container);
            // A patch that has both leaves nothing of what it lands on.
            let is_whole = container.merge == Some(Merge::Patch)
                && (alone.command.is_some() || container.drops_command)
                && (alone.args.is_some() || container.drops_args);
            if self.is_uncertain || (lands_elsewhere && !is_whole) {
                lines.extend(alone.beside_unseen(container));
            } else if container.merge.is_some() && (lands_elsewhere || !has_landed) {
                lines.insert(alone);
            }
        }
        Some(lines.into_iter().collect())
    }

    /// Whether a fragment lands on containers of a referenced template too.
    pub(crate) fn lands_elsewhere(&self, fragment: &Container) -> bool {
        let lands = fragment.merge == Some(Merge::Patch) || (fragment.merge.is_some() && fragment.slot != Slot::None);
        lands
            && self.around(fragment.scope).find(|scope| scope.merge.is_none()).is_some_and(|scope| scope.has_reference)
    }
}

impl<'w, 'a> Merger<'w, 'a> {
    fn new(workload: &'w Workload<'a>) -> Self {
        let mut scopes = vec![Contents::default(); workload.scopes.len()];
        for (index, container) in workload.containers.iter().enumerate() {
            let Some(contents) = scopes.get_mut(container.scope) else { continue };
            if container.merge.is_none() { &mut contents.own } else { &mut contents.fragments }.push(index);
        }
        for (index, scope) in workload.scopes.iter().enumerate() {
            match (scope.merge, scope.parent.and_then(|parent| scopes.get_mut(parent))) {
                (Some(Merge::Patch), Some(parent)) => parent.patches.push(index),
                (Some(Merge::Defaults), Some(parent)) => parent.defaults.push(index),
                _ => {}
            }
        }
        let mut firsts = HashMap::new();
        let names = workload
            .containers
            .iter()
            .enumerate()
            .map(|(index, one)| *firsts.entry(one.name).or_insert(index))
            .collect();
        Self { workload, scopes, names, lines: BTreeSet::new(), landings: 0 }
    }

    fn merge_pod(&mut self, pod: usize) -> Option<()> {
        let (workload, here) = (self.workload, self.scopes.get(pod)?.clone());
        if here.own.is_empty() {
            return Some(());
        }
        let is_spec = |scope: &usize| workload.scopes.get(*scope).is_some_and(|scope| !scope.is_pod);
        let spec = workload.indexes_around(pod).find(is_spec)?;
        let Contents { defaults, patches, .. } = self.scopes.get(spec)?;
        let (defaults, patches) = (if spec == pod { Vec::new() } else { defaults.clone() }, patches.clone());
        let own_patches = if spec == pod { &[][..] } else { &here.patches };

        // The patches of the whole resource are one for each variant; those of a spec all apply.
        let mut variants: Vec<&[usize]> = if spec == 0 { patches.chunks(1).collect() } else { vec![&patches] };
        if workload.lends_templates || (spec == 0 && (patches.len() < workload.variants || workload.variants == 0)) {
            variants.push(&[]);
        }
        for defaults in [&defaults[..], &[]].into_iter().take(1 + usize::from(workload.lends_templates)) {
            // A template's own patch takes the place of that in the defaults.
            let of_defaults = defaults.iter().filter_map(|&scope| self.scopes.get(scope)).flat_map(|one| &one.patches);
            let last: Vec<usize> =
                if own_patches.is_empty() { of_defaults.copied().collect() } else { own_patches.into() };
            for &shared in &variants {
                self.merge(&here.own, [&[pod], defaults, shared, &last].concat())?;
            }
        }
        Some(())
    }

    /// Lands the fragments of some scopes on the containers of one pod, in order.
    fn merge(&mut self, own: &[usize], scopes: Vec<usize>) -> Option<()> {
        let containers = &self.workload.containers;
        let mut lines: BTreeMap<(List, usize, usize), Line> = BTreeMap::new();
        let keyed = |index: usize| {
            let container = containers.get(index)?;
            Some(((container.list, *self.names.get(index)?, index), Line::of(index, container)))
        };
        lines.extend(own.iter().copied().filter_map(keyed));
        self.landings += own.len() + scopes.len();
        for &index in scopes.iter().filter_map(|&scope| self.scopes.get(scope)).flat_map(|one| &one.fragments) {
            let (fragment, name) = (containers.get(index)?, *self.names.get(index)?);
            let is_patch = fragment.merge == Some(Merge::Patch);
            let is_named = (is_patch || fragment.slot == Slot::Named) && fragment.list != List::Injected;
            let targets = match fragment.slot {
                _ if is_named => (fragment.list, name, 0)..(fragment.list, name, usize::MAX),
                Slot::Field(_) => (List::Containers, 0, 0)..(List::Init, 0, 0),
                _ => (List::Injected, 0, 0)..(List::Injected, 0, 0),
            };
            let mut has_target = false;
            for (_, line) in lines.range_mut(targets) {
                self.landings += 1;
                if is_patch {
                    line.patch(index, fragment);
                } else if containers.get(line.runs_in)?.slot == fragment.slot {
                    *line = line.over(Line::of(index, fragment));
                } else {
                    continue;
                }
                has_target = true;
            }
            lines.extend(keyed(index).filter(|_| is_named && !has_target));
            self.landings += 1;
            (self.landings <= MAX_LANDINGS).then_some(())?;
        }
        self.lines.extend(lines.into_values().filter(|line| line.sources().next().is_some()));
        (self.landings <= MAX_LANDINGS).then_some(())
    }
}
