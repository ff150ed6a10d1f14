//! The Bank-Vaults webhook. It logs in at the address in an annotation, with a token of its own or one that it mints
//! (GHSA-r2v3-8gwf-7ghm).

use crate::additions::{Addition, Extensible, SentIf};
use crate::kind::Operator;
use crate::leaves::HELPER_ACCOUNT;
use crate::lent::leaves::ADDRESS;
use crate::shape::Concerns;
use crate::shape::Shape::{self, Fields, Only};

static VAULT: Shape =
    Only(Concerns::ADDRESSES, &Fields(&[(r#"annotations["vault.security.banzaicloud.io/vault-addr"]"#, &ADDRESS)]));

const ON_CONFIG_MAPS: Addition = Addition {
    to: Extensible::ConfigMap,
    sent_if: SentIf::Annotated(&[
        "vault.security.banzaicloud.io/vault-addr",
        "vault.security.banzaicloud.io/vault-serviceaccount",
    ]),
    shape: &Fields(&[
        ("metadata", &VAULT),
        (r#"metadata.annotations["vault.security.banzaicloud.io/vault-serviceaccount"]"#, &HELPER_ACCOUNT),
    ]),
};

const ON_PODS: Addition = Addition { to: Extensible::PodMetadata, sent_if: SentIf::Always, shape: &VAULT };

pub static OPERATOR: Operator = Operator::new("Bank-Vaults", &[]).adding(&[ON_CONFIG_MAPS, ON_PODS]);
