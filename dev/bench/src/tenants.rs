//! What rules for many tenants, waivers and `ifRequesterMay` cost.

use anyhow::Result;
use deputy_testbed::AdmissionRequest;
use serde_json::{Value, json};

use crate::objects::{self, NAMESPACE};
use crate::race::{Host, Target, goal, table};

const TENANTS: usize = 200;
const REQUESTER: (&str, &str) = (NAMESPACE, "deployer");

/// The requester's is the last.
fn for_each_tenant(rule: impl Fn(usize) -> Value) -> Value {
    let scoped = |number: usize| {
        let mut rule = rule(number);
        rule["namespaces"] = json!([format!("team-{number}")]);
        rule
    };
    (0..TENANTS).rev().map(scoped).collect()
}

pub fn run(embedded: bool) -> Result<()> {
    let pod = objects::pod(3);
    let own_or = |number: usize, own: &str, other: String| if number == 0 { own.into() } else { other };
    let images = for_each_tenant(
        |n| json!({"images": [own_or(n, "registry.example.com/team-19/*", format!("registry.example.com/team-{n}/**"))]}),
    );
    let secrets = for_each_tenant(|n| json!({"secrets": [own_or(n, "app-*", format!("team-{n}-*"))]}));
    let waiver = json!({"images": ["**"], "namespaces": [NAMESPACE], "until": "2999-01-31", "reason": "a trial"});
    let goals = [
        ("image-allowlist", "200-rules", json!({"allow": images}), 2.0),
        ("secret-scope", "200-rules", json!({"allow": secrets}), 2.0),
        ("secret-scope", "cached-ifRequesterMay", json!({"allow": [{"secrets": ["*"], "ifRequesterMay": "get"}]}), 1.5),
        ("image-allowlist", "waived", json!({"allow": [], "waivers": [waiver]}), f64::NAN),
    ]
    .map(|(name, how, settings, most)| (Target::policy(name, settings).labelled(&format!("{name}-{how}")), most));
    let handed_rules = Target::probe("floor", goals[0].0.settings.clone()).labelled("floor-with-200-rules");
    let goals = [&[(Target::probe("floor", json!({})), f64::NAN)], &goals[..], &[(handed_rules, f64::NAN)]].concat();

    let targets: Vec<_> = goals.iter().map(|(target, _)| target.clone()).collect();
    let rights = vec![
        objects::cluster_role("read-secrets", "", "secrets", &["get"]),
        objects::binding("deployer", 0, "read-secrets", REQUESTER),
    ];
    let host = Host::start(&targets, &[vec![objects::namespace(0)], rights], embedded)?;
    let mut request = AdmissionRequest::create(&pod);
    request["userInfo"]["username"] = format!("system:serviceaccount:{}:{}", REQUESTER.0, REQUESTER.1).into();
    let medians = host.race(&targets.iter().collect::<Vec<_>>(), &request, 1_500)?;
    table(&format!("A Pod of 3 containers, on {}", host.name()), &["Module", "ms", "× floor", "Goal"]);
    for ((target, most), own) in goals.iter().zip(&medians) {
        println!("| {} | {own:.2} | {:.2} | {} |", target.label, own / medians[0], goal(own / medians[0], *most));
    }
    Ok(())
}
