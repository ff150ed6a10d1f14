//! Knative Serving.

use crate::kind::{Kind, Nature, Operator};
use crate::parts::{CONTROLLER, POD_TEMPLATE};

const API: (&str, &str) = ("serving.knative.dev", "v1");

pub static OPERATOR: Operator = Operator {
    name: "Knative",
    kinds: &[
        &Kind::new(API, "Service", "services", &CONTROLLER).is(Nature::Controller),
        &Kind::new(API, "Configuration", "configurations", &CONTROLLER).is(Nature::Controller),
        &Kind::new(API, "Revision", "revisions", &POD_TEMPLATE).is(Nature::Controller),
    ],
    parts: &[],
};
