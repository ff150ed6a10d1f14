//! A case's findings as data, and what `learn` makes of them.

use anyhow::{Context, Result, anyhow, ensure};
use deputy_check::report::{Input, Report};
use deputy_check::{Policies, Requester};
use deputy_core::{Finding, MAX_VIOLATIONS, Module};
use deputy_e2e_tests::{Case, Expect, Suite};
use deputy_json::Document;
use deputy_manifests::{File, Snapshot};
use deputy_testbed::{parse_yaml, repository, text_at};
use deputy_workload::{Kind, outline};
use serde_json::{Value, json};

/// No setting allows these.
const BEYOND_LEARNING: &[&str] = &[
    "address-invalid",
    "file-climbs",
    "identity-invalid",
    "file-not-allowed",
    "image-invalid",
    "malformed",
    "over-limit",
    "account-conflict",
];

fn file_of(objects: Value) -> [File; 1] {
    [File::parse("", objects.to_string().into())]
}

fn denials(case: &Case, settings: &Value) -> Result<Vec<Finding>> {
    let [file] = file_of(case.cluster().objects.into());
    let (settings, request) = (Document::parse(settings.to_string())?, Document::parse(case.request().to_string())?);
    let loaded = deputy::module(&case.policy).context("no such module")?.load(Some(settings.root()));
    let loaded = loaded.map_err(|error| anyhow!(error))?.with_fixes();
    Ok(loaded.review(request.root(), &Snapshot::new(file.manifests().0, ""), MAX_VIOLATIONS).denials.listed)
}

pub fn applies_to(_: &Suite, case: &Case) -> bool {
    case.expect == Expect::Deny && case.failing.is_empty()
}

pub fn have_codes_and_allow_their_findings(_: &Suite, case: &Case) -> Result<()> {
    let (found, codes) = (denials(case, &case.settings)?, std::fs::read_to_string(repository("docs/findings.md"))?);
    ensure!(!found.is_empty(), "nothing is denied");
    for finding in &found {
        ensure!(codes.contains(&format!("`{}`", finding.code)), "the docs lack the code {}", finding.code);
        ensure!(!finding.path.is_empty(), "it has no place: {finding:?}");
        let Some(fix) = &finding.fix else { continue };
        let mut settings = case.settings.clone();
        let own = match (deputy::module(&case.policy), deputy::module(finding.policy)) {
            (Some(Module::Combined(_)), Some(Module::Single(policy))) => &mut settings[policy.section()],
            _ => &mut settings,
        };
        for (key, value) in fix.settings() {
            match (own[key].as_array_mut(), value.as_array()) {
                (Some(list), Some(more)) => list.extend(more.clone()),
                _ => own[key] = value.clone(),
            }
        }
        let is_same =
            |other: &Finding| (other.code, &other.path, &other.value) == (finding.code, &finding.path, &finding.value);
        let count = |findings: &[Finding]| findings.iter().filter(|other| is_same(other)).count();
        ensure!(count(&denials(case, &settings)?) < count(&found), "{finding:?} is still denied");
    }
    Ok(())
}

pub fn can_be_learned(_: &Suite, case: &Case) -> bool {
    let request = case.request();
    let kind = Kind::find(text_at(&request, "/kind/group"), text_at(&request, "/kind/kind"));
    request["object"].is_object() && kind.is_some_and(|kind| !outline::carried(kind).is_empty())
}

/// The code of each denial, with every policy enforcing, whatever `learn` said.
fn enforced(policies: &[Value], objects: &[Value]) -> Result<Vec<&'static str>> {
    let mut policies = policies.to_vec();
    policies.iter_mut().for_each(|policy| policy["spec"]["settings"]["action"] = "deny".into());
    let policies = Policies::load(&file_of(policies.into()), "default").map_err(|problems| anyhow!("{problems:?}"))?;
    let (files, requester) = (file_of(objects.into()), Requester::absent("default"));
    let report = Report::of(
        &policies,
        &Input { manifests: &files, cluster: &[], requester: &requester, only_namespace: None },
        &mut |_, _| (),
    );
    let denials = report.findings().filter(|(_, located)| located.level == deputy_check::Level::Denial);
    Ok(denials.map(|(_, located)| located.finding.code).collect())
}

pub fn learned_accepts_it_and_no_more(_: &Suite, case: &Case) -> Result<()> {
    let object = case.request()["object"].clone();
    let objects = [case.cluster().objects, vec![object.clone()]].concat();
    let learned = deputy_e2e_tests::learn(&file_of(objects.clone().into()));
    let policies = parse_yaml(&learned.yaml)?;
    let left = enforced(&policies, &objects)?;
    // A Secret's name that the controller fills in could be any.
    let is_unnameable =
        |code| code == "secret-not-allowed" && ["{{", "$("].iter().any(|mark| object.to_string().contains(mark));
    ensure!(
        left.is_empty()
            || (!learned.left_out.is_empty()
                && left.iter().any(|&code| BEYOND_LEARNING.contains(&code) || is_unnameable(code))),
        "{left:?}\n{}",
        learned.yaml
    );
    let is_justified = !left.is_empty() || learned.left_out.iter().all(|one| one.contains("not a valid reference"));
    ensure!(is_justified, "it leaves out {:?} for nothing", learned.left_out);
    ensure!(!learned.yaml.contains("action: warn"), "it only warns\n{}", learned.yaml);

    let namespace = text_at(&object, "/metadata/namespace");
    if learned.workloads == 0 || ["", "kube-system"].contains(&namespace) {
        return Ok(());
    }
    let container = json!({"image": "stranger.example.com/a", "envFrom": [{"secretRef": {"name": "stranger"}}]});
    let spec = json!({"serviceAccountName": "stranger", "containers": [container]});
    let stranger = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"namespace": namespace}, "spec": spec});
    let denied = enforced(&policies, &[stranger])?;
    ensure!(denied.ends_with(&["secret-not-allowed", "account-not-allowed"]), "of a stranger, only {denied:?}");
    Ok(())
}
