//! Narrow exceptions, each with a reason and an end.

use deputy_json::Mismatch;
use deputy_patterns::{Address, AddressPattern, FilePattern, Globs, ImagePattern, Patterns};

use crate::deadline::Deadline;
use crate::id::PolicyId;
use crate::kinds;
use crate::policy::{Descriptor, Judges, Subject};
use crate::report::{Noun, Violation};
use crate::text::{MAX_NOTE_BYTES, clipped};

crate::scoped_rule! {
    #[derive(Debug)]
    #[cfg_attr(feature = "schema", schemars(extend("anyOf" = [
        {"required": ["images"]}, {"required": ["secrets"]}, {"required": ["serviceAccounts"]}, {"required": ["policies"]},
        {"required": ["otherNamespaces"]}, {"required": ["shared"]}, {"required": ["embedded"]},
        {"required": ["addresses"]}, {"required": ["files"]}, {"required": ["identities"]}
    ])))]
    pub struct Waiver {
        pub images: Option<Patterns<ImagePattern>>,
        pub secrets: Option<Globs>,
        pub service_accounts: Option<Globs>,
        other_namespaces: Option<Globs>,
        shared: Option<Globs>,
        embedded: Option<Globs>,
        addresses: Option<Patterns<AddressPattern>>,
        files: Option<Patterns<FilePattern>>,
        identities: Option<Globs>,
        /// Alone, all findings of these policies. Beside a list of values, only their findings on those.
        pub policies: Option<Vec<PolicyId>>,
        /// A date, for its end in UTC, or an RFC 3339 time.
        until: Deadline,
        #[cfg_attr(feature = "schema", schemars(regex(pattern = r"\S")))]
        reason: String,
    }
}

impl Waiver {
    /// As it is written.
    pub fn until(&self) -> &str {
        &self.until.written
    }

    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Zero or less once it has ended.
    pub fn seconds_left(&self) -> i64 {
        self.until.seconds_left()
    }

    pub(crate) fn validate(&self) -> Result<(), Mismatch> {
        if self.policies.is_none() && !self.lists_values() {
            return Err(Mismatch::new(
                "it waives nothing; add policies, or a list of values such as images, secrets or serviceAccounts",
            ));
        }
        if self.reason.trim_ascii().is_empty() {
            return Err(Mismatch::new("say why it is needed").under("reason"));
        }
        Ok(())
    }

    /// Each pattern that it lists, with what that is for.
    pub fn listed(&self) -> Vec<(&'static str, &str)> {
        let mut listed = Vec::new();
        listed.extend(self.images.iter().flat_map(|all| all.iter()).map(|one| ("image", one.as_str())));
        listed.extend(self.addresses.iter().flat_map(|all| all.iter()).map(|one| ("address", one.as_str())));
        listed.extend(self.files.iter().flat_map(|all| all.iter()).map(|one| ("file", one.as_str())));
        for (noun, patterns) in [
            ("Secret", &self.secrets),
            ("ServiceAccount", &self.service_accounts),
            ("namespace", &self.other_namespaces),
            ("shared object", &self.shared),
            ("embedded kind", &self.embedded),
            ("cloud role", &self.identities),
        ] {
            listed.extend(patterns.iter().flat_map(Globs::texts).map(|pattern| (noun, pattern)));
        }
        listed
    }

    pub fn lists_values(&self) -> bool {
        let names = [
            &self.secrets,
            &self.service_accounts,
            &self.other_namespaces,
            &self.shared,
            &self.embedded,
            &self.identities,
        ];
        names.iter().any(|list| list.is_some())
            || self.images.is_some()
            || self.addresses.is_some()
            || self.files.is_some()
    }

    /// One that stands beside several policies, and names none, is for the allowlists: that an account may be named
    /// doesn't excuse its rights.
    pub(crate) fn is_for(&self, policy: &Descriptor, is_in_its_section: bool) -> bool {
        match &self.policies {
            Some(named) => named.contains(&policy.id),
            None => is_in_its_section || matches!(policy.judges, Judges::Carrying(_)),
        }
    }

    fn covers(&self, violation: &Violation, subject: Subject) -> bool {
        let (value, namespace) = (violation.value.as_deref().unwrap_or_default(), subject.workload.namespace);
        match violation.noun {
            _ if !self.lists_values() => true,
            Some(Noun::Image) => self.images.as_ref().is_some_and(|images| images.allows_in(value, namespace)),
            Some(Noun::Secret) => self.secrets.as_ref().is_some_and(|secrets| subject.is_listed(value, secrets)),
            Some(Noun::Account) => {
                self.service_accounts.as_ref().is_some_and(|names| names.lists(value, namespace, ""))
            }
            Some(Noun::Namespace) => {
                self.other_namespaces.as_ref().is_some_and(|names| names.matches_in(value, namespace))
            }
            Some(Noun::SharedObject) => self.shared.as_ref().is_some_and(|names| names.matches_in(value, namespace)),
            Some(Noun::Identity) => self.identities.as_ref().is_some_and(|names| names.matches_in(value, namespace)),
            Some(Noun::EmbeddedKind) => {
                let (group, kind) = value.split_once('/').unwrap_or_default();
                self.embedded.as_ref().is_some_and(|patterns| kinds::matches(patterns, group, kind))
            }
            Some(Noun::Address) => {
                let mut patterns = self.addresses.iter().flat_map(|patterns| patterns.iter());
                Address::parse(value).is_ok_and(|address| patterns.any(|own| own.allows_in(&address, namespace)))
            }
            Some(Noun::File) => {
                self.files.iter().flat_map(|patterns| patterns.iter()).any(|own| own.allows_in(value, namespace))
            }
            None => false,
        }
    }
}

/// The waivers for one resource, each with whether it still holds.
pub(crate) struct InScope<'w, 'a> {
    waivers: Vec<(&'w Waiver, bool)>,
    subject: Subject<'a>,
}

impl<'w, 'a> InScope<'w, 'a> {
    pub fn of(waivers: impl Iterator<Item = &'w Waiver>, subject: Subject<'a>) -> Self {
        let in_scope = waivers.filter(|waiver| waiver.scope().covers(subject));
        Self { waivers: in_scope.map(|waiver| (waiver, waiver.seconds_left() > 0)).collect(), subject }
    }

    /// Whether one lets the violation through. If one does, or once did, the violation says so.
    pub fn excuse(&self, violation: &mut Violation) -> bool {
        let mut last_ended: Option<&Waiver> = None;
        for &(waiver, holds) in &self.waivers {
            if !waiver.covers(violation, self.subject) {
                continue;
            }
            if holds {
                let reason = clipped(waiver.reason.trim_ascii(), MAX_NOTE_BYTES);
                violation.remark = format!("waived until {}: {reason}", waiver.until());
                return true;
            }
            if last_ended.is_none_or(|last| last.until() < waiver.until()) {
                last_ended = Some(waiver);
            }
        }
        if let Some(waiver) = last_ended {
            violation.remark = format!("its waiver, until {}, has expired", waiver.until());
        }
        false
    }
}
