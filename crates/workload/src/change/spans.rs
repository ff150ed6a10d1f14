use deputy_json::{Json, Span};

/// Some values of one document, to be found by where they stand.
#[derive(Default)]
pub struct Spans(Vec<Span>);

impl Spans {
    #[inline(never)]
    pub fn new(mut spans: Vec<Span>) -> Self {
        deputy_patterns::sort(&mut spans);
        spans.dedup();
        Self(spans)
    }

    pub fn of(values: &mut dyn Iterator<Item = Json>) -> Self {
        Self::new(values.map(Json::span).collect())
    }

    pub(super) fn all(&self) -> &[Span] {
        &self.0
    }

    /// Those that start inside `span`.
    #[inline(never)]
    pub(super) fn within(&self, span: Span) -> &[Span] {
        let [from, to] = [span.start, span.end].map(|bound| self.0.partition_point(|one| one.start < bound));
        self.0.get(from..to).unwrap_or_default()
    }

    pub fn has(&self, span: Span) -> bool {
        self.0.binary_search(&span).is_ok()
    }

    /// The one that `span` is inside of. It takes that none of them is inside another.
    #[inline(never)]
    pub(super) fn covering(&self, span: Span) -> Option<Span> {
        let last = self.0.partition_point(|one| one.start <= span.start).checked_sub(1)?;
        self.0.get(last).copied().filter(|one| span.end <= one.end)
    }

    pub(super) fn overlaps(&self, span: Span) -> bool {
        !self.within(span).is_empty() || self.covering(span).is_some()
    }
}
