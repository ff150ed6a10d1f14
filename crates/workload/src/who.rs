//! Which containers run a command or can read a Secret.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::Workload;

/// A set of a resource's containers, or someone else.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Who<'a> {
    Container(usize),
    /// A container, and the debuggers that target it.
    SeeingEnvOf(usize),
    /// The containers that mount or mirror a volume, and the debuggers that target them.
    Mounting {
        scope: usize,
        volume: &'a str,
    },
    All,
    /// A container that the operator adds, with an image of its own choice.
    Operator,
    /// Whatever is at an address that the author chooses.
    Outside,
}

/// Built once, so that asking for every Secret's readers takes linear time.
#[derive(Default)]
pub(crate) struct Index<'a> {
    /// Volume name and scope, to positions in `Workload::mounts`.
    mounts: BTreeMap<(&'a str, usize), Vec<usize>>,
    merged_mounts: BTreeSet<&'a str>,
    /// By scope.
    mirrors: BTreeMap<usize, Vec<usize>>,
    /// By scope and the name of their target.
    debuggers: BTreeMap<(usize, &'a str), Vec<usize>>,
    /// A fragment can make any container a mirror or a debugger.
    has_merged_onlookers: bool,
    /// For each scope, the first one that isn't inside it.
    scope_ends: Vec<usize>,
}

impl<'a> Index<'a> {
    fn new(workload: &Workload<'a>) -> Self {
        let mut index = Self { scope_ends: (1..=workload.scopes.len()).collect(), ..Self::default() };
        for (position, mount) in workload.mounts.iter().enumerate() {
            index.mounts.entry((mount.volume, mount.scope)).or_default().push(position);
            index.merged_mounts.extend(mount.is_merged.then_some(mount.volume));
        }
        for (position, container) in workload.containers.iter().enumerate() {
            if container.mirrors_mounts {
                index.mirrors.entry(container.scope).or_default().push(position);
            }
            if let Some(target) = container.debugs {
                index.debuggers.entry((container.scope, target)).or_default().push(position);
            }
            let looks_on = container.mirrors_mounts || container.debugs.is_some();
            index.has_merged_onlookers |= looks_on && container.merge.is_some();
        }
        for (position, scope) in workload.scopes.iter().enumerate().rev() {
            let end = index.scope_ends.get(position).copied().unwrap_or_default();
            if let Some(parents_end) = scope.parent.and_then(|parent| index.scope_ends.get_mut(parent)) {
                *parents_end = end.max(*parents_end);
            }
        }
        index
    }
}

impl<'a> Workload<'a> {
    fn index(&self) -> &Index<'a> {
        self.index.get_or_init(|| Index::new(self))
    }

    fn shares_processes(&self, scope: usize) -> bool {
        let around = std::iter::successors(self.scopes.get(scope), |scope| self.scopes.get(scope.parent?));
        around.into_iter().any(|scope| scope.shares_processes)
    }

    /// The containers that `who` stands for, or `None` for all of them.
    pub(crate) fn containers_of(&self, who: Who<'a>) -> Option<Vec<usize>> {
        let readers = match who {
            Who::All => return None,
            Who::Operator | Who::Outside => return Some(Vec::new()),
            Who::Container(index) => return self.containers.get(index)?.merge.is_none().then(|| vec![index]),
            Who::SeeingEnvOf(index) => vec![index],
            Who::Mounting { scope, volume } => self.mounters(scope, volume)?,
        };
        let mut targets = BTreeSet::new();
        for &reader in &readers {
            let container = self.containers.get(reader)?;
            if container.merge.is_some() || self.shares_processes(container.scope) {
                return None;
            }
            targets.insert((container.scope, container.name));
        }
        let debuggers = targets.iter().filter_map(|target| self.index().debuggers.get(target)).flatten();
        Some(readers.iter().chain(debuggers).copied().collect())
    }

    fn mounters(&self, scope: usize, volume: &'a str) -> Option<Vec<usize>> {
        let index = self.index();
        let is_hidden = self.mounts_are_unknown || index.has_merged_onlookers || index.merged_mounts.contains(volume);
        if is_hidden || self.shares_processes(scope) {
            return None;
        }
        let mut mounters = Vec::new();
        for ((_, inner), mounts) in index.mounts.range((volume, scope)..(volume, *index.scope_ends.get(scope)?)) {
            let containers = mounts.iter().map(|&mount| self.mounts.get(mount)?.container);
            match containers.collect::<Option<Vec<_>>>() {
                Some(containers) => mounters.extend(containers),
                None => mounters.extend(self.scopes.get(*inner)?.containers.clone()),
            }
            mounters.extend(index.mirrors.get(inner).into_iter().flatten());
        }
        Some(mounters)
    }
}
