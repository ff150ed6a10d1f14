//! A controller may read Secrets through RoleBindings in project and shared namespaces, and hold nothing else on them.

mod facts;
mod settings;

use std::rc::Rc;

use deputy_core::{Cluster, Descriptor, Failure, Judges, Policy, Report, Resource, Subject, Violation, quoted};
use deputy_json::Mismatch;
use deputy_rbac::{Change, Gifts, Grant, Guard, Permission, is_rbac, rule};
use deputy_workload::operators::kubernetes::NAMESPACE;
use deputy_workload::{Concerns, selects};

use facts::{Facts, Standing};
use settings::MissingRole;
pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    name: "controller-secret-access",
    section: "controllerSecretAccess",
    summary: "Lets a controller, such as Kargo's, read Secrets only in its projects and never across the cluster",
    judges: Judges::Where(|kind| is_rbac(kind) || *kind == NAMESPACE),
    reads: &[
        &deputy_rbac::ROLES,
        &deputy_rbac::ROLE_BINDINGS,
        &deputy_rbac::CLUSTER_ROLES,
        &deputy_rbac::CLUSTER_ROLE_BINDINGS,
        &facts::NAMESPACES,
        &facts::ACCOUNTS,
        &facts::PROJECTS,
    ],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

const ONLY_READ: &str = "Give a controller only get, list and watch on Secrets";
const PER_PROJECT: &str = "Grant it with one RoleBinding in each project's namespace";
const ONLY_PROJECTS: &str =
    "Bind it in a project's namespace, or ask the platform team to add this one to sharedNamespaces";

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
        let (facts, secrets) = (Facts::new(self, cluster), [rule(&[""], &["secrets"], &["*"])]);
        let guard = Guard { watches: &|holder| facts.is_controller(holder), sought: &secrets };
        match Change::of(old.map(|old| old.resource.object), &new.resource, &guard, cluster)? {
            Change::Grants(grants) => {
                let (mut gifts, reading) = (Gifts::of(&secrets), rule(&[""], &["secrets"], &["get", "list", "watch"]));
                for grant in &grants {
                    let given = [vec![&reading], Vec::new()].map(|excused| gifts.given_by(grant, excused));
                    let Some((problem, way_out)) = self.refusal_of(grant, &given, &facts, grants.len() > 1)? else {
                        continue;
                    };
                    report.extend(guard.watched(&grant.binding)?.into_iter().map(|(holder, at)| {
                        let problem = format!("the controller {holder} could then {problem}");
                        Violation::new(Change::cause_of(&new.resource, at), problem, way_out)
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
    /// What a controller could do through this grant that it mustn't, and the way out.
    fn refusal_of(
        &self,
        grant: &Grant,
        [beyond_reading, reads]: &[Rc<[Permission]>; 2],
        facts: &Facts,
        among_many: bool,
    ) -> Result<Option<(String, &'static str)>, Failure> {
        let binding = grant.binding;
        let refuse = |permissions: &[Permission], remark: &str, way_out| {
            Ok(Some((grant.describe(permissions, remark), way_out)))
        };
        if !beyond_reading.is_empty() {
            return refuse(beyond_reading, "", ONLY_READ);
        }
        if reads.is_empty() {
            return Ok(None);
        }
        if binding.namespace.is_empty() {
            return refuse(reads, "", PER_PROJECT);
        }
        // Helm writes the bindings there, and no reconciler does.
        if self.shared_namespaces.matches(binding.namespace) {
            return Ok(None);
        }
        match facts.standing(binding.namespace, among_many)? {
            Standing::Project => {}
            Standing::Leftover => {
                return refuse(reads, ", whose Project does not exist", "Delete the binding, or create the Project");
            }
            Standing::Outside => return refuse(reads, ", which is not a project", ONLY_PROJECTS),
        }
        if self.one_subject_per_binding && binding.holders().nth(1).is_some() {
            return refuse(
                reads,
                ", beside other subjects",
                "Use one binding for each subject, since concurrent reconcilers can't merge a list",
            );
        }
        Ok(None)
    }

    fn violation_of_labelling<'a>(&self, old: Option<Subject<'a>>, new: Subject<'a>) -> Option<Violation<'a>> {
        // An audit has no user, and can't tell who did it.
        let (managers, user) = self.project_managers.as_ref().zip(new.user)?;
        let is_project = |subject: Subject| selects(&self.project_selector, subject.resource.object);
        let is_refused = is_project(new)
            && !old.is_some_and(is_project)
            && !user.is_among(managers.users.as_ref(), managers.groups.as_ref());
        let problem = || {
            format!(
                "these labels make namespace {} a project, and {} is not one of projectManagers",
                quoted(new.resource.name),
                quoted(user.name)
            )
        };
        is_refused.then(|| {
            Violation::new(
                new.resource.object.at(&["metadata", "labels"]),
                problem(),
                "Create a Project, and leave its namespace to the controller",
            )
        })
    }
}
