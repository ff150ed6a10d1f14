//! What is known of each namespace besides its RBAC: its accounts, what runs there, and what that names.

use std::collections::{BTreeMap, BTreeSet};

use deputy_core::Resource;
use deputy_json::Json;
use deputy_manifests::Manifest;
use deputy_rbac::Holder;
use deputy_workload::operators::kubernetes::{NAMESPACE, POD, SERVICE_ACCOUNT};
use deputy_workload::{Concerns, Nature, Scratch, label_of};

use crate::kinds::Served;
use crate::rights::Rights;

pub const DEFAULT_ACCOUNT: &str = "default";
pub const POD_SECURITY_LABEL: &str = "pod-security.kubernetes.io/enforce";

#[derive(Default)]
pub struct Places<'a> {
    pub all: BTreeMap<&'a str, Place<'a>>,
    /// The shared objects that resources name, as `Kind/name`.
    pub shared: BTreeSet<String>,
}

#[derive(Default)]
pub struct Place<'a> {
    /// The Namespace, if the input has it.
    pub object: Option<Json<'a>>,
    pub accounts: BTreeMap<&'a str, Account<'a>>,
    /// Those of them that hold anything, and so can be a gain.
    pub targets: Vec<&'a str>,
    pub running: Vec<Running<'a>>,
    pub used_secrets: BTreeSet<String>,
    pub used_accounts: BTreeSet<String>,
    pub role_names: Vec<&'a str>,
}

#[derive(Default)]
pub struct Account<'a> {
    /// `None` if only a binding or a Pod names it.
    pub object: Option<Json<'a>>,
    pub cloud_roles: Vec<String>,
}

/// A Pod, or a workload that has some.
pub struct Running<'a> {
    pub name: &'a str,
    pub is_pod: bool,
    pub account: &'a str,
    spec: Json<'a>,
}

impl<'a> Running<'a> {
    fn of(resource: &Resource<'a>) -> Option<Self> {
        let object = resource.object;
        let spec = match resource.nature() {
            Nature::Pod => object.get("spec"),
            Nature::Controller => object.at(&["spec", "template", "spec"]).or(object.at(&[
                "spec",
                "jobTemplate",
                "spec",
                "template",
                "spec",
            ])),
            _ => None,
        }?;
        let has_ended = matches!(object.text_at(&["status", "phase"]), "Succeeded" | "Failed")
            || object.at(&["status", "completionTime"]).is_some();
        let is_old_revision =
            resource.controller().is_some() && object.at(&["spec", "replicas"]).and_then(Json::scalar) == Some("0");
        let named = ["serviceAccountName", "serviceAccount"].map(|key| spec.text_at(&[key]));
        let account = named.into_iter().find(|name| !name.is_empty()).unwrap_or(DEFAULT_ACCOUNT);
        let running = Self { name: resource.name, is_pod: resource.is(&POD), account, spec };
        (!has_ended && !is_old_revision).then_some(running)
    }

    pub fn containers(&self) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.spec.items_at(&["containers"]).chain(self.spec.items_at(&["initContainers"]))
    }

    /// Whether code in it can get at its node: it is privileged, or has the node's processes or files.
    pub fn reaches_node(&self) -> bool {
        const WIDE: [&str; 5] = ["ALL", "SYS_ADMIN", "SYS_MODULE", "SYS_RAWIO", "DAC_READ_SEARCH"];
        let is_privileged = |container: Json| {
            let mut added = container.items_at(&["securityContext", "capabilities", "add"]).filter_map(Json::as_str);
            is_true(container, &["securityContext", "privileged"])
                || added.any(|name| WIDE.contains(&name.trim_start_matches("CAP_")))
        };
        is_true(self.spec, &["hostPID"])
            || self.spec.items_at(&["volumes"]).any(|volume| volume.get("hostPath").is_some())
            || self.containers().any(is_privileged)
    }

    /// Whether Pod Security's `baseline` might refuse it.
    pub fn may_break_baseline(&self) -> bool {
        let is_special = |container: Json| {
            container.at(&["securityContext", "capabilities", "add"]).is_some()
                || container.items_at(&["ports"]).any(|port| port.get("hostPort").is_some())
        };
        self.reaches_node()
            || is_true(self.spec, &["hostNetwork"])
            || is_true(self.spec, &["hostIPC"])
            || self.containers().any(is_special)
    }
}

fn is_true(object: Json, path: &[&str]) -> bool {
    object.at(path).and_then(Json::as_bool) == Some(true)
}

impl<'a> Place<'a> {
    /// Whether its containers have a token of its account.
    pub fn has_token(&self, running: &Running) -> bool {
        let mounts = |object: Json| object.get("automountServiceAccountToken").and_then(Json::as_bool);
        let account = self.accounts.get(running.account).and_then(|account| account.object);
        let mut sources =
            running.spec.items_at(&["volumes"]).flat_map(|volume| volume.items_at(&["projected", "sources"]));
        mounts(running.spec).or(account.and_then(mounts)).unwrap_or(true)
            || sources.any(|source| source.get("serviceAccountToken").is_some())
    }

    /// Whether Pod Security keeps Pods off the node. `None` if the input lacks the Namespace.
    pub fn is_restricted(&self) -> Option<bool> {
        Some(label_of(self.object?, POD_SECURITY_LABEL).is_some_and(|level| level != "privileged"))
    }

    fn add_account(&mut self, name: &'a str) -> &mut Account<'a> {
        self.accounts.entry(DEFAULT_ACCOUNT).or_default();
        self.accounts.entry(name).or_default()
    }
}

impl<'a> Places<'a> {
    /// `asked_for` is a target, whatever it holds.
    pub fn of(
        manifests: &[Manifest<'a>],
        kinds: &[Served],
        rights: &Rights<'a>,
        default_namespace: &'a str,
        asked_for: Option<Holder<'a>>,
    ) -> Self {
        let mut places = Self::default();
        let kinds: BTreeMap<_, _> =
            kinds.iter().map(|kind| ((kind.description.group, kind.description.name), kind)).collect();
        for resource in manifests.iter().map(|manifest| manifest.resource(default_namespace)) {
            places.add(&resource, kinds.get(&(resource.group, resource.kind)).copied());
        }
        for (namespace, name) in rights.holders.keys().chain(&asked_for).filter_map(|holder| holder.accounts()) {
            if let Some(namespace) = namespace {
                places.all.entry(namespace).or_default().add_account(name.unwrap_or(DEFAULT_ACCOUNT));
            }
        }
        if places.all.is_empty() {
            places.all.entry(default_namespace).or_default().add_account(DEFAULT_ACCOUNT);
        }
        for (&namespace, place) in &mut places.all {
            place.targets = targets_in(namespace, place, rights, asked_for);
        }
        places
    }

    fn add(&mut self, resource: &Resource<'a>, kind: Option<&Served>) {
        if resource.is(&NAMESPACE) {
            let place = self.all.entry(resource.name).or_default();
            place.object = Some(resource.object);
            place.add_account(DEFAULT_ACCOUNT);
        }
        let is_cluster_wide =
            resource.namespace.is_empty() || kind.is_some_and(|kind| kind.description.is_cluster_scoped);
        if is_cluster_wide || (resource.declared.is_none() && kind.is_none()) {
            return;
        }
        let place = self.all.entry(resource.namespace).or_default();
        place.add_account(DEFAULT_ACCOUNT);
        if resource.kind == "Role" {
            place.role_names.push(resource.name);
        }
        let (scratch, taught) =
            (Scratch::default(), kind.into_iter().flat_map(|kind| &kind.taught).collect::<Vec<_>>());
        let wanted = Concerns::SECRETS | Concerns::ACCOUNTS | Concerns::REFERENCES | Concerns::IDENTITIES;
        let found =
            deputy_workload::read_in(resource.namespace, resource.object, resource.declared, &taught, wanted, &scratch);
        let names = found.secrets.iter().map(|secret| secret.name).filter(|&name| !found.may_be_literal(name));
        place.used_secrets.extend(names.map(|name| name.text.into()));
        place.used_accounts.extend(found.accounts.iter().map(|account| account.name.text.into()));
        self.shared.extend(found.lent.shared.iter().map(|used| used.object.text.into()));
        if resource.is(&SERVICE_ACCOUNT) {
            let cloud_roles = found.lent.identities.iter().map(|role| role.text.into()).collect();
            *place.add_account(resource.name) = Account { object: Some(resource.object), cloud_roles };
        }
        if let Some(running) = Running::of(resource) {
            place.add_account(running.account);
            place.running.push(running);
        }
    }

    pub fn runs_anything_as(&self, holder: Holder) -> bool {
        let Holder::Account { namespace, name } = holder else { return false };
        self.all.get(namespace).is_some_and(|place| place.running.iter().any(|running| running.account == name))
    }

    pub fn account(&self, holder: Holder) -> Option<&Account<'a>> {
        let Holder::Account { namespace, name } = holder else { return None };
        self.all.get(namespace)?.accounts.get(name)
    }
}

fn targets_in<'a>(
    namespace: &'a str,
    place: &Place<'a>,
    rights: &Rights<'a>,
    asked_for: Option<Holder>,
) -> Vec<&'a str> {
    let everyone = rights.actor(Holder::Account { namespace, name: DEFAULT_ACCOUNT });
    let of_accounts = everyone.groups.iter().filter(|(group, _)| *group != Holder::Group("system:authenticated"));
    let do_all_hold_anything = of_accounts.flat_map(|(_, holdings)| holdings.all()).any(|grant| !grant.is_stock());
    let mut targets = Vec::new();
    for (&name, account) in &place.accounts {
        let holder = Holder::Account { namespace, name };
        let holds_more = rights.holders.contains_key(&holder) || !account.cloud_roles.is_empty();
        if holds_more || do_all_hold_anything || asked_for == Some(holder) {
            targets.push(name);
        }
    }
    targets
}
