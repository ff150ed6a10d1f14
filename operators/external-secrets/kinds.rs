//! External Secrets. It fetches any key that a store can read, runs templates on it, and writes any Secret.

mod credentials;
mod generators;
mod providers;
mod stores;

use deputy_json::Json;

use crate::kind::{Kind, Operator};
use crate::leaves::{HARMLESS, HELPER_ACCOUNT, SENT_SECRET};
use crate::lent::leaves::{ALL_NAMESPACES, NAMESPACE, SHARED_REFERENCE};
use crate::lent::text::{GO_TEMPLATE, OPERATOR_SCRIPT};
use crate::parts::SECRET_REFERENCE;
use crate::reader::Reader;
use crate::shape::Shape::{self, Fields, Ignored};
use crate::shape::{Concerns, judged};

const API: (&str, &str) = ("external-secrets.io", "v1");
const ALPHA: (&str, &str) = ("external-secrets.io", "v1alpha1");
const GENERATORS: (&str, &str) = ("generators.external-secrets.io", "v1alpha1");
const STORE_AND_KEYS: &str = "shared stores, and their keys";

/// Kubernetes fills a Secret of this type with the token of the account in its annotation (GHSA-fq7h-9x26-6j22).
fn read_token_account<'a>(reader: &mut Reader<'a>, template: Json<'a>) {
    let Some(of_token) = template.get("type").filter(|own| own.as_str() == Some("kubernetes.io/service-account-token"))
    else {
        return;
    };
    let is_rewritten = template.items_at(&["templateFrom"]).next().is_some();
    match template.at(&["metadata", "annotations", "kubernetes.io/service-account.name"]) {
        Some(account) if !is_rewritten && account.as_str().is_some_and(|name| !name.contains("{{")) => {
            reader.walk(&HELPER_ACCOUNT, account);
        }
        _ => reader.unresolved(of_token, "a template can choose whose token the Secret gets"),
    }
}

static TEMPLATE: Shape = Fields(&[
    ("", &judged(Concerns::ACCOUNTS, "ServiceAccount, for a Secret of the token type", read_token_account)),
    ("data.*", &GO_TEMPLATE),
    ("metadata.annotations.*", &GO_TEMPLATE),
    ("metadata.labels.*", &GO_TEMPLATE),
    ("templateFrom[].literal", &GO_TEMPLATE),
    // These templates are out of sight, so they may call anything.
    ("templateFrom[].configMap.name", &OPERATOR_SCRIPT),
    ("templateFrom[].secret.name", &OPERATOR_SCRIPT),
    ("templateFrom[].secret", &SECRET_REFERENCE),
]);

static EXTERNAL_SECRET: Shape = Fields(&[
    ("", &judged(Concerns::REFERENCES, STORE_AND_KEYS, stores::read_fetched)),
    ("secretStoreRef", &Ignored),
    ("data[].sourceRef.storeRef", &Ignored),
    ("dataFrom[].sourceRef.storeRef", &Ignored),
    ("data[].sourceRef.generatorRef", &SHARED_REFERENCE),
    ("dataFrom[].sourceRef.generatorRef", &SHARED_REFERENCE),
    ("dataFrom[].rewrite[].transform.template", &GO_TEMPLATE),
    // It can overwrite the Secret that is there, or merge into it.
    ("target.name", &SENT_SECRET),
    ("target.template", &TEMPLATE),
    ("target.manifest", &judged(Concerns::REFERENCES, "embedded kind", |reader, target| reader.add_embedded(target))),
    ("refreshInterval", &HARMLESS),
]);

/// A selector can pick any Secret of the namespace.
static SELECTED_SECRETS: Shape = judged(Concerns::SECRETS, "unresolved Secrets", |reader, selector| {
    reader.unresolved(selector, "a label selector can pick any Secret");
});

static PUSH_SECRET: Shape = Fields(&[
    ("", &judged(Concerns::REFERENCES, STORE_AND_KEYS, stores::read_pushed)),
    ("secretStoreRefs", &Ignored),
    ("dataTo[].storeRef", &Ignored),
    ("dataTo[].rewrite[].transform.template", &GO_TEMPLATE),
    ("selector.secret", &SECRET_REFERENCE),
    ("selector.secret.selector", &SELECTED_SECRETS),
    ("selector.generatorRef", &SHARED_REFERENCE),
    ("template", &TEMPLATE),
    ("refreshInterval", &HARMLESS),
]);

/// The operator copies the resource into each of these.
static COPIED_TO: Shape = Fields(&[
    ("spec.namespaces[]", &NAMESPACE),
    ("spec.namespaceSelector", &ALL_NAMESPACES),
    ("spec.namespaceSelectors[]", &ALL_NAMESPACES),
    ("spec.externalSecretName", &Ignored),
    ("spec.pushSecretName", &Ignored),
]);

/// Its `conditions` only narrow who may use it.
static STORE: Shape = Fields(&[("spec.provider", &providers::PROVIDERS), ("spec.conditions", &Ignored)]);

pub static OPERATOR: Operator = Operator::new(
    "External Secrets",
    &[
        &Kind::without_pods(API, "ExternalSecret", "externalsecrets", &Fields(&[("spec", &EXTERNAL_SECRET)])),
        &Kind::without_pods(
            API,
            "ClusterExternalSecret",
            "clusterexternalsecrets",
            &Fields(&[("", &COPIED_TO), ("spec.externalSecretSpec", &EXTERNAL_SECRET)]),
        )
        .cluster_scoped(),
        &Kind::without_pods(ALPHA, "PushSecret", "pushsecrets", &Fields(&[("spec", &PUSH_SECRET)])),
        &Kind::without_pods(
            ALPHA,
            "ClusterPushSecret",
            "clusterpushsecrets",
            &Fields(&[("", &COPIED_TO), ("spec.pushSecretSpec", &PUSH_SECRET)]),
        )
        .cluster_scoped(),
        &Kind::without_pods(API, "SecretStore", "secretstores", &STORE),
        &Kind::without_pods(API, "ClusterSecretStore", "clustersecretstores", &STORE).cluster_scoped(),
        &Kind::without_pods(
            GENERATORS,
            "ClusterGenerator",
            "clustergenerators",
            &Fields(&[("spec.generator", &generators::ANY)]),
        )
        .cluster_scoped(),
        &Kind::without_pods(GENERATORS, "ACRAccessToken", "acraccesstokens", &Fields(&[("spec", &generators::ACR)])),
        &Kind::without_pods(
            GENERATORS,
            "BeyondtrustWorkloadCredentialsDynamicSecret",
            "beyondtrustworkloadcredentialsdynamicsecrets",
            &Fields(&[("spec", &generators::BEYONDTRUST)]),
        ),
        &Kind::without_pods(
            GENERATORS,
            "CloudsmithAccessToken",
            "cloudsmithaccesstokens",
            &Fields(&[("spec", &generators::CLOUDSMITH)]),
        ),
        &Kind::without_pods(
            GENERATORS,
            "ECRAuthorizationToken",
            "ecrauthorizationtokens",
            &Fields(&[("spec", &generators::AWS)]),
        ),
        &Kind::without_pods(GENERATORS, "GCRAccessToken", "gcraccesstokens", &Fields(&[("spec", &generators::GCR)])),
        &Kind::without_pods(
            GENERATORS,
            "GithubAccessToken",
            "githubaccesstokens",
            &Fields(&[("spec", &generators::GITHUB)]),
        ),
        &Kind::without_pods(
            GENERATORS,
            "GitlabDeployToken",
            "gitlabdeploytokens",
            &Fields(&[("spec", &generators::GITLAB)]),
        ),
        &Kind::without_pods(GENERATORS, "Grafana", "grafanas", &Fields(&[("spec", &generators::GRAFANA)])),
        &Kind::without_pods(GENERATORS, "MFA", "mfas", &Fields(&[("spec", &generators::MFA)])),
        &Kind::without_pods(GENERATORS, "QuayAccessToken", "quayaccesstokens", &Fields(&[("spec", &generators::QUAY)])),
        &Kind::without_pods(GENERATORS, "STSSessionToken", "stssessiontokens", &Fields(&[("spec", &generators::AWS)])),
        &Kind::without_pods(
            GENERATORS,
            "VaultDynamicSecret",
            "vaultdynamicsecrets",
            &Fields(&[("spec", &generators::VAULT_SECRET)]),
        ),
        &Kind::without_pods(GENERATORS, "Webhook", "webhooks", &Fields(&[("spec", &providers::WEBHOOK)])),
    ],
)
.with_parts(&[
    ("ExternalSecret", &EXTERNAL_SECRET),
    ("PushSecret", &PUSH_SECRET),
    ("Secret template", &TEMPLATE),
    ("store providers", &providers::PROVIDERS),
    ("Vault provider", &providers::VAULT),
    ("webhook provider", &providers::WEBHOOK),
]);
