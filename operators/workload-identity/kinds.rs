//! The annotations by which a ServiceAccount or a Pod takes a role on AWS, Google Cloud or Azure.

use crate::additions::{Addition, Extensible, SentIf};
use crate::kind::Operator;
use crate::lent::leaves::CLOUD_IDENTITY;
use crate::shape::Shape::{Fields, Only};
use crate::shape::{Concerns, Shape, context};

const ON_ACCOUNTS: Addition = Addition {
    to: Extensible::ServiceAccount,
    sent_if: SentIf::Annotated(&[
        "eks.amazonaws.com/role-arn",
        "iam.gke.io/gcp-service-account",
        "azure.workload.identity/client-id",
    ]),
    shape: &Fields(&[(
        "metadata.annotations",
        &Fields(&[
            (r#"["eks.amazonaws.com/role-arn"]"#, &CLOUD_IDENTITY),
            (r#"["iam.gke.io/gcp-service-account"]"#, &CLOUD_IDENTITY),
            (r#"["azure.workload.identity/client-id"]"#, &CLOUD_IDENTITY),
        ]),
    )]),
};

static FILLED_IN_KEYS: Shape = context(Concerns::IDENTITIES, |reader, map| {
    for (key, value) in map.written_members() {
        if reader.found.placeholders.are_in(key) {
            reader.unresolved(value, "the operator fills in its key, which could be that of a cloud role");
        }
    }
});

/// kube2iam and kiam read the first, k8s-gke-service-account-assigner the second, and AAD Pod Identity the label.
static POD_ROLES: Shape = Fields(&[
    (r#"annotations["iam.amazonaws.com/role"]"#, &CLOUD_IDENTITY),
    (r#"annotations["accounts.google.com/service-account"]"#, &CLOUD_IDENTITY),
    ("labels.aadpodidbinding", &CLOUD_IDENTITY),
    ("annotations", &FILLED_IN_KEYS),
    ("labels", &FILLED_IN_KEYS),
]);

const ON_PODS: Addition =
    Addition { to: Extensible::PodMetadata, sent_if: SentIf::Always, shape: &Only(Concerns::IDENTITIES, &POD_ROLES) };

pub static OPERATOR: Operator = Operator::new("Cloud roles", &[]).adding(&[ON_ACCOUNTS, ON_PODS]);
