//! A resource points only into its own namespace, unless a rule allows another one, a shared object or an embedded kind.

mod settings;
mod violations;

use std::collections::BTreeSet;

use deputy_core::scope::{Scope, kind_matches};
use deputy_core::{Descriptor, Judges, Policy, PolicyId, Report, Resource, Subject, Target, Violation, alternatives};
use deputy_json::Mismatch;
use deputy_patterns::file;
use deputy_workload::{Concerns, ContainerSet, Field, Kind, NamespaceReference, Namespaces, SharedUse};

use settings::Rule;
pub use settings::Settings;

/// Only this pattern matches a value that means many namespaces.
const ALL: &str = "*";

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::ReferenceScope,
    summary: "Keeps a resource from pointing its operator at other namespaces and shared objects",
    judges: Judges::Carrying(Concerns::REFERENCES),
    reads: &[],
    strictest: Some(r#"{"allow": []}"#),
    reads_labels_of: &[],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

impl Policy for Settings {
    fn concerns(&self, _: &Resource) -> Option<Concerns> {
        Some(Concerns::REFERENCES)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let lent = &subject.workload.lent;
        let rules: Vec<&Rule> = self.allow.iter().filter(|rule| rule.scope().covers(subject)).collect();
        let namespaces = lent.namespaces.iter().filter_map(|reference| check_namespace(subject, &rules, reference));
        // A store is used once for each key. One that no rule lists is denied once.
        let mut unlisted = BTreeSet::new();
        let is_listed = |object| rules.iter().any(|rule| rule.shared.matches_in(object, subject.workload.namespace));
        let uses =
            lent.shared.iter().filter(|used| is_listed(used.object.text) || unlisted.insert(used.object.at.place()));
        let shared = uses.filter_map(|&used| check_shared(subject, &rules, used));
        let embedded = lent.embedded.iter().filter_map(|&kind| check_embedded(subject, &rules, kind));
        report.extend(namespaces.chain(shared).chain(embedded).map(|violation| violation.beside(ContainerSet::All)));
    }

    fn alternatives(&self, subject: Subject, value: &str) -> Option<String> {
        let rules =
            self.allow.iter().filter(|rule| rule.if_requester_may.is_none() && rule.scope().may_be_shown_to(subject));
        alternatives::among(&mut rules.flat_map(|rule| rule.shared.texts()), value, subject)
    }

    fn validate(&self) -> Result<(), Mismatch> {
        for (position, rule) in self.allow.iter().enumerate() {
            rule.validate().map_err(|error| error.under(&format!("allow[{position}]")))?;
        }
        Ok(())
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        self.allow.iter().map(Rule::scope).collect()
    }
}

fn check_namespace<'a>(
    subject: Subject<'a>,
    rules: &[&Rule],
    reference: &NamespaceReference<'a>,
) -> Option<Violation<'a>> {
    let own = subject.workload.namespace;
    let takes_all = |rule: &Rule| rule.other_namespaces.texts().any(|pattern| pattern == ALL);
    let name = match reference.namespaces {
        Namespaces::One(name) if name == own => return None,
        Namespaces::One(text) => Field { at: reference.at, text },
        Namespaces::Many(how) => {
            return unless_allowed(rules, takes_all, None, || violations::many_namespaces(subject, reference.at, how));
        }
    };
    if let Some(unresolved) = Violation::of_template("namespace", name) {
        return unless_allowed(rules, takes_all, None, || unresolved);
    }
    let target = reference.target.map(|(kind, object)| Target { kind, namespace: name.text, name: object });
    let lists_it = |rule: &Rule| rule.other_namespaces.matches_in(name.text, own);
    unless_allowed(rules, lists_it, target, || violations::other_namespace(subject, name))
}

fn check_shared<'a>(subject: Subject<'a>, rules: &[&Rule], used: SharedUse<'a>) -> Option<Violation<'a>> {
    let (SharedUse { object, key }, own) = (used, subject.workload.namespace);
    if let Some(unresolved) = Violation::of_template("shared object", object) {
        return Some(unresolved);
    }
    let lists_object = |rule: &Rule| rule.shared.matches_in(object.text, own);
    let lists_key = |rule: &Rule| match (&rule.keys, key) {
        (Some(patterns), Some(key)) => is_plain_key(key.text) && patterns.matches_in(key.text, own),
        _ => true,
    };
    let violation = || match key {
        Some(key) if rules.iter().any(|rule| lists_object(rule) && !lists_key(rule)) => {
            violations::key(subject, object, key)
        }
        _ => violations::shared(subject, used),
    };
    unless_allowed(rules, |rule| lists_object(rule) && lists_key(rule), target_of(object.text), violation)
}

/// Stores put a key into a URL's path.
fn is_plain_key(key: &str) -> bool {
    !key.contains('%') && !file::has_parent_segment(key)
}

/// A shared object is named without its group, so its kind is known only where no other has that name.
fn target_of(object: &str) -> Option<Target<'_>> {
    let (kind, name) = object.split_once('/')?;
    let mut namesakes = Kind::all().filter(|own| own.name == kind);
    let kind = namesakes.next().filter(|kind| kind.is_cluster_scoped && namesakes.next().is_none())?;
    Some(Target { kind, namespace: "", name })
}

fn check_embedded<'a>(subject: Subject<'a>, rules: &[&Rule], kind: Field<'a>) -> Option<Violation<'a>> {
    if let Some(unresolved) = Violation::of_template("the embedded kind", kind) {
        return Some(unresolved);
    }
    let (group, name) = kind.text.split_once('/').unwrap_or_default();
    let lists_it = |rule: &Rule| kind_matches(&rule.embedded, group, name);
    unless_allowed(rules, lists_it, None, || violations::embedded(subject, kind))
}

/// A rule with `ifRequesterMay` counts only where the target is known, and leaves the answer to RBAC.
fn unless_allowed<'a>(
    rules: &[&Rule],
    lists_it: impl Fn(&Rule) -> bool,
    target: Option<Target<'a>>,
    violation: impl FnOnce() -> Violation<'a>,
) -> Option<Violation<'a>> {
    let mut verbs = Vec::new();
    for rule in rules.iter().filter(|rule| lists_it(rule)) {
        verbs.push(rule.if_requester_may.as_ref()?);
    }
    match target {
        Some(target) => Some(violation().pointing_at(target).unless_requester_may(verbs.into_iter())),
        None => Some(violation()),
    }
}
