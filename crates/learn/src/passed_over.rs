//! What gave no rule, and why.

use std::collections::{BTreeMap, BTreeSet};

use deputy_check::summary::counted;
use deputy_core::{Resource, escaped, some_of};
use deputy_manifests::manifest;

use crate::known::Known;

#[derive(Default)]
pub struct PassedOver {
    /// How many workloads each such namespace has.
    pub left_alone: BTreeMap<String, usize>,
    pub old_revisions: BTreeSet<String>,
    pub left_out: BTreeSet<String>,
    unknown_kinds: BTreeSet<String>,
    unjudged: BTreeSet<String>,
}

impl PassedOver {
    pub fn note(&mut self, resource: &Resource, is_workload: bool, known: &Known, outcome: Result<bool, String>) {
        match outcome {
            Ok(true) => false,
            Ok(false) if is_workload => self.unjudged.insert(manifest::title(resource)),
            Ok(false) if !known.is_described(resource) => {
                self.unknown_kinds.insert(escaped(&format!("{}/{}", resource.group, resource.kind)))
            }
            Ok(false) => false,
            Err(cause) => self.left_out.insert(format!("{}: {cause}", manifest::title(resource))),
        };
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for (namespace, &count) in &self.left_alone {
            remarks.push(format!("{namespace} is left alone, with its {}", counted(count, "workload")));
        }
        if !self.old_revisions.is_empty() {
            let some = some_of(self.old_revisions.iter().cloned());
            remarks.push(format!(
                "old revisions and what is being deleted give no rule, so a rollback may need one: {some}"
            ));
        }
        remarks.extend(
            self.unknown_kinds
                .iter()
                .map(|kind| format!("{kind} was skipped, so its Pods may lack rules; add its CRD to the input")),
        );
        if !self.unjudged.is_empty() {
            remarks.push(format!("no policy takes {}", some_of(self.unjudged.iter().cloned())));
        }
        remarks.extend(self.left_out.iter().map(|one| format!("left out, since no rule can allow it: {one}")));
        remarks
    }
}
