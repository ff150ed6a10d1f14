//! Runs a program from PATH as a Pod's first container: with its args, env, volumes, token and address.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::install::Deployment;
use super::network::GATEWAY;
use crate::process::{Http, Server, find_on_path, run};
use crate::{items_at, text_at};

/// What a container needs of the cluster.
#[derive(Clone)]
pub(super) struct Node {
    pub api: Http,
    pub api_port: u16,
    pub folder: PathBuf,
    pub running: Vec<Deployment>,
}

pub(super) struct Container {
    pub process: Server,
    /// Where its readiness probe asks, and for which path.
    probe: Option<(Http, String)>,
}

impl Container {
    /// It fails while a Secret or a ConfigMap is missing, as a kubelet does.
    pub fn start(node: &Node, pod: &Value, program: &str, address: &str) -> Result<Self> {
        let (name, container) = (text_at(pod, "/metadata/name"), &pod["spec"]["containers"][0]);
        let mut command = Command::new("ip");
        let hostname = name.get(..63).unwrap_or(name);
        let flags = format!(
            "netns exec {address} bwrap --die-with-parent --unshare-pid --as-pid-1 --unshare-uts --hostname {hostname} \
             --clearenv --proc /proc --dev /dev --tmpfs /tmp"
        );
        command.args(flags.split_whitespace());
        for folder in ["/usr", "/lib", "/lib64", "/etc/ssl"] {
            command.args(["--ro-bind-try", folder, folder]);
        }
        std::fs::write(node.folder.join("hosts"), "127.0.0.1 localhost\n")?;
        command.arg("--ro-bind").arg(node.folder.join("hosts")).arg("/etc/hosts");
        command.arg("--ro-bind").arg(find_on_path(program).context("it left PATH")?).arg("/program");
        for mount in items_at(container, "/volumeMounts") {
            let volume = items_at(pod, "/spec/volumes").iter().find(|volume| volume["name"] == mount["name"]);
            let folder = node.fill(pod, volume.context("a mount has no volume")?)?;
            command.arg("--bind").arg(folder.join(text_at(mount, "/subPath"))).arg(text_at(mount, "/mountPath"));
        }
        for (name, value) in node.env(pod, container, address)? {
            command.args(["--setenv", &name, &value]);
        }
        command.arg("/program").args(items_at(container, "/args").iter().filter_map(Value::as_str));
        let process = Server::start_as(name, &mut command, &node.folder)?;
        Ok(Self { process, probe: readiness_probe(container, address) })
    }

    pub fn is_ready(&self) -> bool {
        self.probe.as_ref().is_none_or(|(http, path)| http.get(path).is_ok())
    }

    /// The program is process 1 of its container, so it goes on unless it handles the signal.
    pub fn ask_to_stop(&self) -> Result<()> {
        let sandbox = self.process.id();
        let program = std::fs::read_to_string(format!("/proc/{sandbox}/task/{sandbox}/children"))?;
        run(Command::new("bash").args(["-c", &format!("kill -TERM {program}")]), b"").map(drop)
    }
}

/// Only one over plain HTTP.
fn readiness_probe(container: &Value, address: &str) -> Option<(Http, String)> {
    let probe = container.pointer("/readinessProbe/httpGet").filter(|probe| probe["scheme"] == "HTTP")?;
    let named = items_at(container, "/ports").iter().find(|port| port["name"] == probe["port"]);
    let port = named.map_or(&probe["port"], |port| &port["containerPort"]).as_u64()?.try_into().ok()?;
    Some((Http::at(address, port), format!("/{}", text_at(probe, "/path").trim_start_matches('/'))))
}

impl Node {
    /// The entries of a Secret or a ConfigMap. `source` names it.
    fn entries(&self, pod: &Value, resource: &str, source: &Value) -> Result<BTreeMap<String, Vec<u8>>> {
        let name = source["secretName"].as_str().unwrap_or(text_at(source, "/name"));
        let stored = match self
            .api
            .get(&format!("/api/v1/namespaces/{}/{resource}/{name}", text_at(pod, "/metadata/namespace")))
        {
            Err(_) if source["optional"] == true => return Ok(BTreeMap::new()),
            answer => serde_json::from_str::<Value>(&answer?)?,
        };
        let mut entries = BTreeMap::new();
        for (key, value) in stored["data"].as_object().into_iter().flatten() {
            let text = value.as_str().unwrap_or_default();
            let item = items_at(source, "/items").iter().find(|item| item["key"] == **key);
            if item.is_some() || source["items"].is_null() {
                let content = if resource == "secrets" { STANDARD.decode(text)? } else { text.into() };
                entries.insert(item.map_or(key.as_str(), |item| text_at(item, "/path")).into(), content);
            }
        }
        Ok(entries)
    }

    /// Some programs write their own certificate to a Secret, and wait for it to show in their volume.
    pub fn refresh_secrets(&self, pod: &Value) -> Result<()> {
        let mut volumes = items_at(pod, "/spec/volumes").iter().filter(|volume| volume["secret"].is_object());
        volumes.try_for_each(|volume| self.fill(pod, volume).map(drop))
    }

    /// Returns the volume's folder.
    fn fill(&self, pod: &Value, volume: &Value) -> Result<PathBuf> {
        let folder = self.folder.join("volumes").join(text_at(pod, "/metadata/name")).join(text_at(volume, "/name"));
        let mut files = BTreeMap::new();
        for source in items_at(volume, "/projected/sources").iter().chain([volume]) {
            for (key, resource) in [("secret", "secrets"), ("configMap", "configmaps")] {
                if source[key].is_object() {
                    files.extend(self.entries(pod, resource, &source[key])?);
                }
            }
            for item in items_at(source, "/downwardAPI/items") {
                files.insert(text_at(item, "/path").into(), own_field(pod, item, "").into());
            }
            if let Some(path) = source["serviceAccountToken"]["path"].as_str() {
                let (namespace, account) =
                    (text_at(pod, "/metadata/namespace"), text_at(pod, "/spec/serviceAccountName"));
                let request = json!({"spec": {}}).to_string();
                let granted = self.api.post(
                    &format!("/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token"),
                    request.as_bytes(),
                )?;
                files.insert(path.into(), text_at(&granted, "/status/token").into());
            }
        }
        std::fs::create_dir_all(&folder)?;
        for (name, content) in files {
            if std::fs::read(folder.join(&name)).ok().as_ref() != Some(&content) {
                std::fs::write(folder.join(name), content)?;
            }
        }
        Ok(folder)
    }

    fn env(&self, pod: &Value, container: &Value, address: &str) -> Result<BTreeMap<String, String>> {
        let mut env = BTreeMap::from([
            ("KUBERNETES_SERVICE_HOST".to_owned(), GATEWAY.to_owned()),
            ("KUBERNETES_SERVICE_PORT".into(), self.api_port.to_string()),
            ("HOME".into(), "/tmp".into()),
        ]);
        for source in items_at(container, "/envFrom").iter().filter(|source| source["configMapRef"].is_object()) {
            for (name, value) in self.entries(pod, "configmaps", &source["configMapRef"])? {
                env.insert(name, String::from_utf8(value)?);
            }
        }
        for entry in items_at(container, "/env") {
            let value =
                entry["value"].as_str().map_or_else(|| own_field(pod, &entry["valueFrom"], address), Into::into);
            env.insert(text_at(entry, "/name").into(), value);
        }
        Ok(env)
    }
}

/// What the downward API gives. A resource limit is left empty, which Go's runtime takes for none.
fn own_field(pod: &Value, selector: &Value, address: &str) -> String {
    match text_at(selector, "/fieldRef/fieldPath") {
        "" => String::new(),
        "status.podIP" => address.into(),
        path => text_at(pod, &format!("/{}", path.replace('.', "/"))).into(),
    }
}
