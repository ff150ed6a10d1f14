//! The whole road: push to a registry, render the chart, and let policy-server enforce it on a real API server.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use deputy_testbed::cluster::Cluster;
use deputy_testbed::policy_server::{Options, PolicyServer};
use deputy_testbed::process::{Http, Server, eventually, free_port, run};
use deputy_testbed::stories::Story;
use deputy_testbed::{cli_path, parse_yaml, repository, text_at};
use serde_json::{Value, json};

pub const DEVELOPER: &str = "dev";

pub struct Rig {
    pub policy_server: Option<PolicyServer>,
    _registry_server: Server,
    pub registry: Http,
    pub cluster: Cluster,
}

/// What kubectl said.
pub struct Reply {
    pub succeeded: bool,
    pub stderr: String,
}

impl Reply {
    pub fn accepted(&self) -> Result<()> {
        ensure!(self.succeeded, "it was refused: {}", self.stderr);
        Ok(())
    }

    /// Accepted, with a warning in these words.
    pub fn warned(&self, words: &str) -> Result<()> {
        ensure!(self.stderr.contains(words), "expected a warning with {words:?}, got: {:?}", self.stderr);
        self.accepted()
    }

    /// Denied by a webhook, in these words. Any other error is a failure of the test.
    pub fn denied(&self, words: &str) -> Result<()> {
        let is_denial = !self.succeeded && self.stderr.contains(".kubewarden.admission\" denied the request: [");
        ensure!(is_denial && self.stderr.contains(words), "expected a denial with {words:?}, got: {:?}", self.stderr);
        Ok(())
    }
}

pub fn fixture(name: &str) -> Result<String> {
    std::fs::read_to_string(repository(&format!("e2e-tests/cluster/{name}.yaml"))).context(name.to_owned())
}

impl Rig {
    pub fn start() -> Result<Self> {
        let cluster = Cluster::start()?;
        let registry = Http::new(free_port()?);
        let host = format!("127.0.0.1:{}", registry.port);
        let config = json!({"version": "0.1", "storage": {"inmemory": {}}, "http": {"addr": host}});
        std::fs::write(cluster.folder().join("registry.yml"), config.to_string())?;
        let registry_server =
            Server::start(Command::new("docker-registry").args(["serve", "registry.yml"]), cluster.folder())?;
        let registry_server = registry_server.once(|| registry.get("/v2/").map(drop))?;
        let tag = concat!("v", env!("CARGO_PKG_VERSION"));
        run(
            Command::new(repository("scripts/push")).args([&format!("{host}/deputy"), tag]).env("PLAIN_HTTP", "1"),
            b"",
        )?;

        cluster.define_all_kinds()?;
        for object in Story::all()?.iter().flat_map(|story| &story.cluster).chain(&parse_yaml(&fixture("before")?)?) {
            cluster.create(object)?;
        }
        run(cluster.kubectl().args(["create", "--filename"]).arg(repository("e2e-tests/teach/crd.yaml")), b"")?;
        let installed = run(cluster.kubectl().args(["get", "crds", "--output=yaml"]), b"")?;
        let taught = run(Command::new(cli_path()).args(["teach", "-"]), installed.as_bytes())?;
        let mut helm = Command::new("helm");
        helm.args([
            "template",
            "deputy",
            "chart",
            "--values=e2e-tests/cluster/values.yaml",
            "--values=-",
            &format!("--set=registry={host}/deputy"),
        ]);
        let rendered = parse_yaml(&run(helm.current_dir(repository("")), taught.as_bytes())?)?;
        let (policies, rbac): (Vec<_>, Vec<_>) =
            rendered.into_iter().partition(|object| object["kind"] == "ClusterAdmissionPolicy");
        cluster.create_all(&rbac)?;

        let token = run(cluster.kubectl().args(["create", "token", "policy-server", "--namespace=kubewarden"]), b"")?;
        let options = Options {
            kubeconfig: Some(cluster.kubeconfig("policy-server", token.trim())?),
            certificates: Some(cluster.folder().into()),
            insecure_registry: Some(host),
        };
        let policy_server = PolicyServer::start(&policies.iter().map(entry).collect(), &options)?;
        let authority =
            run(Command::new("openssl").args(["base64", "-A", "-in", "tls.crt"]).current_dir(cluster.folder()), b"")?;
        let webhooks: Vec<_> =
            policies.iter().map(|policy| webhook(policy, policy_server.http.port, authority.trim())).collect();
        let kind = "ValidatingWebhookConfiguration";
        cluster.create(&json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": "deputy"}, "webhooks": webhooks}))?;

        let rig = Self { policy_server: Some(policy_server), _registry_server: registry_server, registry, cluster };
        eventually(30, || {
            rig.kubectl(DEVELOPER, "run probe --namespace=apps --image=unlisted --dry-run=server", "")?
                .denied("unlisted")
        })?;
        Ok(rig)
    }

    /// Runs kubectl as a user whom RBAC allows all that the tests do, and who has no exemption.
    pub fn kubectl(&self, user: &str, arguments: &str, input: &str) -> Result<Reply> {
        self.kubectl_in("testers", user, arguments, input)
    }

    pub fn kubectl_in(&self, group: &str, user: &str, arguments: &str, input: &str) -> Result<Reply> {
        let output = self.cluster.try_kubectl(&format!("--as={user} --as-group={group} {arguments}"), input)?;
        Ok(Reply { succeeded: output.status.success(), stderr: String::from_utf8_lossy(&output.stderr).into() })
    }

    pub fn create(&self, user: &str, object: &Value) -> Result<Reply> {
        self.kubectl(user, "create --filename=-", &object.to_string())
    }
}

/// What Kubewarden's controller gives policy-server for a ClusterAdmissionPolicy.
fn entry(policy: &Value) -> (String, Value) {
    let mut entry =
        json!({"module": policy["spec"]["module"], "settings": policy["spec"]["settings"], "hostCapabilities": ["*"]});
    entry["timeoutEvalSeconds"] = policy["spec"]["timeoutEvalSeconds"].clone();
    entry["contextAwareResources"] = policy["spec"].get("contextAwareResources").cloned().unwrap_or(json!([]));
    (format!("clusterwide-{}", text_at(policy, "/metadata/name")), entry)
}

/// And what it gives the API server.
fn webhook(policy: &Value, port: u16, authority: &str) -> Value {
    let name = entry(policy).0;
    let mut webhook = json!({
        "name": format!("{name}.kubewarden.admission"),
        "clientConfig": {"url": format!("https://127.0.0.1:{port}/validate/{name}"), "caBundle": authority},
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    });
    for key in ["rules", "failurePolicy", "timeoutSeconds", "namespaceSelector", "objectSelector", "matchConditions"] {
        webhook[key] = policy["spec"][key].clone();
    }
    webhook
}
