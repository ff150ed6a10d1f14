//! Learned values for many tenants: how long they take to render and to audit, and what a request pays.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use deputy_testbed::process::run as output_of;
use deputy_testbed::{AdmissionRequest, fleet, items_at, optimised_cli_path, parse_yaml, repository};
use serde_json::{Value, json};

use crate::command::medians;
use crate::race::{Host, Target, goal, median, table};

/// The rendered chart, and the median of the seconds that it took.
fn render(folder: &Path) -> Result<(String, f64)> {
    let (mut rendered, mut seconds) = (String::new(), Vec::new());
    for _ in 0..3 {
        let (start, mut helm) = (Instant::now(), Command::new("helm"));
        helm.args(["template", "deputy"]).arg(repository("chart")).current_dir(folder);
        rendered =
            output_of(helm.args(["--values=values.yaml", "--set=action=deny,policyServers={default,second}"]), b"")?;
        seconds.push(start.elapsed().as_secs_f64());
    }
    Ok((rendered, median(seconds)))
}

/// The largest shard's settings, and a tenant of it.
fn largest_shard(policies: &[Value]) -> Option<(&Value, usize)> {
    let shards = policies.iter().filter(|policy| policy["spec"]["settings"].get("preset").is_none());
    let tenant_of = |policy: &Value| {
        let selector =
            items_at(policy, "/spec/namespaceSelector/matchExpressions").iter().find(|own| own["operator"] == "In")?;
        selector["values"][0].as_str()?.strip_prefix("team-")?.parse().ok()
    };
    shards
        .filter_map(|policy| Some((&policy["spec"]["settings"], tenant_of(policy)?)))
        .max_by_key(|(settings, _)| settings.to_string().len())
}

/// The Pod that every other latency is measured on, with a tenant's image, args, Secret and account.
fn pod_of(tenant: usize) -> Value {
    let (mut pod, own) = (crate::objects::pod(3), fleet::pod_spec(tenant));
    let secret = own["containers"][0]["envFrom"][0]["secretRef"]["name"].clone();
    pod["metadata"]["namespace"] = format!("team-{tenant}").into();
    pod["spec"]["serviceAccountName"] = own["serviceAccountName"].clone();
    pod["spec"]["volumes"][0]["secret"]["secretName"] = secret.clone();
    for container in pod["spec"]["containers"].as_array_mut().into_iter().flatten() {
        for key in ["image", "command", "args"] {
            container[key] = own["containers"][0][key].clone();
        }
        container["env"][6]["valueFrom"]["secretKeyRef"]["name"] = secret.clone();
    }
    pod
}

pub fn run(embedded: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let columns = [
        "Tenants",
        "Policies",
        "KB of settings",
        "`helm template`, s",
        "Goal",
        "A Pod, × floor",
        "Goal",
        "Audit, s",
        "Audit, MB",
    ];
    table("Learned values, with the `argo` preset", &columns);
    for tenants in [200, 2_000] {
        std::fs::write(folder.path().join("cluster.json"), fleet::objects(tenants))?;
        let mut learn = Command::new(optimised_cli_path());
        learn
            .args("learn --any-tag --output values --registry r.io/deputy cluster.json".split(' '))
            .current_dir(folder.path());
        std::fs::write(folder.path().join("values.yaml"), output_of(&mut learn, b"")?)?;
        let (rendered, seconds) = render(folder.path())?;
        std::fs::write(folder.path().join("policies.yaml"), &rendered)?;
        let (audit_seconds, megabytes) = medians(folder.path(), "audit --policies policies.yaml cluster.json", 1)?;

        let mut policies = parse_yaml(&rendered)?;
        policies.retain(|object| object["kind"] == "ClusterAdmissionPolicy");
        let kilobytes =
            policies.iter().map(|policy| policy["spec"]["settings"].to_string().len()).sum::<usize>() / 1_000;
        let (settings, tenant) = largest_shard(&policies).context("there is no shard")?;
        let targets = [Target::probe("floor", json!({})), Target::policy("deputy", settings.clone())];
        let pod = pod_of(tenant);
        let times =
            Host::start(&targets, &[], embedded)?.race(&targets.each_ref(), &AdmissionRequest::create(&pod), 1_500)?;
        let ratio = times[1] / times[0];
        println!(
            "| {tenants} | {} | {kilobytes} | {seconds:.1} | {} | {ratio:.2} | {} | {audit_seconds:.1} | {megabytes:.0} |",
            policies.len(),
            goal(seconds, 10.0),
            goal(ratio, 1.5)
        );
    }
    Ok(())
}
