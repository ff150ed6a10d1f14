//! What a policy finds.

use std::borrow::Cow;

use deputy_json::Json;
use deputy_patterns::credentials;
use deputy_workload::{ContainerSet, Field, Workload, first_placeholder};

use crate::cluster::Failure;
use crate::fix::Fix;
use crate::name::{Name, without_credentials};
use crate::policy::Subject;
use crate::requester::Target;
use crate::text::quoted;

/// Past this many, a policy looks no further, and an UPDATE that changes the spec inherits none.
pub const MAX_VIOLATIONS: usize = 5_000;

/// The codes that any policy can give. Each policy has more of its own. Once released, a code keeps its meaning.
pub mod code {
    pub const UNRESOLVED: &str = "unresolved";
    pub const UNKNOWN_KIND: &str = "unknown-kind";
    pub const MALFORMED: &str = "malformed";
    pub const OVER_LIMIT: &str = "over-limit";
    pub const LOOKUP_FAILED: &str = "lookup-failed";
    /// The request or the settings can't be read.
    pub const UNUSABLE: &str = "unusable";
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Denial,
    Unresolved,
    Warning,
}

/// What a violation's value is, where a waiver can list it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Noun {
    Image,
    Secret,
    Account,
    Namespace,
    SharedObject,
    EmbeddedKind,
    Address,
    File,
    Identity,
}

/// For how long an old violation excuses the same one in a new version.
#[derive(Clone, Copy)]
pub(crate) enum Excused<'a> {
    Always,
    /// Until these containers, or anything that feeds them, change in a way that isn't harmless.
    UntilReached(ContainerSet<'a>),
    UntilNewImage,
    /// Until its own field changes.
    UntilChanged,
    /// Until anything changes outside these top-level fields.
    UntilChangeOutside(&'static [&'static str]),
}

/// One thing that is wrong. Two violations are the same if they say the same, wherever they stand.
pub struct Violation<'a>(
    /// Boxed, since a module has code to move one at each step that builds it.
    pub(crate) Box<Facts<'a>>,
);

pub struct Facts<'a> {
    pub(crate) code: &'static str,
    pub(crate) at: Option<Json<'a>>,
    /// Where one without a field of its own is shown: below this value, or else the object, at these keys.
    pub(crate) near: (Option<Json<'a>>, &'static [&'static str]),
    pub(crate) value: Option<Cow<'a, str>>,
    /// The value may be a credential, so no finding has it.
    pub(crate) hides_value: bool,
    pub(crate) noun: Option<Noun>,
    /// Those of `ifRequesterMay` that would allow it.
    pub(crate) verbs: Vec<String>,
    /// The object that those verbs are for, if the value doesn't say.
    pub(crate) target: Option<Target<'a>>,
    pub(crate) fix: Option<Fix>,
    pub(crate) problem: String,
    /// Why it is let through, or no longer.
    pub(crate) remark: String,
    pub(crate) way_out: &'static str,
    pub(crate) has_alternatives: bool,
    /// What the UPDATE rule compares in place of `problem`.
    pub(crate) gist: Option<String>,
    pub(crate) hidden: String,
    pub(crate) severity: Severity,
    pub(crate) excused: Excused<'a>,
}

impl<'a> std::ops::Deref for Violation<'a> {
    type Target = Facts<'a>;

    fn deref(&self) -> &Facts<'a> {
        &self.0
    }
}

impl std::ops::DerefMut for Violation<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<'a> Violation<'a> {
    /// Values in `problem` go through [`quoted`]. Neither text ends in a full stop.
    pub fn of(code: &'static str, at: impl Into<Option<Json<'a>>>, problem: String, way_out: &'static str) -> Self {
        Self(Box::new(Facts {
            code,
            at: at.into(),
            near: (None, &["spec"]),
            value: None,
            hides_value: false,
            noun: None,
            verbs: Vec::new(),
            target: None,
            fix: None,
            problem,
            remark: String::new(),
            way_out,
            has_alternatives: false,
            gist: None,
            hidden: String::new(),
            severity: Severity::Denial,
            excused: Excused::Always,
        }))
    }

    /// Something that admission can't know. The `unresolved` setting decides whether it denies.
    pub fn unresolved(at: Json<'a>, what: &str, cause: &str) -> Self {
        let way_out = "Write it out in the resource, or ask for unresolved: warn where a second policy judges the Pods";
        let mut violation =
            Self::of(code::UNRESOLVED, at, format!("{what} is unresolved: {cause}"), way_out).beside(ContainerSet::All);
        violation.severity = Severity::Unresolved;
        violation
    }

    pub(crate) fn of_failure(Failure { kind, cause }: &Failure) -> Self {
        let way_out = "Retry; if it lasts, ask the platform team to check policy-server's access to the cluster";
        Self::of(code::LOOKUP_FAILED, None, format!("the look-up of {kind} failed: {cause}"), way_out)
            .with_value(*kind)
            .near(None, &[])
    }

    /// The violation of a name that the operator fills in, if it is one.
    pub fn of_placeholder(workload: &Workload, noun: &str, name: Field<'a>) -> Option<Self> {
        if !workload.placeholders.are_in(name.text) {
            return None;
        }
        let shown = credentials::mask_urls(name.text);
        let what = format!("{noun} {}", quoted(&shown));
        Some(Self::unresolved(name.at, &what, "the operator fills it in later").with_value(shown))
    }

    /// The same for a value that goes to the operator itself, which may have a template of its own.
    pub fn of_template(noun: &str, field: Field<'a>) -> Option<Self> {
        first_placeholder(field.text)?;
        let shown = without_credentials(field.text);
        let what = format!("{noun} {}", quoted(&shown));
        let violation = Self::unresolved(field.at, &what, "the operator fills it in later");
        Some(violation.with_value(shown).about(field.text.into()))
    }

    /// For one without a field of its own: where to show it. The keys need not be written yet.
    pub fn near(mut self, value: Option<Json<'a>>, keys: &'static [&'static str]) -> Self {
        self.near = (value, keys);
        self
    }

    /// The image, name, port or command that is wrong.
    pub fn with_value(mut self, value: impl Into<Cow<'a, str>>) -> Self {
        self.value = Some(value.into());
        self
    }

    /// Like `with_value`, for one that a waiver can list.
    pub fn naming(mut self, noun: Noun, value: impl Into<Cow<'a, str>>) -> Self {
        self.noun = Some(noun);
        self.with_value(value)
    }

    /// Like `naming`, for a Secret or an account.
    pub fn with_name(mut self, noun: Noun, name: Name<'a>) -> Self {
        self.hides_value = name.shown().is_none();
        if self.hides_value {
            self.hidden = name.text.into();
        }
        self.naming(noun, name.text)
    }

    #[inline(always)]
    pub fn fixed_by(mut self, subject: Subject, fix: impl FnOnce() -> Option<Fix>) -> Self {
        self.fix = subject.fix(fix);
        self
    }

    /// Its way out is followed by the policy's `alternatives`.
    pub fn with_alternatives(mut self) -> Self {
        self.has_alternatives = true;
        self
    }

    /// It is reported, and never denies.
    pub fn warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    /// Adds what tells it from another violation, but isn't shown in full.
    pub fn about(mut self, hidden: String) -> Self {
        self.hidden = hidden;
        self
    }

    /// It is the same as any other with this gist, whatever detail its problem adds.
    pub fn worded_as(mut self, gist: String) -> Self {
        self.gist = Some(gist);
        self
    }

    /// An UPDATE that gives these containers anything new commits it anew. An unresolved value reaches all.
    pub fn beside(self, who: ContainerSet<'a>) -> Self {
        self.excused(Excused::UntilReached(who))
    }

    /// An UPDATE that changes any image commits it anew.
    pub fn beside_images(self) -> Self {
        self.excused(Excused::UntilNewImage)
    }

    pub(crate) fn until_changed(self) -> Self {
        self.excused(Excused::UntilChanged)
    }

    fn excused(mut self, excused: Excused<'a>) -> Self {
        if self.severity != Severity::Unresolved {
            self.excused = excused;
        }
        self
    }

    pub(crate) fn hiding_all_but(mut self, fields: &'static [&'static str]) -> Self {
        self.excused = Excused::UntilChangeOutside(fields);
        self
    }
}

#[derive(Default)]
pub struct Report<'a> {
    pub(crate) violations: Vec<Violation<'a>>,
    pub(crate) dropped: usize,
}

impl<'a> Report<'a> {
    pub fn add(&mut self, violation: Violation<'a>) {
        if self.violations.len() < MAX_VIOLATIONS {
            self.violations.push(violation);
        } else if violation.severity != Severity::Warning {
            self.dropped += 1;
        }
    }

    /// For fixes that follow from a violation's code and value alone.
    #[inline(always)]
    pub fn add_fixes(&mut self, subject: Subject, fix: fn(&str, &str) -> Option<Fix>) {
        for violation in &mut self.violations {
            violation.fix = subject.fix(|| fix(violation.code, violation.value.as_deref()?));
        }
    }

    /// Keeps one of the violations that say the same of the same field.
    pub fn drop_repeats(&mut self) {
        let mut seen = std::collections::HashSet::new();
        self.violations.retain(|violation| seen.insert((violation.at.map(Json::place), violation.problem.clone())));
    }

    pub fn is_empty(&self) -> bool {
        self.violations.is_empty()
    }

    /// Whether it has passed its limit, so that nothing more is worth working out.
    pub fn is_full(&self) -> bool {
        self.dropped > 0
    }
}

impl<'a> Extend<Violation<'a>> for Report<'a> {
    fn extend<I: IntoIterator<Item = Violation<'a>>>(&mut self, violations: I) {
        let mut violations = violations.into_iter();
        while !self.is_full()
            && let Some(violation) = violations.next()
        {
            self.add(violation);
        }
    }
}
