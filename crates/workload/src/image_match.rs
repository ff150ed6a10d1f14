//! Whether the images of a set of containers pass a test, such as a rule's `images`.

use std::collections::HashMap;

use deputy_patterns::{ImagePattern, Patterns};

use crate::container_set::{ContainerSet, Group};
use crate::model::{Field, Workload};
use crate::shape::Merge;

/// Whether all images of some containers pass a test.
#[derive(Clone, Copy)]
pub enum ImageMatch<'a> {
    Yes,
    /// None that can be seen fails, but one is a placeholder or in a referenced template.
    Unknown,
    /// With the image that fails, unless it is someone outside the resource.
    No(Option<Field<'a>>),
}

impl ImageMatch<'_> {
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
    of_sets: HashMap<ContainerSet<'a>, ImageMatch<'a>>,
    of_groups: HashMap<Group, ImageMatch<'a>>,
    of_own_images: HashMap<usize, bool>,
    /// The fit of the images that defaults, and that patches, put on other containers.
    merged: Option<(ImageMatch<'a>, ImageMatch<'a>)>,
}

impl<'w, 'a, T: FnMut(&'a str) -> bool> ImageTest<'w, 'a, T> {
    pub fn new(workload: &'w Workload<'a>, passes: T) -> Self {
        Self {
            workload,
            passes,
            of_sets: HashMap::new(),
            of_groups: HashMap::new(),
            of_own_images: HashMap::new(),
            merged: None,
        }
    }

    pub fn fit(&mut self, who: ContainerSet<'a>) -> ImageMatch<'a> {
        if let Some(&known) = self.of_sets.get(&who) {
            return known;
        }
        let fit = self.work_out(who);
        self.of_sets.insert(who, fit);
        fit
    }

    fn work_out(&mut self, who: ContainerSet<'a>) -> ImageMatch<'a> {
        let workload = self.workload;
        let merge_of = |index| workload.containers.get(index).and_then(|container: &crate::Container| container.merge);
        match (who, workload.groups_of(who)) {
            (ContainerSet::Outside, _) => ImageMatch::No(None),
            (ContainerSet::Container(index), _) if merge_of(index) == Some(Merge::Foreign) => ImageMatch::No(None),
            (ContainerSet::InheritingAccountOf(scope), _) if workload.lends_account_to_author(scope) => {
                ImageMatch::No(None)
            }
            (ContainerSet::All, _) => self.images_of(|_| true).and(self.referenced()),
            (_, None) => self.fit(ContainerSet::All),
            (ContainerSet::InheritingAccountOf(scope), Some(groups)) => {
                let calls_out = workload.scopes.get(scope).is_some_and(|scope| scope.has_reference);
                let others = if calls_out { ImageMatch::Unknown } else { ImageMatch::Yes };
                groups.into_iter().fold(others, |fit, group| fit.and(self.group(group)))
            }
            (ContainerSet::Container(index), _) => self.container(index),
            (_, Some(groups)) => {
                let is_lent =
                    matches!(who, ContainerSet::Mounting { scope, .. } if workload.may_be_mounted_elsewhere(scope));
                let others = if is_lent { ImageMatch::Unknown } else { ImageMatch::Yes };
                groups.into_iter().fold(others, |fit, group| fit.and(self.group(group)))
            }
        }
    }

    fn group(&mut self, group: Group) -> ImageMatch<'a> {
        if let Group::One(index) = group {
            return self.fit(ContainerSet::Container(index));
        }
        if let Some(&known) = self.of_groups.get(&group) {
            return known;
        }
        let mut fit = ImageMatch::Yes;
        for index in self.workload.members_of(group) {
            fit = fit.and(self.fit(ContainerSet::Container(index)));
        }
        self.of_groups.insert(group, fit);
        fit
    }

    fn container(&mut self, index: usize) -> ImageMatch<'a> {
        let (defaults, patches) = match self.merged {
            Some(merged) => merged,
            None => [Merge::Defaults, Merge::Patch].map(|wanted| self.images_of(|merge| merge == Some(wanted))).into(),
        };
        self.merged = Some((defaults, patches));
        let images = self.workload.containers.get(index).map_or(&[][..], |container| &container.images);
        let own = if images.is_empty() { defaults.and(self.referenced()) } else { self.images(images.iter()) };
        own.and(patches)
    }

    fn referenced(&self) -> ImageMatch<'a> {
        if self.workload.references.is_empty() { ImageMatch::Yes } else { ImageMatch::Unknown }
    }

    fn images_of(&mut self, picks: impl Fn(Option<Merge>) -> bool) -> ImageMatch<'a> {
        let containers = self.workload.containers.iter().filter(|container| picks(container.merge));
        self.images(containers.flat_map(|container| &container.images))
    }

    fn images(&mut self, images: impl Iterator<Item = &'w Field<'a>>) -> ImageMatch<'a> {
        let mut fit = ImageMatch::Yes;
        for &image in images {
            if self.workload.placeholders.are_in(image.text) {
                fit = fit.and(ImageMatch::Unknown);
            } else if !(self.passes)(image.text) {
                fit = fit.and(ImageMatch::No(Some(image)));
            }
        }
        fit
    }
}

type RuleTest<'w, 'a, 'r> = ImageTest<'w, 'a, Box<dyn FnMut(&'a str) -> bool + 'r>>;

/// Holds rules' `images` against one resource.
pub struct ImageRules<'w, 'a, 'r> {
    workload: &'w Workload<'a>,
    /// By the address of a rule's list.
    tests: HashMap<*const Patterns<ImagePattern>, RuleTest<'w, 'a, 'r>>,
}

impl<'w, 'a: 'r, 'r> ImageRules<'w, 'a, 'r> {
    pub fn new(workload: &'w Workload<'a>) -> Self {
        Self { workload, tests: HashMap::new() }
    }

    /// Whether one container's own images all pass.
    pub fn allow_own(&mut self, images: &'r Patterns<ImagePattern>, container: usize) -> bool {
        let test = self.test_of(images);
        let own = test.workload.containers.get(container).map_or(&[][..], |container| &container.images);
        if let Some(&known) = test.of_own_images.get(&container) {
            return known;
        }
        let passes = matches!(test.images(own.iter()), ImageMatch::Yes);
        test.of_own_images.insert(container, passes);
        passes
    }

    fn test_of(&mut self, images: &'r Patterns<ImagePattern>) -> &mut RuleTest<'w, 'a, 'r> {
        let namespace = self.workload.namespace;
        let test =
            || -> RuleTest { ImageTest::new(self.workload, Box::new(move |text| images.allows_in(text, namespace))) };
        self.tests.entry(images).or_insert_with(test)
    }

    /// The best fit that `who` has with any of some rules, or `None` for no rules. A rule without `images` fits all.
    pub fn best_fit(
        &mut self,
        rules: impl Iterator<Item = Option<&'r Patterns<ImagePattern>>>,
        who: ContainerSet<'a>,
    ) -> Option<ImageMatch<'a>> {
        let mut best = None;
        for images in rules {
            let Some(images) = images else { return Some(ImageMatch::Yes) };
            match self.test_of(images).fit(who) {
                ImageMatch::Yes => return Some(ImageMatch::Yes),
                ImageMatch::Unknown => best = Some(ImageMatch::Unknown),
                no => best = best.or(Some(no)),
            }
        }
        best
    }
}
