//! What is valid in a policy resource, but can't do what it seems to. Invalid settings would stop a policy-server.

use std::collections::BTreeSet;

use deputy_core::{LoadedSettings, PolicyId, Waiver, quoted};
use deputy_json::{Json, Type};
use deputy_patterns::variable;
use deputy_workload::Kind;

use crate::rules;

const NOTICE_DAYS: i64 = 14;
/// Besides the declared kinds, what RBAC rules often name: group, kind and plural.
const OTHER_KINDS: [(&str, &str, &str); 2] = [("", "Secret", "secrets"), ("", "Node", "nodes")];

const SPEC_KEYS: &str = "allowInsideAdmissionControllerNamespace backgroundAudit contextAwareResources failurePolicy \
    matchConditions matchPolicy message mode module mutating namespaceSelector objectSelector policyServer rules settings \
    sideEffects timeoutEvalSeconds timeoutSeconds";

/// Each with its place.
pub fn about<'a>(policy: Json<'a>, loaded: &LoadedSettings) -> Vec<(Json<'a>, String)> {
    let mut lints = Lints(Vec::new());
    let Some(spec) = policy.get("spec") else { return lints.0 };
    for (key, value) in spec.written_members().filter(|(key, _)| !SPEC_KEYS.split(' ').any(|known| known == *key)) {
        lints.add(value, format!("Kubewarden has no key {} in a policy's spec, so it does nothing", quoted(key)));
    }
    spec.items_at(&["rules"]).for_each(|rule| lints.webhook_rule(rule));
    spec.items_at(&["contextAwareResources"]).for_each(|grant| lints.grant(grant));
    if let Some(labels) =
        spec.at(&["namespaceSelector", "matchLabels"]).filter(|labels| labels.written_members().next().is_some())
    {
        lints.add(labels, "Kubewarden can leave a namespaceSelector's matchLabels out of the webhook, which then takes every namespace; write matchExpressions".into());
    }
    if let Some(settings) = spec.get("settings") {
        lints.settings(settings);
        if let Some(preset) = settings.get(deputy_presets::KEY) {
            lints.preset(preset);
        }
        endings(loaded).into_iter().for_each(|ending| lints.add(settings.get("waivers").unwrap_or(settings), ending));
    }
    lints.0
}

/// A sentence on each waiver that has ended, or soon will.
fn endings(loaded: &LoadedSettings) -> BTreeSet<String> {
    let sentence = |waiver: &Waiver| {
        let state =
            if waiver.seconds_left() > 0 { format!("ends within {NOTICE_DAYS} days") } else { "has expired".into() };
        format!("the waiver {}, until {}, {state}", quoted(waiver.reason()), waiver.until())
    };
    loaded.waivers().filter(|waiver| waiver.seconds_left() <= NOTICE_DAYS * 24 * 60 * 60).map(sentence).collect()
}

fn texts<'a>(object: Json<'a>, key: &str) -> impl Iterator<Item = (Json<'a>, &'a str)> + use<'a> {
    let values = object.get(key).into_iter().flat_map(|value| value.items().chain([value]));
    values.filter_map(|at| Some((at, at.as_str()?)))
}

fn known_kinds() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    Kind::all().map(|kind| (kind.group, kind.name, kind.plural)).chain(OTHER_KINDS)
}

struct Lints<'a>(Vec<(Json<'a>, String)>);

impl<'a> Lints<'a> {
    fn add(&mut self, at: Json<'a>, lint: String) {
        self.0.push((at, lint));
    }

    fn matches_nothing(&mut self, (at, text): (Json<'a>, &str), key: &str, advice: &str) {
        self.add(at, format!("{} in {key} matches nothing; {advice}", quoted(text)));
    }

    fn webhook_rule(&mut self, rule: Json<'a>) {
        self.resources(rule, "apiGroups", "resources");
        for version in texts(rule, "apiVersions").filter(|(_, text)| text.contains('/')) {
            self.matches_nothing(version, "apiVersions", "write the version without its group");
        }
        for operation in
            texts(rule, "operations").filter(|(_, text)| !["*", "CREATE", "UPDATE", "DELETE", "CONNECT"].contains(text))
        {
            self.matches_nothing(operation, "operations", "write CREATE and UPDATE");
        }
    }

    fn rbac_rule(&mut self, rule: Json<'a>) {
        self.resources(rule, "apiGroups", "resources");
        self.verbs(rule, "verbs");
        for name in texts(rule, "resourceNames").filter(|(_, text)| text.contains('*')) {
            self.matches_nothing(
                name,
                "resourceNames",
                "RBAC has no patterns for names, so write each out, or leave the key out for all",
            );
        }
    }

    fn verbs(&mut self, object: Json<'a>, key: &str) {
        let is_odd = |text: &str| {
            text != "*"
                && (text.contains(['*', ',', ' '])
                    || text != text.to_lowercase()
                    || ["read", "write", "exec"].contains(&text))
        };
        for verb in texts(object, key).filter(|(_, text)| is_odd(text)) {
            self.matches_nothing(verb, key, "write one of RBAC's verbs, such as get or create");
        }
    }

    fn resources(&mut self, rule: Json<'a>, groups_key: &str, key: &str) {
        let mut groups = Vec::new();
        for group @ (_, text) in texts(rule, groups_key) {
            if text.contains('/') || ["v1", "core"].contains(&text) || (text != "*" && text.contains('*')) {
                self.matches_nothing(
                    group,
                    groups_key,
                    "write a whole group without its version, and \"\" for the core group",
                );
            }
            groups.push(text);
        }
        for resource @ (_, text) in texts(rule, key) {
            let name = text.split('/').next().unwrap_or_default();
            let is_listed = |group| groups.contains(&group) || groups.contains(&"*");
            let as_kind = known_kinds().find(|(_, kind, _)| kind.eq_ignore_ascii_case(name));
            let homes: Vec<_> =
                known_kinds().filter(|(_, _, plural)| *plural == name).map(|(group, ..)| group).collect();
            // Any operator may have a resource of the same name.
            let is_misplaced =
                !homes.iter().any(|home| is_listed(home)) && groups.iter().all(|group| !group.contains('.'));
            if as_kind.is_some() || name != name.to_lowercase() {
                let plural =
                    as_kind.map_or_else(|| deputy_manifests::catalog::guess_plural(name), |(.., plural)| plural.into());
                self.matches_nothing(
                    resource,
                    key,
                    &format!("it is a kind, so write its resource, {}", quoted(&plural)),
                );
            } else if name != "*" && name.contains(['*', '.']) {
                self.matches_nothing(resource, key, "write a whole resource, without its group");
            } else if let Some(home) = homes
                .iter()
                .find(|home| !home.contains('.'))
                .or(homes.first())
                .filter(|_| is_misplaced && name != "services")
            {
                self.matches_nothing(resource, key, &format!("its group is {}", quoted(home)));
            }
        }
    }

    fn grant(&mut self, grant: Json<'a>) {
        let (api_version, kind) = (grant.text_at(&["apiVersion"]), grant.text_at(&["kind"]));
        let lookups = rules::lookups(deputy::COMBINED);
        let meant = lookups.iter().find(|lookup| lookup.kind.eq_ignore_ascii_case(kind) || lookup.plural == kind);
        if let Some(meant) = meant.filter(|meant| meant.kind != kind || meant.api_version() != api_version) {
            let written = quoted(&format!("{kind} of {api_version}"));
            self.add(
                grant,
                format!(
                    "{written} in contextAwareResources grants no look-up; write {} of {}",
                    meant.kind,
                    meant.api_version()
                ),
            );
        }
    }

    fn settings(&mut self, settings: Json<'a>) {
        self.section(settings);
        for section in PolicyId::ALL.into_iter().filter_map(|policy| settings.get(policy.section())) {
            self.section(section);
        }
    }

    fn preset(&mut self, preset: Json<'a>) {
        let listed = PolicyId::allowlists().flat_map(|(_, list)| preset.items_at(&["allow", list]));
        for rule in listed.chain(preset.items_at(&["waivers"])) {
            self.scoped_rule(rule);
        }
        if let Some(settings) = preset.get("settings") {
            self.settings(settings);
        }
    }

    fn section(&mut self, section: Json<'a>) {
        for (at, pattern) in texts(section, "deny") {
            let name = pattern.split('@').next().unwrap_or_default();
            let (start, last) = name.rsplit_once('/').unwrap_or_default();
            if last == "*" || last.starts_with("*:") {
                let deep = quoted(&pattern.replacen(&format!("{start}/*"), &format!("{start}/**"), 1));
                self.add(
                    at,
                    format!("{} in deny stops at one path segment; write {deep} to deny all below it", quoted(pattern)),
                );
            }
        }
        if let Some(forbid) = section.get("forbid").filter(|forbid| forbid.items().next().is_none()) {
            self.add(forbid, "an empty forbid replaces the default, and forbids nothing".into());
        }
        let excepted = section.items_at(&["exceptions"]).flat_map(|exception| exception.items_at(&["rules"]));
        section.items_at(&["forbid"]).chain(excepted).for_each(|rule| self.rbac_rule(rule));
        if let Some(exempt) = section.get("exempt") {
            self.requesters(exempt);
            if let Some(permission) = exempt.get("permission") {
                self.resources(permission, "group", "resource");
                self.verbs(permission, "verb");
            }
        }
        for rule in section
            .items_at(&["allow"])
            .chain(section.items_at(&["waivers"]))
            .filter(|rule| rule.type_of() == Type::Object)
        {
            self.scoped_rule(rule);
        }
    }

    fn scoped_rule(&mut self, rule: Json<'a>) {
        self.requesters(rule);
        self.verbs(rule, "ifRequesterMay");
        for key in ["names", "namespaces"] {
            if let Some(list) = rule.get(key).filter(|list| list.items().next().is_none()) {
                self.add(list, format!("an empty list of {key} matches nothing; leave it out to mean all"));
            }
            for pattern in texts(rule, key).filter(|(_, text)| variable::is_in(text)) {
                self.matches_nothing(pattern, key, "a scope takes no variable");
            }
        }
        for name in
            texts(rule, "serviceAccounts").filter(|(_, text)| variable::is_in(&text.replace(variable::NAMESPACE, "")))
        {
            self.matches_nothing(name, "serviceAccounts", "its only variable is ${namespace}");
        }
    }

    fn requesters(&mut self, object: Json<'a>) {
        for key in ["users", "controllers"] {
            for user in texts(object, key).filter(|(_, text)| text.starts_with("system:serviceaccounts")) {
                self.matches_nothing(
                    user,
                    key,
                    "that is a group, and an account's user is system:serviceaccount:NAMESPACE:NAME",
                );
            }
        }
        for group in texts(object, "groups").filter(|(_, text)| text.starts_with("system:serviceaccount:")) {
            self.matches_nothing(
                group,
                "groups",
                "that is a user, and a namespace's group is system:serviceaccounts:NAMESPACE",
            );
        }
    }
}
