//! Holds each identity that a resource takes against the rules for it.

use deputy_core::fix::NarrowRule;
use deputy_core::{Name, Noun, Shortfall, Subject, Violation, quoted, quoted_image};
use deputy_workload::{Account, ContainerSet, Field, ImageMatch, ImageRules, Secret};

use crate::is_injector;
use crate::settings::Rule;

const USE_ANOTHER: &str = "Use a ServiceAccount that is allowed for it, or ask the platform team to allow this one";
const LIST_SECRET: &str = "Remove it, or ask the platform team to add it to the secrets of this SidecarSet's rule";
const ALLOW_HOST_TOKEN: &str = "Remove it, or ask the platform team for a rule with hostToken: true";

pub struct Identities<'a, 'r> {
    subject: Subject<'a>,
    rules: Vec<&'r Rule>,
    images: ImageRules<'a, 'a, 'r>,
}

impl<'a: 'r, 'r> Identities<'a, 'r> {
    pub fn new(subject: Subject<'a>, rules: Vec<&'r Rule>) -> Self {
        Self { subject, rules, images: ImageRules::new(subject.workload) }
    }

    pub fn of_account(&mut self, account: &Account<'a>) -> Option<Violation<'a>> {
        let Subject { resource, workload, .. } = self.subject;
        let is_free = account.name.text == "default" && !is_injector(&resource);
        Violation::of_placeholder(workload, "ServiceAccount", account.name).or_else(|| {
            self.of_name(Noun::Account, Some(account.name).filter(|_| !is_free)?, workload.running_as(account))
        })
    }

    pub fn of_token(&mut self, secret: &Secret<'a>) -> Option<Violation<'a>> {
        self.of_name(Noun::Secret, secret.name, secret.read_by)
    }

    fn of_name(&mut self, noun: Noun, field: Field<'a>, holders: ContainerSet<'a>) -> Option<Violation<'a>> {
        let (subject, is_account) = (self.subject, noun == Noun::Account);
        let name = Name::of(field, subject.workload);
        let naming = self.rules.iter().filter(|rule| {
            if is_account { &rule.service_accounts } else { &rule.secrets }.lists(
                name.text,
                subject.workload.namespace,
                "",
            )
        });
        let Shortfall { fit, verbs } = Shortfall::of(naming.map(|rule| rule.terms()), holders, &mut self.images)?;

        let (code, what, list, way_out) = if is_account {
            ("account-not-allowed", format!("ServiceAccount {name}"), "serviceAccounts", USE_ANOTHER)
        } else {
            ("token-secret-not-allowed", format!("Secret {name} could be a token, and"), "secrets", LIST_SECRET)
        };
        let gist = format!("{what} is not allowed for {}", self.owner());
        let refuse = |detail: &str| {
            let allowing = || Some(NarrowRule::around(subject)?.with_name(list, name, subject)?.into_fix());
            Violation::of(code, field.at, [&gist, detail].concat(), way_out)
                .worded_as(gist.clone())
                .fixed_by(subject, allowing)
        };
        let violation = match fit {
            Some(ImageMatch::Unknown) => {
                let cause = "it is kept to certain images, and an image is a placeholder or in a referenced template";
                Violation::unresolved(field.at, &format!("who gets {name}"), cause)
            }
            Some(ImageMatch::No(Some(image))) => refuse(&format!(" with the image {}", quoted_image(image.text))),
            Some(ImageMatch::No(None)) => {
                refuse(", where the operator would use it, and not the images that it is kept to")
            }
            None if is_account => refuse("").with_alternatives(),
            Some(ImageMatch::Yes) | None => refuse(""),
        };
        Some(violation.with_name(noun, name).unless_requester_may(verbs.into_iter()))
    }

    pub fn of_host_credentials(&mut self) -> impl Iterator<Item = Violation<'a>> {
        let (subject, owner) = (self.subject, self.owner());
        let granting = self.rules.iter().filter(|rule| rule.host_token).map(|rule| rule.images.as_ref());
        let is_allowed = matches!(self.images.best_fit(granting, ContainerSet::All), Some(ImageMatch::Yes));
        subject.workload.host_credentials.iter().filter(move |_| !is_allowed).map(move |route| {
            let problem = format!("{} takes the host pod's credentials, which {owner} may not", route.text);
            Violation::of("host-token-not-allowed", route.at, problem, ALLOW_HOST_TOKEN)
                .fixed_by(subject, || Some(NarrowRule::around(subject)?.with("hostToken", true).into_fix()))
        })
    }

    fn owner(&self) -> String {
        format!("{} {}", self.subject.resource.kind, quoted(self.subject.resource.name))
    }
}

/// A referenced template may name any account that a rule keeps to certain images.
pub fn of_lent_accounts<'a>(subject: Subject<'a>, rules: &[Rule]) -> Vec<Violation<'a>> {
    let lent =
        if rules.iter().any(|rule| rule.images.is_some()) { subject.workload.under_lent_account() } else { Vec::new() };
    let keeping = rules.iter().filter(|rule| !lent.is_empty() && rule.scope().may_cover_referenced(subject));
    let kept_to: Vec<_> = keeping.filter_map(|rule| rule.images.as_ref()).collect();
    let is_trusted =
        |code: &Field| kept_to.iter().all(|images| images.allows_in(code.text, subject.workload.namespace));
    let cause = "a referenced template may name one that is kept to other images";
    let unresolved = |code: &Field<'a>| Violation::unresolved(code.at, "the ServiceAccount that this runs as", cause);
    lent.iter().filter(|code| !is_trusted(code)).map(unresolved).collect()
}
