//! `ifRequesterMay`: the operator may use for you what RBAC lets you use yourself.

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

impl Violation<'_> {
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Question<'q> {
    verb: &'q str,
    resource: &'static str,
    namespace: &'q str,
    name: &'q str,
}

impl<'q> Question<'q> {
    /// For each of its verbs, those that must all be answered with yes.
    fn of(violation: &'q Violation, homes: &'q [&'q str]) -> impl Iterator<Item = impl Iterator<Item = Self>> {
        let resource = if violation.noun == Some(Noun::Account) { "serviceaccounts" } else { "secrets" };
        let reference = violation.value.as_deref().unwrap_or_default();
        let (elsewhere, name) = reference.split_once('/').map_or((None, reference), |(own, name)| (Some(own), name));
        violation.verbs.iter().map(move |verb| {
            homes.iter().map(move |&home| Self { verb, resource, namespace: elsewhere.unwrap_or(home), name })
        })
    }

    fn ask(self, user: &User, cluster: &dyn Cluster) -> Result<bool, Failure> {
        let Self { verb, resource, namespace, name } = self;
        cluster.allows_now(Access { user: user.name, groups: &user.groups, verb, group: "", resource, name, namespace })
    }
}

/// Takes out the violations that the requester's own rights settle. An audit has no requester, and takes out all.
pub(crate) fn settle(report: &mut Report, subject: Subject, cluster: &dyn Cluster) {
    if !report.violations.iter().any(Violation::depends_on_requester) {
        return;
    }
    let mut answers = match subject.user.map(|user| answers(report, subject, user, cluster)) {
        None => return report.violations.retain(|violation| !violation.depends_on_requester()),
        Some(Some(answers)) => answers.into_iter(),
        Some(None) => {
            report.violations.retain(|violation| !violation.depends_on_requester());
            let problem = format!("ifRequesterMay would pass its limit of {MAX_QUESTIONS} questions to the API server");
            let way_out = "Name fewer Secrets or ServiceAccounts, or ask the platform team for a rule that lists them";
            return report.violations.insert(0, Violation::of(code::OVER_LIMIT, None, problem, way_out));
        }
    };
    report.violations.retain_mut(|violation| {
        match answers.next().filter(|_| violation.depends_on_requester()) {
            Some(Ok(true)) => return false,
            Some(Ok(false)) if violation.severity == Severity::Denial => {
                let verbs = violation.verbs.join(" or ");
                violation.problem.extend([", and you may not ", &verbs, " it yourself"]);
                violation.way_out = ASK_FOR_ACCESS;
            }
            Some(Err(failure)) => {
                let failed = Violation::of_failure(&failure);
                violation.problem.extend([", and ", &failed.problem]);
                (violation.code, violation.way_out, violation.severity) =
                    (failed.code, failed.way_out, failed.severity);
            }
            _ => {}
        }
        true
    });
}

/// For each violation, whether the requester may. `None` past the limit, with nothing asked.
fn answers(
    report: &Report,
    subject: Subject,
    user: &User,
    cluster: &dyn Cluster,
) -> Option<Vec<Result<bool, Failure>>> {
    // A cluster-wide resource needs the right in each namespace that it is confined to, or else in all.
    let confined = subject.workload.reach.as_ref().and_then(|reach| reach.confined_to());
    let homes = confined.filter(|names| !names.is_empty()).unwrap_or(vec![subject.resource.namespace]);
    let mut known: Vec<(Question, Option<bool>)> = Vec::new();
    for violation in &report.violations {
        for question in Question::of(violation, &homes).flatten() {
            if !known.iter().any(|(other, _)| *other == question) {
                (known.len() < MAX_QUESTIONS).then(|| known.push((question, None)))?;
            }
        }
    }

    // After one failure, more questions would only wait as long again.
    let mut failure = None;
    let mut is_allowed = |question: Question| {
        let Some((_, answer)) = known.iter_mut().find(|(other, _)| *other == question) else { return Ok(false) };
        if answer.is_none() && failure.is_none() {
            match question.ask(user, cluster) {
                Ok(allowed) => *answer = Some(allowed),
                Err(cause) => failure = Some(cause),
            }
        }
        failure.clone().filter(|_| answer.is_none()).map_or(Ok(*answer == Some(true)), Err)
    };
    let mut answer_for = |violation| {
        for mut questions in Question::of(violation, &homes) {
            if questions.try_fold(true, |so_far, question| Ok(so_far && is_allowed(question)?))? {
                return Ok(true);
            }
        }
        Ok(false)
    };
    Some(report.violations.iter().map(&mut answer_for).collect())
}
