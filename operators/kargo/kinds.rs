//! Kargo. A Project carries no workload; `controller-secret-access` looks it up.

use crate::kind::{Kind, Operator};
use crate::parts::NO_WORKLOAD;

pub static PROJECT: Kind =
    Kind::new(("kargo.akuity.io", "v1alpha1"), "Project", "projects", &NO_WORKLOAD).cluster_scoped();

pub static OPERATOR: Operator = Operator::new("Kargo", &[&PROJECT]);
