//! Gateway API. A reference into another namespace needs a ReferenceGrant there, which each implementation must check
//! for itself (GHSA-m23h-6mwm-39m8).

use crate::kind::{Kind, Operator};
use crate::lent::leaves::{ADDRESS, NAMESPACE};
use crate::parts::SECRET_REFERENCE;
use crate::shape::Shape::{self, Fields, Ignored, Placed};
use crate::shape::{Concerns, Crossing, context, judged};

const API: (&str, &str) = ("gateway.networking.k8s.io", "v1");

static BACKEND: Shape = Fields(&[
    ("namespace", &judged(Concerns::REFERENCES, "namespace", |_, _| ())),
    ("", &context(Concerns::REFERENCES, |reader, object| reader.read_object_reference(object, "core/Service"))),
]);

static CERTIFICATE: Shape = Placed(Crossing::Always, &SECRET_REFERENCE);

static FILTER: Shape = Fields(&[("requestMirror.backendRef", &BACKEND), ("externalAuth.backendRef", &BACKEND)]);

static ROUTE_SPEC: Shape = Fields(&[
    ("rules[].backendRefs[]", &BACKEND),
    ("rules[].backendRefs[].filters[]", &FILTER),
    ("rules[].filters[]", &FILTER),
    // A Gateway says itself which namespaces may attach to it.
    ("parentRefs", &Ignored),
]);

static ROUTE: Shape = Fields(&[("spec", &ROUTE_SPEC)]);

static LISTENERS: Shape = Fields(&[
    ("spec.listeners[].tls.certificateRefs[]", &CERTIFICATE),
    ("spec.listeners[].tls.frontendValidation.caCertificateRefs[].namespace", &NAMESPACE),
    ("spec.listeners[].allowedRoutes", &Ignored),
    ("spec.parentRef", &Ignored),
]);

static GATEWAY: Shape = Fields(&[
    ("", &LISTENERS),
    ("spec.backendTLS.clientCertificateRef", &CERTIFICATE),
    ("spec.tls.backend.clientCertificateRef", &CERTIFICATE),
    ("spec.tls.frontend.default.validation.caCertificateRefs[].namespace", &NAMESPACE),
    ("spec.tls.frontend.perPort[].tls.validation.caCertificateRefs[].namespace", &NAMESPACE),
    ("spec.allowedListeners", &Ignored),
]);

static EXTERNAL_BACKEND: Shape =
    Fields(&[("spec.externalHostname.hostname", &ADDRESS), ("spec.tls.clientCertificateRef", &CERTIFICATE)]);

pub static OPERATOR: Operator = Operator::new(
    "Gateway API",
    &[
        &Kind::without_pods(API, "Gateway", "gateways", &GATEWAY),
        &Kind::without_pods(API, "ListenerSet", "listenersets", &LISTENERS),
        &Kind::without_pods(API, "HTTPRoute", "httproutes", &ROUTE),
        &Kind::without_pods(API, "GRPCRoute", "grpcroutes", &ROUTE),
        &Kind::without_pods(API, "TLSRoute", "tlsroutes", &ROUTE),
        &Kind::without_pods(API, "TCPRoute", "tcproutes", &ROUTE),
        &Kind::without_pods(API, "UDPRoute", "udproutes", &ROUTE),
        // These say who may connect, and what to expect. They take nothing.
        &Kind::without_pods(API, "BackendTLSPolicy", "backendtlspolicies", &Ignored),
        &Kind::without_pods(API, "ReferenceGrant", "referencegrants", &Ignored),
        &Kind::without_pods(("gateway.networking.x-k8s.io", "v1alpha1"), "XBackend", "xbackends", &EXTERNAL_BACKEND),
    ],
)
.with_parts(&[("route", &ROUTE_SPEC)]);
