//! How Prometheus and Alertmanager connect to anything. Each use has some of these fields.

use crate::lent::leaves::{ADDRESS, AMBIENT, CLOUD_IDENTITY, FILE, ambient_unless};
use crate::parts::SECRET_REFERENCE;
use crate::shape::Shape::{self, Fields, Ignored};

pub static TLS: Shape = Fields(&[
    ("ca.secret", &SECRET_REFERENCE),
    ("cert.secret", &SECRET_REFERENCE),
    ("client_ca.secret", &SECRET_REFERENCE),
    ("keySecret", &SECRET_REFERENCE),
    ("caFile", &FILE),
    ("certFile", &FILE),
    ("clientCAFile", &FILE),
    ("keyFile", &FILE),
]);

static ROUTE: Shape = Fields(&[
    ("proxyUrl", &ADDRESS),
    ("proxyURL", &ADDRESS),
    ("proxyConnectHeader.*[]", &SECRET_REFERENCE),
    ("tlsConfig", &TLS),
]);

pub static AWS: Shape = Fields(&[
    ("", &ambient_unless!("accessKey.name")),
    ("accessKey", &SECRET_REFERENCE),
    ("secretKey", &SECRET_REFERENCE),
    ("roleArn", &CLOUD_IDENTITY),
    ("roleARN", &CLOUD_IDENTITY),
]);

pub static CLIENT: Shape = Fields(&[
    ("", &ROUTE),
    ("bearerTokenFile", &FILE),
    ("bearerTokenSecret", &SECRET_REFERENCE),
    ("authorization.credentials", &SECRET_REFERENCE),
    ("authorization.credentialsFile", &FILE),
    ("basicAuth.username", &SECRET_REFERENCE),
    ("basicAuth.password", &SECRET_REFERENCE),
    ("oauth2", &ROUTE),
    ("oauth2.tokenUrl", &ADDRESS),
    ("oauth2.clientId.secret", &SECRET_REFERENCE),
    ("oauth2.clientSecret", &SECRET_REFERENCE),
    ("sigv4", &AWS),
    ("azureAd.managedIdentity", &ambient_unless!("clientId")),
    ("azureAd.managedIdentity.clientId", &CLOUD_IDENTITY),
    ("azureAd.workloadIdentity.clientId", &CLOUD_IDENTITY),
    ("azureAd.sdk", &AMBIENT),
    ("azureAd.oauth.clientId", &Ignored),
    ("azureAd.oauth.clientSecret", &SECRET_REFERENCE),
]);

pub static SERVICE_AT_URL: Shape = Fields(&[("url", &ADDRESS), ("", &CLIENT)]);
