//! The chart values that close open paths.

use std::collections::{BTreeMap, BTreeSet};

use deputy_core::PolicyId;
use deputy_manifests::kubewarden::{self, LEFT_ALONE};
use deputy_manifests::yaml::{self, Comments};
use deputy_workload::Concerns;
use serde_json::{Value, json};

use crate::kinds::Served;
use crate::steps::{Step, Target, Way};
use crate::trial::Reason;

/// Past this many, one path's values leave the kinds to `deputy teach`.
pub const FEW_KINDS: usize = 3;

/// No policy guards kube-system, Kubewarden's namespace or its kinds. Only a narrower binding helps there.
fn is_closable(way: &Way) -> bool {
    let is_left_alone = way.outcome.witness.namespace == LEFT_ALONE || way.outcome.reason == Reason::Unguarded;
    way.kind.description.is_cluster_scoped || !is_left_alone
}

/// The policy that closes one sort of way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guard {
    Accounts,
    Code,
    Secrets,
}

impl Guard {
    fn name(self) -> &'static str {
        match self {
            Self::Accounts => "close-accounts",
            Self::Code => "close-code",
            Self::Secrets => "close-secrets",
        }
    }

    fn policies(self) -> &'static [PolicyId] {
        match self {
            Self::Accounts => &[PolicyId::SaInjectionWhitelist],
            Self::Code => &[PolicyId::ImageAllowlist, PolicyId::CommandAllowlist],
            Self::Secrets => &[PolicyId::SecretScope],
        }
    }
}

/// Each step comes with the other namespaces that it stands for. `None` if no policy can close any.
pub fn values<'s, 'a: 's>(
    steps: impl Iterator<Item = (&'s Step<'a>, &'s [&'a str])>,
    most_taught: usize,
) -> Option<String> {
    let mut guards: BTreeMap<Guard, (BTreeMap<String, &Served>, BTreeSet<&str>)> = BTreeMap::new();
    for (step, also_in) in steps {
        for way in
            step.ways.iter().filter(|way| way.outcome.is_open() && way.kind.description.group != kubewarden::GROUP)
        {
            let named = way.outcome.witness.named.as_ref().map(|(field, ..)| field.leaf.concern);
            let guard = match (named, step.target) {
                (Some(Concerns::ACCOUNTS), _) => Guard::Accounts,
                (_, Target::Secrets { .. }) => Guard::Secrets,
                _ => Guard::Code,
            };
            let others = also_in.iter().copied().filter(|&name| way.binding.namespace.is_empty() && name != LEFT_ALONE);
            let namespaces: Vec<_> =
                is_closable(way).then_some(way.outcome.witness.namespace).into_iter().chain(others).collect();
            if !namespaces.is_empty() {
                let (kinds, all) = guards.entry(guard).or_default();
                kinds.insert(way.kind.description.key(), way.kind);
                all.extend(namespaces);
            }
        }
    }

    let (mut tree, mut taught) = (Value::Null, BTreeMap::new());
    for (guard, (kinds, namespaces)) in guards {
        let mut settings: Value = guard.policies().iter().map(|own| (own.section(), json!({"allow": []}))).collect();
        if kinds.values().any(|kind| kind.declared.is_some_and(|own| own.is_built_in())) {
            settings["exempt"] = json!({"controllers": ["system:serviceaccount:kube-system:*-controller", "system:kube-controller-manager"]});
        }
        tree["policies"][guard.name()] = json!({"action": "deny", "kinds": kinds.keys().collect::<Vec<_>>(), "namespaces": namespaces, "settings": settings});
        taught.extend(kinds.into_iter().filter(|(_, kind)| !kind.entries.is_empty()));
    }
    let mut lines =
        vec!["These allow nothing yet. `deputy learn --policies` gives the rules for what must run.".to_owned()];
    if taught.len() > most_taught {
        lines.push("They need the output of `deputy teach` too.".into());
    } else if !taught.is_empty() {
        tree["customResources"] = taught.values().flat_map(|kind| kind.entries.clone()).collect();
    }
    (!tree.is_null()).then(|| yaml::document(&tree, &Comments::from([("/policies".into(), lines)])))
}
