use deputy_patterns::{Glob, Globs, Patterns};
use deputy_rbac::{PolicyRule, RuleSetting, rule};
use serde::Deserialize;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    /// What no workflow's ServiceAccount may hold. It replaces the default.
    forbid: Option<Patterns<RuleSetting>>,
    #[serde(default)]
    exceptions: Patterns<Exception>,
    /// Bindings and roles that would newly grant these accounts something forbidden are denied too.
    #[serde(default)]
    pub(crate) executors: Patterns<Executor>,
    /// The account in the controller's `workflowDefaults`.
    #[serde(default = "default_account")]
    pub(crate) default_service_account: String,
    /// The step's own code gets no token; only the executor does.
    #[serde(default)]
    pub(crate) require_separate_executor: bool,
}

pub fn default_account() -> String {
    "default".into()
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Exception {
    /// The ServiceAccounts' namespaces. Without it, any.
    namespaces: Option<Globs>,
    /// Without it, any.
    service_accounts: Option<Globs>,
    /// What they may hold all the same.
    rules: Patterns<RuleSetting>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Executor {
    pub namespace: Glob,
    pub name: Glob,
}

impl Settings {
    pub fn forbidden(&self) -> Vec<PolicyRule> {
        self.forbid
            .as_ref()
            .map_or_else(forbidden_by_default, |rules| rules.iter().map(|rule| rule.0.clone()).collect())
    }

    /// Given globs, it returns only the exceptions that hold for all that they match.
    pub(crate) fn excepted(&self, namespace: &str, name: &str) -> Vec<&PolicyRule> {
        let lists = |globs: &Option<Globs>, text| globs.as_ref().is_none_or(|globs| globs.matches(text));
        let own = self
            .exceptions
            .iter()
            .filter(|one| lists(&one.namespaces, namespace) && lists(&one.service_accounts, name));
        own.flat_map(|exception| exception.rules.iter()).map(|rule| &rule.0).collect()
    }
}

fn forbidden_by_default() -> Vec<PolicyRule> {
    const WRITE: &[&str] = &["create", "update", "patch", "delete", "deletecollection"];
    const RBAC: &[&str] = &["rbac.authorization.k8s.io"];
    const AUTHENTICATION: &[&str] = &["authentication.k8s.io"];
    vec![
        rule(&[""], &["pods"], WRITE),
        rule(&[""], &["pods/log", "pods/exec", "pods/attach", "pods/portforward", "pods/ephemeralcontainers"], &["*"]),
        rule(&[""], &["secrets", "serviceaccounts/token", "nodes/proxy", "pods/proxy"], &["*"]),
        rule(&[""], &["replicationcontrollers"], WRITE),
        rule(&["apps"], &["deployments", "replicasets", "statefulsets", "daemonsets"], WRITE),
        rule(&["batch"], &["jobs", "cronjobs"], WRITE),
        // An eviction deletes a pod, a status write relabels it, and scaling writes its controller.
        rule(&[""], &["pods/eviction", "pods/status", "pods/resize", "pods/binding", "bindings"], WRITE),
        rule(&[""], &["replicationcontrollers/scale", "replicationcontrollers/status"], WRITE),
        rule(&["apps"], &["deployments/scale", "replicasets/scale", "statefulsets/scale"], WRITE),
        rule(
            &["apps"],
            &["deployments/status", "replicasets/status", "statefulsets/status", "daemonsets/status"],
            WRITE,
        ),
        rule(&["batch"], &["jobs/status", "cronjobs/status"], WRITE),
        rule(&[""], &["users", "groups", "serviceaccounts"], &["impersonate"]),
        rule(AUTHENTICATION, &["uids", "userextras/*"], &["impersonate"]),
        // Constrained impersonation has a verb for each sort of identity.
        rule(AUTHENTICATION, &["users", "groups", "uids", "userextras/*"], &["impersonate:user-info"]),
        rule(AUTHENTICATION, &["serviceaccounts"], &["impersonate:serviceaccount"]),
        rule(AUTHENTICATION, &["nodes"], &["impersonate:arbitrary-node", "impersonate:associated-node"]),
        rule(RBAC, &["roles", "clusterroles"], &["bind", "escalate"]),
        rule(RBAC, &["roles", "clusterroles", "rolebindings", "clusterrolebindings"], WRITE),
    ]
}
