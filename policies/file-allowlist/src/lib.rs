//! A path on the operator's disk, or the node's, must match a rule. A path inside something of the author's must stay there.

mod settings;
mod violations;

use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Judges, Policy, PolicyId, Report, Resource, Subject, Violation, alternatives};
use deputy_patterns::{FilePattern, file};
use deputy_workload::{Concerns, ContainerSet, Field};

use settings::Entry;
pub use settings::Settings;

/// Each is held against each pattern.
const MAX_FILES: usize = 2_000;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::FileAllowlist,
    summary: "Allows a resource to name only listed files of its operator or of the node",
    judges: Judges::Carrying(Concerns::FILES),
    reads: &[],
    strictest: Some(r#"{"allow": []}"#),
    reads_labels_of: &[],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

impl Policy for Settings {
    fn concerns(&self, _: &Resource) -> Option<Concerns> {
        Some(Concerns::FILES)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let lent = &subject.workload.lent;
        if lent.files.len() > MAX_FILES {
            return report.add(violations::too_many(MAX_FILES).beside(ContainerSet::All));
        }
        let allowed = Entry::patterns_for(&self.allow, subject);
        let of_files = lent.files.iter().filter_map(|&path| check_file(subject, &allowed, path));
        let of_relative = lent.relative_files.iter().filter_map(|&path| check_relative(subject, path));
        report.extend(of_files.chain(of_relative).map(|violation| violation.beside(ContainerSet::All)));
    }

    fn alternatives(&self, subject: Subject, path: &str) -> Option<String> {
        alternatives::among(&mut Entry::shown_to(&self.allow, subject).map(FilePattern::as_str), path, subject)
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        Entry::scopes(&self.allow)
    }
}

fn check_file<'a>(subject: Subject<'a>, allowed: &[&FilePattern], path: Field<'a>) -> Option<Violation<'a>> {
    if file::has_parent_segment(path.text) {
        return Some(violations::with_parent_segment(path));
    }
    if let Some(unresolved) = Violation::of_template("file", path) {
        return Some(unresolved);
    }
    if allowed.iter().any(|pattern| pattern.allows_in(path.text, subject.workload.namespace)) {
        return None;
    }
    Some(violations::not_allowed(subject, path))
}

fn check_relative<'a>(subject: Subject<'a>, path: Field<'a>) -> Option<Violation<'a>> {
    if file::climbs_out(path.text) {
        return Some(violations::climbing_out(path));
    }
    Violation::of_placeholder(subject.workload, "file", path)
}
