//! The audit reports a step exactly when the API server lets the subject take it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use deputy_testbed::process::eventually;
use deputy_testbed::{items_at, read_yaml, repository, text_at};
use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::audit::grant;
use crate::rig::Rig;

const RANDOM_SUBJECTS: usize = 120;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    sort: String,
    gets: String,
    rights: Vec<String>,
    requests: Vec<Request>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Request {
    send: String,
    headers: BTreeMap<String, String>,
    body: Value,
    /// A text that the answer comes to hold.
    shows: String,
    /// It can only get as far as the missing kubelet.
    needs_node: bool,
}

/// A rule, and the namespace that it is bound in.
#[derive(Clone)]
struct Right {
    rule: Value,
    namespace: Option<&'static str>,
}

impl Right {
    fn parse(text: &str) -> Self {
        let words: Vec<_> = text.split(' ').collect();
        let (resource, name) = words[1].split_once('=').map_or((words[1], None), |(own, name)| (own, Some(name)));
        let (resource, group) = resource.split_once('.').unwrap_or((resource, ""));
        let rule = json!({"verbs": [words[0]], "resources": [resource], "apiGroups": [group], "resourceNames": Vec::from_iter(name)});
        Self { rule, namespace: (words.len() == 2).then_some("ops") }
    }

    /// Sometimes wider, and sometimes of no use.
    fn varied(mut self, rng: &mut Rng) -> Self {
        match rng.usize(..10) {
            0 => self.rule["verbs"] = json!(["*"]),
            1 => self.rule["apiGroups"] = json!(["*"]),
            2 => self.rule["apiGroups"] = json!(["other.example.com"]),
            3 => self.namespace = None,
            4 => self.namespace = Some("ops"),
            _ => {}
        }
        self
    }
}

struct Trial {
    rig: Rig,
    steps: Vec<Step>,
    certificate_request: String,
}

impl Trial {
    /// Subject `s-N` has the Nth of the lists, each right through a role of its own.
    fn with_subjects(rights_of: impl FnOnce(&[Step]) -> Vec<Vec<Right>>) -> Result<Self> {
        let steps = Vec::deserialize(&read_yaml(&repository("e2e-tests/cluster/steps.yaml"))?[0])?;
        let mut rig = Rig::start()?;
        rig.cluster.start_controller_manager()?;
        rig.apply("steps-cluster")?;
        let mut objects = Vec::new();
        for (number, rights) in rights_of(&steps).into_iter().enumerate() {
            let name = format!("s-{number}");
            objects.push(json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": "people"}}));
            let subject = json!({"kind": "ServiceAccount", "name": name, "namespace": "people"});
            for (position, right) in rights.into_iter().enumerate() {
                objects.extend(grant(
                    &format!("{name}-{position}"),
                    right.namespace,
                    json!([right.rule]),
                    subject.clone(),
                ));
            }
        }
        rig.cluster.create_all(&objects)?;
        let script = "openssl req -new -key tls.key -subj /CN=system:kube-controller-manager | openssl base64 -A";
        let certificate_request = rig.said(script, 0)?;
        rig.said("kubectl get namespaces,serviceaccounts,pods,deployments,roles,rolebindings,clusterroles,clusterrolebindings -A -o json > all.json", 0)?;
        Ok(Self { rig, steps, certificate_request })
    }

    /// What each open path of one step gets, with the sort of each way.
    fn reported(&self, number: usize) -> Result<BTreeSet<(String, String)>> {
        let script =
            format!("deputy audit all.json --from serviceaccount/people/s-{number} -o json 2> /dev/null || true");
        let report: Value = serde_json::from_str(&self.rig.said(&script, 0)?)?;
        let mut found = BTreeSet::new();
        for path in items_at(&report, "/paths").iter().filter(|path| path["state"] == "open") {
            if let [step] = items_at(path, "/steps") {
                let ways = items_at(step, "/ways").iter();
                found.extend(ways.map(|way| (text_at(step, "/title").into(), text_at(way, "/sort").into())));
            }
        }
        Ok(found)
    }

    /// With a token of its own, so that it can impersonate.
    fn takes(&self, number: usize, step: &Step) -> Result<bool> {
        let (api, name) = (&self.rig.cluster.api, format!("s-{number}"));
        let granted =
            api.post(&format!("/api/v1/namespaces/people/serviceaccounts/{name}/token"), br#"{"spec": {}}"#)?;
        let authorization = format!("Bearer {}", text_at(&granted, "/status/token"));
        let fill = |text: &str| text.replace("$ME", &name).replace("$CSR", &self.certificate_request);
        for request in &step.requests {
            let (method, path) = request.send.split_once(' ').context("no method")?;
            let mut headers = request.headers.clone();
            headers.insert("Authorization".into(), authorization.clone());
            let body = serde_json::from_str(&fill(&request.body.to_string()))?;
            let send = || api.send_with(&headers, method, &fill(path), &body);
            match send() {
                Err(error) if error.to_string().starts_with("HTTP 403") => return Ok(false),
                Err(_) if request.needs_node => {}
                Err(error) => return Err(error.context(request.send.clone())),
                Ok(answer) if answer.contains(&request.shows) => {}
                Ok(_) => eventually(30, || send()?.contains(&request.shows).then_some(()).context("it stays empty"))?,
            }
        }
        Ok(true)
    }
}

/// Each step with all of its rights, and then without each in turn.
fn variants(steps: &[Step]) -> Vec<(&Step, Option<usize>)> {
    let lacking = |step: &Step| [None].into_iter().chain((0..step.rights.len()).map(Some));
    steps.iter().flat_map(|step| lacking(step).map(move |position| (step, position))).collect()
}

#[test]
#[ignore = "needs the cluster tools: make cluster-test"]
fn each_step_needs_exactly_its_rights() -> Result<()> {
    let rights_of = |(step, lacking): (&Step, Option<usize>)| {
        let kept = step.rights.iter().enumerate().filter(|(position, _)| Some(*position) != lacking);
        kept.map(|(_, right)| Right::parse(right)).collect()
    };
    let trial = Trial::with_subjects(|steps| variants(steps).into_iter().map(rights_of).collect())?;
    let variants = variants(&trial.steps);
    for (number, &(step, lacking)) in variants.iter().enumerate() {
        let (is_taken, reported) = (trial.takes(number, step)?, trial.reported(number)?);
        let is_reported = reported.contains(&(step.gets.clone(), step.sort.clone()));
        ensure!(
            is_taken == lacking.is_none() && is_reported == is_taken,
            "{:?} without {lacking:?}: taken {is_taken}, reported {reported:?}",
            step.rights
        );
    }
    println!("{} steps agree, in {} trials", trial.steps.len(), variants.len());
    Ok(())
}

#[test]
#[ignore = "needs the cluster tools: make cluster-test"]
fn on_random_rights_the_audit_and_the_api_server_agree() -> Result<()> {
    let (mut rng, mut held) = (Rng::with_seed(27), Vec::new());
    let trial = Trial::with_subjects(|steps| {
        for _ in 0..RANDOM_SUBJECTS {
            let mut rights = Vec::new();
            for _ in 0..3 {
                for right in &steps[rng.usize(..steps.len())].rights {
                    rights.extend((rng.usize(..3) > 0).then(|| Right::parse(right).varied(&mut rng)));
                }
            }
            held.push(rights);
        }
        held.clone()
    })?;
    // There are more ways to the other targets than the file has.
    let targets = [r#"ServiceAccount "ops/deployer""#, r#"every right in namespace "ops""#, "cluster-admin"];
    let mut counts = [0, 0];
    for (number, rights) in held.iter().enumerate() {
        let reported: BTreeSet<_> = trial.reported(number)?.into_iter().map(|(target, _)| target).collect();
        for target in targets {
            let mut is_taken = false;
            for step in trial.steps.iter().filter(|step| step.gets == target) {
                is_taken |= trial.takes(number, step)?;
            }
            let rights: Vec<_> =
                rights.iter().map(|right| format!("{} in {:?}", right.rule, right.namespace)).collect();
            ensure!(is_taken == reported.contains(target), "{target}: taken {is_taken}, with {rights:#?}");
            counts[usize::from(is_taken)] += 1;
        }
    }
    println!("{} refused and {} taken targets agree", counts[0], counts[1]);
    ensure!(counts.iter().all(|&count| count > 50));
    Ok(())
}

#[test]
#[ignore = "needs the cluster tools: make cluster-test"]
fn the_default_roles_are_the_api_server_s() -> Result<()> {
    let rig = Rig::start()?;
    let permissions = |role: &Value| {
        let texts =
            |rule: &Value, key| items_at(rule, key).iter().map(|own| text_at(own, "").to_owned()).collect::<Vec<_>>();
        let mut all = BTreeSet::new();
        for rule in items_at(role, "/rules") {
            for (group, resource) in texts(rule, "/apiGroups")
                .iter()
                .flat_map(|group| texts(rule, "/resources").into_iter().map(move |own| (group, own)))
            {
                all.extend(
                    texts(rule, "/verbs")
                        .into_iter()
                        .map(|verb| (group.clone(), resource.clone(), verb, texts(rule, "/resourceNames"))),
                );
            }
        }
        all
    };
    for ours in read_yaml(&repository("crates/audit/src/default_roles.yaml"))?.iter().filter(|role| !role.is_null()) {
        let (name, namespace) = (text_at(ours, "/metadata/name"), text_at(ours, "/metadata/namespace"));
        let script = format!("kubectl get {} {name} --namespace={namespace} --output=json", text_at(ours, "/kind"));
        let theirs: Value = serde_json::from_str(&rig.said(&script, 0)?)?;
        let (ours, theirs) = (permissions(ours), permissions(&theirs));
        ensure!(ours.is_subset(&theirs), "{name} has too much: {:?}", Vec::from_iter(ours.difference(&theirs)));
        for (group, resource, verb, _) in theirs.difference(&ours) {
            let is_status = resource.contains("/status") || resource.contains("/scale");
            let leads_nowhere = ["extensions", "events.k8s.io", "resource.k8s.io"].contains(&group.as_str());
            ensure!(
                leads_nowhere || (is_status && ["get", "list", "watch"].contains(&verb.as_str())),
                "{name} lacks {verb} {resource}"
            );
        }
    }
    Ok(())
}
