//! Each violation's code and words, and the rule that would allow it.

use deputy_core::fix::{NarrowRule, literal};
use deputy_core::{Fix, Noun, Subject, Violation, code, quoted};
use deputy_patterns::credentials::HIDDEN;
use deputy_patterns::{FilePattern, file};
use deputy_workload::Field;

/// Authors paste a key's content where its path belongs, too.
fn may_be_content(path: &str) -> bool {
    path.len() > file::MAX_PATH_BYTES || path.contains(['\n', '{', '@'])
}

fn of<'a>(path: Field<'a>, code: &'static str, problem: &str, way_out: &'static str) -> Violation<'a> {
    let shown = if may_be_content(path.text) { HIDDEN } else { path.text };
    let violation = Violation::of(code, path.at, format!("file {} {problem}", quoted(shown)), way_out);
    violation.naming(Noun::File, shown).about(path.text.into())
}

pub fn with_parent_segment(path: Field<'_>) -> Violation<'_> {
    of(path, "file-climbs", "has a .. segment, so it matches no rule", "Write the path without ..")
}

pub fn climbing_out(path: Field<'_>) -> Violation<'_> {
    of(path, "file-climbs", "climbs out of its folder with ..", "Name a path inside it")
}

pub fn not_allowed<'a>(subject: Subject, path: Field<'a>) -> Violation<'a> {
    let way_out = "Use an allowed path, or ask the platform team to allow this one";
    of(path, "file-not-allowed", "is not on the allowlist", way_out)
        .with_alternatives()
        .fixed_by(subject, || rule_for(subject, path.text))
}

pub fn too_many<'a>(limit: usize) -> Violation<'a> {
    Violation::of(
        code::OVER_LIMIT,
        None,
        format!("the resource names more than the limit of {limit} files"),
        "Split it up",
    )
}

fn rule_for(subject: Subject, path: &str) -> Option<Fix> {
    if may_be_content(path) {
        return None;
    }
    let pattern = file::clean(literal(path)?);
    FilePattern::try_from(pattern.clone()).ok()?;
    Some(NarrowRule::around(subject)?.with("files", [pattern]).into_fix())
}
