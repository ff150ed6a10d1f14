//! An audit as the cluster-wide reports that Kubewarden's scanner writes, and that Policy Reporter shows.

use std::collections::BTreeMap;
use std::time::SystemTime;

use clap::ValueEnum;
use deputy_audit::{Audit, Detail, PathReport, Rank};
use serde::{Deserialize, Serialize};

/// The chart's role may write these alone: `deputy-audit-0` and up.
pub const MAX_REPORTS: usize = 10;
/// With `MAX_MESSAGE`, a report stays below what etcd takes.
const RESULTS_PER_REPORT: usize = 500;
const MAX_MESSAGE: usize = 600;
const SOURCE: &str = "deputy";
/// The rule of the result that tells of the run itself.
const RUN: &str = "run";

/// Named as for the scanner's `--report-kind`.
#[derive(Clone, Copy, ValueEnum)]
pub enum ReportKind {
    /// openreports.io's ClusterReport, which is the scanner's default
    Openreports,
    /// wgpolicyk8s.io's ClusterPolicyReport
    Policyreport,
}

impl ReportKind {
    /// Its apiVersion, kind and plural.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Openreports => ["openreports.io/v1alpha1", "ClusterReport", "clusterreports"],
            Self::Policyreport => ["wgpolicyk8s.io/v1alpha2", "ClusterPolicyReport", "clusterpolicyreports"],
        }
    }

    pub fn path_of(self, number: usize) -> String {
        let [api_version, _, plural] = self.names();
        format!("/apis/{api_version}/{plural}/{}", name_of(number))
    }
}

fn name_of(number: usize) -> String {
    format!("deputy-audit-{number}")
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Pass,
    Fail,
    Warn,
    Error,
    Skip,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    source: String,
    policy: String,
    /// A path's id.
    rule: String,
    result: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    severity: Option<String>,
    message: String,
    #[serde(default)]
    properties: BTreeMap<String, String>,
    timestamp: Timestamp,
}

#[derive(Clone, Serialize, Deserialize)]
struct Timestamp {
    seconds: u64,
    nanos: u32,
}

impl Entry {
    fn new(policy: &str, rule: &str, result: Status, message: &str) -> Self {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Self {
            source: SOURCE.into(),
            policy: format!("deputy-{policy}"),
            rule: rule.into(),
            result,
            severity: None,
            message: message[..message.floor_char_boundary(MAX_MESSAGE)].into(),
            properties: BTreeMap::new(),
            timestamp: Timestamp { seconds, nanos: 0 },
        }
    }

    fn of(path: &PathReport) -> Self {
        let result = match path.label() {
            "closed" => Status::Pass,
            "accepted" => Status::Skip,
            _ => Status::Fail,
        };
        let severity = match path.rank {
            Rank::ClusterAdmin => "critical",
            Rank::SecretsElsewhere => "high",
            Rank::Other => "medium",
        };
        let is_new = path.is_new == Some(true);
        let way = path.steps.first().and_then(|step| step.ways.first());
        let how = way.map(|way| format!(": {}, through {}", way.action(), way.binding)).unwrap_or_default();
        let start = match result {
            Status::Pass => "Closed: ",
            _ if is_new => "New: ",
            _ => "",
        };
        let end = path.remark().unwrap_or(if path.is_open() { path.advice.clone() } else { String::new() });
        let mut entry =
            Self::new("path", &path.id, result, format!("{start}{}{how}. {end}", path.headline()).trim_end());
        entry.severity = Some(severity.into());
        let party = format!("{:?}", path.party).to_lowercase();
        let properties = [("subject", path.subjects[0].key.clone()), ("party", party), ("new", is_new.to_string())];
        entry.properties = properties.map(|(key, value)| (key.into(), value)).into();
        entry
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PolicyReport {
    api_version: String,
    kind: String,
    metadata: Metadata,
    #[serde(default)]
    summary: BTreeMap<Status, usize>,
    #[serde(default)]
    results: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Metadata {
    name: String,
    #[serde(default)]
    labels: BTreeMap<String, String>,
}

impl PolicyReport {
    fn new(kind: ReportKind, number: usize, results: Vec<Entry>) -> Self {
        let [api_version, kind, _] = kind.names().map(Into::into);
        let count = |status| (status, results.iter().filter(|entry| entry.result == status).count());
        let summary = [Status::Pass, Status::Fail, Status::Warn, Status::Error, Status::Skip].map(count).into();
        let labels = [("app.kubernetes.io/managed-by".into(), SOURCE.into())].into();
        Self { api_version, kind, metadata: Metadata { name: name_of(number), labels }, summary, results }
    }

    /// There is always one, and its first result says whether the audit is whole.
    pub fn all_of(audit: &Audit, kind: ReportKind) -> Vec<Self> {
        let mut entries: Vec<_> =
            audit.gaps.iter().map(|gap| Entry::new("audit", "partial", Status::Error, gap)).collect();
        entries.extend(audit.undecided.iter().map(|one| Entry::new("undecided", &one.kind, Status::Warn, &one.why)));
        let room = (MAX_REPORTS * RESULTS_PER_REPORT - 1).saturating_sub(entries.len());
        entries.extend(audit.paths(Detail::Ways).take(room).map(|path| Entry::of(&path)));
        entries.truncate(MAX_REPORTS * RESULTS_PER_REPORT - 1);

        let mut message = audit.headline();
        if audit.all_paths() > room {
            message += &format!(". Only the first {room} paths are listed");
        }
        let is_whole = audit.gaps.is_empty() && audit.problems.is_empty() && audit.open_paths() <= room;
        entries.insert(0, Entry::new("audit", RUN, if is_whole { Status::Pass } else { Status::Error }, &message));
        entries
            .chunks(RESULTS_PER_REPORT)
            .enumerate()
            .map(|(number, chunk)| Self::new(kind, number, chunk.to_vec()))
            .collect()
    }

    /// The first report, with an error in place of the last run's own result. Its paths stay.
    pub fn failed(first: Option<&Self>, kind: ReportKind, message: &str) -> Self {
        let kept = first.into_iter().flat_map(|report| &report.results).filter(|entry| entry.rule != RUN).cloned();
        Self::new(kind, 0, [Entry::new("audit", RUN, Status::Error, message)].into_iter().chain(kept).collect())
    }

    /// `None` if no run has ever ended.
    pub fn open_ids(reports: &[Self]) -> Option<impl Iterator<Item = String>> {
        let entries = || reports.iter().flat_map(|report| &report.results);
        let has_ended = entries().any(|entry| entry.rule != RUN || entry.result == Status::Pass);
        has_ended.then(|| {
            entries()
                .filter(|entry| matches!(entry.result, Status::Fail | Status::Skip))
                .map(|entry| entry.rule.clone())
        })
    }
}
