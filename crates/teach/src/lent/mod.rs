//! Which fields name a namespace, an address, a file or a cloud role, or hold text that the operator evaluates.
//!
//! A wrong guess is a wrong denial. So a word that has several meanings counts only where its neighbours agree.

mod addresses;
mod files;
pub(super) mod identities;
pub(super) mod references;
mod scripts;

use deputy_workload::Role;

use crate::field::Field;
use crate::walk::{Basis, Place};

/// What the fields around an object say of all that is inside it.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    /// One of Kubernetes' own types, whose paths and hosts are inside the Pod.
    pub is_kubernetes: bool,
    /// It describes what is served or matched, and not what is connected to.
    pub is_served: bool,
    pub is_azures: bool,
    /// It rewrites requests or records by templates.
    pub transforms: bool,
    /// A store or a service that has namespaces of its own.
    pub has_own_namespaces: bool,
}

const KUBERNETES_KEYS: [&str; 22] = [
    "containers",
    "initContainers",
    "ephemeralContainers",
    "livenessProbe",
    "readinessProbe",
    "startupProbe",
    "lifecycle",
    "httpGet",
    "tcpSocket",
    "volumeMounts",
    "volumeDevices",
    "env",
    "envFrom",
    "downwardAPI",
    "projected",
    "configMap",
    "dataSourceRef",
    "claimRef",
    "podAffinity",
    "podAntiAffinity",
    "ownerReferences",
    "nfs",
];

impl Surroundings {
    pub fn inside(self, field: &Field) -> Self {
        let is_served = field.name_has(
            "ingress|ingresses|egress|match|matches|matcher|matchers|redirect|rewrite|cors|expose|exposure|health check|healthcheck\
            |route spec|network policy|exclude|ignore differences|patches|dhcp options|hardware|virtual host domains",
        );
        Self {
            is_kubernetes: self.is_kubernetes
                || KUBERNETES_KEYS.contains(&field.key)
                || field.name_ends("volume mounts|containers"),
            is_served: self.is_served || is_served,
            transforms: self.transforms || field.name_has("transformation|transformations"),
            is_azures: self.is_azures || field.name_has("azure|azuread|aad|entra|msi"),
            has_own_namespaces: self.has_own_namespaces || field.name_has(references::WITH_OWN_NAMESPACES),
        }
    }
}

/// For a string, or each string of a list or a map.
pub(super) fn role_of(field: &Field, place: &Place) -> Option<(Role, Basis)> {
    if place.surroundings.is_kubernetes {
        return None;
    }
    if let Some(basis) = identities::cloud_role(field, place) {
        return Some((Role::CloudIdentities, basis));
    }
    if let Some(basis) = references::namespace(field, place) {
        return Some((Role::Namespaces, basis));
    }
    // The cloud connects to these and reads these, and not the operator.
    if place.is_clouds {
        return None;
    }
    scripts::code(field)
        .or_else(|| addresses::address(field, place).map(|basis| (Role::Addresses, basis)))
        .or_else(|| files::role_of(field, place))
        .or_else(|| scripts::text(field, place))
}
