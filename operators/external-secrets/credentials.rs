//! How a store or a generator names its credentials.

use crate::leaves::ACCOUNT;
use crate::lent::leaves::{AMBIENT, AMBIENT_CREDENTIALS};
use crate::parts::SECRET_REFERENCE;
use crate::shape::Shape::{self, Fields, Only, Placed};
use crate::shape::{Concerns, Crossing, judged};

/// A namespaced store ignores the `namespace` beside a name.
pub static KEY: Shape = Only(Concerns::SECRETS, &Placed(Crossing::IfClusterWide, &SECRET_REFERENCE));

/// The operator makes a token for the account, and presents it to the store.
pub static TOKEN: Shape = Only(Concerns::ACCOUNTS, &Placed(Crossing::IfClusterWide, &Fields(&[("name", &ACCOUNT)])));

pub static AUTHORITY: Shape = Fields(&[
    ("", &Shape::Ignored),
    (
        "",
        &judged(Concerns::SECRETS, "Secret, if that is its type", |reader, reference| {
            if reference.text_at(&["type"]) == "Secret" {
                reader.walk(&KEY, reference);
            }
        }),
    ),
]);

/// A ConfigMap says how to log in, and may point at the operator's own token.
pub static UNSEEN_LOGIN: Shape = Fields(&[("", &AMBIENT), ("", &Shape::Ignored)]);

pub static AZURE_LOGIN: Shape =
    judged(Concerns::IDENTITIES, AMBIENT_CREDENTIALS, |reader, provider| match provider.text_at(&["authType"]) {
        "ManagedIdentity" => reader.found.lent.ambient.push(provider),
        "WorkloadIdentity" => reader.note_ambient_unless(provider, &["serviceAccountRef.name"]),
        _ => {}
    });

pub static ORACLE_LOGIN: Shape =
    judged(Concerns::IDENTITIES, AMBIENT_CREDENTIALS, |reader, provider| match provider.text_at(&["principalType"]) {
        "InstancePrincipal" => reader.found.lent.ambient.push(provider),
        "Workload" => reader.note_ambient_unless(provider, &["serviceAccountRef.name"]),
        _ => reader.note_ambient_unless(provider, &["auth"]),
    });
