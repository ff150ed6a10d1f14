//! Which fields name a cloud role, and where an operator falls back on its own.

use crate::field::Field;
use crate::walk::{Basis, Place};

pub(super) fn cloud_role(field: &Field, place: &Place) -> Option<Basis> {
    const NAMES: &str = "role arn|role arns|rolearn|iam role|iam role name|aws role|assume role|role to assume|instance profile\
        |managed identity id|managed identity|user assigned identity|user assigned identity id|msi client id|identity client id\
        |gcp service account|google service account|service account email|impersonation chain|impersonate service account|gsa";
    if field.name_ends(NAMES) {
        return Some(Basis::Name);
    }
    if field.name_ends("client id|identity id|resource id|identity") && is_azure_login(field, place) {
        return Some(Basis::Name);
    }
    let says_aws = field.name_ends("role|roles|role name|arn")
        && field
            .is_about("role arn|iam role|arn of the role|arn of an iam|role to assume|aws role", "vault|policy|path");
    let says_google = field.name_has("service account|serviceaccount|impersonate|impersonation|email")
        && !field.name_ends("key|file|path|secret|json|ref|token|namespace")
        && field.says("gcp service account|google service account|service account email|email of the service account|gserviceaccount")
        && !field.says("json|kubernetes service account");
    (says_aws || says_google).then_some(Basis::Description)
}

fn is_azure_login(field: &Field, place: &Place) -> bool {
    let says_identity = |field: &Field| field.says("managed identity|msi|user assigned|workload identity");
    if !field.name_ends("client id") {
        return says_identity(field) || (field.name_ends("identity id") && place.surroundings.is_azures);
    }
    let has_tenant = place.siblings.iter().any(|other| other.name_has("tenant id"));
    says_identity(field) || has_tenant || place.surroundings.is_azures || place.parent.name_has("managed identity")
}

/// The keys of an object that give it credentials of its own, if without them the operator uses its own.
pub(crate) fn credentials_beside_ambient<'f>(place: &Place<'_, 'f>) -> Vec<&'f str> {
    const CREDENTIALS: &str = "secret|credential|credentials|access key|auth|authentication|token|service account";
    const IF_ABSENT: &str = "if not|if neither|if unset|if omitted|if empty|if no|when not|when unset|when omitted|is not set|not specified\
        |not provided|fall back|falls back|fallback|otherwise|left empty|leave empty";
    const AMBIENT: &str = "ambient|instance metadata|instance profile|instance role|irsa|workload identity|default credentials\
        |default credential|credential chain|credentials chain|managed identity|pod identity";
    let credentials: Vec<_> = place.siblings.iter().filter(|field| field.name_has(CREDENTIALS)).collect();
    if credentials.iter().any(|field| field.says(IF_ABSENT) && field.says(AMBIENT)) {
        return credentials.iter().map(|field| field.key).collect();
    }
    Vec::new()
}
