//! The answer to a request, and its message.

use crate::fix::Fix;
use crate::id::PolicyId;
use crate::report::code;
use crate::wording::showable;

/// The most violations that a message lists.
pub const MAX_LISTED: usize = 10;
const MAX_MESSAGE_BYTES: usize = 4096;
/// With more, the longest finding would not fit beside them.
const MAX_CONTACTS: usize = 2;

/// A violation, ready to show: its texts are short and free of control characters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// The name of the policy, or of the module where none got to see the request.
    pub policy: &'static str,
    pub policy_id: Option<PolicyId>,
    pub code: &'static str,
    /// Empty if it is about the whole resource.
    pub path: String,
    /// The start of it, if it is long.
    pub value: Option<String>,
    pub problem: String,
    pub way_out: &'static str,
    /// What is allowed in its place, if that can be told.
    pub alternatives: Option<String>,
    /// Whom to ask.
    pub contact: Option<String>,
    /// Only from settings that were asked for fixes, and only if a setting can allow it.
    pub fix: Option<Fix>,
    /// How many values and keys of the object are written before the field.
    pub offset: usize,
    /// A controller is likely to be the only one who sees it, unless it is logged.
    pub is_logged: bool,
}

impl Finding {
    /// `path: problem.`
    pub fn statement(&self) -> String {
        format!("{}{}{}.", self.path, if self.path.is_empty() { "" } else { ": " }, self.problem)
    }

    pub fn sentence(&self) -> String {
        format!("[{}] {} {}.", self.policy, self.statement(), self.advice())
    }

    /// The way out and the alternatives, without the last full stop.
    pub fn advice(&self) -> String {
        self.alternatives.iter().fold(self.way_out.into(), |advice: String, more| advice + ". " + more)
    }
}

#[derive(Debug, Default)]
pub struct Findings {
    /// By policy, and then in the order that the policy reads the resource.
    pub listed: Vec<Finding>,
    pub total: usize,
}

impl Findings {
    /// At most `count`, of which every policy gets an even share.
    fn share(&self, count: usize) -> Vec<&Finding> {
        let ranks: Vec<usize> =
            self.listed.chunk_by(|a, b| a.policy == b.policy).flat_map(|run| 0..run.len()).collect();
        let positions_of = |rank| ranks.iter().enumerate().filter(move |(_, own)| **own == rank).map(|(at, _)| at);
        let chosen: Vec<usize> = (0..count).flat_map(positions_of).take(count).collect();
        self.listed.iter().enumerate().filter(|(at, _)| chosen.contains(at)).map(|(_, finding)| finding).collect()
    }

    /// The most that fit in a message, as sentences, then a count of the rest, and then the last words.
    fn sentences(&self, word: fn(&[&Finding]) -> Vec<String>, last: Option<String>) -> Vec<String> {
        let worded = (1..=MAX_LISTED).rev().map(|count| {
            let shown = self.share(count);
            let mut sentences = word(&shown);
            sentences.extend((self.total > shown.len()).then(|| format!("And {} more.", self.total - shown.len())));
            sentences.extend(last.clone());
            sentences
        });
        let fits =
            |sentences: &Vec<String>| sentences.iter().map(|one| one.len() + 1).sum::<usize>() <= MAX_MESSAGE_BYTES;
        worded.into_iter().find(fits).unwrap_or_default()
    }

    fn one_by_one(&self) -> Vec<String> {
        self.sentences(|shown| shown.iter().map(|finding| finding.sentence()).collect(), None)
    }

    /// It has no full stop, which would spoil an address.
    fn whom_to_ask(&self) -> Option<String> {
        let mut contacts: Vec<&str> = Vec::new();
        for contact in self.listed.iter().filter_map(|finding| finding.contact.as_deref()) {
            if contacts.len() < MAX_CONTACTS && !contacts.contains(&contact) {
                contacts.push(contact);
            }
        }
        (!contacts.is_empty()).then(|| format!("Contact: {}", contacts.join(" or ")))
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub denials: Findings,
    pub warnings: Findings,
}

impl Verdict {
    /// The denial of a request that no policy got to see.
    pub(crate) fn unusable(module: &'static str, problem: &str, way_out: &'static str) -> Self {
        let finding = Finding {
            policy: module,
            policy_id: None,
            code: code::UNUSABLE,
            path: String::new(),
            value: None,
            problem: showable(problem),
            way_out,
            alternatives: None,
            contact: None,
            fix: None,
            offset: 0,
            is_logged: false,
        };
        Self { denials: Findings { listed: vec![finding], total: 1 }, ..Self::default() }
    }

    pub fn is_accepted(&self) -> bool {
        self.denials.total == 0
    }

    /// Why it is denied. Neighbours with the same way out state it once.
    pub fn message(&self) -> Option<String> {
        let grouped = |shown: &[&Finding]| {
            let runs =
                shown.chunk_by(|a, b| (a.policy, a.way_out, &a.alternatives) == (b.policy, b.way_out, &b.alternatives));
            let sentence = |run: &[&Finding]| {
                let statements: Vec<String> = run.iter().map(|finding| finding.statement()).collect();
                run.first().map(|first| format!("[{}] {} {}.", first.policy, statements.join(" "), first.advice()))
            };
            runs.filter_map(sentence).collect()
        };
        (!self.is_accepted()).then(|| self.denials.sentences(grouped, self.denials.whom_to_ask()).join(" "))
    }

    pub fn warning_lines(&self) -> Vec<String> {
        if self.warnings.total == 0 { Vec::new() } else { self.warnings.one_by_one() }
    }
}
