//! The types of SARIF 2.1.0, for code scanning.

pub mod check;

use std::collections::BTreeMap;
use std::path::Path;

use deputy_manifests::{Problem, STDIN};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};

/// GitHub refuses a whole run that has more.
pub const MAX_RESULTS: usize = 25_000;
static NOT_IN_A_PATH: AsciiSet = NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
static NOT_IN_AN_ABSOLUTE_PATH: AsciiSet = NOT_IN_A_PATH.remove(b':');

/// What to tell of a run with this many results, if some are left out.
pub fn overflow(results: usize) -> Option<String> {
    let left_out = results.checked_sub(MAX_RESULTS).filter(|&count| count > 0)?;
    Some(format!(
        "SARIF has only the {MAX_RESULTS} gravest results that GitHub takes; --output json has {left_out} more"
    ))
}

#[derive(Serialize)]
pub struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<R>; 1],
}

#[derive(Serialize)]
struct Run<R> {
    tool: Tool,
    invocations: [Invocation; 1],
    results: R,
}

#[derive(Serialize)]
struct Tool {
    driver: Driver,
}

#[derive(Serialize)]
struct Driver {
    name: &'static str,
    version: &'static str,
    rules: Vec<Rule>,
}

/// It has all that GitHub requires.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    id: &'static str,
    name: &'static str,
    short_description: Message,
    full_description: Message,
    help: Message,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
    tool_execution_notifications: Vec<Notification>,
}

#[derive(Serialize)]
struct Notification {
    level: Severity,
    message: Message,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    locations: Vec<Location>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SarifResult<P> {
    pub rule_id: &'static str,
    pub level: Severity,
    pub message: Message,
    pub locations: [Location; 1],
    #[serde(flatten)]
    pub extras: Extras,
    pub properties: P,
}

/// What only the result for a path has.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Extras {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    partial_fingerprints: BTreeMap<&'static str, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    code_flows: Vec<CodeFlow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline_state: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    suppressions: Vec<Suppression>,
}

#[derive(Serialize)]
struct Suppression {
    kind: &'static str,
    justification: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CodeFlow {
    thread_flows: [ThreadFlow; 1],
}

#[derive(Serialize)]
struct ThreadFlow {
    locations: Vec<FlowStep>,
}

#[derive(Serialize)]
struct FlowStep {
    location: Location,
}

impl CodeFlow {
    pub fn through(locations: Vec<Location>) -> Self {
        Self {
            thread_flows: [ThreadFlow {
                locations: locations.into_iter().map(|location| FlowStep { location }).collect(),
            }],
        }
    }
}

impl Extras {
    pub fn of_path(id: &str, flow: CodeFlow, is_new: Option<bool>, accepted: Option<String>) -> Self {
        Self {
            partial_fingerprints: [("deputyPath/v1", id.into())].into(),
            code_flows: vec![flow],
            baseline_state: is_new.map(|is_new| if is_new { "new" } else { "unchanged" }),
            suppressions: accepted
                .map(|justification| Suppression { kind: "external", justification })
                .into_iter()
                .collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Serialize)]
pub struct Message {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Location {
    physical_location: PhysicalLocation,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Message>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    region: Region,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_line: u32,
}

/// A list whose items are made as they are written, so that all of them are never in memory.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// What a run has to say besides its results.
pub struct Remarks<'r> {
    pub problems: &'r [Problem],
    pub gaps: &'r [String],
    pub notices: Vec<String>,
}

impl<R> Log<R> {
    pub fn new(rules: Vec<Rule>, Remarks { problems, gaps, notices }: Remarks, results: R) -> Self {
        let mut notifications = Vec::new();
        let mut notify = |level, text: &str, locations| {
            notifications.push(Notification { level, message: Message::of(text), locations });
        };
        for problem in problems {
            notify(Severity::Error, &problem.message, vec![Location::of(&problem.file, "", problem.line)]);
        }
        for gap in gaps {
            notify(Severity::Warning, &format!("The result is partial: {gap}"), Vec::new());
        }
        for notice in &notices {
            notify(Severity::Note, notice, Vec::new());
        }
        let tool = Tool { driver: Driver { name: "deputy", version: env!("CARGO_PKG_VERSION"), rules } };
        let invocation =
            Invocation { execution_successful: problems.is_empty(), tool_execution_notifications: notifications };
        let runs = [Run { tool, invocations: [invocation], results }];
        Self { schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs }
    }
}

impl Rule {
    pub fn new(id: &'static str, short: &str, full: &str, help: &str) -> Self {
        let [short_description, full_description, help] = [short, full, help].map(Message::of);
        Self { id, name: id, short_description, full_description, help }
    }
}

impl Message {
    /// In SARIF's plain text, `[text](target)` is a link, `{0}` a placeholder, and a backslash an escape.
    pub fn of(text: &str) -> Self {
        Self { text: text.replace('\\', "\\\\").replace("](", "\\](").replace('{', "{{").replace('}', "}}") }
    }
}

impl Location {
    /// A pipe is in no repository. Helm names the template as its `source`, though not the line.
    pub fn of(file: &str, source: &str, line: u32) -> Self {
        let (file, line) = if file == STDIN && !source.is_empty() { (source, 1) } else { (file, line) };
        let path = if cfg!(windows) { file.replace('\\', "/") } else { file.into() };
        // Without a scheme, GitHub takes a path to be inside the repository.
        let uri = if Path::new(file).is_absolute() {
            format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), &NOT_IN_AN_ABSOLUTE_PATH))
        } else {
            utf8_percent_encode(path.trim_start_matches("./"), &NOT_IN_A_PATH).to_string()
        };
        let region = Region { start_line: line.max(1) };
        Self { physical_location: PhysicalLocation { artifact_location: Artifact { uri }, region }, message: None }
    }

    pub fn saying(self, text: &str) -> Self {
        Self { message: Some(Message::of(text)), ..self }
    }
}
