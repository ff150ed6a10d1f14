//! Which kinds a command needs from a live cluster.

use std::collections::BTreeMap;

use deputy_check::deployed::Policies;
use deputy_check::rules::RequestAttributes;
use deputy_check::{needs, rules};
use deputy_manifests::catalog::JUDGED;
use deputy_manifests::crd::Crd;
use deputy_manifests::{File, kubewarden};
use deputy_teach::Taught;
use deputy_workload::{Description, Kind, Nature, api_version};

/// A list of the API server's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Collection {
    pub group: String,
    pub version: String,
    pub plural: String,
    pub is_cluster_scoped: bool,
    pub purpose: Purpose,
    /// A label selector. Empty for all objects.
    pub labels: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Its objects are only judged or learned from, so one namespace can be enough.
    Workloads,
    /// Verdicts in any namespace can depend on it.
    Context,
    /// It only confirms a guess, so a user who may not list it misses nothing.
    Hint,
}

impl Collection {
    fn new(group: &str, version: &str, plural: &str, is_cluster_scoped: bool) -> Self {
        Self {
            group: group.into(),
            version: version.into(),
            plural: plural.into(),
            is_cluster_scoped,
            purpose: Purpose::Context,
            labels: "",
        }
    }

    fn of(kind: Description) -> Self {
        Self::new(kind.group, kind.version, kind.plural, kind.is_cluster_scoped)
    }

    pub fn definitions() -> Self {
        Self::new("apiextensions.k8s.io", "v1", "customresourcedefinitions", true)
    }

    /// They tell where Kubewarden runs.
    pub fn webhooks() -> Self {
        let all = Self::new("admissionregistration.k8s.io", "v1", "validatingwebhookconfigurations", true);
        Self { purpose: Purpose::Hint, ..all }
    }

    /// They tell whether ingress-nginx takes snippets.
    pub fn proxy_settings() -> Self {
        let all = Self::new("", "v1", "configmaps", false);
        Self { purpose: Purpose::Hint, labels: "app.kubernetes.io/name=ingress-nginx", ..all }
    }

    pub fn policies() -> Vec<Self> {
        let of = |plural, is_cluster_scoped| Self::new(kubewarden::GROUP, "v1", plural, is_cluster_scoped);
        vec![
            of("clusteradmissionpolicies", true),
            of("admissionpolicies", false),
            of("clusteradmissionpolicygroups", true),
            of("admissionpolicygroups", false),
        ]
    }

    /// The policies, and what Kubewarden makes of them.
    pub fn rollout() -> Vec<Self> {
        let of_servers = |plural| Self { labels: kubewarden::SERVER_LABEL, ..Self::new("", "v1", plural, false) };
        let webhooks = |plural| Self::new("admissionregistration.k8s.io", "v1", plural, true);
        let bindings = Self::new("rbac.authorization.k8s.io", "v1", "clusterrolebindings", true);
        let made = [
            of_servers("configmaps"),
            of_servers("pods"),
            webhooks("validatingwebhookconfigurations"),
            webhooks("mutatingwebhookconfigurations"),
            Self { purpose: Purpose::Hint, ..bindings },
        ];
        Self::policies().into_iter().chain(made).collect()
    }

    /// `deployments.apps`
    pub fn name(&self) -> String {
        format!("{}.{}", self.plural, self.group).trim_end_matches('.').into()
    }

    /// In one namespace, or in all.
    pub fn path(&self, namespace: Option<&str>) -> String {
        let root = if self.group.is_empty() { "api" } else { "apis" };
        let inside = namespace.map(|name| format!("/namespaces/{name}")).unwrap_or_default();
        format!("/{root}/{}{inside}/{}", api_version(&self.group, &self.version), self.plural)
    }
}

/// What a command reads besides CRDs and policies.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Those of the declared kinds, and of those that the policies teach.
    pub workloads: bool,
    /// Also those of each kind that its CRD shows to have something to judge.
    pub taught_workloads: bool,
    /// Also all Ingresses, Services, ConfigMaps and ServiceAccounts, and not only where a policy takes them.
    pub annotated: bool,
    /// Namespaces, ServiceAccounts, RBAC and the rest of what policies look up. Without it, what these policies do.
    pub all_lookups: bool,
}

impl Wanted {
    /// `definitions` is `None` if the CRDs couldn't be listed; each declared kind is then tried. A Secret is never among them.
    pub fn collections(self, definitions: Option<&[File]>, policies: &Policies) -> Vec<Collection> {
        let (crds, _) = File::manifests_of(definitions.unwrap_or_default());
        let served: BTreeMap<_, _> = crds
            .iter()
            .filter_map(Crd::of)
            .map(|crd| crd.description())
            .map(|kind| ((kind.group, kind.name), kind))
            .collect();
        let by_crds = if self.taught_workloads { Taught::of(&crds).resources } else { Vec::new() };

        let mut kinds: Vec<Description> = Vec::new();
        if self.workloads {
            let is_taken = |kind: &Kind| {
                let mut rules = policies.deployed.iter().flat_map(|policy| &policy.rules);
                rules.any(|rule| rule.takes(&RequestAttributes::creating(kind)))
            };
            // There are many Services and ConfigMaps, and few with anything to judge.
            let is_plain = |kind: &Kind| kind.is_built_in() && kind.nature == Nature::RunsNoCode;
            let is_wanted =
                |kind: &&&Kind| !is_plain(kind) || is_taken(kind) || (self.annotated && kind.extensible().is_some());
            kinds.extend(JUDGED.iter().filter(is_wanted).map(|kind| kind.description));
            kinds.extend(
                policies.deployed.iter().flat_map(|policy| policy.loaded.taught()).map(|taught| taught.description()),
            );
            let by_crds = by_crds.iter().filter(|one| !one["group"].as_str().is_some_and(kubewarden::is_of_reports));
            kinds.extend(by_crds.filter_map(|one| served.get(&(one["group"].as_str()?, one["kind"].as_str()?))));
        }
        let workloads = kinds.len();
        let own = policies
            .deployed
            .iter()
            .flat_map(|policy| policy.loaded.policies())
            .flat_map(|policy| policy.reads)
            .map(|need| need.lookup);
        let lookups: Vec<_> = if self.all_lookups { rules::lookups(deputy::COMBINED) } else { own.collect() };
        kinds.extend(lookups.iter().map(|lookup| {
            let declared = Kind::find(lookup.group, lookup.kind).map(|kind| kind.description);
            declared.unwrap_or(Description {
                group: lookup.group,
                version: lookup.version,
                name: lookup.kind,
                plural: lookup.plural,
                is_cluster_scoped: false,
            })
        }));
        kinds.push(deputy_workload::operators::kubernetes::NAMESPACE.description);
        kinds.extend(
            deputy_rbac::KINDS
                .iter()
                .filter(|_| policies.deployed.iter().any(|policy| needs::asks_authorizer(&policy.settings)))
                .map(|kind| kind.description),
        );

        let as_served = |kind: Description| match served.get(&(kind.group, kind.name)) {
            Some(own) => Some(Collection::of(*own)),
            None if let Some(own) = Kind::find(kind.group, kind.name).filter(|own| own.is_built_in()) => {
                Some(Collection::of(own.description))
            }
            // Only an operator's group has a dot, so no setting can lead to Secrets.
            None => (definitions.is_none() && kind.group.contains('.')).then(|| Collection::of(kind)),
        };
        let mut collections = BTreeMap::new();
        for (position, kind) in kinds.into_iter().enumerate() {
            let purpose = if position < workloads { Purpose::Workloads } else { Purpose::Context };
            if let Some(one) = as_served(kind).filter(|one| !one.version.is_empty() && !one.plural.is_empty()) {
                collections.insert(one.name(), Collection { purpose, ..one });
            }
        }
        collections.into_values().chain([Collection::webhooks()]).collect()
    }
}
