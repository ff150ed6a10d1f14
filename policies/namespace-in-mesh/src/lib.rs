//! No workload starts outside the service mesh.

mod meshes;
mod namespace;
mod proxy;
mod settings;

use deputy_core::{
    Cluster, Descriptor, Failure, Judges, Need, Policy, PolicyId, Report, Resource, Subject, Violation, When, code,
    scope,
};
use deputy_json::{Json, Mismatch};
use deputy_workload::operators::kubernetes::POD;
use deputy_workload::{Concerns, ContainerSet, Nature, Pod};

use settings::Level;

pub use settings::Settings;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::NamespaceInMesh,
    summary: "Lets no workload start outside the service mesh: Maistra, Istio with sidecars or ambient, or Linkerd",
    judges: Judges::Where(|kind| starts_pods(kind.nature)),
    reads: &[
        Need::of(&namespace::NAMESPACES),
        Need::of(&meshes::maistra::MEMBER_ROLLS).when(When::Is("mesh", "maistra")),
    ],
    strictest: None,
    reads_labels_of: &[&POD],
    watches_controllers: true,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

fn starts_pods(nature: Nature) -> bool {
    matches!(nature, Nature::Pod | Nature::Controller)
}

impl Policy for Settings {
    fn concerns(&self, resource: &Resource) -> Option<Concerns> {
        let has_pods = starts_pods(resource.nature()) || resource.has_taught_pods;
        if has_pods && self.is_owned(resource) { Some(Concerns::MESH) } else { None }
    }

    /// At the `proxy` level, the pod itself must do nothing that keeps traffic from a proxy.
    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        if let Some(limit) = subject.workload.limit_of_pods() {
            let violation = Violation::of(code::OVER_LIMIT, None, limit.into(), "Split the resource up");
            report.add(violation.beside(ContainerSet::All));
            return;
        }
        if self.require != Level::Proxy {
            return;
        }
        for pod in &subject.workload.pods() {
            if report.is_full() {
                break;
            }
            report.extend(proxy::host_network(pod));
            self.mesh().check_pod(self, pod, report);
        }
        report.drop_repeats();
        report.add_fixes(subject, proxy::allowing);
    }

    /// At both levels, the mesh must take the pod in, unless it has opted out.
    fn check_in_cluster<'a>(
        &self,
        subject: Subject<'a>,
        cluster: &dyn Cluster,
        report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        let mut seen = Vec::new();
        for pod in pods_of(subject).iter().filter(|pod| !self.mesh().is_opted_out(pod)) {
            let marks = self.enrolment_marks(pod);
            if !seen.contains(&marks) {
                seen.push(marks);
                report.extend(self.mesh().check_enrolment(self, pod, subject.resource.namespace, cluster)?);
            }
        }
        report.drop_repeats();
        Ok(())
    }

    fn reads_alike<'a>(&self, old: Subject<'a>, new: Subject<'a>) -> bool {
        let marks = |subject| pods_of(subject).iter().map(|pod| self.enrolment_marks(pod)).collect::<Vec<_>>();
        marks(old) == marks(new)
    }

    fn validate(&self) -> Result<(), Mismatch> {
        self.check_values()
    }
}

/// None past the limit, which `check` reports.
fn pods_of(subject: Subject) -> Vec<Pod> {
    if subject.workload.limit_of_pods().is_some() { Vec::new() } else { subject.workload.pods() }
}

impl Settings {
    fn enrolment_marks<'a>(&self, pod: &Pod<'a>) -> Vec<Option<&'a str>> {
        let marks = self.mesh().enrolment_keys().iter().flat_map(|key| [pod.label(key), pod.annotation(key)]);
        marks.map(|mark| mark.map(|mark| mark.text)).collect()
    }

    fn is_owned(&self, resource: &Resource) -> bool {
        let Some(patterns) = &self.owned_by else { return true };
        resource.owners().any(|owner: Json| {
            let group = owner.text_at(&["apiVersion"]).split_once('/').map_or("", |(group, _)| group);
            scope::kind_matches(patterns, group, owner.text_at(&["kind"]))
        })
    }
}
