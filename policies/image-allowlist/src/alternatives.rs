//! Tenants can't read the policies, so a denial names a few patterns that are theirs to use.

use deputy_core::{Subject, quoted, some_of};
use deputy_patterns::variable;

use crate::settings::Entry;

const SHOWN: usize = 3;

/// The likeliest to help come first: the same program, then what is this tenant's own, then whole registries.
pub fn to(image: &str, subject: Subject, entries: &[Entry]) -> Option<String> {
    let mut by_rank: [Vec<String>; 4] = Default::default();
    for entry in entries.iter().filter(|entry| entry.scope().may_be_shown_to(subject)) {
        for written in entry.patterns().iter().map(|pattern| pattern.as_str()) {
            let is_own = matches!(entry, Entry::Rule(_)) || variable::is_in(written);
            let merits = [
                program_of(written) == program_of(image),
                is_own,
                written.ends_with("/*") || written.ends_with("/**"),
                true,
            ];
            let Some((kept, _)) = by_rank.iter_mut().zip(merits).find(|(_, holds)| *holds) else { continue };
            if kept.len() < SHOWN {
                let pattern = variable::fill(written, variable::NAMESPACE, subject.workload.namespace);
                kept.extend(pattern.map(|pattern| quoted(&pattern)).filter(|pattern| !kept.contains(pattern)));
            }
        }
    }
    let mut shown: Vec<String> = Vec::new();
    for pattern in by_rank.into_iter().flatten() {
        if shown.len() < SHOWN && !shown.contains(&pattern) {
            shown.push(pattern);
        }
    }
    (!shown.is_empty()).then(|| format!("Allowed here, for example: {}", some_of(shown.into_iter())))
}

fn program_of(reference: &str) -> Option<&str> {
    reference.split('@').next()?.rsplit('/').next()?.split(':').next()
}
