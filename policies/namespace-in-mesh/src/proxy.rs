//! Checks that several meshes share.

use deputy_core::{Fix, Noun, Report, Violation, fix, quoted};
use deputy_patterns::Image;
use deputy_workload::{Field, Pod};

use crate::Settings;

pub const BYPASS: &str = "proxy-bypassed";
pub const PORT_EXCLUDED: &str = "port-excluded";
pub const FALSE_PROXY: &str = "proxy-image-not-allowed";

pub fn host_network<'a>(pod: &Pod<'a>) -> Option<Violation<'a>> {
    let problem = || "a pod on the host's network gets no proxy".into();
    pod.host_network().map(|at| Violation::of("host-network", at, problem(), "Remove hostNetwork"))
}

/// A label or an annotation that keeps traffic from the proxy.
pub fn bypass<'a>(key: &str, mark: Field<'a>, effect: &str) -> Violation<'a> {
    Violation::of(BYPASS, mark.at, format!("the value {} {effect}", quoted(mark.text)), "Remove it")
        .with_value(mark.text)
        .about([key, "=", mark.text].concat())
}

/// Traffic that arrives on these interfaces counts as outbound, and so passes no rule for inbound traffic.
pub fn rerouted_interface<'a>(pod: &Pod<'a>, key: &str) -> Option<Violation<'a>> {
    let has_pods_own =
        |list: &Field| list.text.split(',').map(str::trim).any(|name| name == "eth0" || name.ends_with('+'));
    pod.annotation(key)
        .filter(has_pods_own)
        .map(|list| bypass(key, list, "takes the pod's own interface off the proxy"))
}

impl Settings {
    /// The entries of a list of ports and ranges that aren't allowed off the proxy. One that doesn't parse isn't.
    pub(crate) fn ports_not_allowed<'t>(&self, list: &'t str, proxys_own: &[u16]) -> impl Iterator<Item = &'t str> {
        let is_allowed = move |port| proxys_own.contains(&port) || self.allow_excluded_ports.contains(&port);
        let all_allowed = move |entry: &str| {
            let (first, last) = entry.split_once('-').unwrap_or((entry, entry));
            matches!((first.parse(), last.parse()), (Ok(first), Ok(last)) if first <= last && (first..=last).all(is_allowed))
        };
        list.split(',').map(str::trim).filter(move |entry| !entry.is_empty() && !all_allowed(entry))
    }

    /// One violation for each port, so that an update may put some of them back.
    pub(crate) fn check_excluded_ports<'a>(&self, list: Field<'a>, proxys_own: &[u16], report: &mut Report<'a>) {
        report.extend(self.ports_not_allowed(list.text, proxys_own).map(|port| {
            let problem = format!("the inbound port {} is taken off the proxy", quoted(port));
            Violation::of(PORT_EXCLUDED, list.at, problem, ALLOW_PORT).with_value(port)
        }));
    }

    /// A Pod must have the proxy's container. In a template, one with its name must be real.
    pub(crate) fn check_proxy_container<'a>(&self, pod: &Pod<'a>, name: &str, report: &mut Report<'a>) {
        let named = || pod.containers().filter(|container| container.name == name);
        if pod.is_injected() && !named().any(|proxy| proxy.stays_up && !proxy.images.is_empty()) {
            let problem = format!("the Pod has no {name} container, so it was not injected");
            report.add(
                Violation::of(
                    "proxy-missing",
                    None,
                    problem,
                    "Retry once the namespace is enrolled and the mesh's injector is up",
                )
                .near(None, &["spec", "containers"]),
            );
        }
        // Istio's injector replaces "auto" with its own image.
        for &image in named().flat_map(|proxy| &proxy.images).filter(|image| pod.is_injected() || image.text != "auto")
        {
            report.extend(self.false_proxy(image));
        }
    }

    pub(crate) fn false_proxy<'a>(&self, image: Field<'a>) -> Option<Violation<'a>> {
        let problem =
            || format!("the proxy would run {}, which is not in proxyImages", deputy_core::quoted_image(image.text));
        let is_false = self.proxy_images.as_ref().is_some_and(|images| !images.allows_reference(image.text));
        is_false.then(|| {
            Violation::of(FALSE_PROXY, image.at, problem(), "Leave the proxy to the mesh's injector")
                .naming(Noun::Image, image.text)
                .about(image.text.into())
        })
    }
}

pub const ALLOW_PORT: &str = "Leave the port on the proxy, or ask the platform team to add it to allowExcludedPorts";

/// A range of ports has no fix: it is seldom meant whole.
pub fn allowing(code: &str, value: &str) -> Option<Fix> {
    match code {
        PORT_EXCLUDED => Some(Fix::add("allowExcludedPorts", value.parse::<u16>().ok()?)),
        FALSE_PROXY => Some(Fix::add("proxyImages", fix::image_pattern(Image::parse(value).ok()?.name())?)),
        _ => None,
    }
}
