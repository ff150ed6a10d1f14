//! Which containers run a command or can read a Secret, and whether their images pass a test.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Field, Workload};
use crate::shape::Merge;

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

/// Whether all images of some containers pass a test.
#[derive(Clone, Copy)]
pub enum Fit<'a> {
    Yes,
    /// None that can be seen fails, but one is a placeholder or in a referenced template.
    Unknown,
    /// With the image that fails, unless it is someone outside the resource.
    No(Option<Field<'a>>),
}

impl Fit<'_> {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::No(_), _) | (Self::Unknown, Self::Yes) => self,
            _ => other,
        }
    }
}

/// Puts one test to the images of any set of containers, and remembers the answers.
pub struct ImageTest<'w, 'a, T> {
    workload: &'w Workload<'a>,
    passes: T,
    known: BTreeMap<Who<'a>, Fit<'a>>,
    /// The fit of the images that defaults, and that patches, put on other containers.
    merged: Option<(Fit<'a>, Fit<'a>)>,
}

impl<'w, 'a, T: FnMut(&'a str) -> bool> ImageTest<'w, 'a, T> {
    pub fn new(workload: &'w Workload<'a>, passes: T) -> Self {
        Self { workload, passes, known: BTreeMap::new(), merged: None }
    }

    pub fn fit(&mut self, who: Who<'a>) -> Fit<'a> {
        if let Some(&known) = self.known.get(&who) {
            return known;
        }
        let fit = self.work_out(who);
        self.known.insert(who, fit);
        fit
    }

    fn work_out(&mut self, who: Who<'a>) -> Fit<'a> {
        let workload = self.workload;
        let merge_of = |index| workload.containers.get(index).and_then(|container: &crate::Container| container.merge);
        match (who, workload.containers_of(who)) {
            (Who::Outside, _) => Fit::No(None),
            (Who::Container(index), _) if merge_of(index) == Some(Merge::Foreign) => Fit::No(None),
            (Who::All, _) => self.images_of(|_| true).and(self.referenced()),
            (_, None) => self.fit(Who::All),
            (Who::Container(index), _) => self.container(index),
            (_, Some(containers)) => {
                let is_shared = |scope| workload.scopes.get(scope).is_some_and(|scope: &crate::Scope| !scope.is_pod);
                let others = match who {
                    Who::Mounting { scope, .. } if is_shared(scope) => self.referenced(),
                    _ => Fit::Yes,
                };
                containers.into_iter().fold(others, |fit, index| fit.and(self.fit(Who::Container(index))))
            }
        }
    }

    fn container(&mut self, index: usize) -> Fit<'a> {
        let (defaults, patches) = match self.merged {
            Some(merged) => merged,
            None => [Merge::Defaults, Merge::Patch].map(|wanted| self.images_of(|merge| merge == Some(wanted))).into(),
        };
        self.merged = Some((defaults, patches));
        let images = self.workload.containers.get(index).map_or(&[][..], |container| &container.images);
        let own = if images.is_empty() { defaults.and(self.referenced()) } else { self.images(images.iter()) };
        own.and(patches)
    }

    fn referenced(&self) -> Fit<'a> {
        if self.workload.references.is_empty() { Fit::Yes } else { Fit::Unknown }
    }

    fn images_of(&mut self, picks: impl Fn(Option<Merge>) -> bool) -> Fit<'a> {
        let containers = self.workload.containers.iter().filter(|container| picks(container.merge));
        self.images(containers.flat_map(|container| &container.images))
    }

    fn images(&mut self, images: impl Iterator<Item = &'w Field<'a>>) -> Fit<'a> {
        images.fold(Fit::Yes, |fit, &image| {
            fit.and(match self.workload.placeholders.are_in(image.text) {
                true => Fit::Unknown,
                false if (self.passes)(image.text) => Fit::Yes,
                false => Fit::No(Some(image)),
            })
        })
    }
}
