//! `docs/kinds.md`, from the declarations.

use deputy_check::rules;
use deputy_workload::outline::{self, Row};
use deputy_workload::{Kind, operators};

fn fields(rows: &[Row]) -> Vec<String> {
    let holds = |row: &Row| match row.is_part {
        true => format!("[{}](#{})", row.holds, row.holds.to_lowercase().replace(' ', "-")),
        false => row.holds.into(),
    };
    let path = |row: &Row| if row.path.is_empty() { "itself".into() } else { format!("`{}`", row.path) };
    let run = |rows: &[Row]| {
        Some(format!("{}: {}", rows.iter().map(path).collect::<Vec<_>>().join(", "), holds(rows.first()?)))
    };
    rows.chunk_by(|a, b| a.holds == b.holds).filter_map(run).collect()
}

fn kind_row(kind: &Kind) -> String {
    let policies: Vec<_> =
        deputy::POLICIES.iter().filter(|policy| rules::judges(policy, kind)).map(|policy| policy.name()).collect();
    let or_none = |text: String| if text.is_empty() { "none".into() } else { text };
    let fields = or_none(fields(&outline::fields(kind)).join("<br>"));
    format!("| {} (`{}`) | {fields} | {} |\n", kind.name, kind.api_version(), or_none(policies.join(", ")))
}

pub fn page() -> String {
    let workloads = Kind::all().filter(|kind| !outline::carried(kind).is_empty()).count();
    let mut page = format!(
        "<!-- Written by `make generate`. -->\n# Kinds and fields\n\n\
         Deputy reads {workloads} kinds that carry a workload, in every served version; the version shown is the one that \
         webhook rules name. In a path, `[]` is every item and `*` every map value. Any other kind is denied until you \
         [teach it](teach.md) in the settings, or [declare it](../CONTRIBUTING.md#add-an-operator) in code.\n"
    );
    for operator in operators::ALL {
        page += &format!("\n## {}\n\n| Kind | Fields | Judged by |\n|---|---|---|\n", operator.name);
        page.extend(operator.kinds.iter().map(|kind| kind_row(kind)));
    }
    page += "\n## Shared parts\n";
    for (name, rows) in outline::parts() {
        page += &format!("\n### {name}\n\n");
        page.extend(fields(&rows).iter().map(|line| format!("- {line}\n")));
    }
    page
}
