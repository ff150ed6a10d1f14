//! Every ServiceAccount that a resource names must match one rule. So must a SidecarSet's other routes to an identity.

mod neighbours;
mod settings;

use deputy_core::fix::{NarrowRule, literal};
use deputy_core::scope::{Scope, kind_matches};
use deputy_core::{
    Cluster, Descriptor, Failure, Fix, Judges, Need, Policy, Report, Resource, Subject, Violation, When, quoted,
};
use deputy_patterns::Globs;
use deputy_workload::operators::kruise;
use deputy_workload::{Account, Concerns, Field, Kind, Nature, Purpose, Who};

pub use settings::Settings;
use settings::{Rule, lists};

pub static POLICY: Descriptor = Descriptor {
    name: "sa-injection-whitelist",
    section: "saInjectionWhitelist",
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

static INJECTORS: &[&Kind] = &[&kruise::SIDECAR_SET];
const REQUIRES_EXISTING: When = When::IsNot("requireExisting", "false");

const USE_ANOTHER: &str = "Use a ServiceAccount that is allowed for it, or ask the platform team to allow this one";
const LIST_SECRET: &str = "Remove it, or ask the platform team to add it to the secrets of this SidecarSet's rule";
const ALLOW_HOST_TOKEN: &str = "Remove it, or ask the platform team for a rule with hostToken: true";

impl Policy for Settings {
    fn concerns(&self, resource: &Resource) -> Option<Concerns> {
        Some(if is_injector(resource) { Concerns::ACCOUNTS | Concerns::SECRETS } else { Concerns::ACCOUNTS })
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let Subject { resource, workload, .. } = subject;
        let rules = self.rules_for(subject);
        let owner = || format!("{} {}", resource.kind, quoted(resource.name));
        let unlisted = |code, name: Field<'a>, problem, way_out, list| {
            let allowing = || Some(NarrowRule::around(subject)?.with(list, [literal(name.text)?]).into_fix());
            Violation::of(code, name.at, problem, way_out).with_value(name.text).fixed_by(subject, allowing)
        };
        let mut refuse = |violations: &mut dyn Iterator<Item = Violation<'a>>| {
            report.extend(violations.map(|violation| violation.beside(Who::All)));
        };

        refuse(&mut workload.accounts.iter().filter_map(|&Account { name, .. }| {
            let is_free = name.text == "default" && !is_injector(&resource);
            let is_allowed = is_free || rules.iter().any(|rule| lists(&rule.service_accounts, name.text));
            let problem = || format!("ServiceAccount {} is not allowed for {}", quoted(name.text), owner());
            Violation::of_placeholder(workload, "ServiceAccount", name).or_else(|| {
                (!is_allowed).then(|| unlisted("account-not-allowed", name, problem(), USE_ANOTHER, "serviceAccounts"))
            })
        }));
        refuse(&mut self.violation_of_unnamed(subject).into_iter());
        if !is_injector(&resource) {
            return;
        }
        let tokens = workload.secrets.iter().map(|secret| secret.name);
        refuse(&mut tokens.filter(|name| !rules.iter().any(|rule| lists(&rule.secrets, name.text))).map(|name| {
            let problem = format!("Secret {} could be a token, and is not allowed for {}", quoted(name.text), owner());
            unlisted("token-secret-not-allowed", name, problem, LIST_SECRET, "secrets")
        }));
        if !rules.iter().any(|rule| rule.host_token) {
            refuse(&mut workload.host_credentials.iter().map(|route| {
                let problem = format!("{} takes the host pod's credentials, which {} may not", route.text, owner());
                Violation::of("host-token-not-allowed", route.at, problem, ALLOW_HOST_TOKEN)
                    .fixed_by(subject, || Some(NarrowRule::around(subject)?.with("hostToken", true).into_fix()))
            }));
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
        let was_allowed = |name: Field| self.rules_for(old).iter().any(|rule| lists(&rule.service_accounts, name.text));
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

    fn kind_list(&self) -> Option<(&'static str, &Globs)> {
        Some(("requireNamed", &self.require_named))
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        self.allow.iter().map(Rule::scope).collect()
    }
}

impl Settings {
    fn violation_of_unnamed<'a>(&self, Subject { resource, workload, .. }: Subject<'a>) -> Option<Violation<'a>> {
        let (field, is_named) = match &workload.main_account {
            Some((field, is_named)) => (field.as_str(), *is_named),
            None => ("serviceAccountName", workload.accounts.iter().any(|account| account.purpose == Purpose::Pod)),
        };
        (!is_named && kind_matches(&self.require_named, resource.group, resource.kind)).then(|| {
            let problem = format!("{field} is not set, so the operator would act with its own rights");
            Violation::of("account-not-named", None, problem, "Name a ServiceAccount")
        })
    }

    fn rules_for(&self, subject: Subject) -> Vec<&Rule> {
        self.allow.iter().filter(|rule| rule.scope().covers(subject)).collect()
    }
}

fn is_injector(resource: &Resource) -> bool {
    resource.nature() == Nature::Injector
}

fn injected_account(subject: Subject<'_>) -> Option<Field<'_>> {
    subject.workload.accounts.first().map(|account| account.name).filter(|_| is_injector(&subject.resource))
}

fn same_account<'a>(old: Subject<'a>, new: Subject<'a>) -> bool {
    injected_account(old).map(|name| name.text) == injected_account(new).map(|name| name.text)
}
