//! The chart values that close open paths.

use std::collections::{BTreeMap, BTreeSet};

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

/// Each step comes with the other namespaces that it stands for. `None` if no policy can close any.
pub fn values<'s, 'a: 's>(
    steps: impl Iterator<Item = (&'s Step<'a>, &'s [&'a str])>,
    most_taught: usize,
) -> Option<String> {
    let mut guards: BTreeMap<&str, (BTreeMap<String, &Served>, BTreeSet<&str>)> = BTreeMap::new();
    for (step, also_in) in steps {
        for way in
            step.ways.iter().filter(|way| way.outcome.is_open() && way.kind.description.group != kubewarden::GROUP)
        {
            let named = way.outcome.witness.named.as_ref().map(|(field, ..)| field.leaf.concern);
            let name = match (named, step.target) {
                (Some(Concerns::ACCOUNTS), _) => "close-accounts",
                (_, Target::Secrets { .. }) => "close-secrets",
                _ => "close-code",
            };
            let others = also_in.iter().copied().filter(|&name| way.binding.namespace.is_empty() && name != LEFT_ALONE);
            let namespaces: Vec<_> =
                is_closable(way).then_some(way.outcome.witness.namespace).into_iter().chain(others).collect();
            if !namespaces.is_empty() {
                let (kinds, all) = guards.entry(name).or_default();
                kinds.insert(way.kind.description.key(), way.kind);
                all.extend(namespaces);
            }
        }
    }

    let nothing = json!({"allow": []});
    let (mut tree, mut taught) = (Value::Null, BTreeMap::new());
    for (name, (kinds, namespaces)) in guards {
        let mut settings = match name {
            "close-accounts" => json!({"saInjectionWhitelist": nothing}),
            "close-secrets" => json!({"secretScope": nothing}),
            _ => json!({"imageAllowlist": nothing, "commandAllowlist": nothing}),
        };
        if kinds.values().any(|kind| kind.declared.is_some_and(|own| own.is_built_in())) {
            settings["exempt"] = json!({"controllers": ["system:serviceaccount:kube-system:*-controller", "system:kube-controller-manager"]});
        }
        tree["policies"][name] = json!({"action": "deny", "kinds": kinds.keys().collect::<Vec<_>>(), "namespaces": namespaces, "settings": settings});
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
