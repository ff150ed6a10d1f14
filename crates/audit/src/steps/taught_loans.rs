//! What an operator without a pack lends: other namespaces, shared objects, its network, its files and its cloud role.

use deputy_check::deployed::Deployed;
use deputy_core::PolicyId;
use deputy_rbac::Holder;
use deputy_workload::Role;
use serde_json::{Value, json};

use super::judging::Write as Judged;
use super::loans::{OWN_ADDRESS, writes_with};
use super::{Search, Sort, Way, fields};
use crate::rights::role::{Object, READ_SECRETS, Write};
use crate::rights::{Grant, Rank};
use crate::target::Target;
use crate::trial::Plain;
use crate::witness::{self, NAME};

const OWN_TOKEN: &str = "/var/run/secrets/kubernetes.io/serviceaccount/token";
/// Policies treat alike the fields that they read, and a schema can have thousands.
const MAX_TRIED: usize = 20;

/// What the fields of one role lend.
struct Lending<'a> {
    how: &'static str,
    closed_by: &'static [PolicyId],
    targets: Vec<Target<'a>>,
}

pub fn find(search: &mut Search) {
    let world = search.world;
    for (grant, write) in writes_with(search, |kind| !world.kinds[kind].lent_fields().is_empty()) {
        for fields in world.kinds[write.kind].lent_fields().chunk_by(|one, other| one.0 == other.0) {
            let Some(lending) = lending_of(search, write.kind, fields[0].0) else { continue };
            for &target in &lending.targets {
                add(search, (grant, write), fields, &lending, target);
            }
        }
    }
}

/// `None` where the operator has nothing of the sort to lend, or isn't known.
fn lending_of<'a>(search: &Search<'_, 'a>, kind: usize, role: Role) -> Option<Lending<'a>> {
    let (world, served) = (search.world, &search.world.kinds[kind]);
    let accounts = &world.operators.of_kind[kind].accounts;
    let operators: Vec<_> = accounts.iter().map(|&account| search.rights.actor(account)).collect();
    let lent = |what, rank| vec![Target::Lent { what, kind: served.description.name, name: "", rank }];
    let own_accounts = || accounts.iter().copied().map(Target::Subject).collect();
    let wide_grants = || operators.iter().flat_map(|operator| &operator.own.cluster_wide);
    let has_cloud_role =
        |&account: &Holder| world.places.account(account).is_some_and(|own| !own.cloud_roles.is_empty());
    let sends = served.lent_fields().iter().any(|(role, _)| *role == Role::Addresses);
    let (how, closed_by, targets): (_, &[_], _) = match role {
        Role::Shared => (
            "the operator acts with the credentials of any shared object",
            &[PolicyId::ReferenceScope],
            lent("the shared objects", Rank::Other),
        ),
        _ if accounts.is_empty() => return None,
        Role::Manifests => {
            ("the operator creates the author's manifests as itself", &[PolicyId::ReferenceScope], own_accounts())
        }
        Role::Namespaces | Role::AllNamespaces
            if wide_grants().next().is_some() && !served.description.is_cluster_scoped =>
        {
            let reads_secrets = wide_grants().any(|grant| grant.role.allows(&READ_SECRETS, Object::Every).is_some());
            let rank = if reads_secrets { Rank::SecretsElsewhere } else { Rank::Other };
            (
                "the operator follows the reference into any namespace",
                &[PolicyId::ReferenceScope],
                lent("the other namespaces", rank),
            )
        }
        // Where a kind runs code, its addresses and files are its own Pods'.
        Role::Addresses | Role::Files if served.runs_code() => return None,
        Role::Addresses => (
            "the operator connects from its own place in the network",
            &[PolicyId::AddressAllowlist],
            lent("the network", Rank::Other),
        ),
        Role::Files if sends => (
            "the operator reads its own token, and can send it to the author",
            &[PolicyId::FileAllowlist],
            own_accounts(),
        ),
        Role::Files => {
            ("the operator reads any file of its own Pod", &[PolicyId::FileAllowlist], lent("the files", Rank::Other))
        }
        Role::CloudIdentities if accounts.iter().any(has_cloud_role) => (
            "the operator takes any role that trusts its own",
            &[PolicyId::CloudIdentity],
            lent("the cloud roles", Rank::Other),
        ),
        _ => return None,
    };
    Some(Lending { how, closed_by, targets })
}

fn value_for(search: &Search, kind: usize, role: Role, path: &str) -> Value {
    let is = |wanted| search.world.kinds[kind].type_at(path) == Some(wanted);
    let binding =
        json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRoleBinding", "metadata": {"name": NAME}});
    match role {
        Role::Addresses => OWN_ADDRESS.into(),
        Role::Files => OWN_TOKEN.into(),
        Role::AllNamespaces if is(deputy_json::Type::Boolean) => true.into(),
        Role::AllNamespaces => json!({}),
        Role::Shared if is(deputy_json::Type::Object) => json!({"kind": "ClusterWitness", "name": NAME}),
        Role::Manifests if is(deputy_json::Type::String) => binding.to_string().into(),
        Role::Manifests => binding,
        _ => NAME.into(),
    }
}

fn add<'a>(
    search: &mut Search<'_, 'a>,
    (grant, write): (Grant<'a>, &'a Write),
    fields: &'a [(Role, String)],
    lending: &Lending<'a>,
    target: Target<'a>,
) {
    if !search.wants(target) {
        return;
    }
    let attempt = |policies: &[&'a Deployed]| {
        let mut closed = None;
        let kind = &search.world.kinds[write.kind];
        let readings: Vec<_> = policies.iter().map(|policy| kind.reading_of(policy)).collect();
        let unread = fields.iter().filter(|(_, path)| readings.iter().any(|reading| !reading.has_path(path)));
        for (role, path) in fields.iter().take(1).chain(unread.take(MAX_TRIED)) {
            let mut content = json!({});
            witness::set(&mut content, path, value_for(search, write.kind, *role, path));
            let plain = Plain {
                kind,
                namespace: search.view.namespace,
                write,
                content,
                before: Value::Null,
                closed_by: lending.closed_by,
            };
            let outcome = search.world.trials.run_plain(&plain, policies, &search.view.actor.identity);
            if outcome.is_open() {
                return Some((path.as_str(), outcome));
            }
            closed = closed.or(Some((path.as_str(), outcome)));
        }
        closed
    };
    let permit = fields::permit_for(search, grant, write);
    let is_usual = write.name.is_none() && matches!(target, Target::Lent { .. });
    let judged = Judged { sort: Sort::Loan, kind: write.kind, permit, target, how: lending.how, is_usual };
    if let Some(way) = search.judge(judged, &attempt) {
        search.add(target, Way { closed_by: Some((write.kind, lending.closed_by)), ..way });
    }
}
