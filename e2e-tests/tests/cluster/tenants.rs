//! Rules for each tenant, waivers, and what the requester's own rights allow.

use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use chrono::{DateTime, Utc};
use deputy_testbed::policy_server::{self, Options, PolicyServer};
use deputy_testbed::process::eventually;
use deputy_testbed::{AdmissionRequest, admission_review, module_path};
use serde_json::{Value, json};

use crate::rig::{DEVELOPER, Reply, Rig};

const OWN_IMAGE: &str = "registry.example.com/tenant/app";

fn pod(image: &str, secrets: &[&str]) -> Value {
    let sources: Value = secrets.iter().map(|name| json!({"secretRef": {"name": name}})).collect();
    let spec = json!({"containers": [{"name": "app", "image": image, "envFrom": sources}]});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"generateName": "app-", "namespace": "tenant"}, "spec": spec})
}

fn submit(rig: &Rig, group: &str, user: &str, pod: &Value) -> Result<Reply> {
    rig.kubectl_in(group, user, "create --filename=-", &pod.to_string())
}

pub fn own_secrets(rig: &Rig) -> Result<()> {
    let with_db = pod(OWN_IMAGE, &["db"]);
    submit(rig, "owners", "owner", &with_db)?.accepted()?;
    submit(rig, "owners", "owner", &pod(OWN_IMAGE, &["db", "billing"]))?.denied("\"billing\"")?;
    submit(rig, "guests", "guest", &with_db)?.denied("you may not get it yourself")?;
    rig.kubectl(DEVELOPER, "create rolebinding guest --namespace=tenant --role=db --user=guest", "")?.accepted()?;
    // At once, while the host still has the "no" in its cache.
    submit(rig, "guests", "guest", &with_db)?.accepted()
}

pub fn own_images(rig: &Rig) -> Result<()> {
    let denial = submit(rig, "guests", "guest", &pod("registry.example.com/billing/app", &[]))?;
    denial.denied("\"registry.example.com/tenant/**\". Contact: platform@example.com")?;
    submit(rig, "guests", "guest", &pod("vendor/tool:2", &[]))?
        .warned("waived until 2999-01-31: until the mirror is up")
}

/// On a server of its own, since the end has to be written before the server starts.
pub fn ending_waiver(_: &Rig) -> Result<()> {
    let start = |end: SystemTime| {
        let waiver =
            json!({"images": ["vendor/tool"], "until": DateTime::<Utc>::from(end).to_rfc3339(), "reason": "a trial"});
        let entry =
            policy_server::entry(&module_path("image-allowlist"), &json!({"allow": [OWN_IMAGE], "waivers": [waiver]}));
        PolicyServer::start(&json!({"images": entry}), &Options::default())
    };
    let review = admission_review(&AdmissionRequest::create(&pod("vendor/tool:2", &[]))).to_string();
    let is_expired = |server: &PolicyServer| {
        let response = server.validate("images", review.as_bytes())?;
        ensure!(response.message.as_ref().is_some_and(|message| message.contains("has expired")), "{response:?}");
        Ok(())
    };
    let started = Instant::now();
    is_expired(&start(SystemTime::now())?)?;

    let end = SystemTime::now() + 2 * started.elapsed() + Duration::from_secs(5);
    let server = start(end)?;
    let response = server.validate("images", review.as_bytes())?;
    let is_recorded = response.audit_annotations.iter().flatten().any(|(_, text)| text.contains("a trial"));
    ensure!(response.accepted && is_recorded, "{response:?}");
    std::thread::sleep(end.duration_since(SystemTime::now())?);
    is_expired(&server)
}

/// It takes policy-server's rights away, so it comes last.
pub fn failing_question(rig: &Rig) -> Result<()> {
    rig.kubectl(DEVELOPER, "delete clusterrolebinding deputy-policy-server", "")?.accepted()?;
    let is_failure = || {
        submit(rig, "owners", "newcomer", &pod(OWN_IMAGE, &["db"]))?
            .denied("\"db\" is not allowed for this resource, and the look-up of SubjectAccessReview failed")
    };
    eventually(15, is_failure)
}
