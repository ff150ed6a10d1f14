//! The list of all policies, and the module that combines them.

use deputy_core::{Combination, Descriptor, Module};
pub use {
    address_allowlist, cloud_identity, command_allowlist, executor_rbac, file_allowlist, image_allowlist,
    reference_scope, sa_injection_whitelist, secret_scope,
};

pub static POLICIES: &[&Descriptor] = &[
    &image_allowlist::POLICY,
    &command_allowlist::POLICY,
    &secret_scope::POLICY,
    &sa_injection_whitelist::POLICY,
    &namespace_in_mesh::POLICY,
    &executor_rbac::POLICY,
    &controller_secret_access::POLICY,
    &reference_scope::POLICY,
    &address_allowlist::POLICY,
    &file_allowlist::POLICY,
    &cloud_identity::POLICY,
];

pub static COMBINED: Module = Module::Combined(&Combination { policies: POLICIES, expand: deputy_presets::expand });

/// Each policy's own module, and then the combined one.
pub fn modules() -> impl Iterator<Item = Module> {
    POLICIES.iter().map(|&policy| Module::Single(policy)).chain([COMBINED])
}

pub fn module(name: &str) -> Option<Module> {
    modules().find(|module| module.name() == name)
}
