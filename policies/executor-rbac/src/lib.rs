//! No ServiceAccount that a workflow runs under holds anything in `forbid`, in any namespace, by any binding.

mod accounts;
mod grants;
mod separation;
mod settings;

use std::collections::BTreeMap;

use deputy_core::{
    Cluster, Descriptor, Failure, Judges, Need, Policy, PolicyId, Report, Resource, Subject, Violation, code,
};
use deputy_rbac::{Rbac, is_rbac};
use deputy_workload::operators::{argo, kubernetes};
use deputy_workload::{Concerns, ContainerSet, Kind, Nature, Scratch};

use accounts::Run;

pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::ExecutorRbac,
    summary: "Keeps the ServiceAccounts of Argo workflows from holding rights over other pods, Secrets and RBAC",
    judges: Judges::Where(|kind| is_argo(kind) || kind.nature == Nature::Pod || is_rbac(kind)),
    reads: &[
        Need::of(&deputy_rbac::ROLES),
        Need::of(&deputy_rbac::ROLE_BINDINGS),
        Need::of(&deputy_rbac::CLUSTER_ROLES),
        Need::of(&deputy_rbac::CLUSTER_ROLE_BINDINGS),
        Need::of(&accounts::TEMPLATES).judging(accounts::RUNS),
        Need::of(&accounts::CLUSTER_TEMPLATES).judging(accounts::RUNS),
    ],
    strictest: None,
    reads_labels_of: &[&kubernetes::POD],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

/// The code of the warning that an account can't report its results.
pub const RESULTS_NOT_PERMITTED: &str = "results-not-permitted";

/// Each one may hold thousands of bindings.
const MAX_ACCOUNTS: usize = 100;

fn is_argo(kind: &Kind) -> bool {
    argo::OPERATOR.kinds.contains(&kind)
}

fn is_rbac_object(resource: &Resource) -> bool {
    resource.declared.is_some_and(is_rbac)
}

impl Policy for Settings {
    fn concerns(&self, resource: &Resource) -> Option<Concerns> {
        let is_workflow_pod = resource.nature() == Nature::Pod && resource.label(argo::POD_LABEL).is_some();
        let is_guarded = is_rbac_object(resource) && !self.executors.is_empty();
        // A token is a volume too.
        let tokens =
            if self.require_separate_executor && !is_workflow_pod { Concerns::SECRETS } else { Concerns::empty() };
        (resource.declared.is_some_and(is_argo) || is_workflow_pod || is_guarded).then_some(Concerns::ACCOUNTS | tokens)
    }

    fn check<'a>(&self, Subject { workload, .. }: Subject<'a>, report: &mut Report<'a>) {
        let unresolved =
            workload.accounts.iter().filter_map(|one| Violation::of_placeholder(workload, "ServiceAccount", one.name));
        report.extend(unresolved);
    }

    fn check_in_cluster<'a>(
        &self,
        subject: Subject<'a>,
        cluster: &dyn Cluster,
        report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        if is_rbac_object(&subject.resource) {
            return Ok(());
        }
        let scratch = Scratch::default();
        let concerns = self.concerns(&subject.resource).unwrap_or(Concerns::ACCOUNTS);
        let run = Run::gather(subject, concerns, cluster, &scratch, report)?;
        if self.require_separate_executor && subject.resource.nature() != Nature::Pod {
            separation::check(&run, report);
        }
        let rbac = Rbac::new(cluster);
        let forbidden = self.forbidden();
        let mut held = BTreeMap::new();
        for account in run.accounts(&self.default_service_account) {
            if report.is_full() {
                break;
            }
            if !held.contains_key(&account.name) && held.len() < MAX_ACCOUNTS {
                held.insert(account.name.clone(), self.holdings(subject, &account.name, &forbidden, &rbac)?);
            }
            if let Some(holdings) = held.get_mut(&account.name) {
                report.extend(holdings.violations(subject, &account));
            } else {
                let problem = format!("the workflow has more than the limit of {MAX_ACCOUNTS} ServiceAccounts");
                let violation = Violation::of(code::OVER_LIMIT, account.at, problem, "Split it up");
                report.add(violation.about(account.name).beside(ContainerSet::All));
            }
        }
        Ok(())
    }

    fn reads_alike<'a>(&self, old: Subject<'a>, new: Subject<'a>) -> bool {
        accounts::are_alike(old.workload, new.workload)
    }

    fn guards_whole_spec(&self) -> bool {
        true
    }

    fn check_change<'a>(
        &self,
        old: Option<Subject<'a>>,
        new: Subject<'a>,
        cluster: &dyn Cluster,
        report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        if is_rbac_object(&new.resource) {
            self.check_rbac_object(old.map(|old| old.resource.object), new, cluster, report)?;
        }
        Ok(())
    }
}
