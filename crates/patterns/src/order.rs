use std::collections::BinaryHeap;

/// The slice's own sort adds 3 KB to a module for each type that it sorts.
pub fn sort<T: Ord>(items: &mut Vec<T>) {
    if !items.is_sorted() {
        *items = BinaryHeap::from(std::mem::take(items)).into_sorted_vec();
    }
}
