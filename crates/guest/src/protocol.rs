//! Kubewarden's three guest operations.

use std::sync::OnceLock;

use deputy_core::{Module, Verdict};
use kubewarden_policy_sdk::logging::KubewardenDrain;
use kubewarden_policy_sdk::response::ValidationResponse;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use slog::Drain;
use wapc_guest::{CallResult, register_function};

use crate::host::Host;

/// waPC takes plain functions, which can't capture the module.
static MODULE: OnceLock<(Module, Option<Log>)> = OnceLock::new();

type Log = fn(&Verdict);

/// Inlined into `main`, where the module is a constant, so that one that never logs doesn't link the logger.
#[inline(always)]
pub fn register(module: Module) {
    let logs = !matches!(module, Module::Single(policy) if !policy.watches_controllers);
    MODULE.get_or_init(|| (module, logs.then_some(log_denials)));
    register_function("validate", validate);
    register_function("validate_settings", validate_settings);
    register_function("protocol_version", kubewarden_policy_sdk::protocol_version_guest);
}

fn module() -> Result<(Module, Option<Log>), &'static str> {
    MODULE.get().copied().ok_or("the module was not started")
}

fn validate_settings(payload: &[u8]) -> CallResult {
    let message = module()?.0.validate_settings(payload).err();
    Ok(serde_json::to_vec(&SettingsValidationResponse { valid: message.is_none(), message })?)
}

fn validate(payload: &[u8]) -> CallResult {
    let (module, log) = module()?;
    let verdict = module.validate(payload, &Host::default());
    log.into_iter().for_each(|log| log(&verdict));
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

fn log_denials(verdict: &Verdict) {
    for finding in verdict.denials.listed.iter().filter(|finding| finding.is_logged) {
        // The SDK's own `new` gives a drain that panics when the host refuses a line.
        let logger = slog::Logger::root(KubewardenDrain::default().ignore_res(), slog::o!());
        slog::warn!(logger, "denied: {}", finding.sentence(); "policy" => finding.policy);
    }
}
