//! The kinds of which the operator makes a StatefulSet.

use super::client::{CLIENT, SERVICE_AT_URL, TLS};
use crate::leaves::{ACCOUNT, IMAGE, PULL_SECRET, SECRET};
use crate::lent::leaves::{ADDRESS, ALL_NAMESPACES, FILE, NAMESPACE};
use crate::model::Field;
use crate::parts::{CONTAINER, POD_METADATA, SECRET_REFERENCE, VOLUME};
use crate::shape::Shape::{self, Container, Fields, Ignored, Merged};
use crate::shape::{Concerns, Merge, judged};

/// The operator puts it on an image of its own choice, unless `image` is set.
static VERSION: Shape = judged(Concerns::IMAGES, "tag", |reader, program| {
    let has_image = !program.text_at(&["image"]).is_empty();
    for key in ["version", "tag", "sha"].into_iter().filter(|_| !has_image) {
        let tag = program.get(key).and_then(|value| reader.text(value));
        reader.found.retags.extend(tag);
    }
});

static PROGRAM: Shape = Fields(&[
    ("", &Container(&Fields(&[("image", &IMAGE), ("baseImage", &IMAGE)]))),
    ("", &VERSION),
    ("version", &Ignored),
    ("tag", &Ignored),
    ("sha", &Ignored),
]);

/// Thanos takes `dns+`, `dnssrv+` and the like for how to resolve what follows.
static THANOS_ADDRESS: Shape = judged(Concerns::ADDRESSES, "address", |reader, value| {
    let Some(Field { at, text }) = reader.text(value) else { return };
    let resolved = ["dns+", "dnssrv+", "dnssrvnoa+"].into_iter().find_map(|how| text.strip_prefix(how));
    reader.found.lent.addresses.push(Field { at, text: resolved.unwrap_or(text) });
});

static THANOS: Shape = Fields(&[
    ("objectStorageConfig.name", &SECRET),
    ("objectStorageConfigFile", &FILE),
    ("tracingConfig.name", &SECRET),
    ("tracingConfigFile", &FILE),
    ("grpcServerTlsConfig", &TLS),
]);

pub static POD: Shape = Fields(&[
    ("", &PROGRAM),
    ("containers[]", &CONTAINER),
    ("initContainers[]", &CONTAINER),
    // The operator mounts them into containers of its own.
    ("volumes[]", &Merged(Merge::Defaults, &VOLUME)),
    ("secrets[]", &SECRET),
    ("imagePullSecrets[].name", &PULL_SECRET),
    ("serviceAccountName", &ACCOUNT),
    ("podMetadata", &POD_METADATA),
    ("web.tlsConfig", &TLS),
    ("excludedFromEnforcement", &Ignored),
    ("prometheusRulesExcludedFromEnforce", &Ignored),
]);

pub static PROMETHEUS: Shape = Fields(&[
    ("", &POD),
    ("serviceMonitorNamespaceSelector", &ALL_NAMESPACES),
    ("podMonitorNamespaceSelector", &ALL_NAMESPACES),
    ("probeNamespaceSelector", &ALL_NAMESPACES),
    ("scrapeConfigNamespaceSelector", &ALL_NAMESPACES),
    ("ruleNamespaceSelector", &ALL_NAMESPACES),
    ("additionalScrapeConfigs.name", &SECRET),
    ("additionalAlertManagerConfigs.name", &SECRET),
    ("additionalAlertRelabelConfigs.name", &SECRET),
    ("apiserverConfig", &CLIENT),
    ("apiserverConfig.host", &ADDRESS),
    ("alerting.alertmanagers[]", &CLIENT),
    ("alerting.alertmanagers[].namespace", &NAMESPACE),
    ("remoteRead[]", &SERVICE_AT_URL),
    ("remoteWrite[]", &SERVICE_AT_URL),
    ("scrapeClasses[]", &CLIENT),
    ("tracingConfig", &CLIENT),
    ("tracingConfig.endpoint", &ADDRESS),
    ("queryLogFile", &FILE),
    ("scrapeFailureLogFile", &FILE),
    ("thanos", &PROGRAM),
    ("thanos", &THANOS),
]);

pub static THANOS_RULER: Shape = Fields(&[
    ("", &POD),
    ("", &THANOS),
    ("ruleNamespaceSelector", &ALL_NAMESPACES),
    ("queryEndpoints[]", &THANOS_ADDRESS),
    ("queryConfig.name", &SECRET),
    ("alertmanagersUrl[]", &THANOS_ADDRESS),
    ("alertmanagersConfig.name", &SECRET),
    ("alertRelabelConfigs.name", &SECRET),
    ("alertRelabelConfigFile", &FILE),
    ("remoteWrite[]", &SERVICE_AT_URL),
    // Alerts link to it.
    ("alertQueryUrl", &Ignored),
]);

static ALERT_DEFAULTS: Shape = Fields(&[
    ("httpConfig", &CLIENT),
    ("jira.apiURL", &ADDRESS),
    ("pagerdutyUrl", &ADDRESS),
    ("rocketChat.apiURL", &ADDRESS),
    ("smtp.smartHost.host", &ADDRESS),
    ("telegram.apiURL", &ADDRESS),
    ("victorops.apiURL", &ADDRESS),
    ("webex.apiURL", &ADDRESS),
    ("wechat.apiURL", &ADDRESS),
    ("mattermost.webhookURL", &SECRET_REFERENCE),
    ("opsGenieApiKey", &SECRET_REFERENCE),
    ("opsGenieApiUrl", &SECRET_REFERENCE),
    ("rocketChat.token", &SECRET_REFERENCE),
    ("rocketChat.tokenID", &SECRET_REFERENCE),
    ("slackApiUrl", &SECRET_REFERENCE),
    ("smtp.authPassword", &SECRET_REFERENCE),
    ("smtp.authSecret", &SECRET_REFERENCE),
    ("victorops.apiKey", &SECRET_REFERENCE),
    ("wechat.apiSecret", &SECRET_REFERENCE),
    ("smtp.tlsConfig", &TLS),
]);

pub static ALERTMANAGER: Shape = Fields(&[
    ("", &POD),
    ("alertmanagerConfigNamespaceSelector", &ALL_NAMESPACES),
    ("configSecret", &SECRET),
    ("additionalPeers[]", &ADDRESS),
    ("clusterTLS.client", &TLS),
    ("clusterTLS.server", &TLS),
    ("alertmanagerConfiguration.templates[].secret", &SECRET_REFERENCE),
    ("alertmanagerConfiguration.global", &ALERT_DEFAULTS),
]);
