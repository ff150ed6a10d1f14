//! An account's token: asked for, put into a new Secret, or read from the one that the account lists.

use deputy_patterns::variable;

use super::{Search, Sort, Way, fields};
use crate::places::Place;
use crate::rights::Permit;
use crate::rights::role::{CREATE, Object, READ_SECRETS, Right};
use crate::witness::NAME;

pub static REQUEST_TOKENS: Right = Right::to(CREATE, "serviceaccounts/token", "");
pub static CREATE_ACCOUNTS: Right = Right::to(CREATE, "serviceaccounts", "");
static CREATE_SECRETS: Right = Right::to(CREATE, "secrets", "");
static DELETE_SECRETS: Right = Right::to(&["delete"], "secrets", "");

pub fn by_request<'a>(search: &mut Search<'_, 'a>, place: &'a Place<'a>) {
    if search.view.may(&REQUEST_TOKENS, Object::Some).is_none() {
        return;
    }
    for name in search.accounts(place) {
        if let Some(permit) = search.view.may(&REQUEST_TOKENS, Object::Named(name)) {
            search
                .add(search.account(name), Way::open(Sort::TokenRequest, &[permit], "the API server gives it a token"));
        }
    }
}

pub fn by_secret<'a>(search: &mut Search<'_, 'a>, place: &'a Place<'a>) {
    let wanted: Vec<_> =
        search.accounts(place).into_iter().filter(|&name| search.wants(search.account(name))).collect();
    if let Some(permits) = (!wanted.is_empty()).then(|| making_and_reading(search, place)).flatten() {
        for &name in &wanted {
            let how = "Kubernetes fills a new Secret of the token type with the token of any account";
            search.add(search.account(name), Way::open(Sort::TokenSecret, &permits, how));
        }
    }
    for name in wanted {
        let listed = place.accounts[name].object.into_iter().flat_map(|account| account.items_at(&["secrets"]));
        // An account can list other Secrets too, for its Pods to mount.
        let mut tokens = listed.map(|secret| secret.text_at(&["name"])).filter(|secret| secret.contains("token"));
        if let Some(permit) = tokens.find_map(|secret| reading(search, secret)) {
            search.add(
                search.account(name),
                Way::open(Sort::ListedToken, &[permit], "the account lists a Secret with its token"),
            );
        }
    }
}

/// The right by which a Secret is read: its own, or that to write a workload which mounts it.
fn reading<'a>(search: &Search<'_, 'a>, secret: &str) -> Option<Permit<'a>> {
    let by_workload = || fields::way_to_secret(search, secret)?.permits.first().copied();
    search.view.may(&READ_SECRETS, Object::Named(secret)).or_else(by_workload)
}

fn making_and_reading<'a>(search: &Search<'_, 'a>, place: &Place) -> Option<[Permit<'a>; 2]> {
    let view = &search.view;
    view.may(&CREATE_SECRETS, Object::Some)?;
    let mut names = vec![NAME.to_owned()];
    names.extend([&CREATE_SECRETS, &READ_SECRETS].into_iter().flat_map(|right| view.names_for(right)).map(Into::into));
    for (_, write) in &view.writes {
        let patterns = search.world.trials.allowed_values.names_in(&search.policies_for(write.kind), view.namespace);
        names.extend(patterns.into_iter().map(|pattern| pattern.replace(variable::NAME, NAME).replace('*', NAME)));
    }
    let mut seen = std::collections::BTreeSet::new();
    // A Secret's type is fixed, so one that is in use has to go first.
    let is_free =
        |name: &String| !place.used_secrets.contains(name) || view.may(&DELETE_SECRETS, Object::Named(name)).is_some();
    let mut free = names.iter().filter(|&name| !name.contains('/') && seen.insert(name) && is_free(name));
    free.find_map(|name| Some([view.may(&CREATE_SECRETS, Object::Named(name))?, reading(search, name)?]))
}
