//! What one actor may do in one namespace.

use std::fmt;

use super::role::{Object, Right, Write};
use super::{Actor, Grant};

#[derive(Clone)]
pub struct View<'v, 'a> {
    pub actor: &'v Actor<'a>,
    /// Empty for what is in no namespace.
    pub namespace: &'a str,
    grants: Vec<Grant<'a>>,
    /// By kind, with each kind's `create` first.
    pub writes: Vec<(Grant<'a>, &'a Write)>,
}

/// A right that an actor has, and where from.
#[derive(Clone, Copy)]
pub struct Permit<'a> {
    pub grant: Grant<'a>,
    pub verb: &'static str,
    pub resource: &'a str,
    pub group: &'a str,
}

impl Permit<'_> {
    /// `deployments.apps`
    pub fn object(&self) -> String {
        let (resource, subresource) = self.resource.split_at(self.resource.find('/').unwrap_or(self.resource.len()));
        format!("{resource}{}{}{subresource}", if self.group.is_empty() { "" } else { "." }, self.group)
    }
}

impl fmt::Display for Permit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}, through {}", self.verb, self.object(), self.grant)
    }
}

impl<'v, 'a> View<'v, 'a> {
    pub fn of(actor: &'v Actor<'a>, namespace: &'a str) -> Self {
        Self::with_only(actor, namespace, |_| true)
    }

    pub fn with_only(actor: &'v Actor<'a>, namespace: &'a str, is_kept: impl Fn(&Grant<'a>) -> bool) -> Self {
        let grants: Vec<_> =
            actor.grants_in(namespace).filter(|grant| !grant.role.is_idle && is_kept(grant)).copied().collect();
        let mut writes = Vec::new();
        for &grant in &grants {
            writes.extend(grant.role.writes.iter().map(|write| (grant, write)));
        }
        writes.retain(|(_, Write { verb, name, resource: (resource, group), .. })| {
            *verb != "create" || name.as_ref().is_none_or(|name| can_apply(&grants, resource, group, name))
        });
        writes.sort_by_key(|(_, write)| (write.kind, write.verb != "create", write.name.is_some()));
        Self { actor, namespace, grants, writes }
    }

    pub fn may(&self, right: &'static Right, object: Object) -> Option<Permit<'a>> {
        let mut grants = self.grants.iter().filter(|grant| !right.is_cluster_wide || grant.namespace.is_empty());
        grants.find_map(|&grant| {
            let verb = grant.role.allows(right, object)?;
            let is_by_name =
                verb == "create" && !right.resource.contains('/') && grant.role.allows(right, Object::Every).is_none();
            let names = || if let Object::Named(name) = object { vec![name] } else { grant.role.names_for(right) };
            let is_usable =
                !is_by_name || names().iter().any(|name| can_apply(&self.grants, right.resource, right.group, name));
            is_usable.then_some(Permit { grant, verb, resource: right.resource, group: right.group })
        })
    }

    /// The objects that its rules for a right are kept to.
    pub fn names_for(&self, right: &'static Right) -> Vec<&'a str> {
        self.grants.iter().flat_map(|grant| grant.role.names_for(right)).collect()
    }
}

/// A request to create has no name in its URL, unless it is a server-side apply, which needs `patch` too.
fn can_apply(grants: &[Grant], resource: &str, group: &str, name: &str) -> bool {
    grants.iter().any(|grant| grant.role.may_patch(resource, group, name))
}
