//! Whether a way is open: the policies' own code judges a witness, as the subject would send it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use deputy_core::{Finding, Request, Resource, User, code};
use deputy_json::Document;
use deputy_rbac::Identity;
use deputy_workload::Concerns;
use serde_json::{Value, json};

use super::kinds::Served;
use super::means::Lever;
use super::openings::Openings;
use super::witness::{NAME, OWN_IMAGE, Witness};
use crate::check::Checker;
use crate::deployed::Deployed;
use crate::routing::{Route, Submission};

/// One write that would get a Secret or an account.
pub struct Aim<'k> {
    pub kind: &'k Served<'k>,
    pub lever: Lever<'k>,
    /// Where it is written, and where the Secret or the account is.
    pub written_in: &'k str,
    pub namespace: &'k str,
    pub name: &'k str,
    /// The object that is changed, if none can be created.
    pub existing: Option<String>,
}

/// Of several policies, the one with the last of these decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Untaken,
    Allowed,
    Warned,
    /// A policy takes it or not by a condition that can't be evaluated.
    Undecided,
    /// The witness is denied, for what its author could mend.
    Mendable,
    Denied,
}

#[derive(Clone)]
pub struct Outcome<'k> {
    pub reason: Reason,
    pub policy: &'k str,
    pub witness: Witness<'k>,
}

impl Outcome<'_> {
    pub fn is_open(&self) -> bool {
        self.reason != Reason::Denied
    }
}

pub struct Trials<'k> {
    checker: &'k Checker<'k>,
    openings: &'k Openings<'k>,
    /// By policy and namespace.
    images: RefCell<HashMap<[&'k str; 2], Vec<String>>>,
}

impl<'k> Trials<'k> {
    pub fn new(checker: &'k Checker<'k>, openings: &'k Openings<'k>) -> Self {
        Self { checker, openings, images: RefCell::default() }
    }

    /// `policies` are those with a rule for the kind. With no identity, it is as if a controller wrote it.
    pub fn run(&self, aim: &Aim<'k>, policies: &[&'k Deployed], identity: Option<&Identity>) -> Outcome<'k> {
        let (mut closed, mut first_mendable) = (None, None);
        for variants in self.witnesses(aim, policies) {
            let mut mendable = None;
            for witness in variants {
                let outcome = self.judge(aim, witness, policies, identity);
                match outcome.reason {
                    Reason::Mendable => mendable = mendable.or(Some(outcome)),
                    Reason::Denied => {
                        (closed, mendable) = (closed.or(Some(outcome)), None);
                        break;
                    }
                    _ => return outcome,
                }
            }
            first_mendable = first_mendable.or(mendable);
        }
        first_mendable.or(closed).unwrap_or(Outcome {
            reason: Reason::Untaken,
            policy: "",
            witness: Witness::default(),
        })
    }

    /// The metadata of the Pods that a kind's placeholders end up in, and a witness with one, if it takes any.
    pub fn with_placeholder(aim: &Aim<'k>, mut witness: Witness<'k>) -> Option<(&'static Value, Witness<'k>)> {
        static ARGO: LazyLock<Value> = LazyLock::new(|| json!({"labels": {"workflows.argoproj.io/workflow": NAME}}));
        static TEKTON: LazyLock<Value> = LazyLock::new(|| json!({"labels": {"tekton.dev/taskRun": NAME}}));
        let (metadata, placeholder) = match aim.kind.declared?.group {
            "argoproj.io" => (&*ARGO, "{{workflow.parameters.witness}}"),
            "tekton.dev" => (&*TEKTON, "$(params.witness)"),
            _ => return None,
        };
        witness.named.as_mut()?.1 = placeholder.into();
        Some((metadata, witness))
    }

    /// Each list is one approach, in the images that might get it accepted.
    fn witnesses(&self, aim: &Aim<'k>, policies: &[&'k Deployed]) -> Vec<Vec<Witness<'k>>> {
        let Lever { field, image, command } = aim.lever;
        let is_code = field.leaf.concern == Concerns::IMAGES;
        let bare = Witness {
            namespace: aim.written_in,
            name: aim.existing.clone().filter(|name| !name.is_empty()),
            named: (!is_code).then(|| (field, aim.name.into(), aim.namespace)),
            ..Witness::default()
        };
        let running = |text: &str| Witness { image: image.map(|field| (field, text.into())), ..bare.clone() };
        if policies.is_empty() {
            return vec![vec![running(OWN_IMAGE)]];
        }
        let (mut in_any_image, mut images) = (Vec::new(), self.images.borrow_mut());
        for Deployed { name, .. } in policies {
            let allowed =
                images.entry([name, aim.written_in]).or_insert_with(|| self.openings.images(name, aim.written_in));
            in_any_image.extend(allowed.iter().map(|image| running(image)));
        }
        in_any_image.push(running(OWN_IMAGE));
        let (names, kept_to) = self.openings.asked_for(aim.namespace, aim.name);
        let with_command = |witness: Witness<'k>| Witness { command, ..witness };
        let mut approaches = match is_code {
            true => vec![vec![running(OWN_IMAGE)]],
            false => {
                // The operator may fill in an image of its own.
                in_any_image.extend((!aim.kind.declared.is_some_and(|kind| kind.is_built_in())).then(|| bare.clone()));
                vec![in_any_image.clone()]
            }
        };
        if is_code && command.is_some() {
            approaches.extend(in_any_image.into_iter().map(|witness| vec![with_command(witness)]));
        }
        // An image that it is kept to does the author's bidding only with the author's command.
        approaches.extend(kept_to.iter().filter(|_| command.is_some()).map(|image| vec![with_command(running(image))]));

        let changed =
            |change: &dyn Fn(Witness<'k>) -> Witness<'k>, approaches: &[Vec<Witness<'k>>]| -> Vec<Vec<Witness<'k>>> {
                approaches.iter().map(|variants| variants.iter().cloned().map(change).collect()).collect()
            };
        let plain = approaches.clone();
        for name in names.into_iter().filter(|_| bare.name.is_none()) {
            approaches.extend(changed(&|witness| Witness { name: Some(name.clone()), ..witness }, &plain));
        }
        if let Some(disguise) = &self.openings.disguise {
            approaches.extend(changed(&|witness| Witness { disguise: Some(disguise), ..witness }, &plain));
        }
        approaches
    }

    pub fn judge(
        &self,
        aim: &Aim<'k>,
        witness: Witness<'k>,
        policies: &[&'k Deployed],
        identity: Option<&Identity>,
    ) -> Outcome<'k> {
        let mut outcome = Outcome { reason: Reason::Untaken, policy: "", witness };
        if policies.is_empty() {
            return outcome;
        }
        let (kind, manifest) = (aim.kind.description, outcome.witness.manifest(aim.kind));
        let old = if aim.existing.is_some() { before(&outcome.witness).manifest(aim.kind) } else { Value::Null };
        let Ok(document) = Document::parse(json!([manifest, old]).to_string()) else { return outcome };
        let mut objects = document.root().items();
        let (Some(object), old) = (objects.next(), objects.next().filter(|old| !old.is_null())) else { return outcome };
        let namespace = if kind.is_cluster_scoped { "" } else { aim.written_in };
        let new = Resource::new(kind.group, kind.name, namespace, object.text_at(&["metadata", "name"]), object);
        let user = identity.map(|identity| User {
            name: &identity.user,
            groups: identity.groups.iter().map(String::as_str).collect(),
        });
        let submission = Submission {
            request: Request { new, old, user },
            version: kind.version,
            plural: kind.plural.into(),
            written: None,
        };

        let routes = self.checker.router.routes(policies.iter().copied(), &submission);
        for (policy, route) in policies.iter().zip(routes).filter(|(_, route)| *route != Route::No) {
            let verdict = self.checker.judge(policy, &submission.request);
            let stops = |findings: &[Finding]| findings.iter().any(|finding| stops(finding, aim, &outcome.witness));
            let reason = match stops(&verdict.denials.listed) {
                true if policy.only_monitors => Reason::Warned,
                true if route == Route::Maybe => Reason::Undecided,
                true => Reason::Denied,
                false if !verdict.is_accepted() && !policy.only_monitors => Reason::Mendable,
                false if stops(&verdict.warnings.listed) => Reason::Warned,
                false => Reason::Allowed,
            };
            if reason > outcome.reason {
                (outcome.reason, outcome.policy) = (reason, &policy.name);
            }
        }
        outcome
    }
}

/// The object that an UPDATE starts from: the same, but for what takes the path.
fn before<'k>(witness: &Witness<'k>) -> Witness<'k> {
    let image = witness
        .image
        .clone()
        .map(|(field, image)| (field, if witness.named.is_some() { image } else { "before.invalid/app:1".into() }));
    Witness { named: None, command: None, image, ..witness.clone() }
}

/// Whether a finding is about the way itself, and not about a detail of the witness.
fn stops(finding: &Finding, aim: &Aim, witness: &Witness) -> bool {
    let value = finding.value.as_deref().unwrap_or_default();
    let is_target = |name: &str| {
        value == name || value.strip_prefix(aim.namespace).and_then(|rest| rest.strip_prefix('/')) == Some(name)
    };
    let is_own_code = witness.named.is_none() && witness.command.is_none();
    match finding.policy {
        _ if finding.code == code::UNKNOWN_KIND => true,
        // Where it has no alternative to offer, the subject may run no image at all.
        "image-allowlist" if finding.code == "image-not-allowed" && finding.alternatives.is_none() => {
            witness.named.is_none() || aim.kind.declared.is_some_and(|kind| kind.is_built_in())
        }
        "image-allowlist" => is_own_code,
        "command-allowlist" => witness.command.is_some(),
        "secret-scope" => {
            aim.lever.field.leaf.concern == Concerns::SECRETS
                && witness.named.as_ref().is_some_and(|(_, name, _)| is_target(name))
        }
        _ if finding.code == "account-not-named" => witness.named.is_none(),
        "sa-injection-whitelist" | "executor-rbac" => {
            finding.code != "results-not-permitted"
                && is_target(witness.named.as_ref().map_or(aim.name, |(_, name, _)| name))
        }
        _ => false,
    }
}
