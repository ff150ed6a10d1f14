//! The ways in which a pod that gets Istio's sidecar can keep inbound traffic from it.

use deputy_core::{Report, Violation, quoted};
use deputy_json::Json;
use deputy_workload::{Container, Field, ISTIO_PROXY_CONFIG, Pod};

use crate::Settings;
use crate::proxy::{bypass, rerouted_interface};

pub const PROXY: &str = "istio-proxy";
const PROXY_PORTS: [u16; 3] = [15020, 15021, 15090];
const MODE: &str = "sidecar.istio.io/interceptionMode";
const TEMPLATES: &str = "inject.istio.io/templates";
const TAKES_ALL_OFF: &str = "takes all traffic off the proxy";

/// `istio-iptables` takes each flag from env too. These change or skip its rules for inbound traffic.
const CAPTURE_ENV: [&str; 12] = [
    "CLEANUP_ONLY",
    "CNI_MODE",
    "DISABLE_ENVOY",
    "DRY_RUN",
    "FORCE_IPTABLES_BINARY",
    "INBOUND_CAPTURE_PORT",
    "INBOUND_TUNNEL_PORT",
    "ISTIO_EXCLUDE_INTERFACES",
    "ISTIO_META_INTERCEPTION_MODE",
    "KUBE_VIRT_INTERFACES",
    "NETWORK_NAMESPACE",
    "SKIP_RULE_APPLY",
];

pub fn check<'a>(settings: &Settings, pod: &Pod<'a>, report: &mut Report<'a>) {
    // The injector writes some of these itself, so their values count, not their presence.
    let mut refuse = |key, is_bad: fn(&str) -> bool, effect| {
        report.extend(pod.annotation(key).filter(|mark| is_bad(mark.text)).map(|mark| bypass(key, mark, effect)));
    };
    refuse(
        "traffic.sidecar.istio.io/includeInboundPorts",
        |ports| ports != "*",
        "takes all other inbound ports off the proxy",
    );
    refuse("traffic.sidecar.istio.io/excludeInterfaces", |names| !names.is_empty(), "takes an interface off the proxy");
    refuse(MODE, |mode| mode == "NONE", TAKES_ALL_OFF);
    for key in ["istio.io/reroute-virtual-interfaces", "traffic.sidecar.istio.io/kubevirtInterfaces"] {
        report.extend(rerouted_interface(pod, key));
    }
    let status_port = pod.annotation("status.sidecar.istio.io/port").filter(|port| port.text != "0");
    for list in pod.annotation("traffic.sidecar.istio.io/excludeInboundPorts").into_iter().chain(status_port) {
        settings.check_excluded_ports(list, &PROXY_PORTS, report);
    }
    report.extend(pod.annotation(TEMPLATES).and_then(|names| violation_of_templates(pod, names)));
    if let Some(config) = pod.annotated_document(ISTIO_PROXY_CONFIG) {
        check_config(pod, config, report);
    }
    for init in pod.overrides().filter(|container| container.name == "istio-init") {
        check_init(settings, init, report);
    }
}

/// Of Istio's own templates, only `sidecar` sends traffic to the proxy. A gateway has nothing but the proxy.
fn violation_of_templates<'a>(pod: &Pod<'a>, list: Field<'a>) -> Option<Violation<'a>> {
    let has = |wanted: &[&str]| list.text.split(',').any(|name| wanted.contains(&name.trim()));
    let is_gateway = has(&["gateway"]) && pod.containers().all(|one| one.name == PROXY || !one.stays_up);
    if has(&["grpc-agent", "grpc-simple"]) || (has(&["gateway"]) && !is_gateway) {
        return Some(bypass(TEMPLATES, list, "picks a template that sends no traffic to a proxy"));
    }
    let cause = "without the template \"sidecar\", traffic may not pass a proxy";
    (!has(&["sidecar"]) && !is_gateway).then(|| Violation::unresolved(list.at, &quoted(list.text), cause))
}

fn check_config<'a>(pod: &Pod<'a>, config: Json<'a>, report: &mut Report<'a>) {
    // Protobuf's JSON takes each key in two spellings, and a number for a name.
    let values = |keys: [&'static str; 2]| keys.into_iter().flat_map(move |key| config.get_in_any_case(key));
    let fields = |keys| values(keys).filter_map(|at| Some(Field { at, text: at.scalar()? }));
    let is_overridden = pod.annotation(MODE).is_some_and(|mode| !mode.text.is_empty());
    let modes = fields(["interceptionMode", "interception_mode"]).filter(|_| !is_overridden);
    let off = modes.filter(|mode| !matches!(mode.text, "REDIRECT" | "TPROXY" | "0" | "1"));
    report.extend(off.map(|mode| bypass(MODE, mode, TAKES_ALL_OFF)));
    let programs =
        fields(["binaryPath", "binary_path"]).filter(|path| !matches!(path.text, "" | "/usr/local/bin/envoy"));
    report.extend(programs.map(|path| bypass("binaryPath", path, "runs another program in the proxy's place")));
    let env = values(["proxyMetadata", "proxy_metadata"]).flat_map(Json::written_members);
    report.extend(env.filter_map(|(text, at)| violation_of_env(Field { at, text })));
}

fn violation_of_env(name: Field) -> Option<Violation> {
    CAPTURE_ENV
        .contains(&name.text.trim_matches([' ', '"', '\'']))
        .then(|| bypass("env", name, "changes which traffic is sent to the proxy"))
}

/// The injector merges the author's `istio-init` over its own, which sets up the redirection.
fn check_init<'a>(settings: &Settings, init: &Container<'a>, report: &mut Report<'a>) {
    const EFFECT: &str = "changes how istio-init sends traffic to the proxy";
    let [command, args] = init.written_words();
    report.extend(init.written_env_names().filter_map(violation_of_env));
    report.extend(
        init.images.iter().filter(|image| image.text != "auto").filter_map(|&image| settings.false_proxy(image)),
    );
    report.extend(command.first().map(|&program| bypass("command", program, EFFECT)));
    let Some((&first, flags)) = args.split_first() else { return };
    let (mut flags, mut takes_all) = (flags.iter().copied(), false);
    while let Some(flag) = flags.next() {
        let is_usual = match flag.text {
            "-d" => flags.next().map(|list| settings.check_excluded_ports(list, &PROXY_PORTS, report)).is_some(),
            "-b" => flags.next().is_some_and(|ports| ports.text == "*"),
            "-m" => flags.next().is_some_and(|mode| matches!(mode.text, "REDIRECT" | "TPROXY")),
            "-z" => flags.next().is_some_and(|port| port.text == "15006"),
            // These are about outbound traffic.
            "-p" | "-u" | "-g" | "-i" | "-x" | "-q" | "-o" => flags.next().is_some(),
            other => ["--log_", "--dual-stack", "--native-nftables", "--force-apply"]
                .iter()
                .any(|start| other.starts_with(start)),
        };
        if !is_usual {
            return report.add(bypass("args", flag, EFFECT));
        }
        takes_all |= flag.text == "-b";
    }
    report.extend((first.text != "istio-iptables" || !takes_all).then(|| bypass("args", first, EFFECT)));
}
