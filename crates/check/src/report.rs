//! The result of a whole run.

use deputy_manifests::{File, Problem};

use crate::deployed::Policies;
use crate::{Checker, Level, Located, Requester, Review};

#[derive(Default)]
pub struct Report<'f> {
    pub reviews: Vec<Review<'f>>,
    /// Input that couldn't be used. The rest was still checked.
    pub problems: Vec<Problem>,
    pub notices: Vec<String>,
    /// Why the result is partial: what couldn't be read, or was needed and isn't there.
    pub gaps: Vec<String>,
    /// How many documents were skipped, as no manifests. Each has a notice.
    pub skipped: usize,
}

pub struct Input<'f> {
    pub manifests: &'f [File],
    /// Objects that look-ups see, and that aren't checked.
    pub cluster: &'f [File],
    pub requester: &'f Requester,
    /// Of a live cluster, only the objects in this namespace are checked.
    pub only_namespace: Option<&'f str>,
}

impl<'f> Report<'f> {
    /// `progress` is told how many manifests are done, and of how many.
    pub fn of(policies: &'f Policies, input: &Input<'f>, progress: &mut dyn FnMut(usize, usize)) -> Self {
        let mut own = File::contents_of(input.manifests);
        let mut existing = File::contents_of(input.cluster);
        existing.manifests.extend(own.split_off_elsewhere(input.only_namespace));
        let (mut notices, skipped): (Vec<_>, _) =
            (own.notices().chain(existing.notices()).collect(), own.skipped.len() + existing.skipped.len());
        let (manifests, existing, mut problems) =
            (own.manifests, existing.manifests, [own.problems, existing.problems].concat());
        let checker = Checker::new(policies, &[&existing[..], &manifests].concat(), input.requester);
        let mut reviews = Vec::with_capacity(manifests.len());
        for (done, manifest) in manifests.iter().enumerate() {
            progress(done, manifests.len());
            match checker.check(manifest) {
                Ok(review) => reviews.push(review),
                Err(problem) => problems.push(problem),
            }
        }
        notices.extend(checker.notices());
        Self { reviews, problems, notices, gaps: checker.gaps(), skipped }
    }

    pub fn denied(&self) -> usize {
        self.reviews.iter().filter(|review| review.is_denied()).count()
    }

    pub fn judged(&self) -> usize {
        self.reviews.iter().filter(|review| review.is_judged).count()
    }

    pub fn unjudged(&self) -> impl Iterator<Item = &Review<'f>> {
        self.reviews.iter().filter(|review| review.is_unjudged_workload)
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Review<'f>, &Located)> {
        self.reviews.iter().flat_map(|review| review.findings.iter().map(move |located| (review, located)))
    }

    pub fn warnings(&self) -> usize {
        self.findings().filter(|(_, located)| located.level == Level::Warning).count()
    }
}
