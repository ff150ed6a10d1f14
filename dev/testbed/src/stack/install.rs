//! Installs a project from the manifests that it publishes.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Stack;
use crate::cluster::write_certificate;
use crate::process::is_on_path;
use crate::{items_at, read_yaml, repository, text_at};

/// Its manifests are in `NAME.yaml`.
#[derive(Clone)]
pub struct Installation {
    name: String,
    pub(super) deployments: Vec<Deployment>,
}

/// One whose Pods really run.
#[derive(Clone, Deserialize)]
pub(super) struct Deployment {
    pub namespace: String,
    pub name: String,
    pub program: String,
}

/// Kubewarden, or one of `operators/`.
pub fn installation(name: &str) -> Result<Installation> {
    let deployments = if name == "kubewarden" {
        let own = |program: &str| Deployment { namespace: name.into(), name: program.into(), program: program.into() };
        vec![own("kubewarden-controller"), own("policy-server")]
    } else {
        let story = read_yaml(&repository(&format!("operators/{name}/story.yaml")))?;
        Vec::deserialize(&story.first().context("the story is empty")?["deployments"])?
    };
    Ok(Installation { name: name.into(), deployments })
}

impl Installation {
    fn manifests(&self) -> PathBuf {
        PathBuf::from(std::env::var_os("STACK_MANIFESTS").unwrap_or_default()).join(format!("{}.yaml", self.name))
    }

    /// What this machine lacks to run it.
    pub fn missing(&self) -> BTreeSet<String> {
        let programs = self.deployments.iter().map(|one| &one.program).filter(|program| !is_on_path(program));
        let mut missing: BTreeSet<_> = programs.map(|program| format!("{program} on PATH")).collect();
        if !self.manifests().is_file() {
            missing.insert(format!("{}.yaml in $STACK_MANIFESTS", self.name));
        }
        missing
    }

    pub(super) fn apply(&self, stack: &Stack) -> Result<()> {
        let objects = with_certificates(read_yaml(&self.manifests())?)?;
        let namespaces: BTreeSet<_> =
            objects.iter().filter_map(|object| object["metadata"]["namespace"].as_str()).collect();
        let namespace = |name| json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
        let mut stages: [Vec<Value>; 3] = [namespaces.into_iter().map(namespace).collect(), Vec::new(), Vec::new()];
        for object in objects {
            // An operator's own kinds need its webhook, and its Deployment needs its CRDs.
            let group = text_at(&object, "/apiVersion").split_once('/').map_or("", |(group, _)| group);
            let stage = match text_at(&object, "/kind") {
                "Namespace" | "CustomResourceDefinition" => 0,
                _ if group.contains('.') && !group.ends_with(".k8s.io") => 2,
                _ => 1,
            };
            stages[stage].push(object);
        }
        let [definitions, programs, own_kinds] =
            stages.map(|objects| json!({"apiVersion": "v1", "kind": "List", "items": objects}));
        let apply = |list: &Value| {
            stack.write("install.json", list.to_string())?;
            let is_empty = items_at(list, "/items").is_empty();
            if is_empty {
                Ok(String::new())
            } else {
                stack.soon("kubectl apply --server-side --force-conflicts --validate=false -f install.json")
            }
        };
        apply(&definitions)?;
        apply(&programs)?;
        for Deployment { namespace, name, .. } in self.deployments.iter().filter(|one| one.name != "policy-server") {
            stack
                .said(&format!("kubectl rollout status --timeout=180s --namespace={namespace} deployment/{name}"), 0)?;
        }
        apply(&own_kinds).map(drop)
    }
}

/// Does what cert-manager would: each Certificate becomes its Secret, and webhooks get its authority.
fn with_certificates(mut objects: Vec<Value>) -> Result<Vec<Value>> {
    let mut authorities = HashMap::new();
    for certificate in objects.iter_mut().filter(|object| object["kind"] == "Certificate") {
        let folder = tempfile::tempdir()?;
        let names =
            items_at(certificate, "/spec/dnsNames").iter().filter_map(Value::as_str).map(|name| format!("DNS:{name}"));
        write_certificate(folder.path(), &names.collect::<Vec<_>>().join(","))?;
        let encoded = |name| std::fs::read(folder.path().join(name)).map(|content| STANDARD.encode(content));
        let (public, private) = (encoded("tls.crt")?, encoded("tls.key")?);
        let namespace = text_at(certificate, "/metadata/namespace");
        authorities.insert(format!("{namespace}/{}", text_at(certificate, "/metadata/name")), public.clone());
        let metadata = json!({"name": certificate["spec"]["secretName"], "namespace": namespace});
        let data = json!({"tls.crt": public, "ca.crt": public, "tls.key": private});
        *certificate = json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data});
    }
    for object in &mut objects {
        let Some(authority) = authorities.get(text_at(object, "/metadata/annotations/cert-manager.io~1inject-ca-from"))
        else {
            continue;
        };
        if let Some(conversion) = object.pointer_mut("/spec/conversion/webhook") {
            conversion["clientConfig"]["caBundle"] = authority.as_str().into();
        }
        for webhook in object.get_mut("webhooks").and_then(Value::as_array_mut).into_iter().flatten() {
            webhook["clientConfig"]["caBundle"] = authority.as_str().into();
        }
    }
    objects.retain(|object| !text_at(object, "/apiVersion").starts_with("cert-manager.io/"));
    Ok(objects)
}
