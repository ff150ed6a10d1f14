//! The scope that `allow` rules share: which resources and which authors a rule is for.

use deputy_patterns::Globs;
use deputy_workload::{Kind, Nature};

pub use crate::kinds::{matches as kind_matches, pattern_matches as kind_pattern_matches};
use crate::origin::Origin;
use crate::policy::Subject;
use crate::request::User;

/// Declares a rule's settings, with the keys of its scope added. `serde(flatten)` would let unknown keys through.
#[macro_export]
macro_rules! scoped_rule {
    ($(#[$attribute:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        #[derive(serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $(#[$attribute])*
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        pub struct $name {
            /// Only for these kinds: `Kind` or `group/Kind`.
            kinds: Option<deputy_patterns::Globs>,
            /// Only for resources with these names.
            names: Option<deputy_patterns::Globs>,
            /// Only for resources that are in, or confined to, these namespaces.
            namespaces: Option<deputy_patterns::Globs>,
            /// Only for these requesters, and those in `groups`.
            users: Option<deputy_patterns::Globs>,
            /// Only for requesters in these groups, and those in `users`.
            groups: Option<deputy_patterns::Globs>,
            $($fields)*
        }

        impl $name {
            pub fn scope(&self) -> $crate::scope::Scope<'_> {
                $crate::scope::Scope {
                    kinds: self.kinds.as_ref(),
                    names: self.names.as_ref(),
                    namespaces: self.namespaces.as_ref(),
                    users: self.users.as_ref(),
                    groups: self.groups.as_ref(),
                }
            }
        }
    };
}

#[derive(Clone, Copy, Default)]
pub struct Scope<'s> {
    pub kinds: Option<&'s Globs>,
    pub names: Option<&'s Globs>,
    pub namespaces: Option<&'s Globs>,
    pub users: Option<&'s Globs>,
    pub groups: Option<&'s Globs>,
}

impl Scope<'_> {
    pub fn covers(&self, subject: Subject) -> bool {
        self.namespaces.is_none_or(|namespaces| is_confined(subject, namespaces))
            && subject.origins().any(|origin| self.names_resource(origin))
            && subject.user.is_none_or(|user| !self.names_authors() || user.is_among(self.users, self.groups))
    }

    /// An audit has no requester, and tenants read its reports. So it names no rule that is for certain authors.
    pub fn may_be_shown_to(&self, subject: Subject) -> bool {
        self.covers(subject) && (subject.user.is_some() || !self.names_authors())
    }

    fn names_resource(&self, origin: Origin) -> bool {
        self.kinds.is_none_or(|patterns| kind_matches(patterns, origin.group, origin.kind))
            && self.names.is_none_or(|names| names.matches(origin.name))
    }

    pub fn names_authors(&self) -> bool {
        self.users.is_some() || self.groups.is_some()
    }

    /// Whether it can be the rule that let in a template which the resource references.
    pub fn may_cover_referenced(&self, Subject { resource, .. }: Subject) -> bool {
        let is_other = |kind: &&Kind| !resource.is(kind) && kind.nature != Nature::Pod;
        let is_elsewhere =
            |namespaces: &Globs| !resource.namespace.is_empty() && !namespaces.matches(resource.namespace);
        self.kinds.is_none_or(|patterns| {
            Kind::all().filter(is_other).any(|kind| kind_matches(patterns, kind.group, kind.name))
        }) && !self.namespaces.is_some_and(is_elsewhere)
    }
}

fn is_confined(subject: Subject, namespaces: &Globs) -> bool {
    match &subject.workload.reach {
        Some(reach) => reach.confined_to().is_some_and(|names| names.iter().all(|name| namespaces.matches(name))),
        None => !subject.resource.namespace.is_empty() && namespaces.matches(subject.resource.namespace),
    }
}

impl User<'_> {
    pub fn is_among(&self, users: Option<&Globs>, groups: Option<&Globs>) -> bool {
        users.is_some_and(|users| users.matches(self.name))
            || groups.is_some_and(|groups| self.groups.iter().any(|group| groups.matches(group)))
    }
}
