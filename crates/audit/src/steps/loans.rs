//! What a pack says that its operator does for an author with what is its own.

use deputy_check::deployed::Deployed;
use deputy_rbac::Holder;
use serde_json::Value;

use super::judging::Write as Judged;
use super::{Search, Sort, Way, fields};
use crate::controllers::Offer;
use crate::controllers::pack::Gives;
use crate::rights::role::Write;
use crate::rights::{Grant, Rank};
use crate::target::Target;
use crate::trial::Plain;

/// No allowlist has it, unless it has every address.
pub const OWN_ADDRESS: &str = "https://witness.invalid";

pub fn find(search: &mut Search) {
    let world = search.world;
    for (grant, write) in writes_with(search, |kind| !world.operators.of_kind[kind].loans.is_empty()) {
        for offer in &world.operators.of_kind[write.kind].loans {
            if offer.holds_in(search.view.namespace) {
                targets_of(offer, search.view.namespace)
                    .into_iter()
                    .for_each(|target| add(search, grant, write, offer, target));
            }
        }
    }
}

pub(super) fn writes_with<'a>(
    search: &Search<'_, 'a>,
    is_wanted: impl Fn(usize) -> bool,
) -> Vec<(Grant<'a>, &'a Write)> {
    let is_usable = |(grant, write): &(Grant, &Write)| {
        is_wanted(write.kind)
            && (grant.namespace.is_empty() || !search.world.kinds[write.kind].description.is_cluster_scoped)
    };
    search.view.writes.iter().copied().filter(is_usable).collect()
}

fn targets_of<'a>(offer: &Offer<'a>, namespace: &'a str) -> Vec<Target<'a>> {
    let kind = offer.loan.through.as_ref().and_then(|through| through.kind.rsplit('/').next()).unwrap_or_default();
    let lent = |what, rank| vec![Target::Lent { what, kind, name: offer.object, rank }];
    match (&offer.loan.gives, offer.flagged_account) {
        (_, Some(name)) => vec![Target::Subject(Holder::Account { namespace, name })],
        (Gives::OwnAccount, None) => offer.accounts.iter().copied().map(Target::Subject).collect(),
        (Gives::Secrets(what), None) => lent(what, Rank::SecretsElsewhere),
        (Gives::Other(what), None) => lent(what, Rank::Other),
    }
}

fn add<'a>(search: &mut Search<'_, 'a>, grant: Grant<'a>, write: &'a Write, offer: &'a Offer<'a>, target: Target<'a>) {
    if !search.wants(target) {
        return;
    }
    let (world, loan, namespace) = (search.world, offer.loan, search.view.namespace);
    let attempt = |policies: &[&'a Deployed]| {
        let fill = |text: &str| match text {
            "$object" => offer.object.into(),
            "$namespace" => namespace.into(),
            "$address" => OWN_ADDRESS.into(),
            _ => text.into(),
        };
        let plain = Plain {
            kind: &world.kinds[write.kind],
            namespace,
            write,
            content: with_texts(&loan.witness, &fill),
            before: loan.before.clone(),
            closed_by: &loan.closed_by,
        };
        Some((loan.field.as_str(), world.trials.run_plain(&plain, policies, &search.view.actor.identity)))
    };
    let permit = fields::permit_for(search, grant, write);
    // An account can be the target of several loans, and of a field too.
    let is_usual = write.name.is_none() && matches!(target, Target::Lent { .. });
    let judged = Judged { sort: Sort::Loan, kind: write.kind, permit, target, how: &loan.how, is_usual };
    if let Some(mut way) = search.judge(judged, &attempt) {
        way.tried.iter_mut().for_each(|tried| tried.advice = Some(&loan.advice));
        search.add(target, Way { closed_by: Some((write.kind, &loan.closed_by)), ..way });
    }
}

fn with_texts(value: &Value, fill: &dyn Fn(&str) -> Value) -> Value {
    match value {
        Value::String(text) => fill(text),
        Value::Array(items) => items.iter().map(|item| with_texts(item, fill)).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), with_texts(member, fill))).collect(),
        _ => value.clone(),
    }
}
