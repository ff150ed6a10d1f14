//! Single permissions, and how rules cover and share them.

use std::fmt;

use k8s_openapi::api::rbac::v1::PolicyRule;

const ANY: &str = "*";
/// The order only tidies a message. No real rule has a longer list, and sorting one would take most of the time.
const MAX_SORTED: usize = 1_000;

/// One verb on one resource. Each part may be `*`, which then stands for all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Permission<'a> {
    pub group: &'a str,
    /// With its subresource, if any, after a slash.
    pub resource: &'a str,
    pub verb: &'a str,
    /// None is every object.
    pub name: Option<&'a str>,
}

pub fn rule(groups: &[&str], resources: &[&str], verbs: &[&str]) -> PolicyRule {
    let owned = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect();
    PolicyRule {
        api_groups: Some(owned(groups)),
        resources: Some(owned(resources)),
        verbs: owned(verbs),
        ..PolicyRule::default()
    }
}

fn entries(list: &Option<Vec<String>>) -> &[String] {
    list.as_deref().unwrap_or_default()
}

impl Permission<'_> {
    /// The API server's own test of a request against a rule.
    pub fn is_covered_by(&self, rule: &PolicyRule) -> bool {
        let names = entries(&rule.resource_names);
        rule.verbs.iter().any(|verb| covers(verb, self.verb))
            && entries(&rule.api_groups).iter().any(|group| covers(group, self.group))
            && entries(&rule.resources).iter().any(|resource| covers_resource(resource, self.resource))
            && (names.is_empty() || names.iter().any(|name| name == self.name.unwrap_or_default()))
    }
}

fn covers(entry: &str, wanted: &str) -> bool {
    entry == ANY || entry == wanted
}

/// RBAC knows `*/log`, but takes `pods/*` as it is written.
fn covers_resource(entry: &str, wanted: &str) -> bool {
    let subresources = entry.strip_prefix("*/").zip(wanted.split_once('/'));
    covers(entry, wanted) || subresources.is_some_and(|(any_of, (_, subresource))| any_of == subresource)
}

/// In a rule that describes what to look for, `pods/*` is every subresource of pods.
fn sought_covers_resource(sought: &str, granted: &str) -> bool {
    let parents = sought.strip_suffix("/*").zip(granted.split_once('/'));
    covers_resource(sought, granted) || parents.is_some_and(|(sought, (granted, _))| covers(granted, sought))
}

/// Of each pair of entries where one takes in the other, the narrower.
fn meet<'r>(
    granted: &'r [String],
    sought: &'r [String],
    granted_covers: fn(&str, &str) -> bool,
    sought_covers: fn(&str, &str) -> bool,
) -> Vec<&'r str> {
    let narrower = |granted: &'r String, sought: &'r String| match (
        granted_covers(granted, sought),
        sought_covers(sought, granted),
    ) {
        (true, _) => Some(sought.as_str()),
        (_, covered) => covered.then_some(granted.as_str()),
    };
    let mut met: Vec<_> =
        granted.iter().flat_map(|one| sought.iter().filter_map(move |other| narrower(one, other))).collect();
    if met.len() <= MAX_SORTED {
        deputy_patterns::sort(&mut met);
    }
    met.dedup();
    met
}

/// Whether `granted` can give anything that `sought` describes. Most rules can't, and this tells without allocating.
pub(crate) fn may_share(granted: &PolicyRule, sought: &PolicyRule) -> bool {
    let meets = |granted: &[String], sought: &[String], meet: fn(&str, &str) -> bool| {
        granted.iter().any(|one| sought.iter().any(|other| meet(one, other)))
    };
    let either = |one: &str, other: &str| covers(one, other) || other == ANY;
    meets(entries(&granted.api_groups), entries(&sought.api_groups), either)
        && meets(&granted.verbs, &sought.verbs, either)
        && meets(entries(&granted.resources), entries(&sought.resources), |granted, sought| {
            covers_resource(granted, sought) || sought_covers_resource(sought, granted)
        })
}

/// How many entries a rule has, which is what it costs to hold a permission against it.
pub(crate) fn size(rule: &PolicyRule) -> usize {
    [&rule.api_groups, &rule.resources, &rule.resource_names].map(|list| entries(list).len()).iter().sum::<usize>()
        + rule.verbs.len()
}

/// The permissions that `granted` gives and `sought` describes.
pub fn shared<'r>(granted: &'r PolicyRule, sought: &'r PolicyRule) -> impl Iterator<Item = Permission<'r>> {
    let groups = meet(entries(&granted.api_groups), entries(&sought.api_groups), covers, covers);
    let resources =
        meet(entries(&granted.resources), entries(&sought.resources), covers_resource, sought_covers_resource);
    let verbs = meet(&granted.verbs, &sought.verbs, covers, covers);
    let names: Vec<Option<&str>> = match (entries(&granted.resource_names), entries(&sought.resource_names)) {
        ([], []) => vec![None],
        (names, []) | ([], names) => names.iter().map(|name| Some(name.as_str())).collect(),
        (granted, sought) => meet(granted, sought, str::eq, str::eq).into_iter().map(Some).collect(),
    };
    let count = [groups.len(), resources.len(), verbs.len(), names.len()].into_iter().fold(1, usize::saturating_mul);
    (0..count).filter_map(move |mut position| {
        let mut pick = |length: usize| {
            let index = position % length;
            position /= length;
            index
        };
        let (name, verb) = (*names.get(pick(names.len()))?, verbs.get(pick(verbs.len()))?);
        Some(Permission {
            name,
            verb,
            resource: resources.get(pick(resources.len()))?,
            group: groups.get(pick(groups.len()))?,
        })
    })
}

/// `patch deployments.apps`, as kubectl would take it.
impl<'a> fmt::Display for Permission<'a> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // No part that means anything is longer, and a message may repeat it for each subject.
        let short = |part: &'a str| part.get(..part.floor_char_boundary(256)).unwrap_or_default();
        let (resource, subresource) =
            short(self.resource).split_once('/').map_or((short(self.resource), None), |(one, sub)| (one, Some(sub)));
        write!(f, "{} {resource}", short(self.verb))?;
        let group = Some(self.group).filter(|group| !group.is_empty());
        [(".", group), ("/", subresource), (" named ", self.name)]
            .into_iter()
            .try_for_each(|(joint, part)| part.map_or(Ok(()), |part| write!(f, "{joint}{}", short(part))))
    }
}
