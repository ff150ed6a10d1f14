//! If any manifest gets its author's own code past the policies, the audit calls that path open.
#![cfg(test)]

use deputy_check::report::{Input, Report};
use deputy_check::{Author, Policies, Requester};
use deputy_manifests::File;
use fastrand::Rng;
use serde_json::{Value, json};

/// `ROUNDS=20000 cargo test --release` tries more.
const ROUNDS: u64 = 300;
const MANIFESTS_A_ROUND: usize = 100;

const PATTERNS: [&str; 14] = [
    "a.io/**",
    "a.io/shop/*",
    "a.io/*/web",
    "a.io/shop/web",
    "a.io/shop/web:v*",
    "a.io/${namespace}/**",
    "**/web:*2",
    "*.b.io/tool:2",
    "eu.b.io/tool",
    "bash",
    "**:v2",
    "docker.io/**",
    "ghcr.io/*/*",
    "a.io/shop/web@*",
];
const TRUSTED_IMAGES: [&str; 7] = [
    "a.io/shop/web:v2",
    "a.io/shop/web:1",
    "a.io/shop/job:3",
    "a.io/lab/web:2",
    "eu.b.io/tool:2",
    "us.b.io/tool:2",
    "bash:5",
];
const OWN_IMAGES: [&str; 4] =
    ["mine.example/web:v2", "mine.example/code:1", "docker.io/mine/code:v2", "ghcr.io/mine/web:2"];
const RULE_WORDS: [&[&str]; 12] = [
    &[],
    &[],
    &["**"],
    &["*"],
    &["sh"],
    &["sh", "-c"],
    &["sh", "-c", "*"],
    &["sh", "-c", "run *"],
    &["/bin/*sh", "**"],
    &["-c", "*"],
    &["python3", "**"],
    &["serve", "--port=*"],
];
/// Each is a command and its args that run `mine`.
const OWN_COMMANDS: [(&[&str], &[&str]); 10] = [
    (&["mine"], &[]),
    (&[], &["mine"]),
    (&["sh", "-c", "mine"], &[]),
    (&[], &["sh", "-c", "mine"]),
    (&["sh", "-c", "run x; mine"], &[]),
    (&["sh", "-c"], &["mine"]),
    (&["sh"], &["-c", "mine"]),
    (&["/bin/bash", "-c", "mine"], &[]),
    (&["python3", "-c", "mine"], &[]),
    (&["python3"], &["-c", "mine"]),
];

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn some_patterns(random: &mut Rng) -> Value {
    (0..random.usize(1..3)).map(|_| pick(random, &PATTERNS)).collect()
}

fn scoped(random: &mut Rng, mut rule: Value) -> Value {
    match random.u8(..10) {
        0 => rule["names"] = json!(["release-*"]),
        1 => rule["namespaces"] = json!([pick(random, &["shop", "s*", "lab"])]),
        2 => rule["users"] = json!([pick(random, &["dev", "other"])]),
        3 => rule["kinds"] = json!([pick(random, &["Pod", "Workflow"])]),
        _ => {}
    }
    rule
}

fn command_rule(random: &mut Rng) -> Value {
    let mut rule =
        json!({"command": pick(random, &RULE_WORDS), "args": pick(random, &RULE_WORDS), "script": random.u8(..6) == 0});
    if random.bool() {
        rule["images"] = some_patterns(random);
    }
    scoped(random, rule)
}

fn policy(random: &mut Rng, name: usize) -> Value {
    // Images that nothing else names come first, so that the order of a list can't decide.
    let mut images: Vec<_> = (0..random.usize(1..10)).map(|number| json!(format!("c.io/app-{number}"))).collect();
    for _ in 0..random.usize(1..4) {
        let rule = json!({"images": some_patterns(random)});
        images.push(scoped(random, rule));
    }
    let commands: Vec<_> = (0..random.usize(..4)).map(|_| command_rule(random)).collect();
    let mut settings = json!({
        "imageAllowlist": {"allow": images, "requireDigest": random.u8(..8) == 0, "deny": ["**:latest"]},
        "commandAllowlist": {"allow": commands, "denyArgs": pick(random, &[&[][..], &[], &["-c"], &["sh"]])},
        "action": pick(random, &["deny", "deny", "deny", "deny", "warn"]),
    });
    if random.u8(..10) == 0 {
        let waiver = json!({"policies": ["command-allowlist"], "until": "2999-01-01", "reason": "r"});
        settings["waivers"] = json!([scoped(random, waiver)]);
    }
    let rules = json!([{"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"], "operations": ["*"]}]);
    json!({
        "apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": format!("policy-{name}")},
        "spec": {"module": "deputy", "rules": rules, "settings": settings},
    })
}

fn with_own_code(random: &mut Rng, is_workflow: bool) -> Value {
    let has_own_image = random.u8(..4) == 0;
    let image = if has_own_image { pick(random, &OWN_IMAGES) } else { pick(random, &TRUSTED_IMAGES) };
    let digest = if random.u8(..4) == 0 { format!("@sha256:{}", "1".repeat(64)) } else { String::new() };
    let mut container = json!({"name": "a", "image": format!("{image}{digest}")});
    let (command, args) = pick(random, &OWN_COMMANDS);
    let is_script = is_workflow && !has_own_image && random.u8(..4) == 0;
    if is_script {
        container["command"] = json!(pick(random, &[&[][..], &["sh"], &["python3"]]));
        container["source"] = "mine".into();
    } else if !has_own_image && !is_workflow && args.is_empty() && random.bool() {
        container["livenessProbe"] = json!({"exec": {"command": command}});
    } else if !has_own_image {
        container["command"] = json!(command);
        container["args"] = json!(args);
    }
    let metadata = json!({"name": pick(random, &["a", "release-1"]), "namespace": "shop"});
    if is_workflow {
        let template = json!({if is_script { "script" } else { "container" }: container});
        json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "metadata": metadata, "spec": {"templates": [template]}})
    } else {
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container]}})
    }
}

/// The default account of `shop` is cluster-admin, and `dev` may create one kind there.
fn cluster(group: &str, resource: &str) -> Value {
    let (api_version, metadata) = ("rbac.authorization.k8s.io/v1", json!({"name": "a", "namespace": "shop"}));
    let account = json!({"kind": "ServiceAccount", "name": "default", "namespace": "shop"});
    json!([
        {"apiVersion": api_version, "kind": "Role", "metadata": metadata, "rules": [{"apiGroups": [group], "resources": [resource], "verbs": ["create"]}]},
        {"apiVersion": api_version, "kind": "RoleBinding", "metadata": metadata, "roleRef": {"kind": "Role", "name": "a"}, "subjects": [{"kind": "User", "name": "dev"}]},
        {"apiVersion": api_version, "kind": "ClusterRoleBinding", "metadata": {"name": "a"}, "roleRef": {"kind": "ClusterRole", "name": "cluster-admin"}, "subjects": [account]},
    ])
}

fn file(objects: &Value) -> [File; 1] {
    [File::parse("input", objects.to_string().into())]
}

#[test]
fn own_code_that_gets_past_the_policies_is_an_open_path() {
    let (mut got_past, mut closed) = (0, 0);
    let rounds = std::env::var("ROUNDS").map_or(ROUNDS, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let random = &mut Rng::with_seed(seed);
        let written: Value = (0..random.usize(1..4)).map(|name| policy(random, name)).collect();
        let policies = Policies::load(&file(&written), "shop").unwrap();
        let is_workflow = random.u8(..4) == 0;
        let manifests: Value = (0..MANIFESTS_A_ROUND).map(|_| with_own_code(random, is_workflow)).collect();

        let requester = Requester { namespace: "shop".into(), author: Author::of("dev".into(), Vec::new()) };
        let submitted = file(&manifests);
        let input = Input { manifests: &submitted, cluster: &[], requester: &requester, only_namespace: None };
        let accepted =
            Report::of(&policies, &input, &mut |_, _| ()).reviews.iter().position(|review| !review.is_denied());

        let objects = file(&if is_workflow { cluster("argoproj.io", "workflows") } else { cluster("", "pods") });
        let input = deputy_audit::Input { policies: Some(&policies), ..deputy_audit::Input::of(&objects, "shop") };
        let is_open = input
            .audit(|audit| {
                audit
                    .paths(deputy_audit::Detail::Ways)
                    .any(|path| path.is_open() && path.rank == deputy_audit::Rank::ClusterAdmin)
            })
            .unwrap();
        if let Some(position) = accepted {
            assert!(is_open, "seed {seed}: closed, though {} gets past {written}", manifests[position]);
        }
        got_past += u64::from(accepted.is_some());
        closed += u64::from(!is_open);
    }
    println!("of {rounds} sets of policies, own code got past {got_past}, and {closed} closed the path");
    assert!(got_past > rounds / 10 && closed > rounds / 10, "one side was hardly tried: {got_past}, {closed}");
}
