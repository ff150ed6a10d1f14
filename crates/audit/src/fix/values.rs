//! The chart values that close open paths, and the policies that the chart makes of them.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;

use deputy_check::deployed::{Deployed, Policies};
use deputy_check::rules;
use deputy_core::PolicyId;
use deputy_core::fix::literal;
use deputy_manifests::File;
use deputy_manifests::kubewarden::{self, LEFT_ALONE};
use deputy_manifests::yaml::{self, Comments};
use deputy_rbac::Holder;
use deputy_workload::operators::kubernetes::POD;
use deputy_workload::{Concerns, NAME_LABEL};
use serde_json::{Value, json};

use crate::graph::Graph;
use crate::paths::Path;
use crate::places::Place;
use crate::steps::Sort;
use crate::subjects::Party;
use crate::target::Target;
use crate::world::World;

const KUBERNETES_CONTROLLERS: [&str; 2] =
    ["system:serviceaccount:kube-system:*-controller", "system:kube-controller-manager"];

/// The policy that closes one sort of way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guard {
    Accounts,
    Code,
    Secrets,
    Loans,
}

/// What one such policy must judge.
#[derive(Default)]
pub struct Closing<'a> {
    policies: BTreeSet<PolicyId>,
    pub kinds: BTreeSet<usize>,
    namespaces: BTreeSet<&'a str>,
    /// The accounts that the paths get, by namespace and name.
    refused: BTreeSet<(&'a str, &'a str)>,
}

#[derive(Default)]
pub struct Closings<'a>(pub BTreeMap<Guard, Closing<'a>>);

impl<'a> Closings<'a> {
    /// Adds what closes a path's first step, and tells which guards that takes. Operators write by design.
    pub fn add(&mut self, graph: &Graph<'a>, path: &Path<'a>) -> BTreeSet<Guard> {
        let mut guards = BTreeSet::new();
        let first = path.first();
        if !path.is_open() || path.party >= Party::Operator {
            return guards;
        }
        let alike =
            path.others.iter().flat_map(|edges| edges.iter()).map(|edge| (graph.targets[edge.to], edge.lead.namespace));
        let is_cluster_wide = path.home().is_empty();
        for (target, namespace) in alike.filter(|_| is_cluster_wide).chain([(first.to, first.lead.namespace)]) {
            for (guard, policy, kind) in needs_of(graph, path.subject, first.lead.sort, namespace, target) {
                if !can_guard(graph.world, guard, kind, namespace) {
                    continue;
                }
                let closing = self.0.entry(guard).or_default();
                closing.policies.insert(policy);
                closing.kinds.insert(kind);
                closing.namespaces.insert(namespace);
                if let Target::Subject(Holder::Account { namespace, name }) = target {
                    closing.refused.insert((namespace, name));
                }
                guards.insert(guard);
            }
        }
        guards
    }

    /// `None` if no policy can close any. Each policy has a name of its own, so that no other values replace it.
    pub fn to_values(&self, world: &World, guards: impl Fn(Guard) -> bool) -> Option<String> {
        let mut policies = serde_json::Map::new();
        for (&guard, closing) in self.0.iter().filter(|(guard, _)| guards(**guard)) {
            let kinds: Vec<_> = closing.kinds.iter().map(|&kind| world.kinds[kind].description.key()).collect();
            let policy = json!({"action": "deny", "kinds": kinds, "namespaces": closing.namespaces, "settings": closing.settings(world)});
            policies.insert(name_of(guard, &policy), policy);
        }
        let comment = "These allow the Secrets and the other accounts that are in use now. `deputy learn --policies` gives any more rules.";
        let comments = Comments::from([("/policies".into(), vec![comment.into()])]);
        (!policies.is_empty()).then(|| yaml::document(&json!({"policies": policies}), &comments))
    }
}

fn name_of(guard: Guard, policy: &Value) -> String {
    let noun = match guard {
        Guard::Accounts => "accounts",
        Guard::Code => "code",
        Guard::Secrets => "secrets",
        Guard::Loans => "loans",
    };
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(policy.to_string().as_bytes());
    format!("close-{noun}-{:08x}", hasher.finish() as u32)
}

fn needs_of<'a>(
    graph: &Graph<'a>,
    subject: Holder<'a>,
    sort: Sort,
    namespace: &'a str,
    target: Target<'a>,
) -> Vec<(Guard, PolicyId, usize)> {
    let mut fields = match sort {
        Sort::Field | Sort::DebugContainer => graph.kinds_leading_to(subject, namespace, target),
        Sort::Loan | Sort::HostVolume => {
            let ways = graph.ways(Target::Subject(subject), namespace, target).into_iter().filter(|way| way.is_open);
            let closing = ways
                .filter_map(|way| way.closed_by)
                .filter_map(|(kind, policies)| Some((Guard::Loans, *policies.first()?, kind)));
            return closing.collect();
        }
        _ => return Vec::new(),
    };
    if sort == Sort::DebugContainer {
        let concern = if matches!(target, Target::Secrets { .. }) { Concerns::SECRETS } else { Concerns::IMAGES };
        fields.extend(graph.world.kind_named("", POD.name).map(|pod| (pod, concern)));
    }
    let mut needs = Vec::new();
    for (kind, concern) in fields {
        match concern {
            Concerns::ACCOUNTS => needs.push((Guard::Accounts, PolicyId::SaInjectionWhitelist, kind)),
            Concerns::SECRETS => needs.push((Guard::Secrets, PolicyId::SecretScope, kind)),
            _ => needs.extend(
                [PolicyId::ImageAllowlist, PolicyId::CommandAllowlist].map(|policy| (Guard::Code, policy, kind)),
            ),
        }
    }
    needs
}

/// No policy guards kube-system, Kubewarden or its kinds. One on an operator's own Pods would stop its next upgrade.
fn can_guard(world: &World, guard: Guard, kind: usize, namespace: &str) -> bool {
    let kind = &world.kinds[kind];
    let is_described = kind.declared.is_some() || !kind.entries.is_empty();
    let is_left_alone = namespace == LEFT_ALONE
        || world.trials.is_unguarded(namespace)
        || (guard != Guard::Loans && kind.is_built_in() && world.operators.run_in(namespace));
    is_described
        && kind.description.group != kubewarden::GROUP
        && (kind.description.is_cluster_scoped || !is_left_alone)
}

impl Closing<'_> {
    fn settings(&self, world: &World) -> Value {
        let kinds = || self.kinds.iter().map(|&kind| &world.kinds[kind]);
        let mut settings: Value = self
            .policies
            .iter()
            .map(|policy| (policy.section(), json!({"allow": self.rules_for(*policy, world)})))
            .collect();
        let with_own_rights = kinds().filter(|kind| kind.declared.is_some_and(|own| !own.own_rights_unless.is_empty()));
        let with_own_rights: Vec<_> = with_own_rights.map(|kind| kind.description.key()).collect();
        if self.policies.contains(&PolicyId::SaInjectionWhitelist) && !with_own_rights.is_empty() {
            settings[PolicyId::SaInjectionWhitelist.section()]["requireNamed"] = with_own_rights.into();
        }
        let operators = world.operators.accounts.iter().filter_map(|account| account.accounts());
        let operators = operators.filter_map(|(namespace, name)| {
            literal(&format!("system:serviceaccount:{}:{}", namespace?, name?)).map(Into::into)
        });
        let controllers: Vec<String> = KUBERNETES_CONTROLLERS.map(Into::into).into_iter().chain(operators).collect();
        settings["exempt"] = json!({"controllers": controllers});
        let taught: Vec<_> = kinds().flat_map(|kind| kind.entries.clone()).collect();
        if !taught.is_empty() {
            settings["customResources"] = taught.into();
        }
        settings
    }

    /// Namespaces that use the same names share a rule.
    fn rules_for(&self, policy: PolicyId, world: &World) -> Vec<Value> {
        let (key, used): (_, for<'p> fn(&'p Place) -> &'p BTreeSet<String>) = match policy {
            PolicyId::SaInjectionWhitelist => ("serviceAccounts", |place| &place.used_accounts),
            PolicyId::SecretScope => ("secrets", |place| &place.used_secrets),
            _ => return Vec::new(),
        };
        let mut by_names: BTreeMap<Vec<&str>, Vec<&str>> = BTreeMap::new();
        for (&namespace, place) in self.namespaces.iter().filter_map(|own| world.places.all.get_key_value(own)) {
            let names =
                used(place).iter().filter_map(|name| literal(name).filter(|own| deputy_workload::can_be_name(own)));
            let names: Vec<_> = names.filter(|name| !self.refused.contains(&(namespace, name))).collect();
            by_names.entry(names).or_default().push(namespace);
        }
        by_names.retain(|names, _| !names.is_empty());
        by_names.into_iter().map(|(names, namespaces)| json!({"namespaces": namespaces, key: names})).collect()
    }

    /// As the chart renders it.
    pub fn to_policy(&self, world: &World) -> Option<Deployed> {
        let kinds: Vec<_> = self.kinds.iter().map(|&kind| world.kinds[kind].description).collect();
        let selector = json!({"matchExpressions": [{"key": NAME_LABEL, "operator": "In", "values": self.namespaces}]});
        let spec = json!({"module": "deputy", "rules": rules::for_descriptions(&kinds), "namespaceSelector": selector, "settings": self.settings(world)});
        let api_version = format!("{}/v1", kubewarden::GROUP);
        let resource = json!({"apiVersion": api_version, "kind": "ClusterAdmissionPolicy", "metadata": {"name": "proposed"}, "spec": spec});
        Policies::load(&[File::parse("", resource.to_string().into())], "").ok()?.deployed.pop()
    }
}
