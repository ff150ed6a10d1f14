//! What the rest of the cluster must look like for a SidecarSet's ServiceAccount.

use std::collections::BTreeSet;

use deputy_core::{Cluster, Failure, Freshness, Lookup, Violation, quoted, some_of};
use deputy_workload::operators::{kruise, kubernetes};
use deputy_workload::{Concerns, Field, Reach, Scratch};

pub static NAMESPACES: Lookup = Lookup::list(&kubernetes::NAMESPACE, &["metadata"]);
pub static ACCOUNTS: Lookup = Lookup::list(&kubernetes::SERVICE_ACCOUNT, &["metadata"]);
pub static SIDECAR_SETS: Lookup = Lookup::list(&kruise::SIDECAR_SET, kruise::SIDECAR_SET_IDENTITY_FIELDS);

/// Each is a call to the API server, and the verdict has a second or two.
const MAX_FRESH_READS: usize = 20;

pub fn missing_account<'a>(
    account: Field<'a>,
    reach: &Reach,
    cluster: &dyn Cluster,
) -> Result<Option<Violation<'a>>, Failure> {
    let namespaces = cluster.list(&NAMESPACES)?;
    // No pod can start in a namespace that is being deleted.
    let live = namespaces.into_iter().filter(|namespace| namespace.at(&["metadata", "deletionTimestamp"]).is_none());
    let selected = live.filter(|&namespace| reach.selects_namespace(namespace));
    let mut lacking: BTreeSet<&str> = selected.map(|namespace| namespace.text_at(&["metadata", "name"])).collect();
    for existing in
        cluster.list(&ACCOUNTS)?.into_iter().filter(|one| one.text_at(&["metadata", "name"]) == account.text)
    {
        lacking.remove(existing.text_at(&["metadata", "namespace"]));
    }
    // The list lags, and the account is often applied just before the SidecarSet.
    for _ in 0..MAX_FRESH_READS {
        match lacking.first() {
            Some(namespace) if cluster.get(&ACCOUNTS, namespace, account.text, Freshness::Fresh)?.is_some() => {
                lacking.pop_first()
            }
            _ => break,
        };
    }
    Ok((!lacking.is_empty()).then(|| {
        let namespaces = some_of(lacking.iter().map(|name| quoted(name)));
        let problem = format!(
            "ServiceAccount {} does not exist in every selected namespace: not in {namespaces}",
            quoted(account.text)
        );
        Violation::of("account-missing", account.at, problem, "Create it there, or narrow the SidecarSet's namespaces")
            .with_value(account.text)
    }))
}

pub fn conflicts<'a>(
    own_name: &str,
    account: Field<'a>,
    reach: &Reach,
    cluster: &dyn Cluster,
) -> Result<Vec<Violation<'a>>, Failure> {
    let (scratch, mut rivals) = (Scratch::default(), BTreeSet::new());
    for object in cluster.list(&SIDECAR_SETS)? {
        let name = object.text_at(&["metadata", "name"]);
        let other = deputy_workload::read(object, Some(&kruise::SIDECAR_SET), &[], Concerns::ACCOUNTS, &scratch);
        let other_account = other.accounts.first().map(|other| other.name.text).filter(|&other| other != account.text);
        // A selector that can't be read could select anything.
        let may_meet = || name != own_name && other.reach.as_ref().is_none_or(|other| reach.overlaps(other));
        rivals.extend(other_account.filter(|_| may_meet()).map(|other_account| (quoted(name), quoted(other_account))));
    }
    let violation = |(name, other_account)| {
        let problem = format!(
            "ServiceAccount {} conflicts with {other_account} of SidecarSet {name}, which can select the same pod",
            quoted(account.text)
        );
        let way_out = "Make the two selectors exclude each other, or use the same ServiceAccount";
        Violation::of("account-conflict", account.at, problem, way_out).with_value(account.text)
    };
    Ok(rivals.into_iter().map(violation).collect())
}
