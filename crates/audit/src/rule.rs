//! A rule or a waiver of any policy, as far as it limits what a witness may say.

use deputy::{command_allowlist, image_allowlist, sa_injection_whitelist, secret_scope};
use deputy_core::scope::Scope;
use deputy_core::{PolicyId, Section, Waiver};
use deputy_patterns::ImagePattern;

#[derive(Default)]
pub struct Rule<'p> {
    pub scope: Scope<'p>,
    pub images: Option<&'p [ImagePattern]>,
    /// Patterns for Secrets and accounts.
    pub names: Vec<&'p str>,
    /// `None` allows any code.
    pub code: Option<CodeRule<'p>>,
}

pub struct CodeRule<'p> {
    pub command: &'p [String],
    pub args: &'p [String],
    pub allows_script: bool,
}

/// The part of a witness that a policy's rules limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Images,
    Commands,
    Names,
}

impl Limit {
    pub fn of(policy: PolicyId) -> Option<Self> {
        match policy {
            PolicyId::ImageAllowlist => Some(Self::Images),
            PolicyId::CommandAllowlist => Some(Self::Commands),
            PolicyId::SecretScope | PolicyId::SaInjectionWhitelist | PolicyId::ExecutorRbac => Some(Self::Names),
            PolicyId::NamespaceInMesh | PolicyId::ControllerSecretAccess => None,
            PolicyId::ReferenceScope
            | PolicyId::AddressAllowlist
            | PolicyId::FileAllowlist
            | PolicyId::CloudIdentity => None,
        }
    }
}

/// Its `allow` rules, and then its waivers.
pub fn rules_of(section: &Section, limit: Limit) -> Vec<Rule<'_>> {
    let mut rules = Vec::new();
    if let Some(settings) = section.settings::<image_allowlist::Settings>() {
        for entry in settings.allow.iter() {
            rules.push(Rule { scope: entry.scope(), images: Some(entry.patterns()), ..Rule::default() });
        }
    }
    if let Some(settings) = section.settings::<command_allowlist::Settings>() {
        for rule in settings.allow.iter() {
            let code = CodeRule { command: &rule.command, args: &rule.args, allows_script: rule.script };
            rules.push(Rule {
                scope: rule.scope(),
                images: rule.images.as_deref(),
                code: Some(code),
                names: Vec::new(),
            });
        }
    }
    if let Some(settings) = section.settings::<secret_scope::Settings>() {
        for rule in settings.allow.iter() {
            let names = rule.secrets.texts().collect();
            rules.push(Rule { scope: rule.scope(), images: rule.images.as_deref(), names, code: None });
        }
    }
    if let Some(settings) = section.settings::<sa_injection_whitelist::Settings>() {
        for rule in settings.allow.iter() {
            let names = rule.secrets.texts().chain(rule.service_accounts.texts()).collect();
            rules.push(Rule { scope: rule.scope(), images: rule.images.as_deref(), names, code: None });
        }
    }
    rules.extend(section.waivers.iter().filter_map(|waiver| of_waiver(waiver, limit)));
    rules
}

fn of_waiver(waiver: &Waiver, limit: Limit) -> Option<Rule<'_>> {
    let names: Vec<_> = waiver.secrets.iter().chain(&waiver.service_accounts).flat_map(|own| own.texts()).collect();
    let lists_its_values = match limit {
        Limit::Images => waiver.images.is_some(),
        Limit::Commands => false,
        Limit::Names => !names.is_empty(),
    };
    if waiver.lists_values() && !lists_its_values {
        return None;
    }
    Some(Rule { scope: waiver.scope(), images: waiver.images.as_deref(), names, code: None })
}
