//! Finds, for each item of a list of containers, templates or volumes, the one that it was before.

use std::collections::HashMap;

use deputy_json::{Json, Type};

use super::harmless::is_harmless;

/// Deep enough to tell containers apart. Any deeper, nested templates would be summed up again and again.
const SKETCH_DEPTH: usize = 4;

/// For each new item, the position of its old one. Names decide; among namesakes, content, and then order.
pub(super) fn pair(old: &[Json], new: &[Json]) -> Vec<Option<usize>> {
    let (mut partners, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for depth in [SKETCH_DEPTH, 0] {
        let key = |item: Json<'_>| (sketch_of_text(item.text_at(&["name"])), sketch(item, depth));
        let mut free: HashMap<(u32, u32), Vec<usize>> = HashMap::new();
        for (position, (&item, _)) in old.iter().zip(&is_taken).enumerate().rev().filter(|(_, (_, taken))| !**taken) {
            free.entry(key(item)).or_default().push(position);
        }
        for (&item, partner) in new.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = free.get_mut(&key(item)).and_then(Vec::pop);
            partner.and_then(|position| is_taken.get_mut(position)).into_iter().for_each(|taken| *taken = true);
        }
    }
    partners
}

pub(super) fn look_alike(old: Json, new: Json) -> bool {
    sketch(old, SKETCH_DEPTH) == sketch(new, SKETCH_DEPTH)
}

/// Equal for values that differ only in what is harmless, and 0 for an empty one. It only suggests a pair, which is
/// then compared in full, so a collision excuses nothing.
fn sketch(value: Json, depth: usize) -> u32 {
    let mix = |one: u32, other: u32| (one.rotate_left(5) ^ other).wrapping_mul(0x9e37_79b9);
    match value.type_of() {
        _ if depth == 0 => 0,
        Type::List => value.items().fold(0, |sum, item| mix(sum, sketch(item, depth - 1))),
        Type::Object => {
            let kept = value.written_members().filter(|&(key, inner)| !is_harmless(key, inner));
            let sketches = kept.map(|(key, inner)| (key, sketch(inner, depth - 1))).filter(|(_, inner)| *inner != 0);
            sketches.fold(0, |sum, (key, inner)| sum.wrapping_add(mix(sketch_of_text(key), inner)))
        }
        _ => sketch_of_text(value.scalar().unwrap_or_default()),
    }
}

fn sketch_of_text(text: &str) -> u32 {
    text.bytes().fold(0, |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
