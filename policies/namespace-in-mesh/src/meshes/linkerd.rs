//! Linkerd.

use deputy_core::{Cluster, Failure, Report, Violation, quoted, some_of};
use deputy_workload::Pod;

use super::Mesh;
use crate::namespace::{Namespace, judge_twice, never_injected, outside};
use crate::proxy::{ALLOW_PORT, bypass};
use crate::settings::{Level, Settings};

const INJECT: &str = "linkerd.io/inject";
const SKIP_INBOUND: &str = "config.linkerd.io/skip-inbound-ports";
const PROXY: &str = "linkerd-proxy";
const PROXY_PORTS: [u16; 5] = [4190, 4191, 15020, 15021, 15090];

pub struct Linkerd;

fn asks_for_proxy(value: &str) -> bool {
    matches!(value, "enabled" | "ingress")
}

/// Any other value prevents injection.
fn is_valid(value: &str) -> bool {
    asks_for_proxy(value) || matches!(value, "" | "disabled")
}

impl Mesh for Linkerd {
    fn is_opted_out(&self, pod: &Pod) -> bool {
        pod.annotation(INJECT).is_some_and(|mark| mark.text == "disabled")
    }

    fn check_pod<'a>(&self, settings: &Settings, pod: &Pod<'a>, report: &mut Report<'a>) {
        let opt_out = pod.annotation(INJECT).filter(|_| self.is_opted_out(pod));
        report.extend(opt_out.map(|mark| bypass(INJECT, mark, "opts out of the proxy")));
        for key in ["linkerd.io/control-plane-component", "linkerd.io/cni-resource"] {
            report.extend(
                pod.label(key).map(|mark| bypass(key, mark, "makes the injector skip the pod, as any value would")),
            );
        }
        if let Some(list) = pod.annotation(SKIP_INBOUND) {
            settings.check_excluded_ports(list, &PROXY_PORTS, report);
        }
        let has = |name: &str| pod.containers().any(|container| container.name == name);
        let lookalike = ["istio-proxy", "linkerd-init", "istio-init"].into_iter().find(|name| has(name));
        if let Some(name) = lookalike.filter(|_| !has(PROXY) && !pod.is_injected()) {
            let problem = format!("a container named {name} makes the injector skip the pod");
            report.add(Violation::new(None, problem, "Rename the container"));
        }
        settings.check_proxy_container(pod, PROXY, report);
    }

    fn check_enrolment<'a>(
        &self,
        settings: &Settings,
        pod: &Pod<'a>,
        namespace: &str,
        cluster: &dyn Cluster,
    ) -> Result<Option<Violation<'a>>, Failure> {
        if matches!(namespace, "kube-system" | "cert-manager") {
            return Ok(Some(never_injected(namespace)));
        }
        if let Some(mark) = pod.annotation(INJECT).filter(|mark| !is_valid(mark.text)) {
            return Ok(Some(bypass(INJECT, mark, "is not valid, which prevents injection")));
        }
        judge_twice(namespace, cluster, |namespace| {
            why_not_injected(pod, namespace).or_else(|| inherited_ports(settings, pod, namespace))
        })
    }

    fn enrolment_keys(&self) -> &'static [&'static str] {
        &[INJECT, SKIP_INBOUND]
    }
}

fn why_not_injected<'a>(pod: &Pod<'a>, namespace: Namespace) -> Option<Violation<'a>> {
    const ENROL: &str = "Annotate it, or the pod, with linkerd.io/inject: enabled";
    let value = namespace.annotation(INJECT).unwrap_or_default();
    if namespace.label("config.linkerd.io/admission-webhooks") == Some("disabled") {
        return Some(outside(
            namespace.name,
            "its label config.linkerd.io/admission-webhooks turns injection off",
            "Remove that label",
        ));
    }
    if !is_valid(value) {
        let cause = format!("its annotation {INJECT} is {}, which is not valid and prevents injection", quoted(value));
        return Some(outside(namespace.name, &cause, "Set that annotation to enabled"));
    }
    let is_asked = asks_for_proxy(value) || pod.annotation(INJECT).is_some_and(|mark| asks_for_proxy(mark.text));
    (!is_asked).then(|| outside(namespace.name, "it does not ask for injection", ENROL))
}

/// A pod without the annotation takes its namespace's.
fn inherited_ports<'a>(settings: &Settings, pod: &Pod<'a>, namespace: Namespace) -> Option<Violation<'a>> {
    let list = namespace
        .annotation(SKIP_INBOUND)
        .filter(|_| settings.require == Level::Proxy && pod.annotation(SKIP_INBOUND).is_none())?;
    let ports = settings.ports_not_allowed(list, &PROXY_PORTS);
    let problem = || {
        format!(
            "namespace {} takes inbound ports off the proxy with {SKIP_INBOUND}: {}",
            quoted(namespace.name),
            some_of(ports.iter().map(|port| quoted(port)))
        )
    };
    (!ports.is_empty()).then(|| Violation::new(None, problem(), ALLOW_PORT))
}
