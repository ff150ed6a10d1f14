//! The Prometheus operator. A tenant's monitor tells a shared Prometheus where to connect, and which of its files to send
//! (GHSA-cxh2-4639-vmc5).

mod client;
mod servers;

use crate::kind::{Kind, Operator};
use crate::lent::leaves::{ADDRESS, ALL_NAMESPACES, AMBIENT, FILE, NAMESPACE, ambient_unless};
use crate::parts::SECRET_REFERENCE;
use crate::shape::Shape::{self, Fields, Ignored};
use crate::shape::{Concerns, judged};
use client::{AWS, CLIENT, SERVICE_AT_URL, TLS};

const API: (&str, &str) = ("monitoring.coreos.com", "v1");
const ALPHA: (&str, &str) = ("monitoring.coreos.com", "v1alpha1");

static NAMESPACE_SELECTOR: Shape = Fields(&[("any", &ALL_NAMESPACES), ("matchNames[]", &NAMESPACE)]);

/// One with `$1` in it takes the address from what the author's own objects say.
static RELABELING: Shape = judged(Concerns::ADDRESSES, "address, if it replaces that of the target", |reader, rule| {
    let replacement = rule.get("replacement").filter(|value| value.as_str().is_some_and(|text| !text.contains('$')));
    if let Some(replacement) = replacement.filter(|_| rule.text_at(&["targetLabel"]) == "__address__") {
        reader.walk(&ADDRESS, replacement);
    }
});

static ENDPOINT: Shape = Fields(&[("", &CLIENT), ("relabelings[]", &RELABELING)]);

static SERVICE_MONITOR: Shape =
    Fields(&[("spec.endpoints[]", &ENDPOINT), ("spec.namespaceSelector", &NAMESPACE_SELECTOR)]);

static POD_MONITOR: Shape =
    Fields(&[("spec.podMetricsEndpoints[]", &ENDPOINT), ("spec.namespaceSelector", &NAMESPACE_SELECTOR)]);

static PROBE: Shape = Fields(&[
    ("spec", &CLIENT),
    ("spec.prober", &SERVICE_AT_URL),
    ("spec.targets.staticConfig.static[]", &ADDRESS),
    ("spec.targets.staticConfig.relabelingConfigs[]", &RELABELING),
    ("spec.targets.ingress.namespaceSelector", &NAMESPACE_SELECTOR),
    ("spec.targets.ingress.relabelingConfigs[]", &RELABELING),
]);

static SERVER: Shape = Fields(&[("server", &ADDRESS), ("tokenRef", &SECRET_REFERENCE), ("", &CLIENT)]);
static DOCKER: Shape = Fields(&[("host", &ADDRESS), ("hostNetworkingHost", &ADDRESS), ("", &CLIENT)]);

/// Without an `apiServer`, Prometheus looks through its own cluster, with its own rights.
static KUBERNETES: Shape = Fields(&[
    ("", &CLIENT),
    ("apiServer", &ADDRESS),
    ("namespaces.names[]", &NAMESPACE),
    (
        "",
        &judged(Concerns::REFERENCES, "many namespaces, if it lists none", |reader, discovery| {
            let lists_none = discovery.items_at(&["namespaces", "names"]).next().is_none();
            if lists_none && discovery.text_at(&["apiServer"]).is_empty() {
                reader.add_many_namespaces(discovery, "leaving out namespaces.names");
            }
        }),
    ),
]);

static SCRAPE_CONFIG: Shape = Fields(&[
    ("", &ENDPOINT),
    ("staticConfigs[].targets[]", &ADDRESS),
    ("fileSDConfigs[].files[]", &FILE),
    ("dnsSDConfigs[].names[]", &ADDRESS),
    ("kubernetesSDConfigs[]", &KUBERNETES),
    ("httpSDConfigs[]", &SERVICE_AT_URL),
    ("puppetDBSDConfigs[]", &SERVICE_AT_URL),
    ("consulSDConfigs[]", &SERVER),
    ("eurekaSDConfigs[]", &SERVER),
    ("kumaSDConfigs[]", &SERVER),
    ("nomadSDConfigs[]", &SERVER),
    ("dockerSDConfigs[]", &DOCKER),
    ("dockerSwarmSDConfigs[]", &DOCKER),
    ("digitalOceanSDConfigs[]", &CLIENT),
    ("hetznerSDConfigs[]", &CLIENT),
    ("ionosSDConfigs[]", &CLIENT),
    ("linodeSDConfigs[]", &CLIENT),
    ("gceSDConfigs[]", &AMBIENT),
    ("ec2SDConfigs[]", &Fields(&[("", &CLIENT), ("", &AWS)])),
    ("lightSailSDConfigs[]", &Fields(&[("", &CLIENT), ("", &AWS), ("endpoint", &ADDRESS)])),
    (
        "azureSDConfigs[]",
        &Fields(&[
            ("", &CLIENT),
            ("", &ambient_unless!("clientSecret.name")),
            ("clientSecret", &SECRET_REFERENCE),
            ("clientID", &Ignored),
        ]),
    ),
    (
        "openstackSDConfigs[]",
        &Fields(&[
            ("", &CLIENT),
            ("identityEndpoint", &ADDRESS),
            ("password", &SECRET_REFERENCE),
            ("applicationCredentialSecret", &SECRET_REFERENCE),
        ]),
    ),
    (
        "ovhcloudSDConfigs[]",
        &Fields(&[
            ("endpoint", &ADDRESS),
            ("applicationSecret", &SECRET_REFERENCE),
            ("consumerKey", &SECRET_REFERENCE),
        ]),
    ),
    ("scalewaySDConfigs[]", &Fields(&[("", &CLIENT), ("apiURL", &ADDRESS), ("secretKey", &SECRET_REFERENCE)])),
]);

static RECEIVER: Shape = Fields(&[
    ("discordConfigs[]", &Fields(&[("httpConfig", &CLIENT), ("apiURL", &SECRET_REFERENCE)])),
    (
        "emailConfigs[]",
        &Fields(&[
            ("tlsConfig", &TLS),
            ("smarthost", &ADDRESS),
            ("authPassword", &SECRET_REFERENCE),
            ("authSecret", &SECRET_REFERENCE),
        ]),
    ),
    ("msteamsConfigs[]", &Fields(&[("httpConfig", &CLIENT), ("webhookUrl", &SECRET_REFERENCE)])),
    ("msteamsv2Configs[]", &Fields(&[("httpConfig", &CLIENT), ("webhookURL", &SECRET_REFERENCE)])),
    ("opsgenieConfigs[]", &Fields(&[("httpConfig", &CLIENT), ("apiURL", &ADDRESS), ("apiKey", &SECRET_REFERENCE)])),
    (
        "pagerdutyConfigs[]",
        &Fields(&[
            ("httpConfig", &CLIENT),
            ("url", &ADDRESS),
            ("routingKey", &SECRET_REFERENCE),
            ("serviceKey", &SECRET_REFERENCE),
        ]),
    ),
    (
        "pushoverConfigs[]",
        &Fields(&[
            ("httpConfig", &CLIENT),
            ("token", &SECRET_REFERENCE),
            ("userKey", &SECRET_REFERENCE),
            ("tokenFile", &FILE),
            ("userKeyFile", &FILE),
            ("url", &Ignored),
        ]),
    ),
    (
        "rocketchatConfigs[]",
        &Fields(&[
            ("imageURL", &Ignored),
            ("httpConfig", &CLIENT),
            ("apiURL", &ADDRESS),
            ("token", &SECRET_REFERENCE),
            ("tokenID", &SECRET_REFERENCE),
        ]),
    ),
    ("slackConfigs[]", &Fields(&[("imageURL", &Ignored), ("httpConfig", &CLIENT), ("apiURL", &SECRET_REFERENCE)])),
    ("snsConfigs[]", &Fields(&[("httpConfig", &CLIENT), ("apiURL", &ADDRESS), ("sigv4", &AWS)])),
    (
        "telegramConfigs[]",
        &Fields(&[
            ("httpConfig", &CLIENT),
            ("apiURL", &ADDRESS),
            ("botToken", &SECRET_REFERENCE),
            ("botTokenFile", &FILE),
        ]),
    ),
    ("victoropsConfigs[]", &Fields(&[("httpConfig", &CLIENT), ("apiUrl", &ADDRESS), ("apiKey", &SECRET_REFERENCE)])),
    ("webexConfigs[]", &Fields(&[("httpConfig", &CLIENT), ("apiURL", &ADDRESS)])),
    ("webhookConfigs[]", &Fields(&[("httpConfig", &CLIENT), ("url", &ADDRESS), ("urlSecret", &SECRET_REFERENCE)])),
    ("wechatConfigs[]", &Fields(&[("httpConfig", &CLIENT), ("apiURL", &ADDRESS), ("apiSecret", &SECRET_REFERENCE)])),
]);

const fn server(
    api: (&'static str, &'static str),
    name: &'static str,
    plural: &'static str,
    shape: &'static Shape,
) -> Kind {
    Kind::new(api, name, plural, shape).in_any_version().making(&["apps/StatefulSet"])
}

static PROMETHEUS: Shape = Fields(&[("spec", &servers::PROMETHEUS)]);

pub static OPERATOR: Operator = Operator::new(
    "Prometheus operator",
    &[
        &Kind::without_pods(API, "ServiceMonitor", "servicemonitors", &SERVICE_MONITOR),
        &Kind::without_pods(API, "PodMonitor", "podmonitors", &POD_MONITOR),
        &Kind::without_pods(API, "Probe", "probes", &PROBE),
        &Kind::without_pods(ALPHA, "ScrapeConfig", "scrapeconfigs", &Fields(&[("spec", &SCRAPE_CONFIG)])),
        &Kind::without_pods(
            ALPHA,
            "AlertmanagerConfig",
            "alertmanagerconfigs",
            &Fields(&[("spec.receivers[]", &RECEIVER)]),
        ),
        &server(API, "Prometheus", "prometheuses", &PROMETHEUS),
        &server(ALPHA, "PrometheusAgent", "prometheusagents", &PROMETHEUS),
        &server(API, "Alertmanager", "alertmanagers", &Fields(&[("spec", &servers::ALERTMANAGER)])),
        &server(API, "ThanosRuler", "thanosrulers", &Fields(&[("spec", &servers::THANOS_RULER)])),
    ],
)
.with_parts(&[
    ("Prometheus client", &CLIENT),
    ("Prometheus TLS", &TLS),
    ("Prometheus pod", &servers::POD),
    ("Prometheus server", &servers::PROMETHEUS),
]);
