//! Keeps the requests that policy-server got, from its own log. `BLESS=1` writes them to the operator's folder.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use deputy_e2e_tests::{HARM, OperatorStory};
use deputy_testbed::stack::Stack;
use deputy_testbed::{admission_review, entries, text_at};
use serde_json::{Value, json};

/// Longer texts are an operator's scripts, and copies of whole objects.
const LONGEST_TEXT: usize = 200;
const KEPT_OF_A_TEXT: usize = 40;

/// No policy reads these.
const NOISE: &str = "managedFields uid resourceVersion creationTimestamp generation requestKind requestResource options \
    dryRun extra conditions containerStatuses initContainerStatuses resources securityContext tolerations ports httpGet \
    terminationMessagePath terminationMessagePolicy imagePullPolicy dnsPolicy schedulerName preemptionPolicy priority \
    enableServiceLinks terminationGracePeriodSeconds failureThreshold periodSeconds successThreshold timeoutSeconds \
    defaultMode podIPs hostIP provenance nodes";

pub fn start(stack: &Stack) -> Result<()> {
    let env =
        json!([{"name": "KUBEWARDEN_LOG_LEVEL", "value": "debug"}, {"name": "KUBEWARDEN_LOG_FMT", "value": "json"}]);
    let patch = json!({"spec": {"env": env}});
    stack.said(&format!("kubectl patch policyserver default --type=merge --patch='{patch}'"), 0).map(drop)
}

pub fn finish(stack: &Stack, story: &OperatorStory) -> Result<()> {
    let mut kept = BTreeMap::new();
    for log in entries(&stack.path(""))?.iter().filter(|path| path.to_string_lossy().contains("/policy-server-")) {
        for line in std::fs::read_to_string(log)?.lines().filter(|line| line.contains("\"admission_review\"")) {
            let entry: Value = serde_json::from_str(line)?;
            let mut request =
                serde_json::from_str::<Value>(text_at(&entry, "/fields/admission_review"))?["request"].take();
            trim(&mut request, "");
            // The scanner names no user. Of a harm, only its submission is kept.
            let is_harms_later_write = request.to_string().contains(HARM) && request["userInfo"]["username"] != "dev";
            if request["userInfo"]["username"].is_string() && !is_harms_later_write {
                kept.entry(likeness(&request)).or_insert_with(|| format!("{}\n", admission_review(&request)));
            }
        }
    }
    ensure!(!kept.is_empty(), "policy-server logged no request");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(story.recording(), kept.into_values().collect::<String>())?;
    }
    Ok(())
}

/// What requests share if they differ only in generated names and in progress.
fn likeness(request: &Value) -> String {
    let (object, old) = (&request["object"], &request["oldObject"]);
    let name = object["metadata"]["generateName"].as_str().unwrap_or(text_at(object, "/metadata/name"));
    let stem = name.split('-').filter(|part| !part.contains(|one: char| one.is_ascii_digit())).collect::<Vec<_>>();
    let (operation, user) = (text_at(request, "/operation"), text_at(request, "/userInfo/username"));
    let spec_changes = object["spec"] != old["spec"];
    let containers = object["spec"]["containers"].as_array().into_iter().flatten().map(|one| &one["name"]);
    let role = (&object["metadata"]["annotations"]["workflows.argoproj.io/node-name"], Vec::from_iter(containers));
    format!("{} {stem:?} {role:?} {operation} {} {user} {spec_changes}", object["kind"], request["subResource"])
}

fn trim(value: &mut Value, key: &str) {
    match value {
        Value::Object(members) => {
            // A role's rules list their resources.
            members.retain(|name, value| {
                !value.is_null() && (key == "rules" || !NOISE.split_whitespace().any(|noise| noise == name))
            });
            members.iter_mut().for_each(|(name, value)| trim(value, name));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| trim(item, key)),
        Value::String(text) if text.len() > LONGEST_TEXT => text.truncate(text.floor_char_boundary(KEPT_OF_A_TEXT)),
        _ => {}
    }
}
