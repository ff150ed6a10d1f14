//! Installs and upgrades, while Kubewarden's controller rolls them out.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use deputy_testbed::guide::{self, Step};
use deputy_testbed::stack::Stack;
use serde_json::{Value, json};

const GOOD: &str = "registry.example.com/shop/web:1";
const BAD: &str = "docker.io/someone/tool:1";

fn pod(image: &str) -> Value {
    json!({"metadata": {"name": "probe"}, "spec": {"containers": [{"name": "app", "image": image}]}})
}

fn with_two_teams() -> Result<Stack> {
    let stack = Stack::start(&[])?;
    stack.said("kubectl create clusterrolebinding dev --clusterrole=cluster-admin --user=dev", 0)?;
    for team in ["shop", "billing"] {
        stack.said(&format!("kubectl create namespace {team}"), 0)?;
        stack.said(&format!("kubectl create deployment web --namespace={team} --image={GOOD}"), 0)?;
        stack.said(&format!("kubectl rollout status deployment/web --namespace={team}"), 0)?;
    }
    Ok(stack)
}

/// policy-server doesn't drain: the request that an old Pod holds when it is killed is lost, with any policy. That one
/// is counted, and sent again.
static CUT_OFF: AtomicUsize = AtomicUsize::new(0);

fn submit(stack: &Stack, namespace: &str, image: &str) -> Result<String> {
    let path = format!("/api/v1/namespaces/{namespace}/pods?dryRun=All");
    let send = || stack.cluster.api.send_as(("dev", None), "POST", &path, &pod(image));
    match send() {
        Err(error) if [": EOF", "connection reset"].iter().any(|cause| error.to_string().contains(cause)) => {
            CUT_OFF.fetch_add(1, Ordering::Relaxed);
            send()
        }
        answer => answer,
    }
}

fn is_denied(stack: &Stack, namespace: &str) -> bool {
    submit(stack, namespace, BAD).is_err_and(|error| error.to_string().contains("denied the request: ["))
}

/// Runs a script while good and bad writes arrive, and returns how many did.
fn under_writes(stack: &Stack, script: &str, enforced: &[&str]) -> Result<usize> {
    let is_done = AtomicBool::new(false);
    let write = || {
        let mut count = 0;
        while !is_done.load(Ordering::Relaxed) {
            for team in ["shop", "billing"] {
                submit(stack, team, GOOD).context("a good write was refused")?;
            }
            for team in enforced {
                ensure!(is_denied(stack, team), "a bad write got into {team}");
            }
            count += 2 + enforced.len();
        }
        Ok(count)
    };
    std::thread::scope(|scope| {
        let writer = scope.spawn(write);
        let said = stack.said(script, 0);
        is_done.store(true, Ordering::Relaxed);
        said.and(writer.join().ok().context("the writer panicked")?).context(script.to_owned())
    })
}

pub fn no_step_of_the_guide_opens_a_gap() -> Result<()> {
    let stack = with_two_teams()?;
    let mut scripts = Vec::new();
    for step in guide::steps()? {
        let Step::Run { script, .. } = step else { continue };
        // What an audit finds is tested on a cluster that is made for it.
        scripts.push(script.replace("deputy audit --live", "true"));
    }
    scripts.push(
        "helm upgrade deputy chart --reuse-values --set action=warn --set 'enforceNamespaces={shop}' && deputy wait"
            .into(),
    );
    scripts.push("helm upgrade deputy chart --reuse-values --set warnOnly=true && deputy wait".into());

    let (mut enforced, mut writes): (&[&str], _) = (&[], 0);
    for script in &scripts {
        let after: &[&str] = match script {
            _ if script.contains("warnOnly") => &[],
            _ if script.contains("enforceNamespaces") => &["shop"],
            _ if script.contains("upgrade") => &["shop", "billing"],
            _ => enforced,
        };
        writes += under_writes(&stack, script, if after.len() < enforced.len() { after } else { enforced })?;
        for team in ["shop", "billing"] {
            ensure!(is_denied(&stack, team) == after.contains(&team), "{team} is wrong after {script}");
        }
        enforced = after;
    }
    let (cut_off, rollouts) =
        (CUT_OFF.load(Ordering::Relaxed), scripts.iter().filter(|one| one.contains("deputy wait")));
    println!("{writes} writes, of which {cut_off} were cut off");
    ensure!(cut_off <= rollouts.count(), "more than one write was lost in a rollout");
    Ok(())
}

pub fn another_policy_server_gets_its_rights() -> Result<()> {
    let stack = with_two_teams()?;
    let spec = json!({"image": "policy-server", "replicas": 1, "serviceAccountName": "own", "insecureSources": [stack.registry.host]});
    let server = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "PolicyServer", "metadata": {"name": "own"}, "spec": spec});
    let policy = json!({"kinds": ["core/Pod"], "settings": {"namespaceInMesh": {"mesh": "istio"}}});
    stack.write("server.json", server.to_string())?;
    stack.write(
        "values.json",
        json!({"policyServer": "own", "action": "deny", "policies": {"mesh": policy}}).to_string(),
    )?;
    stack.said("kubectl create serviceaccount own --namespace=kubewarden && kubectl create -f server.json", 0)?;
    stack.said("kubectl label namespace shop istio-injection=enabled", 0)?;

    stack.said("helm install deputy chart --set registry=$REGISTRY -f values.json && deputy wait", 0)?;
    let denial = submit(&stack, "billing", GOOD).err().context("it was accepted")?.to_string();
    ensure!(denial.contains("istio-injection"), "the look-up failed: {denial}");

    stack.said("helm upgrade deputy chart --reuse-values --set rbac.policyServer=policy-server", 0)?;
    let said = stack.said("deputy wait --timeout=1s", 1)?;
    ensure!(said.contains("rbac.policyServer=own"), "{said}");
    Ok(())
}

pub fn waiting_fails_for_settings_that_never_load() -> Result<()> {
    let stack = with_two_teams()?;
    stack.said("deputy wait", 2)?;
    let install = |image: &str| {
        let policy = json!({"kinds": ["core/Pod"], "settings": {"imageAllowlist": {"allow": [image]}}});
        stack.write("values.json", json!({"action": "deny", "policies": {"pods": policy}}).to_string())?;
        stack.said("helm upgrade --install deputy chart --set registry=$REGISTRY -f values.json", 0)
    };
    install(GOOD)?;
    stack.said("deputy wait", 0)?;
    install("no image")?;
    let said = stack.said("deputy wait --timeout=40s", 1)?;
    ensure!(said.contains("waits for policy-server to load it"), "{said}");
    ensure!(is_denied(&stack, "shop"), "the old settings no longer hold");
    Ok(())
}
