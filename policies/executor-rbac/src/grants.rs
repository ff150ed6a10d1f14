//! Holds what an account has, or would be given, against `forbid`.

use deputy_core::fix::literal;
use deputy_core::{Cluster, Failure, Fix, Noun, Report, Subject, Violation, quoted};
use deputy_json::Json;
use deputy_patterns::Glob;
use deputy_rbac::{Change, Gifts, Grant, Guard, Holder, Identity, Permission, PolicyRule, Rbac};
use deputy_workload::ContainerSet;
use serde_json::json;

use crate::Settings;
use crate::accounts::AccountUse;

const FORBIDDEN: &str = "permission-forbidden";
const LEAST_PRIVILEGE: &str = "Bind the account only to a Role with create and patch on workflowtaskresults, or ask the platform team for an exception";

/// What one ServiceAccount holds.
pub struct Holdings {
    /// For each binding that gives something forbidden: what, where and how, and the exception for it.
    forbidden: Vec<(String, Option<Fix>)>,
    /// Cleared once it has been said.
    lacks_results: bool,
}

fn describe(permissions: &[Permission], grant: &Grant) -> Option<String> {
    (!permissions.is_empty()).then(|| grant.describe(permissions, ""))
}

/// The exception for exactly these permissions of one account.
fn excepting(namespace: &str, name: &str, permissions: &[Permission]) -> Option<Fix> {
    let rule = |&Permission { group, resource, verb, name }| match name {
        Some(name) => json!({"apiGroups": [group], "resources": [resource], "verbs": [verb], "resourceNames": [name]}),
        None => json!({"apiGroups": [group], "resources": [resource], "verbs": [verb]}),
    };
    let rules: Vec<_> = permissions.iter().map(rule).collect();
    let exception = json!({"namespaces": [literal(namespace)?], "serviceAccounts": [literal(name)?], "rules": rules});
    Some(Fix::add("exceptions", exception))
}

impl Holdings {
    pub fn violations<'a>(&mut self, subject: Subject, account: &AccountUse<'a>) -> Vec<Violation<'a>> {
        let who = format!("ServiceAccount {}{}", quoted(&account.name), account.origin);
        let denial = |(held, fix): &(String, Option<Fix>)| {
            Violation::of(FORBIDDEN, account.at, format!("{who} may {held}"), LEAST_PRIVILEGE)
                .naming(Noun::Account, account.name.clone())
                .fixed_by(subject, || fix.clone())
                .beside(ContainerSet::All)
        };
        let mut violations: Vec<_> = self.forbidden.iter().map(denial).collect();
        if account.reports_results && std::mem::take(&mut self.lacks_results) {
            let problem =
                format!("{who} lacks create or patch on workflowtaskresults, so steps can't report their results");
            let violation =
                Violation::of(crate::RESULTS_NOT_PERMITTED, account.at, problem, "Bind it to a Role that has both");
            violations.push(violation.with_value(account.name.clone()).warning());
        }
        violations
    }
}

impl Settings {
    pub(crate) fn holdings(
        &self,
        subject: Subject,
        name: &str,
        forbidden: &[PolicyRule],
        rbac: &Rbac,
    ) -> Result<Holdings, Failure> {
        // It is empty for a ClusterWorkflowTemplate, whose accounts are in the namespace of each Workflow.
        let namespace = subject.resource.namespace;
        let grants = rbac.held_by(&Identity::of_account(namespace, name))?;
        let excepted = self.excepted(namespace, name);
        let may = |verb| {
            let permission = Permission { group: "argoproj.io", resource: "workflowtaskresults", verb, name: None };
            grants.iter().any(|grant| grant.allows(permission, namespace))
        };
        let held = |grant: &Grant| {
            let given = grant.gives(forbidden, &excepted);
            Some((describe(&given, grant)?, subject.fix(|| excepting(namespace, name, &given))))
        };
        Ok(Holdings {
            forbidden: grants.iter().filter_map(held).collect(),
            lacks_results: !(namespace.is_empty() || (may("create") && may("patch"))),
        })
    }

    /// The executors among a subject's accounts: a namespace and a name, either of which may be a glob.
    fn executors_in<'s>(&'s self, holder: Holder<'s>) -> impl Iterator<Item = (&'s str, &'s str)> {
        let narrowed = |glob: &'s Glob, own: Option<&'s str>| {
            own.map_or(Some(glob.as_str()), |own| glob.matches(own).then_some(own))
        };
        self.executors.iter().filter_map(move |executor| {
            let (namespace, name) = holder.accounts()?;
            narrowed(&executor.namespace, namespace).zip(narrowed(&executor.name, name))
        })
    }

    pub(crate) fn check_rbac_object<'a>(
        &self,
        old: Option<Json<'a>>,
        subject: Subject<'a>,
        cluster: &dyn Cluster,
        report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        let (new, forbidden) = (&subject.resource, self.forbidden());
        let guard = Guard { watches: &|holder| Ok(self.executors_in(holder).next().is_some()), sought: &forbidden };
        let grants = match Change::of(old, new, &guard, cluster)? {
            Change::Grants(grants) => grants,
            Change::MissingRole(role) => {
                report.add(Change::violation_of_missing(new, role).warning());
                return Ok(());
            }
            Change::Malformed(error) => {
                report.add(Change::violation_of(&error));
                return Ok(());
            }
        };
        let mut gifts = Gifts::of(&forbidden);
        for grant in &grants {
            report.extend(guard.watched(&grant.binding)?.into_iter().filter_map(|(holder, at)| {
                self.executors_in(holder).find_map(|(namespace, name)| {
                    let given = gifts.given_by(grant, self.excepted(namespace, name));
                    let problem = format!("the workflow executor {holder} could then {}", describe(&given, grant)?);
                    let violation = Violation::of(FORBIDDEN, Change::cause_of(new, at), problem, LEAST_PRIVILEGE);
                    Some(
                        violation
                            .naming(Noun::Account, name.to_owned())
                            .fixed_by(subject, || excepting(namespace, name, &given)),
                    )
                })
            }));
        }
        Ok(())
    }
}
