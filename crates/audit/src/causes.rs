//! Groups paths for a reader, so that each cause shows once.

use std::collections::HashMap;

use deputy_rbac::Holder;

use crate::graph::Graph;
use crate::known::Standing;
use crate::paths::Path;
use crate::subjects::Party;

/// What one subject's bindings in one place lead to. All are positions among the audit's paths.
pub struct Cause {
    pub party: Party,
    pub is_open: bool,
    /// Its paths make the audit fail.
    pub fails: bool,
    /// The worst first.
    pub paths: Vec<usize>,
    /// The worst path of each other subject, or other place, for which the same roles do the same.
    pub alike: Vec<usize>,
}

/// In the order of their worst paths, but with those that fail first.
pub fn of<'a>(graph: &Graph<'a>, paths: &[Path<'a>], standings: &[Standing]) -> Vec<Cause> {
    let mut causes: Vec<Cause> = Vec::new();
    // For a subject in a place, the cause that shows its paths, if they are shown.
    let mut shown: HashMap<(Holder, &str, bool, bool), Option<usize>> = HashMap::new();
    let mut by_roles = HashMap::new();
    for (position, (path, standing)) in paths.iter().zip(standings).enumerate() {
        let (is_open, fails) = (path.is_open(), path.is_open() && standing.fails());
        let bound_in = |home| graph.rights.holders.get(&path.subject).map_or(&[][..], |own| own.bound_in(home));
        let home = if bound_in(path.home()).is_empty() { "" } else { path.home() };
        let place = (path.subject, home, is_open, fails);
        if let Some(&cause) = shown.get(&place) {
            cause.into_iter().for_each(|cause| causes[cause].paths.push(position));
            continue;
        }
        let roles: Vec<_> =
            bound_in(home).iter().filter(|grant| !grant.role.is_idle).map(|grant| grant.key.name).collect();
        let steps: Vec<_> = path.hops.iter().map(|hop| (hop.lead.sort, hop.to.noun())).collect();
        let cause = *by_roles
            .entry((roles, home.is_empty(), steps, path.rank, path.party, is_open, fails))
            .or_insert(causes.len());
        shown.insert(place, (cause == causes.len()).then_some(cause));
        match causes.get_mut(cause) {
            Some(same) => same.alike.push(position),
            None => causes.push(Cause { party: path.party, is_open, fails, paths: vec![position], alike: Vec::new() }),
        }
    }
    causes.sort_by_key(|cause| (!cause.is_open, !cause.fails));
    causes
}
