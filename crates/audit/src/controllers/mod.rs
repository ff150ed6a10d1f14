//! Which accounts handle each kind in this cluster, and which of their packs' loans hold here.

pub mod pack;

use std::collections::BTreeSet;

use deputy_core::scope::kind_matches;
use deputy_json::Json;
use deputy_manifests::Manifest;
use deputy_manifests::crd::Found;
use deputy_patterns::{Globs, glob};
use deputy_rbac::{Holder, Permission, PolicyRule};
use deputy_workload::kind_key;

use crate::kinds::Served;
use crate::places::{Places, Running};
use crate::rights::Rights;
use pack::{CONTROLLERS, Controller, Loan, Objects, Otherwise, Through, has_all, values_at};

pub struct Operators<'a> {
    /// In the order of the served kinds.
    pub of_kind: Vec<Operator<'a>>,
    /// Those that are surely an operator's.
    pub accounts: BTreeSet<Holder<'a>>,
}

#[derive(Default)]
pub struct Operator<'a> {
    /// Empty if it isn't known.
    pub accounts: Vec<Holder<'a>>,
    pub loans: Vec<Offer<'a>>,
    pub shows_no_secret: bool,
    pub lends_only_by_loans: bool,
}

/// A loan that holds in this cluster.
pub struct Offer<'a> {
    pub loan: &'static Loan,
    /// The controller's.
    pub accounts: Vec<Holder<'a>>,
    /// The name of the account that a flag gives the author, in place of the controller's.
    pub flagged_account: Option<&'a str>,
    /// The shared object that it goes through. Empty if there is none.
    pub object: &'a str,
    /// Patterns for the namespaces where it can be taken. `None` for all.
    namespaces: Option<Vec<&'a str>>,
}

impl Offer<'_> {
    pub fn holds_in(&self, namespace: &str) -> bool {
        self.namespaces.as_ref().is_none_or(|patterns| patterns.iter().any(|own| glob::matches(own, namespace)))
    }
}

/// A workload that runs a controller.
struct Program<'a> {
    account: Holder<'a>,
    words: Vec<&'a str>,
}

impl<'a> Program<'a> {
    /// The flag's value, if it is on. A flag that is written with a value must have that one.
    fn flag(&self, flag: &str) -> Option<&'a str> {
        let position = self
            .words
            .iter()
            .rposition(|word| word.strip_prefix(flag).is_some_and(|rest| rest.is_empty() || rest.starts_with('=')))?;
        let following = self.words.get(position + 1).copied().filter(|next| !next.starts_with('-'));
        let value = self.words[position][flag.len()..].strip_prefix('=').or(following).unwrap_or("true");
        (!matches!(value, "" | "false")).then_some(value)
    }
}

fn runs(running: &Running, program: &str) -> bool {
    let ends_with =
        |text: &str, mark| text.strip_suffix(program).is_some_and(|rest| rest.is_empty() || rest.ends_with(mark));
    let is_its_image = |container: Json| {
        let name = container.text_at(&["image"]).split('@').next().unwrap_or_default();
        ends_with(name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(name, |(name, _)| name), '/')
    };
    ends_with(running.name, '-') || running.containers().any(is_its_image)
}

struct Finder<'f, 'a> {
    manifests: &'f [Manifest<'a>],
    places: &'a Places<'a>,
    rights: &'f Rights<'a>,
}

impl<'a> Operators<'a> {
    pub fn of(manifests: &[Manifest<'a>], kinds: &[Served], places: &'a Places<'a>, rights: &Rights<'a>) -> Self {
        let finder = Finder { manifests, places, rights };
        let mut of_kind: Vec<_> = kinds.iter().map(|_| Operator::default()).collect();
        for controller in CONTROLLERS.iter() {
            let takes =
                |patterns: &Globs, kind: &Served| kind_matches(patterns, kind.description.group, kind.description.name);
            let mut programs = None;
            for (kind, operator) in kinds.iter().zip(&mut of_kind) {
                let is_its = takes(&controller.kinds, kind);
                let loans =
                    controller.loans.iter().filter(|loan| loan.kinds.as_ref().map_or(is_its, |own| takes(own, kind)));
                let loans: Vec<_> = loans.filter(|loan| has_field(kind, &loan.field)).collect();
                if !is_its && loans.is_empty() {
                    continue;
                }
                let programs = programs.get_or_insert_with(|| finder.programs_of(controller));
                operator.loans.extend(loans.into_iter().flat_map(|loan| finder.offers(loan, programs)));
                if is_its {
                    operator.accounts.extend(accounts_of(programs));
                    operator.shows_no_secret |= takes(&controller.shows_no_secret, kind);
                    operator.lends_only_by_loans |= takes(&controller.lends_only_by_loans, kind);
                }
            }
        }
        let lenders = of_kind.iter().flat_map(|one| &one.loans).flat_map(|offer| &offer.accounts);
        let mut accounts: BTreeSet<_> = of_kind.iter().flat_map(|one| &one.accounts).chain(lenders).copied().collect();
        let writers = finder.status_writers();
        for (kind, operator) in kinds.iter().zip(&mut of_kind) {
            if operator.accounts.is_empty() && !kind.is_built_in() {
                let [by_name, by_wildcard] = finder.writing_status_of(kind, &writers);
                accounts.extend(&by_name);
                operator.accounts = if by_name.is_empty() { by_wildcard } else { by_name };
            }
        }
        Self { accounts, of_kind }
    }
}

impl<'a> Operators<'a> {
    /// Whether it is an operator's account, or all that a kind's operator could be.
    pub fn may_include(&self, account: Holder<'a>) -> bool {
        self.accounts.contains(&account) || self.of_kind.iter().any(|operator| operator.accounts == [account])
    }

    pub fn run_in(&self, namespace: &str) -> bool {
        self.accounts
            .iter()
            .any(|account| matches!(account, Holder::Account { namespace: own, .. } if *own == namespace))
    }
}

fn has_field(kind: &Served, path: &str) -> bool {
    path.starts_with("metadata") || kind.schema.is_none_or(|schema| !matches!(schema.follow(path), Found::Nothing))
}

fn accounts_of<'a>(programs: &[Program<'a>]) -> Vec<Holder<'a>> {
    programs.iter().map(|program| program.account).collect::<BTreeSet<_>>().into_iter().collect()
}

impl<'a> Finder<'_, 'a> {
    /// Anyone can name a Deployment like a controller, so one counts only with an account that a binding names.
    fn programs_of(&self, controller: &Controller) -> Vec<Program<'a>> {
        let mut found = Vec::new();
        for (&namespace, place) in &self.places.all {
            for running in place.running.iter().filter(|one| controller.programs.iter().any(|own| runs(one, own))) {
                let lists =
                    running.containers().flat_map(|one| one.items_at(&["command"]).chain(one.items_at(&["args"])));
                let account = Holder::Account { namespace, name: running.account };
                found.push(Program { account, words: lists.filter_map(Json::as_str).collect() });
            }
        }
        if found.iter().any(|program| self.rights.holders.contains_key(&program.account)) {
            found.retain(|program| self.rights.holders.contains_key(&program.account));
        }
        if found.is_empty() {
            // Manifests may have an operator's RBAC without its Deployment.
            let is_named_so = |holder: &&Holder| matches!(holder, Holder::Account { name, .. } if controller.programs.iter().any(|own| own == name));
            found.extend(
                self.rights.holders.keys().filter(is_named_so).map(|&account| Program { account, words: Vec::new() }),
            );
        }
        found
    }

    fn objects_of(&self, kind: &str) -> impl Iterator<Item = &Manifest<'a>> {
        let name = kind.rsplit('/').next().unwrap_or_default();
        self.manifests.iter().filter(move |one| one.kind == name && kind_key(one.group, one.kind) == kind)
    }

    fn is_set_off(&self, loan: &Loan) -> bool {
        let fitting = |Objects { kind, has }: &Objects| -> Vec<bool> {
            self.objects_of(kind).map(|one| has_all(one.object, has)).collect()
        };
        loan.unless_all.as_ref().map(fitting).is_some_and(|all| !all.is_empty() && !all.contains(&false))
            || loan.only_if_any.as_ref().map(fitting).is_some_and(|all| !all.contains(&true))
    }

    fn offers(&self, loan: &'static Loan, programs: &[Program<'a>]) -> Vec<Offer<'a>> {
        let stopping_flag = |program: &Program<'a>| program.flag(loan.unless_flag.as_deref()?);
        let is_lending = |program: &&Program<'a>| {
            stopping_flag(program).is_none()
                && loan.only_with_flag.as_ref().is_none_or(|flag| program.flag(flag).is_some())
        };
        let accounts: Vec<_> =
            programs.iter().filter(is_lending).map(|one| one.account).collect::<BTreeSet<_>>().into_iter().collect();
        let homes: Vec<_> = accounts.iter().filter_map(|account| account.accounts()?.0).collect();
        let offer =
            |object, namespaces| Offer { loan, accounts: accounts.clone(), flagged_account: None, object, namespaces };
        if self.is_set_off(loan) {
            return Vec::new();
        }
        if accounts.is_empty() && (!programs.is_empty() || loan.only_with_flag.is_some()) {
            let named = programs.iter().filter_map(stopping_flag).filter(|_| loan.flag_names_account);
            return named.map(|name| Offer { flagged_account: Some(name), ..offer("", None) }).collect();
        }
        let Some(through) = &loan.through else {
            let is_confined = loan.only_in_controllers_namespace && !homes.is_empty();
            return vec![offer("", is_confined.then_some(homes))];
        };
        self.shared_objects(through, &homes).into_iter().map(|(name, namespaces)| offer(name, namespaces)).collect()
    }

    /// Each with the namespaces that may use it.
    fn shared_objects(&self, through: &'static Through, homes: &[&'a str]) -> Vec<(&'a str, Option<Vec<&'a str>>)> {
        let usable_from = |object: Option<Json<'a>>| {
            let at = |path: &String| object.map(|object| values_at(object, path)).unwrap_or_default();
            let listed: Vec<_> = through.usable_from.iter().flat_map(at).filter_map(Json::as_str).collect();
            match through.or_else {
                _ if through.or_anywhere_with.iter().any(|path| !at(path).is_empty()) => None,
                Otherwise::Anywhere => (!listed.is_empty()).then_some(listed),
                Otherwise::ControllersNamespace => Some([&listed[..], homes].concat()),
            }
        };
        let existing: Vec<_> = self.objects_of(&through.kind).collect();
        let fitting = existing.iter().filter(|one| has_all(one.object, &through.has));
        let mut found: Vec<_> = fitting.map(|one| (one.name(), usable_from(Some(one.object)))).collect();
        if existing.is_empty() {
            let start = format!("{}/", through.kind.rsplit('/').next().unwrap_or_default());
            let named = self.places.shared.iter().filter_map(|object| object.strip_prefix(&start));
            let names = through.assumed.as_deref().into_iter().chain(named.filter(|_| through.has.is_empty()));
            found.extend(names.map(|name| (name, usable_from(None))));
        }
        found
    }

    /// The accounts that run a Pod, and have a right on any status.
    fn status_writers(&self) -> Vec<Holder<'a>> {
        let mut accounts = BTreeSet::new();
        for (&namespace, place) in &self.places.all {
            accounts.extend(place.running.iter().map(|running| Holder::Account { namespace, name: running.account }));
        }
        let has_status =
            |rule: &PolicyRule| rule.resources.iter().flatten().any(|own| own == "*" || own.ends_with("/status"));
        let writes = |account: &Holder| {
            self.rights
                .holders
                .get(account)
                .is_some_and(|own| own.all().any(|grant| grant.role.rules.iter().any(has_status)))
        };
        accounts.into_iter().filter(writes).collect()
    }

    /// Those whose roles name the kind's group, and those that may only by a wildcard.
    fn writing_status_of(&self, kind: &Served, writers: &[Holder<'a>]) -> [Vec<Holder<'a>>; 2] {
        let (group, resource) = (kind.description.group, &format!("{}/status", kind.description.plural));
        let (mut by_name, mut by_wildcard) = (Vec::new(), Vec::new());
        for &account in writers {
            let rules = self
                .rights
                .holders
                .get(&account)
                .into_iter()
                .flat_map(|own| own.all())
                .flat_map(|grant| grant.role.rules.iter());
            for rule in rules {
                if ["update", "patch"]
                    .iter()
                    .any(|verb| Permission { group, resource, verb, name: None }.is_covered_by(rule))
                {
                    let names_group = rule.api_groups.iter().flatten().any(|own| own == group);
                    if names_group { &mut by_name } else { &mut by_wildcard }.push(account);
                }
            }
        }
        by_name.dedup();
        by_wildcard.dedup();
        [by_name, by_wildcard]
    }
}
