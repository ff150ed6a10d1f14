//! Overlap and containment, against brute force over small label sets.
#![cfg(test)]

use deputy_patterns::{Operator, Requirement, Selector};
use fastrand::Rng;

const KEYS: [&str; 3] = ["a", "b", "c"];
/// No selector names the last, which stands for every other value.
const VALUES: [Option<&str>; 5] = [None, Some("x"), Some("y"), Some(""), Some("other")];

fn requirements(rng: &mut Rng) -> Vec<Requirement> {
    let requirement = |rng: &mut Rng| {
        let operator = rng.choice([Operator::In, Operator::NotIn, Operator::Exists, Operator::DoesNotExist]).unwrap();
        let count = if matches!(operator, Operator::In | Operator::NotIn) { rng.usize(1..4) } else { 0 };
        let values = (0..count).map(|_| VALUES[rng.usize(1..4)].unwrap().into()).collect();
        Requirement { key: rng.choice(KEYS).unwrap().into(), operator, values }
    };
    (0..rng.usize(..4)).map(|_| requirement(rng)).collect()
}

/// Whether each of the 125 label sets matches, by Kubernetes' definition.
fn matched(requirements: &[Requirement]) -> Vec<bool> {
    let holds = |set: usize, Requirement { key, operator, values }: &Requirement| {
        let value = VALUES[set / 5usize.pow(KEYS.iter().position(|own| own == key).unwrap() as u32) % 5];
        let is_listed = values.iter().any(|listed| Some(listed.as_str()) == value);
        match operator {
            Operator::In => is_listed,
            Operator::NotIn => !is_listed,
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
        }
    };
    (0..125).map(|set| requirements.iter().all(|requirement| holds(set, requirement))).collect()
}

#[test]
fn overlap_and_containment_are_exact() {
    let (mut rng, mut overlapping, mut contained) = (Rng::with_seed(1), 0, 0);
    for _ in 0..10_000 {
        let (first, second) = (requirements(&mut rng), requirements(&mut rng));
        let both: Vec<_> = matched(&first).into_iter().zip(matched(&second)).collect();
        let (first, second) = (Selector::new(first), Selector::new(second));
        assert_eq!(first.overlaps(&second), both.contains(&(true, true)), "{first:?} {second:?}");
        assert_eq!(first.is_within(&second), !both.contains(&(true, false)), "{first:?} {second:?}");
        overlapping += usize::from(first.overlaps(&second));
        contained += usize::from(first.is_within(&second));
    }
    assert!((1_000..9_000).contains(&overlapping) && (1_000..9_000).contains(&contained));
}
