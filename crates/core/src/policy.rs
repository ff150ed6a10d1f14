use std::any::Any;

use deputy_json::{Json, Mismatch};
use deputy_patterns::Globs;
use deputy_workload::{Concerns, Kind, Workload};
use serde::de::DeserializeOwned;

use crate::cluster::{Cluster, Failure};
use crate::id::PolicyId;
use crate::need::Need;
use crate::report::Report;
use crate::request::{Resource, User};
use crate::scope::Scope;
use crate::settings::Common;

/// A resource, as a policy sees it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub resource: Resource<'a>,
    pub workload: &'a Workload<'a>,
    /// None where the author doesn't count: in an audit, and for what was admitted before.
    pub user: Option<&'a User<'a>>,
    /// Whether violations are to carry their fixes.
    pub wants_fixes: bool,
}

/// One concern. Its settings implement this.
pub trait Policy: Any {
    /// What to read of a resource. `None` accepts it unread.
    fn concerns(&self, resource: &Resource) -> Option<Concerns>;

    /// What is wrong with the resource itself.
    fn check<'a>(&self, _subject: Subject<'a>, _report: &mut Report<'a>) {}

    /// What is wrong with it in this cluster.
    fn check_in_cluster<'a>(
        &self,
        _subject: Subject<'a>,
        _cluster: &dyn Cluster,
        _report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        Ok(())
    }

    /// Whether an UPDATE leaves all that `check_in_cluster` reads as it was, so that it can be skipped.
    fn reads_alike<'a>(&self, _old: Subject<'a>, _new: Subject<'a>) -> bool {
        true
    }

    /// Whether what `check_in_cluster` finds reaches the whole spec, so that any change but a harmless one asks again.
    fn guards_whole_spec(&self) -> bool {
        false
    }

    /// What is wrong with the change itself. None of this is excused by the old version.
    fn check_change<'a>(
        &self,
        _old: Option<Subject<'a>>,
        _new: Subject<'a>,
        _cluster: &dyn Cluster,
        _report: &mut Report<'a>,
    ) -> Result<(), Failure> {
        Ok(())
    }

    /// What this requester could use here in place of a violation's value, as a sentence without its full stop.
    fn alternatives(&self, _subject: Subject, _value: &str) -> Option<String> {
        None
    }

    /// Refuses settings that parse but can't be meant.
    fn validate(&self) -> Result<(), Mismatch> {
        Ok(())
    }

    /// A list of kinds outside its rules, with its key. They must be known ones.
    fn kind_list(&self) -> Option<(&'static str, &Globs)> {
        None
    }

    /// The scopes of its rules, whose kinds must be known ones.
    fn scopes(&self) -> Vec<Scope<'_>> {
        Vec::new()
    }
}

/// What the modules, the tools and the CLI know of a policy.
pub struct Descriptor {
    pub id: PolicyId,
    pub summary: &'static str,
    pub judges: Judges,
    pub reads: &'static [Need],
    /// The kinds whose own labels decide its verdict. Labels can be written through subresources too.
    pub reads_labels_of: &'static [&'static Kind],
    /// The JSON of settings that allow nothing, if `learn` can write its rules from its fixes.
    pub strictest: Option<&'static str>,
    /// What controllers create is its subject: it ignores `exempt.controllers`, and logs the denials that they swallow.
    pub watches_controllers: bool,
    pub load: fn(Json) -> Result<Box<dyn Policy>, Mismatch>,
    #[cfg(feature = "schema")]
    pub schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

impl Descriptor {
    pub fn name(&self) -> &'static str {
        self.id.name()
    }

    pub fn section(&self) -> &'static str {
        self.id.section()
    }
}

/// The kinds that are worth a webhook call.
pub enum Judges {
    Carrying(Concerns),
    Where(fn(&Kind) -> bool),
}

/// Reads a policy's own keys from its settings.
pub fn load<P: Policy + DeserializeOwned + 'static>(settings: Json) -> Result<Box<dyn Policy>, Mismatch> {
    let policy: P = settings.read_members(&|key| !Common::KEYS.contains(&key))?;
    policy.validate()?;
    Ok(Box::new(policy))
}
