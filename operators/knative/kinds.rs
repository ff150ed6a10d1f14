//! Knative Serving.

use crate::kind::{Kind, Nature, Operator};
use crate::parts::{CONTROLLER, POD_TEMPLATE};

const API: (&str, &str) = ("serving.knative.dev", "v1");

pub static OPERATOR: Operator = Operator::new(
    "Knative",
    &[
        &Kind::new(API, "Service", "services", &CONTROLLER)
            .making(&["serving.knative.dev/Configuration"])
            .is(Nature::Controller),
        &Kind::new(API, "Configuration", "configurations", &CONTROLLER)
            .making(&["serving.knative.dev/Revision"])
            .is(Nature::Controller),
        &Kind::new(API, "Revision", "revisions", &POD_TEMPLATE)
            .superseded_if("serving.knative.dev/routingState", "reserve")
            .making(&["apps/Deployment"])
            .is(Nature::Controller),
    ],
);
