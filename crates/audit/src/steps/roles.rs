//! Giving oneself a role, with `bind`, or more rules in a role, with `escalate`.

use deputy_rbac::RoleKey;

use super::{Search, Sort, Way};
use crate::rights::role::{CHANGE, CREATE, Object, Right};
use crate::rights::{CLUSTER_ADMIN, Permit};
use crate::target::Target;
use crate::witness::NAME;

const RBAC: &str = "rbac.authorization.k8s.io";

/// The rights on the roles and bindings of a namespace, or on the cluster's.
struct Rights {
    create_bindings: Right,
    change_bindings: Right,
    create_roles: Right,
    change_roles: Right,
    escalate: Right,
    bind: Right,
}

const fn rights_on(roles: &'static str, bindings: &'static str, is_cluster_wide: bool) -> Rights {
    const fn right(verbs: &'static [&'static str], resource: &'static str, is_cluster_wide: bool) -> Right {
        Right { is_cluster_wide, ..Right::to(verbs, resource, RBAC) }
    }
    Rights {
        create_bindings: right(CREATE, bindings, is_cluster_wide),
        change_bindings: right(CHANGE, bindings, is_cluster_wide),
        create_roles: right(CREATE, roles, is_cluster_wide),
        change_roles: right(CHANGE, roles, is_cluster_wide),
        escalate: right(&["escalate"], roles, is_cluster_wide),
        // It is checked where the binding is, so a RoleBinding can give it on a ClusterRole.
        bind: right(&["bind"], roles, false),
    }
}

static LOCAL: Rights = rights_on("roles", "rolebindings", false);
static CLUSTER_WIDE: Rights = rights_on("clusterroles", "clusterrolebindings", true);

fn rights_for(namespace: &str) -> &'static Rights {
    if namespace.is_empty() { &CLUSTER_WIDE } else { &LOCAL }
}

pub fn find(search: &mut Search) {
    by_new_binding(search);
    by_existing_binding(search);
    by_escalating(search);
}

fn add<'a>(search: &mut Search<'_, 'a>, role: RoleKey<'a>, namespace: &'a str, way: Way<'a>) {
    let Some(rules) = search.world.roles.get(role) else { return };
    search.add(Target::Role { role: if rules.has_everything { CLUSTER_ADMIN } else { role }, namespace }, way);
}

fn may_bind<'a>(search: &Search<'_, 'a>, role: RoleKey) -> Option<Permit<'a>> {
    search.view.may(&rights_for(role.namespace).bind, Object::Named(role.name))
}

fn by_new_binding(search: &mut Search) {
    let namespace = search.view.namespace;
    let Some(create) = search.view.may(&rights_for(namespace).create_bindings, Object::Some) else { return };
    let named = search.view.names_for(&CLUSTER_WIDE.bind).into_iter().map(|name| RoleKey { namespace: "", name });
    let local = search.world.places.all.get(namespace).into_iter().flat_map(|place| &place.role_names);
    let roles: Vec<_> = match may_bind(search, CLUSTER_ADMIN) {
        Some(_) => vec![CLUSTER_ADMIN],
        None => named.chain(local.map(|&name| RoleKey { namespace, name })).collect(),
    };
    for role in roles {
        if let Some(bind) = may_bind(search, role) {
            add(search, role, namespace, Way::open(Sort::Bind, &[bind, create], "it binds the role to itself"));
        }
    }
    // It can also write a role of its own first.
    for rights in [&CLUSTER_WIDE, rights_for(namespace)] {
        let permits = [&rights.escalate, &rights.create_roles, &rights.bind]
            .map(|right| search.view.may(right, Object::Named(NAME)));
        if let [Some(escalate), Some(write), Some(bind)] = permits {
            let way = Way::open(
                Sort::Escalate,
                &[escalate, write, bind, create],
                "it writes any role, and binds it to itself",
            );
            add(search, CLUSTER_ADMIN, namespace, way);
        }
    }
}

/// A binding's role is fixed, but not its subjects.
fn by_existing_binding(search: &mut Search) {
    let (namespace, view) = (search.view.namespace, &search.view);
    let change = &rights_for(namespace).change_bindings;
    let may_bind_any = [&LOCAL, &CLUSTER_WIDE].iter().any(|rights| view.may(&rights.bind, Object::Some).is_some());
    if !may_bind_any || view.may(change, Object::Some).is_none() {
        return;
    }
    // They are sorted by namespace.
    let bindings = search.world.bindings;
    let from_here = &bindings[bindings.partition_point(|binding| binding.namespace < namespace)..];
    for binding in from_here.iter().take_while(|binding| binding.namespace == namespace) {
        if let Some((bind, change)) =
            may_bind(search, binding.role()).zip(search.view.may(change, Object::Named(binding.name())))
        {
            add(
                search,
                binding.role(),
                namespace,
                Way::open(Sort::Bind, &[bind, change], "it adds itself to a binding of the role"),
            );
        }
    }
}

fn by_escalating(search: &mut Search) {
    let namespace = search.view.namespace;
    let held: Vec<_> =
        search.view.actor.holdings().flat_map(|own| own.bound_in(namespace)).map(|grant| grant.key).collect();
    // Everyone who has logged in holds this one.
    let everyones = namespace.is_empty().then_some(RoleKey { namespace, name: "system:basic-user" });
    for role in held.into_iter().chain(everyones) {
        let rights = rights_for(role.namespace);
        let [escalate, change] =
            [&rights.escalate, &rights.change_roles].map(|right| search.view.may(right, Object::Named(role.name)));
        if let Some((escalate, change)) = escalate.zip(change) {
            return add(
                search,
                CLUSTER_ADMIN,
                namespace,
                Way::open(Sort::Escalate, &[escalate, change], "it adds any rule to a role that it holds"),
            );
        }
    }
}
