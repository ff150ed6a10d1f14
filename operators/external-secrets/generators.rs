//! What each generator of credentials logs in with.

use super::credentials::{KEY, TOKEN, UNSEEN_LOGIN};
use super::providers::{BEYONDTRUST_WORKLOAD, VAULT, WEBHOOK};
use crate::lent::leaves::{ADDRESS, AMBIENT, CLOUD_IDENTITY, ambient_unless};
use crate::shape::Shape::{self, Fields, Ignored};

pub static ACR: Shape = Fields(&[
    ("registry", &ADDRESS),
    ("auth.managedIdentity", &AMBIENT),
    ("auth.workloadIdentity", &ambient_unless!("serviceAccountRef.name")),
    ("auth.managedIdentity.identityId", &CLOUD_IDENTITY),
    ("auth.servicePrincipal.secretRef.clientId", &KEY),
    ("auth.servicePrincipal.secretRef.clientSecret", &KEY),
    ("auth.workloadIdentity.serviceAccountRef", &TOKEN),
]);

pub static CLOUDSMITH: Shape = Fields(&[("apiUrl", &ADDRESS), ("serviceAccountRef", &TOKEN)]);

pub static AWS: Shape = Fields(&[
    ("", &ambient_unless!("auth.secretRef", "auth.jwt.serviceAccountRef.name")),
    ("auth.jwt.serviceAccountRef", &TOKEN),
    ("auth.secretRef.accessKeyIDSecretRef", &KEY),
    ("auth.secretRef.secretAccessKeySecretRef", &KEY),
    ("auth.secretRef.sessionTokenSecretRef", &KEY),
    ("role", &CLOUD_IDENTITY),
]);

pub static GCR: Shape = Fields(&[
    ("", &ambient_unless!("auth")),
    ("auth.secretRef.secretAccessKeySecretRef", &KEY),
    ("auth.workloadIdentity.serviceAccountRef", &TOKEN),
    ("auth.workloadIdentityFederation.awsSecurityCredentials.awsCredentialsSecretRef", &KEY),
    ("auth.workloadIdentityFederation.credConfig", &UNSEEN_LOGIN),
    ("auth.workloadIdentityFederation.externalTokenEndpoint", &ADDRESS),
    ("auth.workloadIdentityFederation.gcpServiceAccountEmail", &CLOUD_IDENTITY),
    ("auth.workloadIdentityFederation.serviceAccountRef", &TOKEN),
]);

pub static GITHUB: Shape = Fields(&[("auth.privateKey.secretRef", &KEY), ("url", &ADDRESS)]);

pub static GITLAB: Shape = Fields(&[("auth.token.secretRef", &KEY), ("url", &ADDRESS)]);

pub static GRAFANA: Shape =
    Fields(&[("serviceAccount", &Ignored), ("auth.basic.password", &KEY), ("auth.token", &KEY), ("url", &ADDRESS)]);

pub static MFA: Shape = Fields(&[("secret", &KEY)]);

pub static QUAY: Shape = Fields(&[("serviceAccountRef", &TOKEN), ("url", &ADDRESS)]);

pub static BEYONDTRUST: Shape = Fields(&[("provider", &BEYONDTRUST_WORKLOAD)]);
pub static VAULT_SECRET: Shape = Fields(&[("provider", &VAULT)]);

/// A ClusterGenerator holds the spec of one of the others.
pub static ANY: Shape = Fields(&[
    ("acrAccessTokenSpec", &ACR),
    ("beyondtrustWorkloadCredentialsDynamicSecretSpec", &BEYONDTRUST),
    ("cloudsmithAccessTokenSpec", &CLOUDSMITH),
    ("ecrAuthorizationTokenSpec", &AWS),
    ("gcrAccessTokenSpec", &GCR),
    ("githubAccessTokenSpec", &GITHUB),
    ("gitlabDeployTokenSpec", &GITLAB),
    ("grafanaSpec", &GRAFANA),
    ("mfaSpec", &MFA),
    ("quayAccessTokenSpec", &QUAY),
    ("stsSessionTokenSpec", &AWS),
    ("vaultDynamicSecretSpec", &VAULT_SECRET),
    ("webhookSpec", &WEBHOOK),
]);
