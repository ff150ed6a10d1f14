//! Bounds the work of comparing two versions.

use deputy_json::Json;

use super::alike::Pair;

/// The keys and items that may be compared one by one. Past it, the versions count as different throughout.
const MAX_STEPS: usize = 50_000;
/// The values that may be glanced at. Without it, a change deep down would have all before it scanned at every level.
const MAX_SCANNED: usize = 2_000_000;

#[derive(Default)]
pub(super) struct Effort {
    steps: usize,
    scanned: usize,
}

impl Effort {
    /// Whether both are written alike, as most of an object is.
    pub fn skips(&mut self, pair: Pair) -> bool {
        let (Some(old), Some(new)) = pair else { return false };
        let [length, other] = [old, new].map(|value| (value.span().end - value.span().start) as usize);
        let may_scan = length == other && self.scanned < MAX_SCANNED;
        self.scanned += if may_scan { length } else { 0 };
        may_scan && old.is_written_like(new)
    }

    /// Counts the members or items of both, and says whether they may be compared.
    pub fn affords(&mut self, (old, new): Pair) -> bool {
        let count =
            |value: Option<Json>| value.map_or(0, |value| value.items().count() + value.written_members().count());
        self.steps += count(old).max(count(new));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.steps > MAX_STEPS
    }
}
