//! `shared` against the API server's own test, which the cluster test holds to the real one.

use deputy_rbac::{Permission, PolicyRule, rule, shared};
use fastrand::Rng;

fn random_rule(rng: &mut Rng) -> PolicyRule {
    let mut some =
        |texts: &[&'static str]| (0..rng.usize(1..3)).map(|_| texts[rng.usize(..texts.len())]).collect::<Vec<_>>();
    let rule = rule(
        &some(&["", "apps", "*"]),
        &some(&["pods", "secrets", "pods/log", "*/log", "*"]),
        &some(&["get", "patch", "*"]),
    );
    let names = some(&["a", "b"]).into_iter().map(String::from).collect();
    PolicyRule { resource_names: rng.bool().then_some(names), ..rule }
}

#[test]
fn two_rules_share_something_only_if_one_request_passes_both() {
    let mut requests = Vec::new();
    for (group, verb) in
        ["", "apps", "other"].into_iter().flat_map(|group| ["get", "patch", "other"].map(|verb| (group, verb)))
    {
        for resource in ["pods", "secrets", "pods/log", "other/log", "other"] {
            requests.extend([None, Some("a"), Some("b")].map(|name| Permission { group, resource, verb, name }));
        }
    }
    let (mut rng, mut sharing) = (Rng::with_seed(1), 0);
    for _ in 0..5_000 {
        let (granted, sought) = (random_rule(&mut rng), random_rule(&mut rng));
        let passes_both =
            |permission: &Permission| permission.is_covered_by(&granted) && permission.is_covered_by(&sought);
        let found: Vec<_> = shared(&granted, &sought).collect();
        assert_eq!(!found.is_empty(), requests.iter().any(passes_both), "{granted:?} {sought:?}");
        assert!(found.iter().all(passes_both), "{granted:?} {sought:?}");
        sharing += usize::from(!found.is_empty());
    }
    assert!((500..4_500).contains(&sharing));
}
