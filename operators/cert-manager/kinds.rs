//! cert-manager. It signs with any ClusterIssuer that a request names, and sends an Issuer's credentials to its address.

use crate::additions::{Addition, Extensible, SentIf};
use crate::kind::{Kind, Operator};
use crate::leaves::{ACCOUNT, HELPER_ACCOUNT, PULL_SECRET, SENT_SECRET};
use crate::lent::leaves::{ADDRESS, CLOUD_IDENTITY, SHARED_OBJECT, SHARED_REFERENCE, ambient_unless};
use crate::parts::SECRET_REFERENCE;
use crate::shape::Shape::{self, Fields, Ignored};
use crate::shape::{Concerns, judged};

const API: (&str, &str) = ("cert-manager.io", "v1");
const ACME: (&str, &str) = ("acme.cert-manager.io", "v1");

static DNS: Shape = Fields(&[
    ("nameservers[]", &ADDRESS),
    ("acmeDNS.host", &ADDRESS),
    ("acmeDNS.accountSecretRef", &SECRET_REFERENCE),
    ("akamai.serviceConsumerDomain", &ADDRESS),
    ("akamai.accessTokenSecretRef", &SECRET_REFERENCE),
    ("akamai.clientSecretSecretRef", &SECRET_REFERENCE),
    ("akamai.clientTokenSecretRef", &SECRET_REFERENCE),
    ("azureDNS", &ambient_unless!("clientID")),
    ("azureDNS.clientID", &Ignored),
    ("azureDNS.clientSecretSecretRef", &SECRET_REFERENCE),
    ("azureDNS.managedIdentity.clientID", &CLOUD_IDENTITY),
    ("azureDNS.managedIdentity.resourceID", &CLOUD_IDENTITY),
    ("cloudDNS", &ambient_unless!("serviceAccountSecretRef.name")),
    ("cloudDNS.serviceAccountSecretRef", &SECRET_REFERENCE),
    ("cloudflare.apiKeySecretRef", &SECRET_REFERENCE),
    ("cloudflare.apiTokenSecretRef", &SECRET_REFERENCE),
    ("digitalocean.tokenSecretRef", &SECRET_REFERENCE),
    ("rfc2136.nameserver", &ADDRESS),
    ("rfc2136.tsigSecretSecretRef", &SECRET_REFERENCE),
    ("route53", &ambient_unless!("accessKeyID", "accessKeyIDSecretRef.name", "auth.kubernetes.serviceAccountRef.name")),
    ("route53.role", &CLOUD_IDENTITY),
    ("route53.accessKeyIDSecretRef", &SECRET_REFERENCE),
    ("route53.secretAccessKeySecretRef", &SECRET_REFERENCE),
    ("route53.auth.kubernetes.serviceAccountRef.name", &HELPER_ACCOUNT),
]);

static SOLVER_POD: Shape =
    Fields(&[("serviceAccountName", &HELPER_ACCOUNT), ("imagePullSecrets[].name", &PULL_SECRET)]);

static SOLVER: Shape = Fields(&[
    ("dns01", &DNS),
    ("http01.ingress.podTemplate.spec", &SOLVER_POD),
    ("http01.gatewayHTTPRoute.podTemplate.spec", &SOLVER_POD),
    // A Gateway says itself which namespaces may attach to it.
    ("http01.gatewayHTTPRoute.parentRefs", &Ignored),
]);

static VAULT: Shape = Fields(&[
    ("server", &ADDRESS),
    ("caBundleSecretRef", &SECRET_REFERENCE),
    ("clientCertSecretRef", &SECRET_REFERENCE),
    ("clientKeySecretRef", &SECRET_REFERENCE),
    ("auth.tokenSecretRef", &SECRET_REFERENCE),
    ("auth.appRole.secretRef", &SECRET_REFERENCE),
    ("auth.clientCertificate.secretName", &SENT_SECRET),
    ("auth.kubernetes.secretRef", &SECRET_REFERENCE),
    ("auth.kubernetes.serviceAccountRef.name", &ACCOUNT),
    ("auth.aws", &ambient_unless!("serviceAccountRef.name")),
    ("auth.aws.iamRoleArn", &CLOUD_IDENTITY),
    ("auth.aws.serviceAccountRef.name", &HELPER_ACCOUNT),
]);

static ISSUER_SPEC: Shape = Fields(&[
    ("acme.server", &ADDRESS),
    ("acme.privateKeySecretRef", &SECRET_REFERENCE),
    ("acme.externalAccountBinding.keySecretRef", &SECRET_REFERENCE),
    ("acme.solvers[]", &SOLVER),
    ("ca.secretName", &SENT_SECRET),
    // It is written into certificates, and never fetched.
    ("ca.issuingCertificateURLs", &Ignored),
    ("vault", &VAULT),
    ("venafi.cloud.url", &ADDRESS),
    ("venafi.cloud.apiTokenSecretRef", &SECRET_REFERENCE),
    ("venafi.ngts.url", &ADDRESS),
    ("venafi.ngts.tokenEndpoint", &ADDRESS),
    ("venafi.ngts.credentialsRef", &SECRET_REFERENCE),
    ("venafi.tpp.url", &ADDRESS),
    ("venafi.tpp.caBundleSecretRef", &SECRET_REFERENCE),
    ("venafi.tpp.credentialsRef", &SECRET_REFERENCE),
]);

static ISSUER: Shape = Fields(&[("spec", &ISSUER_SPEC)]);
static REQUEST: Shape = Fields(&[("spec.issuerRef", &SHARED_REFERENCE)]);

static CERTIFICATE: Shape = Fields(&[
    ("", &REQUEST),
    // It overwrites the Secret that is there.
    ("spec.secretName", &SENT_SECRET),
    ("spec.keystores.jks.passwordSecretRef", &SECRET_REFERENCE),
    ("spec.keystores.pkcs12.passwordSecretRef", &SECRET_REFERENCE),
]);

static CHALLENGE: Shape =
    Fields(&[("", &REQUEST), ("spec.solver", &SOLVER), ("spec.url", &ADDRESS), ("spec.authorizationURL", &ADDRESS)]);

/// The controller makes a Certificate of such an Ingress.
const ON_INGRESSES: Addition = Addition {
    to: Extensible::Ingress,
    sent_if: SentIf::Annotated(&["cert-manager.io/cluster-issuer"]),
    shape: &Fields(&[(
        r#"metadata.annotations["cert-manager.io/cluster-issuer"]"#,
        &judged(Concerns::REFERENCES, SHARED_OBJECT, |reader, name| reader.read_shared(name, "ClusterIssuer")),
    )]),
};

pub static OPERATOR: Operator = Operator::new(
    "cert-manager",
    &[
        &Kind::without_pods(API, "Issuer", "issuers", &ISSUER).making(&["acme.cert-manager.io/Challenge"]),
        &Kind::without_pods(API, "ClusterIssuer", "clusterissuers", &ISSUER).cluster_scoped(),
        &Kind::without_pods(API, "Certificate", "certificates", &CERTIFICATE)
            .making(&["cert-manager.io/CertificateRequest"]),
        &Kind::without_pods(API, "CertificateRequest", "certificaterequests", &REQUEST)
            .making(&["acme.cert-manager.io/Order"]),
        &Kind::without_pods(ACME, "Order", "orders", &REQUEST).making(&["acme.cert-manager.io/Challenge"]),
        &Kind::without_pods(ACME, "Challenge", "challenges", &CHALLENGE),
    ],
)
.with_parts(&[("cert-manager issuer", &ISSUER_SPEC), ("cert-manager solver", &SOLVER)])
.adding(&[ON_INGRESSES]);
