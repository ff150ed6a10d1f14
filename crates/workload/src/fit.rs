//! Whether the images of a set of containers pass a test, such as a rule's `images`.

use std::collections::BTreeMap;

use deputy_patterns::{ImagePattern, Patterns};

use crate::model::{Field, Workload};
use crate::shape::Merge;
use crate::who::Who;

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

type RuleTest<'w, 'a, 'r> = ImageTest<'w, 'a, Box<dyn FnMut(&'a str) -> bool + 'r>>;

/// Holds rules' `images` against one resource.
pub struct ImageRules<'w, 'a, 'r> {
    workload: &'w Workload<'a>,
    /// By the address of a rule's list.
    tests: BTreeMap<*const Patterns<ImagePattern>, RuleTest<'w, 'a, 'r>>,
}

impl<'w, 'a, 'r> ImageRules<'w, 'a, 'r> {
    pub fn new(workload: &'w Workload<'a>) -> Self {
        Self { workload, tests: BTreeMap::new() }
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
            let test = || -> RuleTest { ImageTest::new(self.workload, Box::new(|text| images.allows_reference(text))) };
            match self.tests.entry(images).or_insert_with(test).fit(who) {
                Fit::Yes => return Some(Fit::Yes),
                Fit::Unknown => best = Some(Fit::Unknown),
                no => best = best.or(Some(no)),
            }
        }
        best
    }
}
