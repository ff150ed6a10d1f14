//! A controller may read Secrets through RoleBindings in project and shared namespaces, and hold nothing else on them.

mod facts;
mod settings;

use std::rc::Rc;

use deputy_core::fix::literal;
use deputy_core::{
    Cluster, Descriptor, Failure, Fix, Judges, Need, Policy, Report, Resource, Subject, Violation, When, quoted,
};
use deputy_json::Mismatch;
use deputy_rbac::{Change, Gifts, Grant, Guard, KINDS, Permission, is_rbac, rule};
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

/// Why a grant is refused: a code, what to add to the grant's description, and the way out.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Refusal(&'static str, &'static str, &'static str);

const BEYOND_READING: Refusal =
    Refusal("secrets-beyond-reading", "", "Give a controller only get, list and watch on Secrets");
const CLUSTER_WIDE: Refusal =
    Refusal("secrets-cluster-wide", "", "Grant it with one RoleBinding in each project's namespace");
const OUTSIDE: Refusal = Refusal(
    "secrets-outside-projects",
    ", which is not a project",
    "Bind it in a project's namespace, or ask the platform team to add this one to sharedNamespaces",
);
const LEFTOVER: Refusal =
    Refusal("project-missing", ", whose Project does not exist", "Delete the binding, or create the Project");
const SHARED_BINDING: Refusal = Refusal(
    "binding-shared",
    ", beside other subjects",
    "Use one binding for each subject, since concurrent reconcilers can't merge a list",
);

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
                    let Some(refusal) = self.refusal_of(grant, &given, &facts, grants.len() > 1)? else { continue };
                    let (Refusal(code, remark, way_out), [beyond_reading, reads]) = (refusal, &given);
                    let held = grant.describe(if refusal == BEYOND_READING { beyond_reading } else { reads }, remark);
                    report.extend(guard.watched(&grant.binding)?.into_iter().map(|(holder, at)| {
                        let problem = format!("the controller {holder} could then {held}");
                        Violation::of(code, Change::cause_of(&new.resource, at), problem, way_out)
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
    fn refusal_of(
        &self,
        grant: &Grant,
        [beyond_reading, reads]: &[Rc<[Permission]>; 2],
        facts: &Facts,
        among_many: bool,
    ) -> Result<Option<Refusal>, Failure> {
        let binding = grant.binding;
        if !beyond_reading.is_empty() {
            return Ok(Some(BEYOND_READING));
        }
        if reads.is_empty() {
            return Ok(None);
        }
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
            Violation::of(
                "not-a-project-manager",
                new.resource.object.at(&["metadata", "labels"]),
                problem(),
                "Create a Project, and leave its namespace to the controller",
            )
            .with_value(user.name)
        })
    }
}
