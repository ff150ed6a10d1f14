//! Which containers run a command or can read a Secret.

use std::collections::{BTreeMap, HashMap};

use crate::model::{Account, Container, Purpose, Scope, Workload};

/// A set of a resource's containers, or someone else.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ContainerSet<'a> {
    Container(usize),
    /// A container, and the debuggers that target it.
    SeeingEnvOf(usize),
    /// The containers that mount or mirror a volume, and the debuggers that target them.
    Mounting {
        scope: usize,
        volume: &'a str,
    },
    /// The containers of a scope, but for those of a scope inside it that names an account of its own.
    InheritingAccountOf(usize),
    All,
    /// A container that the operator adds, with an image of its own choice.
    Operator,
    /// Whatever is at an address that the author chooses.
    Outside,
}

/// Containers that read alike. Many volumes can have the same large group, so an answer is kept for each group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Group {
    One(usize),
    /// The debuggers that target a container, by the position of the first.
    Debuggers(usize),
    /// All containers of a scope.
    Scope(usize),
    /// Those of a scope that mirror mounts.
    Mirrors(usize),
}

/// Built once, so that asking for every Secret's readers takes linear time.
#[derive(Default)]
pub(crate) struct Index<'a> {
    /// Volume name and scope, to positions in `Workload::mounts`. Merged mounts are under the scope `MERGED`.
    mounts: BTreeMap<(&'a str, usize), Vec<usize>>,
    /// The debuggers, by the name of their target and their scope.
    debuggers: HashMap<(&'a str, usize), Vec<usize>>,
    /// For each container, the first that targets it.
    first_debuggers: Vec<Option<usize>>,
    /// A fragment can make any container a mirror or a debugger.
    has_merged_onlookers: bool,
    /// For each scope, the first one that isn't inside it.
    scope_ends: Vec<usize>,
}

const MERGED: usize = usize::MAX;

impl<'a> Index<'a> {
    fn new(workload: &Workload<'a>) -> Self {
        let mut index = Self { scope_ends: (1..=workload.scopes.len()).collect(), ..Self::default() };
        for (position, mount) in workload.mounts.iter().enumerate() {
            let scope = if mount.is_merged { MERGED } else { mount.scope };
            index.mounts.entry((mount.volume, scope)).or_default().push(position);
        }
        for (position, container) in workload.containers.iter().enumerate() {
            if let Some(target) = container.debugs {
                index.debuggers.entry((target, container.scope)).or_default().push(position);
            }
            let looks_on = container.mirrors_mounts || container.debugs.is_some();
            index.has_merged_onlookers |= looks_on && container.merge.is_some();
        }
        if !index.debuggers.is_empty() {
            let first = |one: &Container| index.debuggers.get(&(one.name, one.scope))?.first().copied();
            index.first_debuggers = workload.containers.iter().map(first).collect();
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

    /// A scope, and those around it.
    pub(crate) fn around(&self, scope: usize) -> impl Iterator<Item = &Scope<'a>> {
        self.indexes_around(scope).filter_map(|scope| self.scopes.get(scope))
    }

    pub(crate) fn indexes_around(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&scope| self.scopes.get(scope)?.parent)
    }

    fn shares_processes(&self, scope: usize) -> bool {
        self.around(scope).any(|scope| scope.shares_processes)
    }

    /// Whether any container is, or may be, among them.
    pub fn has_any(&self, who: ContainerSet<'a>) -> bool {
        let is_lent = matches!(who, ContainerSet::Mounting { scope, .. } if self.may_be_mounted_elsewhere(scope));
        match who {
            ContainerSet::Mounting { scope, volume } => {
                is_lent || self.mounts_of(scope, volume).is_none_or(|mut mounts| mounts.next().is_some())
            }
            _ => !matches!(who, ContainerSet::Operator | ContainerSet::Outside),
        }
    }

    /// Whether containers of a referenced template can mount the volumes of a scope.
    pub(crate) fn may_be_mounted_elsewhere(&self, scope: usize) -> bool {
        self.scopes.get(scope).is_some_and(|scope| !scope.is_pod) && !self.references.is_empty()
    }

    /// The containers that `who` stands for, or `None` for all of them.
    pub(crate) fn groups_of(&self, who: ContainerSet<'a>) -> Option<Vec<Group>> {
        let mut groups = Vec::new();
        match who {
            ContainerSet::All => return None,
            ContainerSet::Operator | ContainerSet::Outside => {}
            ContainerSet::Container(index) => {
                groups.push(self.containers.get(index)?.merge.is_none().then_some(Group::One(index))?)
            }
            ContainerSet::SeeingEnvOf(index) => self.add_reader(index, &mut groups)?,
            ContainerSet::Mounting { scope, volume } => self.add_mounters(scope, volume, &mut groups)?,
            ContainerSet::InheritingAccountOf(scope) => self.add_heirs(scope, &mut groups)?,
        }
        Some(groups)
    }

    pub(crate) fn members_of(&self, group: Group) -> Vec<usize> {
        let of_scope = |scope: usize| self.scopes.get(scope).map_or(0..0, |scope| scope.containers.clone());
        let target_of = |index: usize| self.containers.get(index).and_then(|one| Some((one.debugs?, one.scope)));
        match group {
            Group::One(index) => vec![index],
            Group::Debuggers(first) => {
                target_of(first).and_then(|key| self.index().debuggers.get(&key)).cloned().unwrap_or_default()
            }
            Group::Scope(scope) => of_scope(scope).collect(),
            Group::Mirrors(scope) => {
                let mirrors = |index: &usize| {
                    self.containers.get(*index).is_some_and(|one| one.mirrors_mounts && one.scope == scope)
                };
                of_scope(scope).filter(mirrors).collect()
            }
        }
    }

    /// Who gets the token of an account.
    pub fn running_as(&self, account: &Account) -> ContainerSet<'a> {
        let is_own = self.scopes.get(account.scope).is_some_and(|scope| scope.merge.is_none());
        match account.purpose {
            _ if self.runs_no_code && self.containers.is_empty() => ContainerSet::Outside,
            Purpose::Pod => ContainerSet::InheritingAccountOf(if is_own { account.scope } else { 0 }),
            Purpose::Executor | Purpose::Helper => ContainerSet::All,
        }
    }

    /// The first scope stands for a fragment too, whose account can win over any other.
    fn inherits_account(&self, inner: usize, outer: usize) -> bool {
        let has_own = |scope: &Scope| scope.is_pod && scope.merge.is_none() && scope.names_account;
        inner == outer || outer == 0 || !self.scopes.get(inner).is_some_and(has_own)
    }

    /// Whether the author can use the account of a scope with no image of their own.
    pub(crate) fn lends_account_to_author(&self, scope: usize) -> bool {
        let end = self.index().scope_ends.get(scope).copied().unwrap_or_default();
        let acts = |inner: usize| self.scopes.get(inner).is_some_and(|own| own.acts_for_author);
        (scope..end).any(|inner| acts(inner) && self.inherits_account(inner, scope))
    }

    fn add_heirs(&self, scope: usize, groups: &mut Vec<Group>) -> Option<()> {
        let outer = self.scopes.get(scope).filter(|outer| scope != 0 && !outer.containers.is_empty())?;
        for index in outer.containers.clone() {
            groups.extend(self.inherits_account(self.containers.get(index)?.scope, scope).then_some(Group::One(index)));
        }
        Some(())
    }

    fn add_reader(&self, index: usize, groups: &mut Vec<Group>) -> Option<()> {
        let container = self.containers.get(index)?;
        (container.merge.is_none() && !self.shares_processes(container.scope)).then_some(())?;
        let first = self.index().first_debuggers.get(index).copied().flatten();
        groups.push(Group::One(index));
        groups.extend(first.map(Group::Debuggers));
        Some(())
    }

    /// The mounts of a volume, by the scopes inside its own. `None` if they can't be told.
    fn mounts_of(
        &self,
        scope: usize,
        volume: &'a str,
    ) -> Option<impl Iterator<Item = (&(&'a str, usize), &Vec<usize>)>> {
        let index = self.index();
        let is_hidden =
            self.mounts_are_unknown || index.has_merged_onlookers || index.mounts.contains_key(&(volume, MERGED));
        (!is_hidden).then_some(index.mounts.range((volume, scope)..(volume, *index.scope_ends.get(scope)?)))
    }

    fn add_mounters(&self, scope: usize, volume: &'a str, groups: &mut Vec<Group>) -> Option<()> {
        (!self.shares_processes(scope)).then_some(())?;
        for (&(_, inner), mounts) in self.mounts_of(scope, volume)? {
            (!self.shares_processes(inner)).then_some(())?;
            for &mount in mounts {
                match self.mounts.get(mount)?.container {
                    Some(container) => self.add_reader(container, groups)?,
                    None => groups.push(Group::Scope(inner)),
                }
            }
            groups.push(Group::Mirrors(inner));
        }
        Some(())
    }
}
