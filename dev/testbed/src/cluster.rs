//! A real etcd and kube-apiserver. There is no kubelet, so nothing runs.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use deputy_workload::Kind;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::process::{Http, Server, eventually, free_port, output_of, run};
use crate::registry::Registry;
use crate::{cli_path, plural_of, repository, text_at};

const ADMIN_TOKEN: &str = "admin-token-of-a-throwaway-cluster";

/// Each write, with the annotations that webhooks give it.
const AUDIT_POLICY: &str = r#"{"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitStages": ["RequestReceived"],
    "rules": [{"level": "Metadata", "verbs": ["create", "update", "patch", "delete"]}]}"#;

/// Writes a `tls.crt` that vouches for itself, and its `tls.key`. `names` are like `DNS:a,IP:b`.
pub(crate) fn write_certificate(folder: &Path, names: &str) -> Result<()> {
    let flags = "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout tls.key -out tls.crt -subj /CN=localhost \
        -addext basicConstraints=critical,CA:FALSE -addext";
    let mut openssl = Command::new("openssl");
    run(openssl.args(flags.split_whitespace()).arg(format!("subjectAltName={names}")).current_dir(folder), b"")
        .map(drop)
}

pub struct Cluster {
    /// The API, as the administrator, through `kubectl proxy`.
    pub api: Http,
    /// In the order that they stop.
    helpers: Vec<Server>,
    api_server: Option<Server>,
    _etcd: Server,
    ports: Ports,
    reach: Reach,
    folder: TempDir,
}

#[derive(Clone, Copy)]
struct Ports {
    etcd: u16,
    api: u16,
}

/// Who can reach the API server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Loopback,
    /// The Pods of a [`Stack`](crate::stack::Stack), on its bridge.
    Pods,
}

impl Reach {
    fn address(self) -> &'static str {
        match self {
            Self::Loopback => "127.0.0.1",
            Self::Pods => crate::stack::GATEWAY,
        }
    }
}

impl Cluster {
    pub fn start() -> Result<Self> {
        Self::start_for(Reach::Loopback)
    }

    pub fn start_for(reach: Reach) -> Result<Self> {
        let folder = TempDir::new()?;
        write_certificate(folder.path(), &format!("IP:{}", reach.address()))?;
        std::fs::write(folder.path().join("tokens.csv"), format!("{ADMIN_TOKEN},admin,1,system:masters\n"))?;

        let ports = Ports { etcd: free_port()?, api: free_port()? };
        let (client, peer) = (format!("http://127.0.0.1:{}", ports.etcd), format!("http://127.0.0.1:{}", free_port()?));
        let flags = format!(
            "--data-dir etcd --unsafe-no-fsync --listen-client-urls {client} --advertise-client-urls {client} \
             --listen-peer-urls {peer} --initial-advertise-peer-urls {peer} --initial-cluster default={peer}"
        );
        let etcd = Server::start(Command::new("etcd").args(flags.split_whitespace()), folder.path())?;
        let mut cluster = Self {
            api: Http::new(free_port()?),
            helpers: Vec::new(),
            api_server: None,
            _etcd: etcd,
            ports,
            reach,
            folder,
        };
        cluster.kubeconfig("admin", ADMIN_TOKEN)?;
        cluster.start_api_server()?;

        let flags = ["proxy", "--address=127.0.0.1", "--reject-paths=^$", &format!("--port={}", cluster.api.port)];
        let proxy = Server::start(cluster.kubectl().args(flags), cluster.folder())?;
        cluster.helpers.push(proxy.once(|| cluster.api.get("/version").map(drop))?);
        Ok(cluster)
    }

    /// It holds `tls.crt` and `tls.key`, which are valid for 127.0.0.1.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn start_api_server(&mut self) -> Result<()> {
        let Ports { etcd, api } = self.ports;
        let address = self.reach.address();
        let own = match self.reach {
            // Without a controller manager, no namespace gets its default ServiceAccount.
            Reach::Loopback => "--disable-admission-plugins=ServiceAccount",
            // It then calls a webhook's Pods directly, so no Service needs a proxy.
            Reach::Pods => {
                std::fs::write(self.folder().join("audit.json"), AUDIT_POLICY)?;
                // With an older etcd, streamed lists fail in a way that keeps informers from falling back.
                "--feature-gates=WatchList=false \
                 --enable-aggregator-routing --allow-privileged --audit-policy-file=audit.json --audit-log-path=audit.log"
            }
        };
        let flags = format!(
            "--etcd-servers=http://127.0.0.1:{etcd} --bind-address={address} --advertise-address={address} --secure-port={api} \
             --endpoint-reconciler-type=none --tls-cert-file=tls.crt --tls-private-key-file=tls.key --token-auth-file=tokens.csv \
             --authorization-mode=RBAC --service-account-key-file=tls.crt --service-account-signing-key-file=tls.key \
             --service-account-issuer=https://127.0.0.1 --service-cluster-ip-range=10.0.0.0/24 {own}"
        );
        let server = Server::start(Command::new("kube-apiserver").args(flags.split_whitespace()), self.folder())?;
        self.api_server = Some(server.once(|| run(self.kubectl().args(["get", "--raw=/readyz"]), b"").map(drop))?);
        Ok(())
    }

    pub fn stop_api_server(&mut self) {
        self.api_server = None;
    }

    pub fn start_aggregation_controller(&mut self) -> Result<()> {
        let flags = "--kubeconfig=admin.kubeconfig --controllers=clusterrole-aggregation-controller --leader-elect=false \
            --secure-port=0 --kube-api-qps=500 --kube-api-burst=500";
        let controller =
            Server::start(Command::new("kube-controller-manager").args(flags.split_whitespace()), self.folder())?;
        self.helpers.push(controller);
        Ok(())
    }

    /// Every controller, each under its own account, apart from those that need a real node.
    pub fn start_controller_manager(&mut self) -> Result<()> {
        let flags = "--kubeconfig=admin.kubeconfig --controllers=*,-node-lifecycle-controller --leader-elect=false \
            --secure-port=0 --use-service-account-credentials --service-account-private-key-file=tls.key \
            --root-ca-file=tls.crt --kube-api-qps=200 --kube-api-burst=200";
        let controller =
            Server::start(Command::new("kube-controller-manager").args(flags.split_whitespace()), self.folder())?;
        self.helpers.push(controller);
        Ok(())
    }

    pub fn port(&self) -> u16 {
        self.ports.api
    }

    pub fn admin_kubeconfig(&self) -> PathBuf {
        self.folder().join("admin.kubeconfig")
    }

    pub fn kubeconfig(&self, name: &str, token: &str) -> Result<PathBuf> {
        let server = json!({"server": format!("https://{}:{}", self.reach.address(), self.ports.api), "certificate-authority": self.folder().join("tls.crt")});
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": server}],
            "users": [{"name": name, "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": name}}],
            "current-context": "test",
        });
        let path = self.folder().join(format!("{name}.kubeconfig"));
        std::fs::write(&path, config.to_string())?;
        Ok(path)
    }

    /// kubectl, as the administrator.
    pub fn kubectl(&self) -> Command {
        let mut command = Command::new("kubectl");
        command.env("KUBECONFIG", self.admin_kubeconfig()).env("KUBECACHEDIR", self.folder().join("cache"));
        command
    }

    /// A shell in the cluster's folder, with the administrator's kubeconfig, `deputy`, and the chart in `chart`.
    fn shell(&self, script: &str, registry: &Registry) -> Result<Output> {
        let (folder, cli) = (self.folder(), cli_path());
        if !folder.join("chart").exists() {
            std::os::unix::fs::symlink(repository("chart"), folder.join("chart"))?;
        }
        let path = format!("{}:{}", cli.parent().context("no folder")?.display(), std::env::var("PATH")?);
        let mut bash = Command::new("bash");
        bash.args(["-euo", "pipefail", "-c", script]).current_dir(folder).env("PATH", path);
        bash.env("KUBECONFIG", self.admin_kubeconfig()).env("KUBECACHEDIR", folder.join("cache"));
        output_of(bash.env("REGISTRY", registry.modules()).env("CHART", "chart"), b"")
    }

    /// All that a script printed, if it ended with this status.
    pub fn said(&self, script: &str, status: i32, registry: &Registry) -> Result<String> {
        let output = self.shell(script, registry)?;
        let said = String::from_utf8([output.stdout, output.stderr].concat())?;
        ensure!(output.status.code() == Some(status), "`{script}` ended with {}: {said:.4000}", output.status);
        Ok(said)
    }

    /// Runs kubectl with arguments that have no spaces in them.
    pub fn try_kubectl(&self, arguments: &str, input: &str) -> Result<Output> {
        output_of(self.kubectl().args(arguments.split_whitespace()), input.as_bytes())
    }

    pub fn create(&self, object: &Value) -> Result<Value> {
        let (api_version, kind) = (text_at(object, "/apiVersion"), text_at(object, "/kind"));
        let group = api_version.split_once('/').map_or("", |(group, _)| group);
        let plural = plural_of(group, kind);
        let namespace =
            object["metadata"]["namespace"].as_str().map(|name| format!("/namespaces/{name}")).unwrap_or_default();
        let path = format!("/{}/{api_version}{namespace}/{plural}", if group.is_empty() { "api" } else { "apis" });
        self.api.post(&path, object.to_string().as_bytes()).with_context(|| format!("creating a {kind}"))
    }

    /// Creates objects that don't depend on each other, several at a time.
    pub fn create_all(&self, objects: &[Value]) -> Result<()> {
        std::thread::scope(|scope| {
            let create = |part: &[Value]| part.iter().try_for_each(|object| self.create(object).map(drop));
            let threads: Vec<_> = objects
                .chunks(objects.len().div_ceil(6).max(1))
                .map(|part| scope.spawn(move || create(part)))
                .collect();
            threads.into_iter().try_for_each(|thread| thread.join().ok().context("a thread panicked")?)
        })
    }

    /// Serves a kind with any content, in place of its operator's CRD.
    pub fn define(&self, api_version: &str, kind: &str, plural: &str, is_cluster_scoped: bool) -> Result<()> {
        self.create_definition(api_version, kind, plural, is_cluster_scoped)?;
        self.wait_until_served(api_version, plural)
    }

    fn wait_until_served(&self, api_version: &str, plural: &str) -> Result<()> {
        eventually(60, || self.api.get(&format!("/apis/{api_version}/{plural}")).map(drop))
    }

    fn create_definition(&self, api_version: &str, kind: &str, plural: &str, is_cluster_scoped: bool) -> Result<()> {
        let (group, version) = api_version.split_once('/').context("a built-in kind")?;
        let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        self.create(&json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            // Spark's group ends in k8s.io, which needs this.
            "metadata": {"name": format!("{plural}.{group}"), "annotations": {"api-approved.kubernetes.io": "unapproved"}},
            "spec": {
                "group": group,
                "names": {"kind": kind, "plural": plural},
                "scope": if is_cluster_scoped { "Cluster" } else { "Namespaced" },
                "versions": [{"name": version, "served": true, "storage": true, "schema": schema}],
            },
        }))
        .map(drop)
    }

    /// Defines every custom kind that the pack judges or looks up.
    pub fn define_all_kinds(&self) -> Result<()> {
        let custom = || Kind::all().filter(|kind| !kind.is_built_in());
        for kind in custom() {
            self.create_definition(&kind.api_version(), kind.name, kind.plural, kind.is_cluster_scoped)?;
        }
        // The first list of a kind waits for its cache to fill, so they all wait at once.
        std::thread::scope(|scope| {
            let waits: Vec<_> =
                custom().map(|kind| scope.spawn(|| self.wait_until_served(&kind.api_version(), kind.plural))).collect();
            waits.into_iter().try_for_each(|wait| wait.join().ok().context("a thread panicked")?)
        })?;
        let lookups = deputy_check::rules::lookups(deputy::COMBINED).into_iter();
        let mut undeclared = lookups.filter(|lookup| Kind::find(lookup.group, lookup.kind).is_none());
        undeclared.try_for_each(|lookup| self.define(&lookup.api_version(), lookup.kind, lookup.plural, false))
    }
}
