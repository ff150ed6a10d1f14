//! The built-in workloads, and the built-in kinds that policies judge or look up.

use super::argo;
use crate::additions::{Addition, Extensible, SentIf};
use crate::kind::{Kind, Nature, Operator};
use crate::lent::leaves::{ADDRESS, FILE};
use crate::parts::{CONTROLLER, NO_WORKLOAD, NODE_FILES, POD_TEMPLATE};
use crate::shape::Shape::{Added, Fields};

const CORE: (&str, &str) = ("", "v1");
const APPS: (&str, &str) = ("apps", "v1");
const BATCH: (&str, &str) = ("batch", "v1");
const RBAC: (&str, &str) = ("rbac.authorization.k8s.io", "v1");

const SELECTOR: (&str, &str) = ("spec.selector", r#"{"matchLabels": {"app": "$name"}}"#);
const POD_LABELS: (&str, &str) = ("spec.template.metadata.labels", r#"{"app": "$name"}"#);
const NEVER: &str = r#""Never""#;

pub static POD: Kind =
    Kind::new(CORE, "Pod", "pods", &Fields(&[("", &POD_TEMPLATE), ("", &argo::IN_A_POD)])).is(Nature::Pod);
pub static NAMESPACE: Kind = Kind::new(CORE, "Namespace", "namespaces", &NO_WORKLOAD).cluster_scoped();
pub static SERVICE_ACCOUNT: Kind =
    Kind::new(CORE, "ServiceAccount", "serviceaccounts", &Added(Extensible::ServiceAccount)).running_no_code();
pub static SERVICE: Kind = Kind::new(CORE, "Service", "services", &Added(Extensible::Service)).running_no_code();
pub static CONFIG_MAP: Kind =
    Kind::new(CORE, "ConfigMap", "configmaps", &Added(Extensible::ConfigMap)).running_no_code();
pub static INGRESS: Kind =
    Kind::new(("networking.k8s.io", "v1"), "Ingress", "ingresses", &Added(Extensible::Ingress)).running_no_code();
pub static PERSISTENT_VOLUME: Kind = Kind::new(
    CORE,
    "PersistentVolume",
    "persistentvolumes",
    &Fields(&[("spec", &NODE_FILES), ("spec.local.path", &FILE)]),
)
.running_no_code()
.cluster_scoped();
pub static ROLE: Kind = Kind::new(RBAC, "Role", "roles", &NO_WORKLOAD);
pub static ROLE_BINDING: Kind = Kind::new(RBAC, "RoleBinding", "rolebindings", &NO_WORKLOAD);
pub static CLUSTER_ROLE: Kind = Kind::new(RBAC, "ClusterRole", "clusterroles", &NO_WORKLOAD).cluster_scoped();
pub static CLUSTER_ROLE_BINDING: Kind =
    Kind::new(RBAC, "ClusterRoleBinding", "clusterrolebindings", &NO_WORKLOAD).cluster_scoped();

/// A shared proxy that routes to the Service connects to this host, from its own place in the network.
const EXTERNAL_NAME: Addition = Addition {
    to: Extensible::Service,
    sent_if: SentIf::Holds("object.?spec.?externalName.hasValue()"),
    shape: &Fields(&[("spec.externalName", &ADDRESS)]),
};

pub static OPERATOR: Operator = Operator::new(
    "Kubernetes",
    &[
        &POD,
        &Kind::new(CORE, "PodTemplate", "podtemplates", &Fields(&[("template", &POD_TEMPLATE)])).is(Nature::Inert),
        &Kind::new(CORE, "ReplicationController", "replicationcontrollers", &CONTROLLER)
            .requiring(&[("spec.selector", POD_LABELS.1), POD_LABELS])
            .is(Nature::Controller),
        &Kind::new(APPS, "Deployment", "deployments", &CONTROLLER)
            .requiring(&[SELECTOR, POD_LABELS])
            .making(&["apps/ReplicaSet"])
            .is(Nature::Controller),
        &Kind::new(APPS, "ReplicaSet", "replicasets", &CONTROLLER)
            .requiring(&[SELECTOR, POD_LABELS])
            .is(Nature::Controller),
        &Kind::new(APPS, "StatefulSet", "statefulsets", &CONTROLLER)
            .requiring(&[SELECTOR, POD_LABELS])
            .is(Nature::Controller),
        &Kind::new(APPS, "DaemonSet", "daemonsets", &CONTROLLER)
            .requiring(&[SELECTOR, POD_LABELS])
            .is(Nature::Controller),
        &Kind::new(BATCH, "Job", "jobs", &CONTROLLER)
            .requiring(&[("spec.template.spec.restartPolicy", NEVER)])
            .is(Nature::Controller),
        &Kind::new(BATCH, "CronJob", "cronjobs", &Fields(&[("spec.jobTemplate", &CONTROLLER)]))
            .requiring(&[
                ("spec.schedule", r#""@daily""#),
                ("spec.jobTemplate.spec.template.spec.restartPolicy", NEVER),
            ])
            .making(&["batch/Job"])
            .is(Nature::Controller),
        &NAMESPACE,
        &SERVICE_ACCOUNT,
        &SERVICE,
        &CONFIG_MAP,
        &INGRESS,
        &PERSISTENT_VOLUME,
        &ROLE,
        &ROLE_BINDING,
        &CLUSTER_ROLE,
        &CLUSTER_ROLE_BINDING,
    ],
)
.adding(&[EXTERNAL_NAME]);
