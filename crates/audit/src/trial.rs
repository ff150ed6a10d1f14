//! Whether a way is open: the policies' own code judges a witness, as the subject would send it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

use deputy::executor_rbac::RESULTS_NOT_PERMITTED;
use deputy::image_allowlist;
use deputy::sa_injection_whitelist::ACCOUNT_NOT_NAMED;
use deputy_check::Checker;
use deputy_check::deployed::Deployed;
use deputy_check::routing::{Route, Submission};
use deputy_check::rules::RequestAttributes;
use deputy_core::{Finding, Findings, PolicyId, Request, Resource, User, Verdict, code};
use deputy_json::Document;
use deputy_rbac::Identity;
use deputy_workload::{Concerns, Kind, Placeholders};
use serde_json::{Value, json};

use crate::allowed_values::{AllowedValues, Candidates, Choice, Pick};
use crate::candidate_fields::CandidateField;
use crate::kinds::Served;
use crate::rights::role::Write;
use crate::witness::{NAME, Witness};

/// One write that would get a Secret or an account.
pub struct Aim<'k> {
    pub kind: &'k Served<'k>,
    pub candidate: CandidateField<'k>,
    /// Where it is written, and where the Secret or the account is.
    pub written_in: &'k str,
    pub namespace: &'k str,
    pub name: String,
    /// The resource's own name, if the author can't choose it.
    pub own_name: Option<&'k str>,
    pub updates: bool,
    pub subresource: &'static str,
}

/// A write whose content is given whole, and that certain policies are meant to stop.
pub struct Plain<'p, 'k> {
    pub kind: &'k Served<'k>,
    pub namespace: &'k str,
    pub write: &'k Write,
    pub content: Value,
    /// What the object had before, if it is changed.
    pub before: Value,
    pub closed_by: &'p [PolicyId],
}

/// How a witness gets to the API server.
struct Sending<'s, 'k> {
    kind: &'k Served<'k>,
    /// The object before, if it is changed.
    old: Option<Value>,
    subresource: &'static str,
    identity: Option<&'s Identity>,
    /// `Denied` if a finding is about the way itself, `ImageDenied` if about its image, and `None` if about a detail.
    stop_of: &'s dyn Fn(&Finding, &Witness) -> Option<Reason>,
}

/// Of several policies, the one with the last of these decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// It is in Kubewarden's own namespace.
    Unguarded,
    Untaken,
    Allowed,
    Warned,
    /// The policy that would deny it has no webhook yet.
    NotInForce,
    /// The policy that denies it can be got around: by another version of the kind, or by a request that fails.
    Avoidable,
    /// A policy takes it or not by a condition that can't be evaluated.
    Undecided,
    /// The witness is denied, for what its author could mend.
    Mendable,
    /// Its image is denied, and another may not be.
    ImageDenied,
    Denied,
}

#[derive(Clone)]
pub struct Outcome<'k> {
    pub reason: Reason,
    /// The one that decides.
    pub policy: Option<&'k Deployed>,
    pub witness: Witness<'k>,
}

impl Outcome<'_> {
    pub fn is_open(&self) -> bool {
        !matches!(self.reason, Reason::Denied | Reason::ImageDenied)
    }
}

pub struct Trials<'k> {
    checker: &'k Checker<'k>,
    pub allowed_values: &'k AllowedValues<'k>,
    candidates: RefCell<HashMap<Circumstances<'k>, Rc<Candidates>>>,
}

/// The policies for a kind, a namespace, and what a rule asks of the resource.
type Circumstances<'k> = (Vec<*const Deployed>, &'k str, Choice);

/// One witness, in each image that might get it accepted.
#[derive(Clone)]
struct Approach<'k> {
    witness: Witness<'k>,
    images: Rc<[Pick]>,
}

impl<'k> Approach<'k> {
    fn witnesses(&self, aim: &Aim<'k>) -> impl Iterator<Item = Witness<'k>> {
        let field = aim.candidate.image;
        let in_image = move |Pick { name, image }: &Pick| Witness {
            name: self.witness.name.clone().or(name.clone()),
            image: field.map(|field| (field, image.clone())),
            ..self.witness.clone()
        };
        // An operator may fill in an image of its own.
        let is_built_in = aim.kind.declared.is_some_and(|kind| kind.is_built_in());
        let in_default = self.images.first().filter(|_| !is_built_in && !self.witness.has_own_image);
        let in_default = in_default.map(move |pick| Witness { image: None, ..in_image(pick) });
        self.images.iter().map(in_image).chain(in_default)
    }
}

impl<'k> Trials<'k> {
    pub fn new(checker: &'k Checker<'k>, allowed_values: &'k AllowedValues<'k>) -> Self {
        Self { checker, allowed_values, candidates: RefCell::default() }
    }

    /// Whether it is Kubewarden's own namespace.
    pub fn is_unguarded(&self, namespace: &str) -> bool {
        self.checker.router.unguarded.contains(namespace)
    }

    /// `policies` are those with a rule for the kind. With no identity, it is as if a controller wrote it.
    pub fn run(&self, aim: &Aim<'k>, policies: &[&'k Deployed], identity: Option<&Identity>) -> Outcome<'k> {
        let (mut closed, mut first_mendable) = (None, None);
        for approach in self.approaches(aim, policies) {
            let mut mendable = None;
            for witness in approach.witnesses(aim) {
                let outcome = self.judge(aim, witness, policies, identity);
                match outcome.reason {
                    Reason::Mendable => mendable = mendable.or(Some(outcome)),
                    Reason::ImageDenied => closed = closed.or(Some(Outcome { reason: Reason::Denied, ..outcome })),
                    // The command, the Secret or the account is denied, so no other image would help.
                    Reason::Denied => {
                        closed = closed.or(Some(outcome));
                        mendable = None;
                        break;
                    }
                    _ => return outcome,
                }
            }
            first_mendable = first_mendable.or(mendable);
        }
        first_mendable.or(closed).unwrap_or(Outcome {
            reason: Reason::Untaken,
            policy: None,
            witness: Witness::default(),
        })
    }

    /// The metadata of the Pods that a kind's placeholders end up in, and a witness with one, if it takes any.
    pub fn with_placeholder(aim: &Aim<'k>, witness: &Witness<'k>) -> Option<(&'static Value, Witness<'k>)> {
        static METADATA: LazyLock<HashMap<&str, Value>> = LazyLock::new(|| {
            let labels = Kind::all().filter_map(|kind| kind.pod_label);
            labels.map(|label| (label, json!({"labels": {label: NAME}}))).collect()
        });
        let kind = aim.kind.declared?;
        let metadata = METADATA.get(kind.pod_label?)?;
        let placeholder = match kind.placeholders {
            Placeholders::Braces => "{{workflow.parameters.witness}}",
            Placeholders::Dollars => "$(params.witness)",
            Placeholders::None => return None,
        };
        let mut witness = witness.clone();
        witness.named.as_mut()?.1 = placeholder.into();
        Some((metadata, witness))
    }

    fn approaches(&self, aim: &Aim<'k>, policies: &[&'k Deployed]) -> Vec<Approach<'k>> {
        let is_code = aim.candidate.field.leaf.concern == Concerns::IMAGES;
        let bare = Witness {
            namespace: aim.written_in,
            name: aim.own_name.map(Into::into),
            named: (!is_code).then(|| (aim.candidate.field, aim.name.clone(), aim.namespace)),
            ..Witness::default()
        };
        let mut approaches = Vec::new();
        let conditions = self.allowed_values.conditions_for(&aim.name, policies, aim.namespace);
        for condition in [Choice::default()].into_iter().chain(conditions) {
            // An image that it is kept to does the author's bidding only with the author's code.
            let needs_own_code = is_code || condition.is_kept_to_images();
            let candidates = self.candidates(aim, condition, policies);
            if !needs_own_code {
                approaches.push(Approach { witness: bare.clone(), images: Rc::clone(&candidates.allowed_images) });
                continue;
            }
            let with_own_image = Witness { has_own_image: true, ..bare.clone() };
            approaches.push(Approach { witness: with_own_image, images: Rc::clone(&candidates.own_images) });
            for (code, images) in &candidates.own_commands {
                if let Some(code) = aim.candidate.code.filled(code) {
                    approaches.push(Approach { witness: Witness { code, ..bare.clone() }, images: Rc::clone(images) });
                }
            }
        }
        if let Some(disguise) = &self.allowed_values.disguise {
            let mut disguised = approaches.clone();
            disguised.iter_mut().for_each(|approach| approach.witness.disguise = Some(disguise));
            approaches.extend(disguised);
        }
        approaches
    }

    fn candidates(&self, aim: &Aim<'k>, start: Choice, policies: &[&'k Deployed]) -> Rc<Candidates> {
        let key = (policies.iter().map(|&policy| std::ptr::from_ref(policy)).collect(), aim.written_in, start);
        let find =
            |(_, _, start): &Circumstances| Rc::new(self.allowed_values.candidates(start, policies, aim.written_in));
        Rc::clone(self.candidates.borrow_mut().entry(key).or_insert_with_key(find))
    }

    pub fn judge(
        &self,
        aim: &Aim<'k>,
        witness: Witness<'k>,
        policies: &[&'k Deployed],
        identity: Option<&Identity>,
    ) -> Outcome<'k> {
        let old = (aim.updates && !policies.is_empty()).then(|| {
            let without_debugger =
                Witness { namespace: witness.namespace, name: witness.name.clone(), ..Witness::default() };
            if aim.subresource.is_empty() { before(&witness) } else { without_debugger }.manifest(aim.kind)
        });
        let stop_of = &|finding: &Finding, witness: &Witness| stop_of(finding, aim, witness);
        self.send(&Sending { kind: aim.kind, old, subresource: aim.subresource, identity, stop_of }, witness, policies)
    }

    /// It is tried under each name that a rule asks for, and in disguise.
    pub fn run_plain(&self, plain: &Plain<'_, 'k>, policies: &[&'k Deployed], identity: &Identity) -> Outcome<'k> {
        let stop_of = &|finding: &Finding, _: &Witness| {
            let is_meant = finding.policy_id.is_some_and(|policy| plain.closed_by.contains(&policy));
            (is_meant || finding.code == code::UNKNOWN_KIND).then_some(Reason::Denied)
        };
        let names = match &plain.write.name {
            Some(name) => vec![Some(name.clone())],
            None => [None]
                .into_iter()
                .chain(self.allowed_values.own_names_in(policies, plain.namespace).into_iter().map(Some))
                .collect(),
        };
        let mut closed = None;
        for name in names {
            for disguise in [None].into_iter().chain(self.allowed_values.disguise.as_ref().map(Some)) {
                let bare = Witness { namespace: plain.namespace, name: name.clone(), disguise, ..Witness::default() };
                let old = (plain.write.verb != "create")
                    .then(|| Witness { content: plain.before.clone(), ..bare.clone() }.manifest(plain.kind));
                let sending = Sending { kind: plain.kind, old, subresource: "", identity: Some(identity), stop_of };
                let outcome = self.send(&sending, Witness { content: plain.content.clone(), ..bare }, policies);
                if outcome.is_open() {
                    return outcome;
                }
                closed = closed.or(Some(outcome));
            }
        }
        closed.unwrap_or(Outcome { reason: Reason::Untaken, policy: None, witness: Witness::default() })
    }

    fn send(&self, sending: &Sending<'_, 'k>, witness: Witness<'k>, policies: &[&'k Deployed]) -> Outcome<'k> {
        let (kind, written_in) = (sending.kind.description, witness.namespace);
        let mut outcome = Outcome { reason: Reason::Untaken, policy: None, witness };
        if !kind.is_cluster_scoped && self.is_unguarded(written_in) {
            return Outcome { reason: Reason::Unguarded, ..outcome };
        }
        if policies.is_empty() {
            return outcome;
        }
        let manifest = outcome.witness.manifest(sending.kind);
        let old = sending.old.as_ref().unwrap_or(&Value::Null);
        let Ok(document) = Document::parse(format!("[{manifest},{old}]")) else { return outcome };
        let mut objects = document.root().items();
        let (Some(object), old) = (objects.next(), objects.next().filter(|old| !old.is_null())) else { return outcome };
        let namespace = if kind.is_cluster_scoped { "" } else { written_in };
        let new = Resource::new(kind.group, kind.name, namespace, object.text_at(&["metadata", "name"]), object);
        let user = sending.identity.map(|identity| User {
            name: &identity.user,
            groups: identity.groups.iter().map(String::as_str).collect(),
        });
        let submission = Submission {
            request: Request { new, old, user },
            version: kind.version,
            plural: kind.plural.into(),
            subresource: sending.subresource,
            written: None,
        };

        let routes = self.checker.router.routes(policies.iter().copied(), &submission);
        for (policy, route) in policies.iter().zip(routes).filter(|(_, route)| *route != Route::No) {
            let verdict = self.checker.judge(policy, &submission.request);
            let reason = reason_for(&verdict, policy, route, sending, &outcome.witness);
            if reason > outcome.reason {
                outcome.reason = reason;
                outcome.policy = Some(policy);
            }
        }
        outcome
    }
}

fn is_avoidable(policy: &Deployed, kind: &Served) -> bool {
    let is_taken = |version: &&str| {
        let target = RequestAttributes {
            versions: Some(std::slice::from_ref(version)),
            ..RequestAttributes::creating(&kind.description)
        };
        let updating = RequestAttributes { operation: "UPDATE", ..target };
        policy.rules.iter().any(|rule| rule.takes(&target) || rule.takes(&updating))
    };
    policy.fails_open || policy.has_twin || (policy.matches_exact_version && !kind.versions.iter().all(is_taken))
}

/// The object that an UPDATE starts from: the same, but for what takes the path.
fn before<'k>(witness: &Witness<'k>) -> Witness<'k> {
    let image = witness
        .image
        .clone()
        .map(|(field, image)| (field, if witness.named.is_some() { image } else { "before.invalid/app:1".into() }));
    Witness { named: None, code: Vec::new(), image, ..witness.clone() }
}

/// What one policy's verdict on a witness says of the way.
fn reason_for(verdict: &Verdict, policy: &Deployed, route: Route, sending: &Sending, witness: &Witness) -> Reason {
    let strongest =
        |findings: &Findings| findings.listed.iter().filter_map(|one| (sending.stop_of)(one, witness)).max();
    let Some(stop) = strongest(&verdict.denials) else {
        if !verdict.is_accepted() && policy.can_deny() {
            return Reason::Mendable;
        }
        return if strongest(&verdict.warnings).is_some() { Reason::Warned } else { Reason::Allowed };
    };
    if policy.only_monitors {
        Reason::Warned
    } else if policy.not_in_force.is_some() {
        Reason::NotInForce
    } else if is_avoidable(policy, sending.kind) {
        Reason::Avoidable
    } else if route == Route::Maybe {
        Reason::Undecided
    } else {
        stop
    }
}

fn stop_of(finding: &Finding, aim: &Aim, witness: &Witness) -> Option<Reason> {
    if finding.code == code::UNKNOWN_KIND {
        return Some(Reason::Denied);
    }
    let value = finding.value.as_deref().unwrap_or_default();
    let name = witness.named.as_ref().map_or(&aim.name, |(_, name, _)| name).as_str();
    let is_about_target = value == name || value.split_once('/') == Some((aim.namespace, name));
    let stops_way = match finding.policy_id? {
        PolicyId::ImageAllowlist => {
            // Every image that a rule allows is tried, so one that none allows is no detail that the author could mend.
            let is_unlisted = [image_allowlist::NOT_ALLOWED, image_allowlist::WITHOUT_DIGEST].contains(&finding.code);
            return (witness.has_own_image || is_unlisted).then_some(Reason::ImageDenied);
        }
        PolicyId::CommandAllowlist => !witness.code.is_empty(),
        PolicyId::SecretScope => {
            aim.candidate.field.leaf.concern == Concerns::SECRETS && witness.named.is_some() && is_about_target
        }
        PolicyId::SaInjectionWhitelist if finding.code == ACCOUNT_NOT_NAMED => witness.named.is_none(),
        PolicyId::SaInjectionWhitelist => is_about_target,
        PolicyId::ExecutorRbac => finding.code != RESULTS_NOT_PERMITTED && is_about_target,
        PolicyId::NamespaceInMesh | PolicyId::ControllerSecretAccess => false,
        PolicyId::ReferenceScope | PolicyId::AddressAllowlist | PolicyId::FileAllowlist | PolicyId::CloudIdentity => {
            false
        }
    };
    stops_way.then_some(Reason::Denied)
}
