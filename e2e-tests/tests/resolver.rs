//! The RBAC resolver against a real kube-apiserver, on seeded random roles and bindings.

use anyhow::{Result, ensure};
use deputy_core::{Access, Cluster as _};
use deputy_manifests::{File, Snapshot};
use deputy_rbac::{Permission, Rbac};
use deputy_testbed::cluster::Cluster;
use deputy_testbed::process::eventually;
use deputy_testbed::{items_at, text_at};
use fastrand::Rng;
use serde_json::{Value, json};

const RBAC: &str = "rbac.authorization.k8s.io";
const REVIEWS: usize = 6_000;
const NAMESPACES: [&str; 3] = ["one", "two", "three"];
const ACCOUNTS: usize = 12;
const ROLES: usize = 24;

fn pick<'t>(rng: &mut Rng, texts: &[&'t str]) -> &'t str {
    texts[rng.usize(..texts.len())]
}

fn some<'t>(rng: &mut Rng, texts: &[&'t str]) -> Vec<&'t str> {
    (0..rng.usize(1..3)).map(|_| pick(rng, texts)).collect()
}

fn rule(rng: &mut Rng) -> Value {
    json!({
        "apiGroups": some(rng, &["", "", "apps", "example.com", "*"]),
        "resources": some(rng, &["pods", "secrets", "pods/log", "pods/*", "*/log", "*/scale", "deployments", "deployments/scale", "*"]),
        "verbs": some(rng, &["get", "list", "patch", "create", "bind", "*"]),
        "resourceNames": if rng.u8(..4) == 0 { some(rng, &["a", "b", "*"]) } else { Vec::new() },
    })
}

fn object(kind: &str, number: usize, namespace: Option<&str>) -> Value {
    json!({"apiVersion": format!("{RBAC}/v1"), "kind": kind, "metadata": {"name": format!("n{number}"), "namespace": namespace}})
}

/// The last ClusterRoles aggregate. Each selects only roles before it, so the controller comes to rest.
fn role(rng: &mut Rng, number: usize, namespace: Option<&str>) -> Value {
    let mut role = object(if namespace.is_some() { "Role" } else { "ClusterRole" }, number, namespace);
    role["metadata"]["labels"] = json!({"number": number.to_string()});
    if namespace.is_none() && number >= ROLES - 6 {
        let parts = [rng.usize(..number).to_string(), (number - 1).to_string()];
        role["aggregationRule"] = json!({"clusterRoleSelectors": [{"matchExpressions": [{"key": "number", "operator": "In", "values": parts}]}]});
    } else {
        role["rules"] = (0..rng.usize(1..3)).map(|_| rule(rng)).collect();
    }
    role
}

fn subject(rng: &mut Rng, may_omit_namespace: bool) -> Value {
    let (namespace, name) = (pick(rng, &NAMESPACES), format!("sa{}", rng.usize(..ACCOUNTS)));
    match rng.u8(..40) {
        0 => json!({"kind": "Group", "name": pick(rng, &["system:serviceaccounts", "system:authenticated"])}),
        1..3 => json!({"kind": "Group", "name": format!("system:serviceaccounts:{namespace}")}),
        3..6 => json!({"kind": "Group", "name": name}),
        6..9 => json!({"kind": "User", "name": name}),
        9..16 => json!({"kind": "User", "name": format!("system:serviceaccount:{namespace}:{name}")}),
        16..26 if may_omit_namespace => json!({"kind": "ServiceAccount", "name": name}),
        _ => json!({"kind": "ServiceAccount", "name": name, "namespace": namespace}),
    }
}

fn binding(rng: &mut Rng, number: usize, namespace: Option<&str>) -> Value {
    let mut binding = object(if namespace.is_some() { "RoleBinding" } else { "ClusterRoleBinding" }, number, namespace);
    let kind = if namespace.is_some() && rng.bool() { "Role" } else { "ClusterRole" };
    // A few name a role that doesn't exist.
    binding["roleRef"] = json!({"apiGroup": RBAC, "kind": kind, "name": format!("n{}", rng.usize(..ROLES + 3))});
    binding["subjects"] = (0..rng.usize(1..3)).map(|_| subject(rng, namespace.is_some())).collect();
    binding
}

/// The controller has filled every aggregate with all the rules of its parts.
fn aggregation_is_done(cluster: &Cluster) -> Result<()> {
    let listed: Value =
        serde_json::from_str(&cluster.api.get(&format!("/apis/{RBAC}/v1/clusterroles?labelSelector=number"))?)?;
    let roles = items_at(&listed, "/items");
    for aggregate in roles {
        let selected = items_at(aggregate, "/aggregationRule/clusterRoleSelectors/0/matchExpressions/0/values");
        let parts = roles.iter().filter(|role| selected.contains(&role["metadata"]["labels"]["number"]));
        let has_all =
            parts.flat_map(|part| items_at(part, "/rules")).all(|rule| items_at(aggregate, "/rules").contains(rule));
        ensure!(
            has_all && !items_at(aggregate, "/rules").is_empty(),
            "{} is not aggregated",
            text_at(aggregate, "/metadata/name")
        );
    }
    Ok(())
}

#[test]
#[ignore = "needs etcd, kube-apiserver and kube-controller-manager: make cluster-test"]
fn the_resolver_agrees_with_the_api_server() -> Result<()> {
    let (mut rng, mut objects) = (Rng::with_seed(7), Vec::new());
    for namespace in NAMESPACES.map(Some).into_iter().chain([None]) {
        objects.extend((0..ROLES).map(|number| role(&mut rng, number, namespace)));
        objects
            .extend((0..if namespace.is_some() { 50 } else { 15 }).map(|number| binding(&mut rng, number, namespace)));
    }
    let mut cluster = Cluster::start()?;
    cluster.start_aggregation_controller()?;
    cluster.create_all(
        &NAMESPACES.map(|name| json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})),
    )?;
    cluster.create_all(&objects)?;
    eventually(60, || aggregation_is_done(&cluster))?;

    // The resolver gets the objects as they were written, and aggregates them itself.
    let file = File::parse("", Value::from(objects).to_string().into());
    let (snapshot, mut allowed) = (Snapshot::new(file.manifests().0, ""), 0);
    let rbac = Rbac::new(&snapshot);
    for _ in 0..REVIEWS {
        let name = format!("sa{}", rng.usize(..ACCOUNTS));
        let identity = match rng.u8(..6) {
            0 => deputy_rbac::Identity { groups: vec![format!("sa{}", rng.usize(..ACCOUNTS))], user: name },
            _ => deputy_rbac::Identity::of_account(pick(&mut rng, &NAMESPACES), &name),
        };
        let access = Access {
            user: &identity.user,
            groups: &identity.groups.iter().map(String::as_str).collect::<Vec<_>>(),
            verb: pick(&mut rng, &["get", "list", "patch", "create", "delete", "bind"]),
            group: pick(&mut rng, &["", "apps", "example.com"]),
            resource: pick(
                &mut rng,
                &["pods", "pods/log", "pods/exec", "secrets", "deployments", "deployments/scale", "nodes"],
            ),
            name: pick(&mut rng, &["", "a", "c"]),
            namespace: pick(&mut rng, &["", "one", "two", "three"]),
        };
        let (resource, subresource) = access.resource.split_once('/').unwrap_or((access.resource, ""));
        let attributes = json!({
            "verb": access.verb, "group": access.group, "resource": resource, "subresource": subresource,
            "name": access.name, "namespace": access.namespace,
        });
        let spec = json!({"user": access.user, "groups": access.groups, "resourceAttributes": attributes});
        let review = cluster
            .create(&json!({"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview", "spec": spec}))?;
        assert_eq!(snapshot.allows(access), Ok(review["status"]["allowed"] == true), "{access:?}");
        let Access { group, resource, verb, name, namespace, .. } = access;
        let permission = Permission { group, resource, verb, name: Some(name).filter(|name| !name.is_empty()) };
        let is_among_holders = rbac.granting(permission).unwrap().iter().any(|grant| {
            grant.allows(permission, namespace) && grant.binding.holders().any(|(holder, _)| holder.includes(&identity))
        });
        assert_eq!(is_among_holders, review["status"]["allowed"] == true, "{access:?}");
        allowed += usize::from(review["status"]["allowed"] == true);
    }
    println!("{REVIEWS} reviews, {allowed} allowed, no disagreement");
    assert!((REVIEWS / 10..REVIEWS * 9 / 10).contains(&allowed), "too one-sided to prove much");
    Ok(())
}
