//! The whole road: push to a registry, install the chart, and let policy-server enforce it on a real API server.

use anyhow::{Context, Result, ensure};
use deputy_testbed::cluster::Cluster;
use deputy_testbed::policy_server::{Options, PolicyServer};
use deputy_testbed::process::{eventually, run};
use deputy_testbed::registry::Registry;
use deputy_testbed::{items_at, repository, text_at};
use serde_json::{Value, json};

pub const DEVELOPER: &str = "dev";

/// After each install, gives the policies the status that Kubewarden's controller would.
const HELM: &str = r#"helm() {
    command helm "$@" || return
    if [ "$1" = template ]; then return; fi
    kubectl get clusteradmissionpolicies --output=name |
        xargs --no-run-if-empty kubectl patch --type=merge --patch='{"status": {"policyStatus": "active"}}' >/dev/null
}"#;

pub struct Rig {
    pub policy_server: Option<PolicyServer>,
    pub registry: Registry,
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
    /// With every kind defined and the modules pushed, but no policy.
    pub fn start() -> Result<Self> {
        let cluster = Cluster::start()?;
        let registry = Registry::start("127.0.0.1", cluster.folder())?;
        let rig = Self { policy_server: None, registry, cluster };
        rig.cluster.define_all_kinds()?;
        rig.cluster.define("policies.kubewarden.io/v1", "ClusterAdmissionPolicy", "clusteradmissionpolicies", true)?;
        rig.apply("kubewarden")?;
        Ok(rig)
    }

    /// Creates a fixture's objects, as the administrator.
    pub fn apply(&self, name: &str) -> Result<()> {
        run(self.cluster.kubectl().args(["create", "--filename=-"]), fixture(name)?.as_bytes()).map(drop)
    }

    /// All that a script printed, if it ended with this status.
    pub fn said(&self, script: &str, status: i32) -> Result<String> {
        self.cluster.said(&format!("{HELM}\n{script}"), status, &self.registry)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        Ok(std::fs::write(self.cluster.folder().join(name), content)?)
    }

    /// Does what Kubewarden's controller would: it serves the cluster's policies, and registers their webhooks.
    pub fn reconcile(&mut self) -> Result<()> {
        let cluster = &self.cluster;
        let listed = self.said("kubectl get clusteradmissionpolicies --output=json", 0)?;
        let policies = items_at(&serde_json::from_str(&listed)?, "/items").to_vec();
        let token = self.said("kubectl create token policy-server --namespace=kubewarden", 0)?;
        let options = Options {
            kubeconfig: Some(cluster.kubeconfig("policy-server", token.trim())?),
            certificates: Some(cluster.folder().into()),
            insecure_registry: Some(self.registry.host.clone()),
            verification: None,
        };
        let server = PolicyServer::start(&policies.iter().map(entry).collect(), &options)?;
        let (port, authority) = (server.http.port, self.said("openssl base64 -A -in tls.crt", 0)?);

        // Once this one refuses, the API server has all of them.
        let rule =
            json!({"apiGroups": [""], "apiVersions": ["v1"], "resources": ["limitranges"], "operations": ["CREATE"]});
        let mark = json!({"metadata": {"name": format!("mark-{port}")}, "spec": {"rules": [rule]}});
        let webhooks: Vec<_> =
            policies.iter().chain([&mark]).map(|policy| webhook(policy, port, authority.trim())).collect();
        let (api_version, kind) = ("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration");
        self.write(
            "webhooks.json",
            json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "deputy"}, "webhooks": webhooks})
                .to_string(),
        )?;
        self.said("kubectl replace --force --filename=webhooks.json", 0)?;
        let probe = r#"echo '{"apiVersion": "v1", "kind": "LimitRange", "metadata": {"name": "a"}}' | kubectl create --dry-run=server -f -"#;
        eventually(30, || {
            ensure!(self.said(probe, 1)?.contains(&format!("mark-{port}")), "the old webhooks are still there");
            Ok(())
        })?;
        self.policy_server = Some(server);
        Ok(())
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
