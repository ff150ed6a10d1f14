//! Every ServiceAccount that a resource names must match one rule. So must a SidecarSet's other routes to an identity.

mod identities;
mod neighbours;
mod settings;

use deputy_core::fix::NarrowRule;
use deputy_core::scope::{Scope, kind_matches};
use deputy_core::{
    Cluster, Descriptor, Failure, Fix, Judges, Need, Policy, PolicyId, Report, Resource, Subject, Violation, When,
    quoted,
};
use deputy_json::Mismatch;
use deputy_patterns::Globs;
use deputy_workload::operators::kruise;
use deputy_workload::{Concerns, ContainerSet, Field, Kind, Nature, Purpose};

use identities::Identities;
use settings::Rule;

pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::SaInjectionWhitelist,
    summary: "Decides which SidecarSet, or any other resource, may put which ServiceAccount on a pod",
    judges: Judges::Carrying(Concerns::ACCOUNTS),
    reads: &[
        Need::of(&neighbours::NAMESPACES).judging(INJECTORS).when(REQUIRES_EXISTING),
        Need::of(&neighbours::ACCOUNTS).judging(INJECTORS).when(REQUIRES_EXISTING),
        Need::of(&neighbours::SIDECAR_SETS).judging(INJECTORS),
    ],
    strictest: Some(r#"{"allow": []}"#),
    reads_labels_of: &[],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

pub const ACCOUNT_NOT_NAMED: &str = "account-not-named";

static INJECTORS: &[&Kind] = &[&kruise::SIDECAR_SET];
const REQUIRES_EXISTING: When = When::IsNot("requireExisting", "false");

impl Policy for Settings {
    fn concerns(&self, resource: &Resource) -> Option<Concerns> {
        let mut concerns = Concerns::ACCOUNTS;
        concerns.set(Concerns::SECRETS, is_injector(resource));
        concerns.set(Concerns::IMAGES, self.allow.iter().any(|rule| rule.images.is_some()));
        Some(concerns)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let mut identities = Identities::new(subject, self.rules_for(subject));
        let workload = subject.workload;
        report.extend(workload.accounts.iter().filter_map(|account| identities.of_account(account)).map(for_whole_pod));
        report.extend(self.violation_of_unnamed(subject).map(for_whole_pod));
        report.extend(identities::of_lent_accounts(subject, &self.allow).into_iter().map(for_whole_pod));
        if is_injector(&subject.resource) {
            report.extend(workload.secrets.iter().filter_map(|secret| identities.of_token(secret)).map(for_whole_pod));
            report.extend(identities.of_host_credentials().map(for_whole_pod));
        }
    }

    fn check_in_cluster<'a>(
        &self,
        subject: Subject<'a>,
        cluster: &dyn Cluster,
        report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        let (Some(account), Some(reach)) = (injected_account(subject), &subject.workload.reach) else { return Ok(()) };
        if self.require_existing {
            let missing = neighbours::missing_account(account, reach, cluster)?;
            report.extend(missing.map(|one| one.fixed_by(subject, || Some(Fix::set("requireExisting", false)))));
        }
        report.extend(neighbours::conflicts(subject.resource.name, account, reach, cluster)?);
        Ok(())
    }

    fn reads_alike<'a>(&self, old: Subject<'a>, new: Subject<'a>) -> bool {
        let reaches = new.workload.reach.as_ref().zip(old.workload.reach.as_ref());
        same_account(old, new) && reaches.is_none_or(|(now, before)| now.is_within(before))
    }

    fn check_change<'a>(
        &self,
        old: Option<Subject<'a>>,
        new: Subject<'a>,
        _: &dyn Cluster,
        report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        let Some(old) = old.filter(|&old| !same_account(old, new)) else { return Ok(()) };
        let (before, now) = (injected_account(old), injected_account(new));
        let was_allowed = |name: Field| {
            self.rules_for(old).iter().any(|rule| rule.service_accounts.lists(name.text, old.workload.namespace, ""))
        };
        // Taking away an account that was never allowed is a repair.
        if now.is_some() || before.is_some_and(was_allowed) {
            let show = |name: Option<Field>| name.map_or("none".into(), |name| quoted(name.text));
            let problem = format!(
                "a SidecarSet's serviceAccountName is immutable, and this changes it from {} to {}",
                show(before),
                show(now)
            );
            report.add(Violation::of(
                "account-changed",
                now.map(|name| name.at),
                problem,
                "Create a new SidecarSet, and delete this one",
            ));
        }
        Ok(())
    }

    fn alternatives(&self, subject: Subject, account: &str) -> Option<String> {
        let rules =
            self.allow.iter().filter(|rule| rule.if_requester_may.is_none() && rule.scope().may_be_shown_to(subject));
        deputy_core::alternatives::among(&mut rules.flat_map(|rule| rule.service_accounts.texts()), account, subject)
    }

    fn validate(&self) -> Result<(), Mismatch> {
        for (position, rule) in self.allow.iter().enumerate() {
            rule.validate().map_err(|error| error.under(&format!("allow[{position}]")))?;
        }
        Ok(())
    }

    fn kind_list(&self) -> Option<(&'static str, &Globs)> {
        Some(("requireNamed", &self.require_named))
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        self.allow.iter().map(Rule::scope).collect()
    }
}

impl Settings {
    fn violation_of_unnamed<'a>(&self, subject: Subject<'a>) -> Option<Violation<'a>> {
        let Subject { resource, workload, .. } = subject;
        let (field, is_named) = match &workload.main_account {
            Some((field, is_named)) => (field.as_str(), *is_named),
            None => ("serviceAccountName", workload.accounts.iter().any(|account| account.purpose == Purpose::Pod)),
        };
        if is_named || !kind_matches(&self.require_named, resource.group, resource.kind) {
            return None;
        }
        if self.rules_for(subject).iter().any(|rule| rule.as_operator) {
            return None;
        }
        let rule = || Some(NarrowRule::around(subject)?.for_operator(subject).with("asOperator", true).into_fix());
        let problem = format!("{field} is not set, so the operator would act with its own rights");
        Some(Violation::of(ACCOUNT_NOT_NAMED, None, problem, "Name a ServiceAccount").fixed_by(subject, rule))
    }

    fn rules_for(&self, subject: Subject) -> Vec<&Rule> {
        self.allow.iter().filter(|rule| rule.scope().covers(subject)).collect()
    }
}

/// Every container of a Pod runs as its account.
fn for_whole_pod(violation: Violation<'_>) -> Violation<'_> {
    violation.beside(ContainerSet::All)
}

fn is_injector(resource: &Resource) -> bool {
    resource.nature() == Nature::Injector
}

fn injected_account(subject: Subject<'_>) -> Option<Field<'_>> {
    if !is_injector(&subject.resource) {
        return None;
    }
    Some(subject.workload.accounts.first()?.name)
}

fn same_account<'a>(old: Subject<'a>, new: Subject<'a>) -> bool {
    injected_account(old).map(|name| name.text) == injected_account(new).map(|name| name.text)
}
