//! A field that names an account, a Secret or code, in a workload or in an operator's kind.

use deputy_check::deployed::Deployed;
use deputy_patterns::glob;
use deputy_rbac::Holder;
use deputy_workload::operators::kubernetes::POD;
use deputy_workload::{Concerns, Nature};

use super::judging::Write as Judged;
use super::{Everywhere, Found, Search, Sort, Way, impersonation, tokens};
use crate::candidate_fields::CandidateField;
use crate::places::{DEFAULT_ACCOUNT, Place};
use crate::rights::role::{Object, READ_SECRETS, Write};
use crate::rights::{Grant, Permit, View};
use crate::target::Target;
use crate::trial::{Aim, Outcome, Reason, Trials};
use crate::witness::{CodeFields, NAME, Witness};

/// What one write is meant to get.
#[derive(Clone, Copy)]
struct Goal<'g, 'a> {
    write: &'a Write,
    target: Target<'a>,
    /// The name of the Secret, if not just any.
    secret: Option<&'g str>,
}

pub fn find<'a>(search: &mut Search<'_, 'a>, place: &'a Place<'a>) {
    let writes = usable_writes(search);
    let secrets = Target::Secrets { namespace: search.view.namespace };
    let accounts = search.accounts(place).into_iter().map(|name| search.account(name));
    for target in accounts.chain([secrets]).collect::<Vec<_>>() {
        add_ways(search, &writes, target);
    }
    // From a namespace of the author's, a reference can point into all the others.
    let crosses = |(grant, write): &(Grant, &Write)| {
        !grant.namespace.is_empty() && search.world.candidates(write.kind).can_cross()
    };
    let crossing: Vec<_> = writes.into_iter().filter(crosses).collect();
    if !crossing.is_empty() {
        find_elsewhere(search, &crossing);
    }
}

/// A change adds nothing where the author may create, and the policies treat both alike.
fn usable_writes<'a>(search: &Search<'_, 'a>) -> Vec<(Grant<'a>, &'a Write)> {
    let (world, mut usable) = (search.world, Vec::<(Grant, &Write)>::new());
    for &(grant, write) in &search.view.writes {
        let kind = &world.kinds[write.kind];
        let is_repeat = usable.last().is_some_and(|(own_grant, own)| {
            let is_as_good =
                own.verb == write.verb || (own.verb == "create" && world.guards[write.kind].judge_updates_alike);
            own.kind == write.kind
                && own.name.is_none()
                && is_as_good
                && (!own_grant.namespace.is_empty() || grant.namespace.is_empty())
        });
        // A running Pod has an account of its own.
        let is_repeat = is_repeat && (write.verb == "create" || kind.declared != Some(&POD));
        let lends = kind.lends_by_fields() && !world.operators.of_kind[write.kind].lends_only_by_loans;
        if lends && !is_repeat && (grant.namespace.is_empty() || !kind.description.is_cluster_scoped) {
            usable.push((grant, write));
        }
    }
    // A kind that no policy takes settles the matter at no cost.
    usable.sort_by_key(|(_, write)| !world.guards[write.kind].policies.is_empty());
    usable
}

fn add_ways<'a>(search: &mut Search<'_, 'a>, writes: &[(Grant<'a>, &'a Write)], target: Target<'a>) {
    if !search.wants(target) {
        return;
    }
    for &(grant, write) in writes {
        let Some(way) = way_to(search, grant, Goal { write, target, secret: None }) else { continue };
        let is_settled = way.is_open && !search.explains();
        search.add(target, way);
        if is_settled {
            return;
        }
    }
}

fn find_elsewhere<'a>(search: &mut Search<'_, 'a>, writes: &[(Grant<'a>, &'a Write)]) {
    let home = search.view.namespace;
    if let Found::Ways { to, .. } = search.found {
        if !["", home].contains(&to.namespace()) {
            add_ways(search, writes, to);
        }
        return;
    }
    for (everywhere, stand_in) in [
        (Everywhere::Accounts, Target::account(NAME, NAME)),
        (Everywhere::Secrets, Target::Secrets { namespace: NAME }),
    ] {
        let is_open = |&(grant, write): &(Grant<'a>, &'a Write)| {
            way_to(search, grant, Goal { write, target: stand_in, secret: None }).is_some_and(|way| way.is_open)
        };
        if writes.iter().any(is_open) {
            if let Found::Leads { everywhere: all, .. } = &mut search.found {
                all.push((everywhere, home));
            }
            continue;
        }
        for namespace in named_namespaces(search, writes) {
            let accounts =
                search.world.places.all[namespace].targets.iter().map(|name| Target::account(namespace, name));
            match everywhere {
                Everywhere::Accounts => accounts.for_each(|target| add_ways(search, writes, target)),
                Everywhere::Secrets => add_ways(search, writes, Target::Secrets { namespace }),
            }
        }
    }
}

/// The other namespaces that a rule names, or that an operator is bound in.
fn named_namespaces<'a>(search: &Search<'_, 'a>, writes: &[(Grant<'a>, &'a Write)]) -> Vec<&'a str> {
    let (world, home) = (search.world, search.view.namespace);
    let mut namespaces = Vec::new();
    for (_, write) in writes {
        for name in world.trials.allowed_values.names_in(&search.policies_for(write.kind), home) {
            let Some((pattern, _)) = name.split_once('/') else { continue };
            if pattern.contains('*') {
                namespaces.extend(world.places.all.keys().filter(|own| glob::matches(pattern, own)));
            } else {
                namespaces.extend(world.places.all.get_key_value(pattern).map(|(own, _)| own));
            }
        }
        for &account in &world.operators.of_kind[write.kind].accounts {
            let operator = search.rights.actor(account);
            let bound_in = operator.own.by_namespace.keys().filter_map(|own| world.places.all.get_key_value(own));
            namespaces.extend(bound_in.map(|(own, _)| own));
        }
    }
    namespaces.sort_unstable();
    namespaces.dedup();
    namespaces.into_iter().copied().filter(|&namespace| namespace != home).collect()
}

/// The first open way to have a workload or an operator show one Secret of this namespace.
pub(super) fn way_to_secret<'a>(search: &Search<'_, 'a>, name: &str) -> Option<Way<'a>> {
    let target = Target::Secrets { namespace: search.view.namespace };
    let mut ways = usable_writes(search)
        .into_iter()
        .filter_map(|(grant, write)| way_to(search, grant, Goal { write, target, secret: Some(name) }));
    ways.find(|way| way.is_open)
}

/// Each kind through which a target could be got, with the concern of the field. No policy is asked.
pub fn kinds_leading_to<'a>(search: &Search<'_, 'a>, target: Target<'a>) -> Vec<(usize, Concerns)> {
    let mut kinds = Vec::new();
    for (_, write) in usable_writes(search) {
        let candidates =
            candidates_for(search, Goal { write, target, secret: None }).into_iter().flat_map(|(_, _, all)| all);
        kinds.extend(candidates.map(|candidate| (write.kind, candidate.field.leaf.concern)));
    }
    kinds
}

pub(super) fn permit_for<'a>(search: &Search<'_, 'a>, grant: Grant<'a>, write: &Write) -> Permit<'a> {
    let kind = &search.world.kinds[write.kind].description;
    Permit { grant, verb: write.verb, resource: kind.plural, group: kind.group }
}

fn way_to<'a>(search: &Search<'_, 'a>, grant: Grant<'a>, goal: Goal<'_, 'a>) -> Option<Way<'a>> {
    let Goal { write, target, secret } = goal;
    let (name, existing, candidates) = candidates_for(search, goal)?;
    if candidates.is_empty() || !can_operator_give(search, write.kind, target) {
        return None;
    }
    let permit = permit_for(search, grant, write);
    if !search.explains() && search.policies_for(write.kind).is_empty() {
        return Some(Way::open(Sort::Field, &[permit], ""));
    }
    let kind = &search.world.kinds[write.kind];
    let attempt = |policies: &[&'a Deployed]| {
        let mut closed = None;
        for &candidate in &candidates {
            let aim = Aim {
                kind,
                candidate,
                written_in: search.view.namespace,
                namespace: target.namespace(),
                name: name.into(),
                own_name: existing.or(write.name.as_deref()),
                updates: write.verb != "create",
                subresource: "",
            };
            let outcome = outcome_of(search, &aim, policies);
            let is_by_command = candidate.field.leaf.concern == Concerns::IMAGES && outcome.is_open();
            let field =
                outcome.witness.code.last().filter(|_| is_by_command).map_or(candidate.field, |(field, _)| field);
            if outcome.is_open() {
                return Some((field.leaf.path.as_str(), outcome));
            }
            closed = closed.or(Some((field.leaf.path.as_str(), outcome)));
        }
        closed
    };
    let is_usual = write.name.is_none() && secret.is_none();
    search.judge(Judged { sort: Sort::Field, kind: write.kind, permit, target, how: "", is_usual }, &attempt)
}

/// The name to write, the Pod that is changed if it is one, and the fields that are worth a witness.
type Candidates<'g, 'a> = (&'g str, Option<&'a str>, Vec<CandidateField<'a>>);

fn candidates_for<'g, 'a: 'g>(
    search: &Search<'_, 'a>,
    Goal { write, target, secret }: Goal<'g, 'a>,
) -> Option<Candidates<'g, 'a>> {
    let (world, is_elsewhere) = (search.world, target.namespace() != search.view.namespace);
    let (kind, fields) = (&world.kinds[write.kind], world.candidates(write.kind));
    let (nature, updates) = (kind.declared.map(|own| own.nature), write.verb != "create");
    let running_as = |account: &str| {
        let place = world.places.all.get(target.namespace())?;
        let is_writable = |pod: &str| write.name.as_deref().is_none_or(|own| own == pod);
        place.running.iter().find(|one| {
            one.account == account && place.has_token(one) && (is_writable(one.name) || nature != Some(Nature::Pod))
        })
    };
    let (name, lists): (_, [&[CandidateField]; 2]) = match target {
        // Of a Job nothing can be changed, and of a Pod only the images.
        _ if updates && kind.description.has_name("batch", "Job") => return None,
        Target::Subject(Holder::Account { name, .. }) if updates && nature == Some(Nature::Pod) => {
            let images = fields.images.iter().map(|&own| CandidateField { code: CodeFields::default(), ..own });
            return Some((name, Some(running_as(name)?.name), images.collect()));
        }
        _ if updates && nature == Some(Nature::Pod) => return None,
        Target::Secrets { .. } if world.operators.of_kind[write.kind].shows_no_secret => return None,
        Target::Secrets { .. } => (secret.unwrap_or(NAME), [&fields.secrets, &[]]),
        Target::Subject(Holder::Account { name: DEFAULT_ACCOUNT, .. })
            if !fields.images.is_empty() && !is_elsewhere =>
        {
            (DEFAULT_ACCOUNT, [&fields.images, &[]])
        }
        // A sidecar gets the token of the pod that it lands in.
        Target::Subject(Holder::Account { name, .. })
            if nature == Some(Nature::Injector) && running_as(name).is_some() =>
        {
            (name, [&fields.images, &fields.accounts])
        }
        Target::Subject(Holder::Account { name, .. }) => (name, [&fields.accounts, &[]]),
        _ => return None,
    };
    let reaching =
        lists.into_iter().flatten().filter(|candidate| !is_elsewhere || candidate.field.namespace_at.is_some());
    Some((name, None, reaching.copied().collect()))
}

/// A step through an operator gains no more than the operator can get. One that isn't known may get anything.
pub(super) fn can_operator_give<'a>(search: &Search<'_, 'a>, kind: usize, target: Target<'a>) -> bool {
    let (world, accounts) = (search.world, &search.world.operators.of_kind[kind].accounts);
    // An injector changes other people's Pods, through a webhook.
    let is_injector = world.kinds[kind].declared.is_some_and(|own| own.nature == Nature::Injector);
    let can_get = |&account: &Holder<'a>| {
        let operator = search.rights.actor(account);
        let grants = || operator.grants_in(target.namespace());
        let has = |right, object| grants().any(|grant| grant.role.allows(right, object).is_some());
        let makes_workloads =
            |write: &Write| write.kind != kind && write.verb == "create" && world.kinds[write.kind].runs_code();
        let directly = match target {
            Target::Subject(Holder::Account { name, .. }) => {
                [&impersonation::IMPERSONATE_ACCOUNTS, &tokens::REQUEST_TOKENS]
                    .into_iter()
                    .any(|right| has(right, Object::Named(name)))
            }
            _ => has(&READ_SECRETS, Object::Some),
        };
        directly || grants().any(|grant| grant.role.writes.iter().any(makes_workloads))
    };
    accounts.is_empty() || is_injector || accounts.iter().any(can_get)
}

/// A placeholder that the first tier leaves to the Pod opens the way, unless a policy denies that Pod.
fn outcome_of<'a>(search: &Search<'_, 'a>, aim: &Aim<'a>, policies: &[&'a Deployed]) -> Outcome<'a> {
    let (world, View { actor, .. }) = (search.world, &search.view);
    let outcome = world.trials.run(aim, policies, Some(&actor.identity));
    let bypass = || {
        let (metadata, witness) = Trials::with_placeholder(aim, &outcome.witness).filter(|_| !outcome.is_open())?;
        let bypass = world.trials.judge(aim, witness, policies, Some(&actor.identity));
        let pod = world.kind_named("", POD.name).filter(|_| bypass.is_open() && bypass.reason != Reason::Mendable)?;
        let fields = world.candidates(pod);
        let is_account = aim.candidate.field.leaf.concern == Concerns::ACCOUNTS;
        let candidate = *if is_account { &fields.accounts } else { &fields.secrets }.first()?;
        let witness = Witness {
            namespace: aim.namespace,
            named: Some((candidate.field, aim.name.clone(), "")),
            image: candidate.image.zip(outcome.witness.image.clone()).map(|(field, (_, image))| (field, image)),
            disguise: Some(metadata),
            ..Witness::default()
        };
        let aim =
            Aim { kind: &world.kinds[pod], candidate, name: aim.name.clone(), own_name: None, updates: false, ..*aim };
        world.trials.judge(&aim, witness, &search.policies_in(pod, aim.namespace), None).is_open().then_some(bypass)
    };
    bypass().unwrap_or(outcome)
}
