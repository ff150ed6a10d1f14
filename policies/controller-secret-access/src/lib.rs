//! A controller may read Secrets through RoleBindings in project and shared namespaces, and hold nothing else on them.

mod facts;
mod refusals;
mod settings;

use deputy_core::fix::literal;
use deputy_core::{
    Cluster, Descriptor, Failure, Fix, Judges, Need, Policy, PolicyId, Report, Resource, Subject, Violation, When,
    quoted,
};
use deputy_json::Mismatch;
use deputy_rbac::{Change, Gifts, Grant, Guard, KINDS, is_rbac, rule};
use deputy_workload::operators::kubernetes::NAMESPACE;
use deputy_workload::{Concerns, selects};

use facts::{Facts, Standing};
use refusals::{BEYOND_READING, CLUSTER_WIDE, LEFTOVER, OUTSIDE, Refusal, SHARED_BINDING};
use settings::MissingRole;
pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::ControllerSecretAccess,
    summary: "Lets a controller, such as Kargo's, read Secrets only in its projects and never across the cluster",
    judges: Judges::Where(|kind| is_rbac(kind) || *kind == NAMESPACE),
    reads: &[
        Need::of(&deputy_rbac::ROLES).judging(KINDS),
        Need::of(&deputy_rbac::ROLE_BINDINGS).judging(KINDS),
        Need::of(&deputy_rbac::CLUSTER_ROLES).judging(KINDS),
        Need::of(&deputy_rbac::CLUSTER_ROLE_BINDINGS).judging(KINDS),
        Need::of(&facts::NAMESPACES).judging(KINDS),
        Need::of(&facts::ACCOUNTS).judging(KINDS).when(When::Has("controllers[].selector")),
        Need::of(&facts::PROJECTS).judging(KINDS).when(When::Is("requireProject", "true")),
    ],
    strictest: None,
    reads_labels_of: &[&NAMESPACE],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

impl Policy for Settings {
    fn concerns(&self, resource: &Resource) -> Option<Concerns> {
        (resource.declared.is_some_and(is_rbac) || resource.is(&NAMESPACE)).then_some(Concerns::empty())
    }

    fn check_change<'a>(
        &self,
        old: Option<Subject<'a>>,
        new: Subject<'a>,
        cluster: &dyn Cluster,
        report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        if new.resource.is(&NAMESPACE) {
            report.extend(self.violation_of_labelling(old, new));
            return Ok(());
        }
        let facts = Facts::new(self, cluster);
        let secrets = [rule(&[""], &["secrets"], &["*"])];
        let guard = Guard { watches: &|holder| facts.is_controller(holder), sought: &secrets };
        match Change::of(old.map(|old| old.resource.object), &new.resource, &guard, cluster)? {
            Change::Grants(grants) => {
                let reading = rule(&[""], &["secrets"], &["get", "list", "watch"]);
                let mut gifts = Gifts::of(&secrets);
                for grant in &grants {
                    let beyond_reading = gifts.given_by(grant, vec![&reading]);
                    let all = gifts.given_by(grant, Vec::new());
                    let (refusal, given) = if !beyond_reading.is_empty() {
                        (BEYOND_READING, beyond_reading)
                    } else if !all.is_empty()
                        && let Some(refusal) = self.check_reading(grant, &facts, grants.len() > 1)?
                    {
                        (refusal, all)
                    } else {
                        continue;
                    };
                    let held = grant.describe(&given, refusal.remark);
                    report.extend(guard.watched(&grant.binding)?.into_iter().map(|(holder, at)| {
                        let problem = format!("the controller {holder} could then {held}");
                        Violation::of(refusal.code, Change::cause_of(&new.resource, at), problem, refusal.way_out)
                            .with_value(grant.binding.name().to_owned())
                            .fixed_by(new, || self.sharing(grant.binding.namespace).filter(|_| refusal == OUTSIDE))
                    }));
                }
            }
            Change::MissingRole(role) => {
                let violation = Change::violation_of_missing(&new.resource, role);
                report.add(if self.missing_role == MissingRole::Warn { violation.warning() } else { violation });
            }
            Change::Malformed(error) => report.add(Change::violation_of(&error)),
        }
        Ok(())
    }

    fn validate(&self) -> Result<(), Mismatch> {
        self.check_controllers()
    }
}

impl Settings {
    fn check_reading(&self, grant: &Grant, facts: &Facts, among_many: bool) -> Result<Option<Refusal>, Failure> {
        let binding = grant.binding;
        if binding.namespace.is_empty() {
            return Ok(Some(CLUSTER_WIDE));
        }
        // Helm writes the bindings there, and no reconciler does.
        if self.shared_namespaces.matches(binding.namespace) {
            return Ok(None);
        }
        Ok(match facts.standing(binding.namespace, among_many)? {
            Standing::Project => {
                (self.one_subject_per_binding && binding.holders().nth(1).is_some()).then_some(SHARED_BINDING)
            }
            Standing::Leftover => Some(LEFTOVER),
            Standing::Outside => Some(OUTSIDE),
        })
    }

    /// It repeats the list, since to set one drops the default.
    fn sharing(&self, namespace: &str) -> Option<Fix> {
        let shared = self.shared_namespaces.0.iter().map(|pattern| pattern.as_str());
        Some(Fix::set("sharedNamespaces", shared.chain([literal(namespace)?]).collect::<Vec<_>>()))
    }

    fn violation_of_labelling<'a>(&self, old: Option<Subject<'a>>, new: Subject<'a>) -> Option<Violation<'a>> {
        // An audit has no user, and can't tell who did it.
        let (managers, user) = self.project_managers.as_ref().zip(new.user)?;
        let is_project = |subject: Subject| selects(&self.project_selector, subject.resource.object);
        let becomes_project = is_project(new) && !old.is_some_and(is_project);
        if !becomes_project || user.is_among(managers.users.as_ref(), managers.groups.as_ref()) {
            return None;
        }
        let (namespace, name) = (quoted(new.resource.name), quoted(user.name));
        let problem =
            format!("these labels make namespace {namespace} a project, and {name} is not one of projectManagers");
        let way_out = "Create a Project, and leave its namespace to the controller";
        let labels = new.resource.object.at(&["metadata", "labels"]);
        Some(Violation::of("not-a-project-manager", labels, problem, way_out).with_value(user.name))
    }
}
