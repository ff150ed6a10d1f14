//! `ifRequesterMay`: the operator may use for you what RBAC lets you use yourself.

use deputy_workload::{Kind, Reach};
use serde::Deserialize;

use crate::cluster::{Access, Cluster, Failure};
use crate::policy::Subject;
use crate::report::{Noun, Report, Severity, Violation, code};
use crate::request::User;

/// For one policy and request. Each is a round trip to the API server, and a "no" is two.
pub const MAX_QUESTIONS: usize = 64;

const ASK_FOR_ACCESS: &str = "Use one that RBAC lets you use yourself, or ask the platform team for that right";

/// An RBAC verb.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String")]
pub struct Verb(#[cfg_attr(feature = "schema", schemars(regex(pattern = r"^[^\s,]+$")))] String);

impl TryFrom<String> for Verb {
    type Error = &'static str;

    fn try_from(verb: String) -> Result<Self, &'static str> {
        let is_one = !verb.is_empty() && !verb.bytes().any(|byte| byte == b',' || byte.is_ascii_whitespace());
        if is_one { Ok(Self(verb)) } else { Err("write one verb, such as get or impersonate") }
    }
}

/// An object that a resource points at.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub kind: &'static Kind,
    /// Empty for a cluster-wide object.
    pub namespace: &'a str,
    pub name: &'a str,
}

impl<'a> Violation<'a> {
    /// `unless_requester_may` then asks about this object.
    pub fn pointing_at(mut self, target: Target<'a>) -> Self {
        self.target = Some(target);
        self
    }

    /// It is none if the requester holds any of these verbs on the Secret or the account that it is about.
    pub fn unless_requester_may<'v>(mut self, verbs: impl Iterator<Item = &'v Verb>) -> Self {
        for Verb(verb) in verbs {
            if !self.verbs.contains(verb) {
                self.verbs.push(verb.clone());
            }
        }
        self
    }

    pub(crate) fn depends_on_requester(&self) -> bool {
        !self.verbs.is_empty()
    }

    fn note_refusal(&mut self) {
        if self.depends_on_requester() && self.severity == Severity::Denial {
            let verbs = self.verbs.join(" or ");
            self.problem.extend([", and you may not ", &verbs, " it yourself"]);
            self.way_out = ASK_FOR_ACCESS;
        }
    }

    fn note_failure(&mut self, failure: &Failure) {
        let failed = Violation::of_failure(failure);
        self.problem.extend([", and ", &failed.problem]);
        self.code = failed.code;
        self.way_out = failed.way_out;
        self.severity = failed.severity;
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Question<'q> {
    verb: &'q str,
    group: &'static str,
    resource: &'static str,
    namespace: &'q str,
    name: &'q str,
}

impl<'q> Question<'q> {
    fn of(violation: &'q Violation, verb: &'q str, home: &'q str) -> Self {
        if let Some(Target { kind, namespace, name }) = violation.target {
            return Self { verb, group: kind.group, resource: kind.plural, namespace, name };
        }
        let resource = if violation.noun == Some(Noun::Account) { "serviceaccounts" } else { "secrets" };
        let reference = violation.value.as_deref().unwrap_or_default();
        let (namespace, name) = reference.split_once('/').unwrap_or((home, reference));
        Self { verb, group: "", resource, namespace, name }
    }
}

/// Takes out the violations that the requester's own rights settle. An audit has no requester, and takes out all.
pub(crate) fn settle(report: &mut Report, subject: Subject, cluster: &dyn Cluster) {
    if !report.violations.iter().any(Violation::depends_on_requester) {
        return;
    }
    let Some(user) = subject.user else {
        report.violations.retain(|violation| !violation.depends_on_requester());
        return;
    };
    let homes = homes_of(subject);
    if has_too_many_questions(report, &homes) {
        report.violations.retain(|violation| !violation.depends_on_requester());
        let problem = format!("ifRequesterMay would pass its limit of {MAX_QUESTIONS} questions to the API server");
        let way_out = "Name fewer Secrets or ServiceAccounts, or ask the platform team for a rule that lists them";
        report.violations.insert(0, Violation::of(code::OVER_LIMIT, None, problem, way_out));
        return;
    }

    let mut authorizer = Authorizer { user, cluster, answers: Vec::new(), failure: None };
    let answers: Vec<_> = report.violations.iter().map(|violation| authorizer.allows(violation, &homes)).collect();
    for (mut violation, answer) in std::mem::take(&mut report.violations).into_iter().zip(answers) {
        match answer {
            Ok(true) => continue,
            Ok(false) => violation.note_refusal(),
            Err(failure) => violation.note_failure(&failure),
        }
        report.violations.push(violation);
    }
}

/// A cluster-wide resource needs the right in each namespace that it is confined to, or else in all.
fn homes_of(subject: Subject<'_>) -> Vec<&str> {
    match subject.workload.reach.as_ref().and_then(Reach::confined_to) {
        Some(namespaces) if !namespaces.is_empty() => namespaces,
        _ => vec![subject.resource.namespace],
    }
}

fn has_too_many_questions(report: &Report, homes: &[&str]) -> bool {
    let mut questions = Vec::new();
    for violation in &report.violations {
        for verb in &violation.verbs {
            for home in homes {
                let question = Question::of(violation, verb, home);
                if !questions.contains(&question) {
                    questions.push(question);
                }
                if questions.len() > MAX_QUESTIONS {
                    return true;
                }
            }
        }
    }
    false
}

/// Asks the API server, once for each question.
struct Authorizer<'q> {
    user: &'q User<'q>,
    cluster: &'q dyn Cluster,
    answers: Vec<(Question<'q>, bool)>,
    /// After one, more questions would only wait as long again.
    failure: Option<Failure>,
}

impl<'q> Authorizer<'q> {
    /// Whether the requester holds one of the violation's verbs in every home.
    fn allows(&mut self, violation: &'q Violation, homes: &[&'q str]) -> Result<bool, Failure> {
        'verbs: for verb in &violation.verbs {
            for home in homes {
                if !self.ask(Question::of(violation, verb, home))? {
                    continue 'verbs;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn ask(&mut self, question: Question<'q>) -> Result<bool, Failure> {
        if let Some(&(_, answer)) = self.answers.iter().find(|(asked, _)| *asked == question) {
            return Ok(answer);
        }
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        let Question { verb, group, resource, namespace, name } = question;
        let User { name: user, groups } = self.user;
        let answer = self.cluster.allows_now(Access { user, groups, verb, group, resource, name, namespace });
        match &answer {
            Ok(is_allowed) => self.answers.push((question, *is_allowed)),
            Err(failure) => self.failure = Some(failure.clone()),
        }
        answer
    }
}
