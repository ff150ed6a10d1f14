//! The settings that every policy takes.

use std::any::Any;
use std::rc::Rc;

use deputy_json::{Json, Mismatch};
use deputy_patterns::{Globs, Patterns};
use deputy_workload::CustomResource;
use serde::Deserialize;

use crate::exempt::Exempt;
use crate::kinds;
use crate::policy::{Descriptor, Policy};
use crate::request::Resource;
use crate::scope::Scope;
use crate::waiver::Waiver;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Action {
    #[default]
    Deny,
    Warn,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Common {
    /// Who and what is left alone.
    exempt: Option<Exempt>,
    /// `warn` accepts, with each violation as a warning and an audit annotation.
    action: Option<Action>,
    /// While the `action` beside it is `warn`, deny in these namespaces all the same.
    enforce_namespaces: Option<Vec<String>>,
    /// Judge only these: `Kind` or `group/Kind`.
    kinds: Option<Globs>,
    /// What to do with a value that admission can't know.
    unresolved: Option<Action>,
    /// Describes more kinds.
    #[serde(default)]
    custom_resources: Vec<Rc<CustomResource>>,
    /// Exceptions, each with a reason and an end. They win over deny lists.
    #[serde(default)]
    waivers: Patterns<Rc<Waiver>>,
    /// Whom to ask. It ends each denial.
    contact: Option<String>,
}

impl Common {
    pub const KEYS: [&str; 8] =
        ["exempt", "action", "enforceNamespaces", "kinds", "unresolved", "customResources", "waivers", "contact"];

    pub(crate) fn read(settings: Json) -> Result<Self, Mismatch> {
        settings.read_members(&|key| Self::KEYS.contains(&key))
    }
}

/// One policy, with all that its settings say.
pub struct Section {
    pub descriptor: &'static Descriptor,
    pub(crate) policy: Box<dyn Policy>,
    pub exempt: Vec<Exempt>,
    /// Outside `enforceNamespaces`.
    pub action: Action,
    enforced_in: Vec<String>,
    pub unresolved: Action,
    pub kinds: Option<Globs>,
    pub taught: Vec<Rc<CustomResource>>,
    pub waivers: Vec<Rc<Waiver>>,
    pub contact: Option<String>,
}

impl Section {
    /// `top` is what stands beside the sections of the combined module.
    pub(crate) fn load(descriptor: &'static Descriptor, settings: Json, top: Common) -> Result<Self, Mismatch> {
        let own = Common::read(settings)?;
        let policy = (descriptor.load)(settings)?;
        let mut taught = top.custom_resources;
        for resource in own.custom_resources {
            if !taught.contains(&resource) {
                taught.push(resource);
            }
        }
        if let Some(bad) = taught
            .iter()
            .find(|one| one.kind.is_empty() || [&one.group, &one.kind].iter().any(|name| name.contains(['*', '/'])))
        {
            let problem =
                format!("\"{}/{}\" is not one group and kind; write both out, without a version", bad.group, bad.kind);
            return Err(Mismatch::new(problem).under("customResources"));
        }
        let kinds = own.kinds.or(top.kinds);
        kinds.iter().try_for_each(|patterns| kinds::check(patterns, &taught))?;
        for (position, scope) in policy.scopes().iter().enumerate() {
            let checked = scope.kinds.iter().try_for_each(|patterns| kinds::check(patterns, &taught));
            checked.map_err(|error| error.under(&format!("allow[{position}]")))?;
        }
        if let Some((key, patterns)) = policy.kind_list().filter(|(_, patterns)| !patterns.is_empty()) {
            kinds::check_known(patterns, &taught).map_err(|error| error.under(key))?;
        }
        let mut waivers = Vec::new();
        for (list, is_own) in [(&top.waivers, false), (&own.waivers, true)] {
            for (position, waiver) in list.iter().enumerate() {
                let is_for_it = waiver.is_for(descriptor, is_own);
                let kinds = waiver.scope().kinds.filter(|_| is_for_it);
                let checked = waiver.validate().and(kinds.map_or(Ok(()), |kinds| kinds::check(kinds, &taught)));
                checked.map_err(|error| error.under(&format!("waivers[{position}]")))?;
                waivers.extend(is_for_it.then(|| Rc::clone(waiver)));
            }
        }
        Ok(Self {
            descriptor,
            policy,
            exempt: top.exempt.into_iter().chain(own.exempt).collect(),
            action: own.action.or(top.action).unwrap_or_default(),
            enforced_in: own
                .enforce_namespaces
                .or(top.enforce_namespaces.filter(|_| own.action.is_none()))
                .unwrap_or_default(),
            unresolved: own.unresolved.or(top.unresolved).unwrap_or_default(),
            kinds,
            taught,
            waivers,
            contact: own.contact.or(top.contact),
        })
    }

    /// The policy's own settings, if it is the one that has this type.
    pub fn settings<P: Policy>(&self) -> Option<&P> {
        (&*self.policy as &dyn Any).downcast_ref()
    }

    /// Those of its rules and its waivers.
    pub fn scopes(&self) -> Vec<Scope<'_>> {
        self.policy.scopes().into_iter().chain(self.waivers.iter().map(|waiver| waiver.scope())).collect()
    }

    pub fn action_on(&self, resource: &Resource) -> Action {
        let namespace = resource.selected_namespace();
        if self.enforced_in.iter().any(|own| own == namespace) { Action::Deny } else { self.action }
    }
}
