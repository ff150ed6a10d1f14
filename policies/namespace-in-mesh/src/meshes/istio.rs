//! Istio with sidecars.

use deputy_core::{Cluster, Failure, Report, Violation, quoted};
use deputy_workload::{Field, Pod};

use super::{Mesh, istio_capture as capture};
use crate::Settings;
use crate::namespace::{Namespace, judge_twice, never_injected, outside};
use crate::proxy::bypass;

pub const INJECT: &str = "sidecar.istio.io/inject";
pub const NAMESPACE_INJECTION: &str = "istio-injection";
const REVISION: &str = "istio.io/rev";
const NEVER_INJECTED: [&str; 4] = ["kube-system", "kube-public", "kube-node-lease", "local-path-storage"];

pub struct Istio;

/// The label wins over the annotation.
pub fn inject_mark<'a>(pod: &Pod<'a>) -> Option<Field<'a>> {
    pod.label(INJECT).or_else(|| pod.annotation(INJECT))
}

impl Mesh for Istio {
    fn is_opted_out(&self, pod: &Pod) -> bool {
        inject_mark(pod).is_some_and(|mark| mark.text == "false")
    }

    fn check_pod<'a>(&self, settings: &Settings, pod: &Pod<'a>, report: &mut Report<'a>) {
        // Releases disagree on every other value.
        if let Some(mark) = inject_mark(pod).filter(|mark| !matches!(mark.text, "" | "true")) {
            report.add(bypass(INJECT, mark, "opts out of the proxy"));
        }
        capture::check(settings, pod, report);
        let own_image = pod.annotation("sidecar.istio.io/proxyImage").filter(|image| image.text.contains('/'));
        report.extend(own_image.and_then(|image| settings.false_proxy(image)));
        settings.check_proxy_container(pod, capture::PROXY, report);
    }

    fn check_enrolment<'a>(
        &self,
        settings: &Settings,
        pod: &Pod<'a>,
        namespace: &str,
        cluster: &dyn Cluster,
    ) -> Result<Option<Violation<'a>>, Failure> {
        if NEVER_INJECTED.contains(&namespace) {
            return Ok(Some(never_injected(namespace)));
        }
        judge_twice(namespace, cluster, |namespace| why_not_injected(settings, pod, namespace))
    }

    fn enrolment_keys(&self) -> &'static [&'static str] {
        &[INJECT, REVISION]
    }
}

/// Follows the selectors of the injector's webhooks, in which the first that applies wins.
fn why_not_injected<'a>(settings: &Settings, pod: &Pod<'a>, namespace: Namespace) -> Option<Violation<'a>> {
    const ENROL: &str = "Label it istio-injection=enabled, or with an istio.io/rev that exists";
    if let Some(value) = namespace.label(NAMESPACE_INJECTION) {
        let cause = || format!("its label {NAMESPACE_INJECTION} is {}, which overrides all others", quoted(value));
        return (value != "enabled").then(|| outside(namespace.name, &cause(), ENROL));
    }
    let is_missing = |revision: &str| {
        revision.is_empty() || settings.revisions.as_ref().is_some_and(|known| !known.matches(revision))
    };
    let missing = |revision| format!("the revision {} does not exist", quoted(revision));
    if let Some(revision) = namespace.label(REVISION) {
        return is_missing(revision).then(|| outside(namespace.name, &missing(revision), ENROL));
    }
    if let Some(Field { at, text: revision }) = pod.label(REVISION) {
        return is_missing(revision).then(|| {
            Violation::of("revision-missing", at, missing(revision), "Name a revision that exists").with_value(revision)
        });
    }
    // An annotation can opt out, but not in: the webhook sees only labels.
    let opts_in = pod.label(INJECT).is_some_and(|mark| mark.text == "true");
    let way_out = "Label it istio-injection=enabled, or give the pod the label sidecar.istio.io/inject=true";
    (!opts_in).then(|| outside(namespace.name, "it has no istio-injection or istio.io/rev label", way_out))
}
