//! From violations to findings.

use deputy_json::Json;
use deputy_patterns::credentials::{self, HIDDEN};

use crate::policy::Subject;
use crate::report::{Noun, Report, Violation};
use crate::settings::Section;
use crate::text::{MAX_NOTE_BYTES, MAX_VALUE_BYTES, clipped, escaped, with_short_values};
use crate::verdict::{Finding, Findings};

const MAX_PROBLEM_BYTES: usize = 1024;
const MAX_REMARK_BYTES: usize = 600;

pub(crate) fn showable(problem: &str) -> String {
    clipped(&escaped(&with_short_values(problem)), MAX_PROBLEM_BYTES)
}

/// For one policy and one resource.
pub(crate) struct Wording<'w> {
    section: &'w Section,
    subject: Subject<'w>,
    max_listed: usize,
    /// They take a pass over all rules, so those for the first value serve the rest.
    alternatives: Option<Option<String>>,
}

impl<'w> Wording<'w> {
    pub fn new(section: &'w Section, subject: Subject<'w>, max_listed: usize) -> Self {
        Self { section, subject, max_listed, alternatives: None }
    }

    pub fn list(&mut self, report: Report, findings: &mut Findings) {
        findings.total += report.violations.len() + report.dropped;
        findings.listed.extend(report.violations.into_iter().take(self.max_listed).map(|one| self.finding(one)));
    }

    fn finding(&mut self, Violation(violation): Violation) -> Finding {
        let (Section { descriptor, policy, contact, .. }, subject) = (self.section, self.subject);
        let object = subject.resource.object;
        let short = |text: &str, max_bytes| clipped(&escaped(text), max_bytes);
        let mut problem = showable(&violation.problem);
        if !violation.remark.is_empty() {
            problem.extend([" (", &short(&violation.remark, MAX_REMARK_BYTES), ")"]);
        }
        let alternatives = violation.value.as_ref().filter(|_| violation.has_alternatives).and_then(|value| {
            self.alternatives
                .get_or_insert_with(|| Some(short(&policy.alternatives(subject, value)?, MAX_PROBLEM_BYTES)))
                .clone()
        });
        let (at, unwritten) = violation
            .at
            .map_or_else(|| nearest(violation.near.0.unwrap_or(object), violation.near.1), |at| (at, &[][..]));
        let mut path = object.path_to(at);
        for key in unwritten {
            path.extend([if path.is_empty() { "" } else { "." }, key]);
        }
        let value = match (&violation.value, violation.noun) {
            (Some(_), _) if violation.hides_value => Some(HIDDEN.into()),
            (Some(text), Some(Noun::Image | Noun::Address)) => Some(credentials::mask_urls(text).into()),
            (value, _) => value.clone(),
        };
        let value = value.map(|value| escaped(&clipped(&value, MAX_VALUE_BYTES)));
        Finding {
            policy: descriptor.name(),
            policy_id: Some(descriptor.id),
            code: violation.code,
            value,
            fix: violation.fix,
            path: short(&path, 2 * MAX_VALUE_BYTES),
            problem,
            way_out: violation.way_out,
            alternatives,
            contact: contact
                .as_deref()
                .map(|text| short(text.trim_ascii(), MAX_NOTE_BYTES))
                .filter(|text| !text.is_empty()),
            offset: object.nodes_before(at).unwrap_or_default(),
            is_logged: descriptor.watches_controllers,
        }
    }
}

/// The innermost value that is written, and the keys that are left.
fn nearest<'a, 'k>(value: Json<'a>, keys: &'k [&'k str]) -> (Json<'a>, &'k [&'k str]) {
    match keys.split_first().and_then(|(key, rest)| Some((value.get(key)?, rest))) {
        Some((inner, rest)) => nearest(inner, rest),
        None => (value, keys),
    }
}
