//! Who is a controller, and which namespace is a project.

use std::cell::{Cell, RefCell};

use deputy_core::{Cluster, Failure, Freshness, Lookup};
use deputy_json::Json;
use deputy_rbac::{Finder, Holder};
use deputy_workload::operators::{kargo, kubernetes};
use deputy_workload::selects;

use crate::Settings;

pub static NAMESPACES: Lookup = Lookup::list(&kubernetes::NAMESPACE, &["metadata"]);
pub static PROJECTS: Lookup = Lookup::list(&kargo::PROJECT, &["metadata"]);
pub static ACCOUNTS: Lookup = Lookup::get(&kubernetes::SERVICE_ACCOUNT, &["metadata"]);

/// Each is a call to the API server, and the verdict has a second or two.
const MAX_FRESH_READS: usize = 20;
const MAX_ACCOUNTS: usize = 100;

/// A namespace and a name, how they were read, and what was there.
type AccountRead<'c> = (String, String, Freshness, Option<Json<'c>>);

pub enum Standing {
    Project,
    /// Labelled as one, but its Project is gone.
    Leftover,
    Outside,
}

pub struct Facts<'c> {
    settings: &'c Settings,
    cluster: &'c dyn Cluster,
    /// A role may be bound in thousands of projects, which are then listed, not read one by one.
    lists: Finder<'c>,
    accounts: RefCell<Vec<AccountRead<'c>>>,
    fresh_reads: Cell<usize>,
}

impl<'c> Facts<'c> {
    pub fn new(settings: &'c Settings, cluster: &'c dyn Cluster) -> Self {
        Self { settings, cluster, lists: Finder::new(cluster), accounts: RefCell::default(), fresh_reads: Cell::new(0) }
    }

    pub fn is_controller(&self, holder: Holder) -> Result<bool, Failure> {
        let Some((namespace, name)) = holder.accounts() else { return Ok(false) };
        for controller in self
            .settings
            .controllers
            .iter()
            .filter(|one| namespace.is_none_or(|namespace| one.namespace.matches(namespace)))
        {
            let is_it = match (namespace.zip(name), &controller.name, &controller.selector) {
                (Some((_, name)), Some(pattern), _) => pattern.matches(name),
                (Some((namespace, name)), _, Some(selector)) => {
                    let is_selected = |freshness| {
                        Ok(self.account(namespace, name, freshness)?.is_some_and(|one| selects(selector, one)))
                    };
                    is_selected(Freshness::Cached)? || is_selected(Freshness::Fresh)?
                }
                // A group takes in every account of the namespace.
                _ => true,
            };
            if is_it {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn account(&self, namespace: &str, name: &str, freshness: Freshness) -> Result<Option<Json<'c>>, Failure> {
        let mut accounts = self.accounts.borrow_mut();
        if let Some((.., account)) =
            accounts.iter().find(|one| (&*one.0, &*one.1, one.2) == (namespace, name, freshness))
        {
            return Ok(*account);
        }
        if accounts.len() == 2 * MAX_ACCOUNTS {
            let cause = format!("more than the limit of {MAX_ACCOUNTS} subjects could be controllers by their labels");
            return Err(Failure { kind: ACCOUNTS.kind, cause });
        }
        let account = self.cluster.get(&ACCOUNTS, namespace, name, freshness)?;
        accounts.push((namespace.into(), name.into(), freshness, account));
        Ok(account)
    }

    /// With `among_many`, other namespaces will be asked about too.
    pub fn standing(&self, namespace: &str, among_many: bool) -> Result<Standing, Failure> {
        if !self.exists(&NAMESPACES, namespace, among_many, &|one| selects(&self.settings.project_selector, one))? {
            return Ok(Standing::Outside);
        }
        let is_gone = self.settings.require_project && !self.exists(&PROJECTS, namespace, among_many, &|_| true)?;
        Ok(if is_gone { Standing::Leftover } else { Standing::Project })
    }

    /// Reads again before it says no: Kargo binds right after it creates a project.
    fn exists(
        &self,
        lookup: &'static Lookup,
        name: &str,
        among_many: bool,
        fits: &dyn Fn(Json) -> bool,
    ) -> Result<bool, Failure> {
        let cached = if among_many {
            self.lists.named(lookup, "", name)?
        } else {
            self.cluster.get(lookup, "", name, Freshness::Cached)?
        };
        if cached.is_some_and(fits) {
            return Ok(true);
        }
        let earlier_reads = self.fresh_reads.replace(self.fresh_reads.get() + 1);
        Ok(earlier_reads < MAX_FRESH_READS && self.cluster.get(lookup, "", name, Freshness::Fresh)?.is_some_and(fits))
    }
}
