//! Kubewarden's three guest operations.

use std::sync::OnceLock;

use deputy_core::{Module, Verdict};
use kubewarden_policy_sdk::response::ValidationResponse;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use serde::Serialize;
use wapc_guest::{CallResult, register_function};

use crate::host::Host;

/// waPC takes plain functions, which can't capture the module.
static MODULE: OnceLock<Module> = OnceLock::new();

pub fn register(module: Module) {
    MODULE.get_or_init(|| module);
    register_function("validate", validate);
    register_function("validate_settings", validate_settings);
    register_function("protocol_version", kubewarden_policy_sdk::protocol_version_guest);
}

fn module() -> Result<Module, &'static str> {
    MODULE.get().copied().ok_or("the module was not started")
}

fn validate_settings(payload: &[u8]) -> CallResult {
    let message = module()?.validate_settings(payload).err();
    Ok(serde_json::to_vec(&SettingsValidationResponse { valid: message.is_none(), message })?)
}

fn validate(payload: &[u8]) -> CallResult {
    let verdict = module()?.validate(payload, &Host::default());
    log_denials(&verdict);
    let warnings = Some(verdict.warning_lines()).filter(|lines| !lines.is_empty());
    let annotation = |(position, line): (usize, &String)| (format!("violation-{}", position + 1), line.clone());
    Ok(serde_json::to_vec(&ValidationResponse {
        accepted: verdict.is_accepted(),
        message: verdict.message(),
        code: (!verdict.is_accepted()).then_some(403),
        mutated_object: None,
        audit_annotations: warnings.as_ref().map(|lines| lines.iter().enumerate().map(annotation).collect()),
        warnings,
    })?)
}

/// The SDK's logger sends the same, and would add 40 KB to a module.
#[derive(Serialize)]
struct LogLine {
    level: &'static str,
    message: String,
    policy: &'static str,
}

fn log_denials(verdict: &Verdict) {
    for finding in verdict.denials.listed.iter().filter(|finding| finding.is_logged) {
        let line =
            LogLine { level: "warning", message: format!("denied: {}", finding.sentence()), policy: finding.policy };
        // A line that the host refuses mustn't cost the verdict.
        let _ = serde_json::to_vec(&line).map(|line| wapc_guest::host_call("kubewarden", "tracing", "log", &line));
    }
}
