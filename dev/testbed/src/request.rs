//! Admission requests, as the API server would send them.

use serde_json::{Value, json};

use crate::{plural_of, text_at};

/// With both objects it is an UPDATE, and with only the old one a DELETE.
#[derive(Default)]
pub struct AdmissionRequest<'r> {
    pub object: Option<&'r Value>,
    pub old: Option<&'r Value>,
    pub user: Option<&'r Value>,
    pub subresource: Option<&'r str>,
}

impl<'r> AdmissionRequest<'r> {
    pub fn create(object: &'r Value) -> Value {
        Self { object: Some(object), ..Self::default() }.to_json()
    }

    pub fn update(old: &'r Value, object: &'r Value) -> Value {
        Self { object: Some(object), old: Some(old), ..Self::default() }.to_json()
    }

    pub fn to_json(&self) -> Value {
        let either = self.object.or(self.old).unwrap_or(&Value::Null);
        let (api_version, kind) = (text_at(either, "/apiVersion"), text_at(either, "/kind"));
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let plural = plural_of(group, kind);
        let developer = json!({"username": "dev", "groups": ["system:authenticated"]});
        let mut request = json!({
            "uid": "7f0b2d0c-5a63-4f0e-9d55-0c1f6f1c2a11",
            "kind": {"group": group, "version": version, "kind": kind},
            "resource": {"group": group, "version": version, "resource": plural},
            "subResource": self.subresource,
            "name": either["metadata"]["name"],
            "namespace": either["metadata"]["namespace"],
            "operation": match (self.object, self.old) {
                (None, _) => "DELETE",
                (_, None) => "CREATE",
                _ => "UPDATE",
            },
            "userInfo": self.user.unwrap_or(&developer),
            "object": self.object,
            "oldObject": self.old,
        });
        // The host drops these too.
        request.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
        request
    }
}

pub fn admission_review(request: &Value) -> Value {
    json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request})
}
