//! A module's `metadata.yml` and `artifacthub-pkg.yml`.

use anyhow::Result;
use deputy_check::rules;
use deputy_core::Module;
use deputy_learn::DEFAULT_REGISTRY;
use serde_json::{Value, json};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = env!("CARGO_PKG_AUTHORS");
pub const HOME_PAGE: &str = env!("CARGO_PKG_HOMEPAGE");
const LICENSE: &str = env!("CARGO_PKG_LICENSE");
/// The first with `hostCapabilities`.
const MINIMUM_KUBEWARDEN: &str = "1.35.0";
/// Artifact Hub asks for a date. It is fixed, so that the file doesn't go stale by itself.
const CREATED_AT: &str = "2026-12-25T00:00:00Z";
const KEYWORDS: [&str; 4] = ["kubewarden", "operators", "custom resources", "least privilege"];

fn summary(module: Module) -> &'static str {
    match module {
        Module::Single(policy) => policy.summary,
        Module::Combined(_) => "Any of Deputy's policies, in one webhook call and one read of the request",
    }
}

fn display_name(module: Module) -> String {
    match module {
        Module::Single(policy) => format!("Deputy: {}", policy.name()),
        Module::Combined(_) => "Deputy".into(),
    }
}

fn kind_names(module: Module) -> String {
    let mut names: Vec<_> = rules::judged_kinds(module).iter().map(|kind| kind.name).collect();
    names.sort_unstable();
    names.dedup();
    names.join(", ")
}

pub fn of(module: Module) -> Value {
    let lookups = rules::lookups(module);
    let capabilities = [
        // For `exempt.permission`.
        ("kubernetes/can_i", true),
        ("kubernetes/get_resource", !lookups.is_empty()),
        ("kubernetes/list_resources_all", lookups.iter().any(|lookup| lookup.is_listed)),
    ];
    json!({
        "rules": rules::for_module(module),
        "mutating": false,
        "backgroundAudit": true,
        "executionMode": "kubewarden-wapc",
        "contextAwareResources": rules::context_aware_resources(module),
        "hostCapabilities": capabilities.iter().filter(|(_, is_used)| *is_used).map(|(name, _)| name).collect::<Vec<_>>(),
        "minimumKubewardenVersion": MINIMUM_KUBEWARDEN,
        "annotations": {
            "io.artifacthub.displayName": display_name(module),
            "io.artifacthub.keywords": KEYWORDS.join(", "),
            "io.artifacthub.resources": kind_names(module),
            "io.kubewarden.policy.title": module.name(),
            "io.kubewarden.policy.version": VERSION,
            "io.kubewarden.policy.description": summary(module),
            "io.kubewarden.policy.author": AUTHOR,
            "io.kubewarden.policy.license": LICENSE,
            "io.kubewarden.policy.url": HOME_PAGE,
            "io.kubewarden.policy.source": HOME_PAGE,
            "io.kubewarden.policy.ociUrl": format!("{DEFAULT_REGISTRY}/{}", module.name()),
        },
    })
}

pub fn artifact_hub_package(module: Module) -> Result<Value> {
    let image = format!("{DEFAULT_REGISTRY}/{}:v{VERSION}", module.name());
    let (author, email) = AUTHOR.trim_end_matches('>').split_once(" <").unwrap_or((AUTHOR, ""));
    let mut annotations = json!({
        "kubewarden/mutation": "false",
        "kubewarden/resources": kind_names(module),
        "kubewarden/rules": serde_norway::to_string(&of(module)["rules"])?,
    });
    if !rules::lookups(module).is_empty() {
        annotations["kubewarden/contextAwareResources"] =
            serde_norway::to_string(&rules::context_aware_resources(module))?.into();
    }
    Ok(json!({
        "version": VERSION,
        "name": module.name(),
        "displayName": display_name(module),
        "createdAt": CREATED_AT,
        "description": summary(module),
        "license": LICENSE,
        "homeURL": HOME_PAGE,
        "links": [
            {"name": "policy", "url": format!("{HOME_PAGE}/releases/download/v{VERSION}/{}.wasm", module.name())},
            {"name": "source", "url": HOME_PAGE},
        ],
        "containersImages": [{"name": "policy", "image": image}],
        "keywords": KEYWORDS,
        "install": format!("```console\nkwctl pull {image}\n```\n"),
        "maintainers": [{"name": author, "email": email}],
        "provider": {"name": "deputy"},
        "annotations": annotations,
    }))
}
