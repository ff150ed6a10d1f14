//! Whether the images of a set of containers pass a test, such as a rule's `images`.

use std::collections::HashMap;

use deputy_patterns::{ImagePattern, Patterns};

use crate::model::{Field, Workload};
use crate::shape::Merge;
use crate::who::{Group, Who};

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
    known: HashMap<Result<Who<'a>, Group>, Fit<'a>>,
    /// The fit of the images that defaults, and that patches, put on other containers.
    merged: Option<(Fit<'a>, Fit<'a>)>,
}

impl<'w, 'a, T: FnMut(&'a str) -> bool> ImageTest<'w, 'a, T> {
    pub fn new(workload: &'w Workload<'a>, passes: T) -> Self {
        Self { workload, passes, known: HashMap::new(), merged: None }
    }

    pub fn fit(&mut self, who: Who<'a>) -> Fit<'a> {
        self.remember(Ok(who), |test| test.work_out(who))
    }

    fn remember(&mut self, key: Result<Who<'a>, Group>, work_out: impl FnOnce(&mut Self) -> Fit<'a>) -> Fit<'a> {
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let fit = work_out(self);
        self.known.insert(key, fit);
        fit
    }

    fn work_out(&mut self, who: Who<'a>) -> Fit<'a> {
        let workload = self.workload;
        let merge_of = |index| workload.containers.get(index).and_then(|container: &crate::Container| container.merge);
        match (who, workload.groups_of(who)) {
            (Who::Outside, _) => Fit::No(None),
            (Who::Container(index), _) if merge_of(index) == Some(Merge::Foreign) => Fit::No(None),
            (Who::InheritingAccountOf(scope), _) if workload.lends_account_to_author(scope) => Fit::No(None),
            (Who::All, _) => self.images_of(|_| true).and(self.referenced()),
            (_, None) => self.fit(Who::All),
            (Who::InheritingAccountOf(scope), Some(groups)) => {
                let calls_out = workload.scopes.get(scope).is_some_and(|scope| scope.has_reference);
                let others = if calls_out { Fit::Unknown } else { Fit::Yes };
                groups.into_iter().fold(others, |fit, group| fit.and(self.group(group)))
            }
            (Who::Container(index), _) => self.container(index),
            (_, Some(groups)) => {
                let is_lent = matches!(who, Who::Mounting { scope, .. } if workload.may_be_mounted_elsewhere(scope));
                let others = if is_lent { Fit::Unknown } else { Fit::Yes };
                groups.into_iter().fold(others, |fit, group| fit.and(self.group(group)))
            }
        }
    }

    fn group(&mut self, group: Group) -> Fit<'a> {
        if let Group::One(index) = group {
            return self.fit(Who::Container(index));
        }
        self.remember(Err(group), |test| {
            let members = test.workload.members_of(group).into_iter();
            members.fold(Fit::Yes, |fit, index| fit.and(test.fit(Who::Container(index))))
        })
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
        matches!(test.remember(Err(Group::One(container)), |test| test.images(own.iter())), Fit::Yes)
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
        who: Who<'a>,
    ) -> Option<Fit<'a>> {
        let mut best = None;
        for images in rules {
            let Some(images) = images else { return Some(Fit::Yes) };
            match self.test_of(images).fit(who) {
                Fit::Yes => return Some(Fit::Yes),
                Fit::Unknown => best = Some(Fit::Unknown),
                no => best = best.or(Some(no)),
            }
        }
        best
    }
}
