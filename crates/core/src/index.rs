//! Finds the few objects of a long list that a verdict needs.

use std::hash::{DefaultHasher, Hash, Hasher};

use deputy_json::Json;

/// A hash. Two things can have the same, so whoever asks checks what it gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    pub fn of(thing: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        thing.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// One way to file the objects of a kind.
pub struct Index {
    pub name: &'static str,
    /// Names each key that an object is filed under.
    pub keys: fn(Json, &mut dyn FnMut(Key)),
}

/// The position of each object of a list, by key.
pub struct Filing(Vec<(Key, usize)>);

impl Filing {
    pub fn of(objects: &[Json], index: &Index) -> Self {
        let mut entries = Vec::new();
        for (position, &object) in objects.iter().enumerate() {
            (index.keys)(object, &mut |key| entries.push((key, position)));
        }
        deputy_patterns::sort(&mut entries);
        entries.dedup();
        Self(entries)
    }

    pub fn positions(&self, key: Key) -> impl Iterator<Item = usize> {
        let from_first = self.0.get(self.0.partition_point(|(own, _)| *own < key)..).unwrap_or_default();
        from_first.iter().take_while(move |(own, _)| *own == key).map(|(_, position)| *position)
    }
}
