//! Linkerd.

use deputy_core::{Cluster, Failure, Report, Violation, quoted, some_of};
use deputy_json::Json;
use deputy_workload::{Field, LINKERD_PROXY_ENV, Pod};

use super::Mesh;
use crate::namespace::{Namespace, judge_twice, never_injected, outside};
use crate::proxy::{ALLOW_PORT, BYPASS, bypass};
use crate::settings::{Level, Settings};

const INJECT: &str = "linkerd.io/inject";
const SKIP_INBOUND: &str = "config.linkerd.io/skip-inbound-ports";
const CONTROL_PORT: &str = "config.linkerd.io/control-port";
const ADMIN_PORT: &str = "config.linkerd.io/admin-port";
/// Traffic to the ports in these goes past the proxy.
const PORT_KEYS: [&str; 3] = [SKIP_INBOUND, CONTROL_PORT, ADMIN_PORT];
const SKIP_SUBNETS: &str = "config.linkerd.io/skip-subnets";
/// With the proxy listening elsewhere, the app can take the port that traffic is sent to.
const LISTEN_ADDRESS: &str = "LINKERD2_PROXY_INBOUND_LISTEN_ADDR";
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
        for list in PORT_KEYS.iter().filter_map(|key| pod.annotation(key)) {
            settings.check_excluded_ports(list, &PROXY_PORTS, report);
        }
        let subnets = pod.annotation(SKIP_SUBNETS).filter(|list| !list.text.trim().is_empty());
        report.extend(
            subnets.map(|list| bypass(SKIP_SUBNETS, list, "takes all traffic from these subnets off the proxy")),
        );
        let env = pod
            .annotated_document(LINKERD_PROXY_ENV)
            .into_iter()
            .flat_map(Json::items)
            .filter_map(|entry| entry.get("name"));
        let moved =
            env.filter_map(|at| Some(Field { at, text: at.as_str().filter(|name| name.starts_with(LISTEN_ADDRESS))? }));
        report.extend(
            moved.map(|name| bypass(LINKERD_PROXY_ENV, name, "moves the proxy off the port that traffic is sent to")),
        );
        let has = |name: &str| pod.containers().any(|container| container.name == name);
        let lookalike = ["istio-proxy", "linkerd-init", "istio-init"].into_iter().find(|name| has(name));
        if let Some(name) = lookalike.filter(|_| !has(PROXY) && !pod.is_injected()) {
            let problem = format!("a container named {name} makes the injector skip the pod");
            let at = pod.containers().find(|container| container.name == name).and_then(|container| container.at);
            report
                .add(Violation::of(BYPASS, None, problem, "Rename the container").near(at, &["name"]).with_value(name));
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
            why_not_injected(pod, namespace).or_else(|| inherited_bypass(settings, pod, namespace))
        })
    }

    fn enrolment_keys(&self) -> &'static [&'static str] {
        &[INJECT, SKIP_INBOUND, CONTROL_PORT, ADMIN_PORT, SKIP_SUBNETS]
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
fn inherited_bypass<'a>(settings: &Settings, pod: &Pod<'a>, namespace: Namespace) -> Option<Violation<'a>> {
    let inherited =
        |key| namespace.annotation(key).filter(|_| settings.require == Level::Proxy && pod.annotation(key).is_none());
    let violation = |what, key, values, way_out| {
        let problem = format!("namespace {} takes {what} off the proxy with {key}: {values}", quoted(namespace.name));
        Violation::of("namespace-bypasses-proxy", None, problem, way_out)
            .near(None, crate::namespace::FIELD)
            .with_value(key)
    };
    let of_ports = |key| {
        let ports: Vec<_> = settings.ports_not_allowed(inherited(key)?, &PROXY_PORTS).collect();
        (!ports.is_empty())
            .then(|| violation("inbound ports", key, some_of(ports.iter().map(|port| quoted(port))), ALLOW_PORT))
    };
    let subnets = inherited(SKIP_SUBNETS).filter(|list| !list.trim().is_empty());
    let of_subnets = || subnets.map(|list| violation("subnets", SKIP_SUBNETS, quoted(list), "Remove that annotation"));
    PORT_KEYS.into_iter().find_map(of_ports).or_else(of_subnets)
}
