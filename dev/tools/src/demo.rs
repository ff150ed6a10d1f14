//! Tells each story in `examples/` with the built modules.

use anyhow::{Result, anyhow, ensure};
use deputy_audit::Input;
use deputy_manifests::{DEFAULT_NAMESPACE, File};
use deputy_testbed::stories::Story;
use deputy_testbed::{Modules, repository, text_at};
use serde_json::{Value, json};

/// With `as_json`, it prints each form's denials for the playground's test to compare with.
pub fn run(as_json: bool) -> Result<()> {
    let (mut modules, mut text, mut report) = (Modules::default(), audits()?, Vec::new());
    for story in Story::all()? {
        text += &format!("\n== {}\n   examples/{}\n", story.title, story.name);
        for (form, objects) in [("denied", &story.denied), ("repaired", &story.repaired)] {
            let mut messages = Vec::new();
            for object in objects {
                let denials = story.denials_of(object, &mut modules)?;
                ensure!(
                    denials.is_empty() == (form == "repaired"),
                    "the wrong verdict in {}/{form}.yaml: {denials:?}",
                    story.name
                );
                let verdict = if denials.is_empty() { "ACCEPTED" } else { "DENIED  " };
                text += &format!(
                    "\n{verdict} {} {} ({form}.yaml)\n",
                    text_at(object, "/kind"),
                    text_at(object, "/metadata/name")
                );
                text.extend(
                    denials.iter().map(|message| format!("         {}\n", message.replace(". [", ".\n         ["))),
                );
                messages.extend(denials);
            }
            report.push(json!({"story": story.name, "form": form, "messages": messages}));
        }
    }
    print!("{}", if as_json { Value::from(report).to_string() } else { text });
    Ok(())
}

/// The paths of `examples/audit`, before its policy and with it.
fn audits() -> Result<String> {
    let read =
        |name: &str| std::fs::read(repository(&format!("examples/audit/{name}"))).map(|bytes| File::parse(name, bytes));
    let files = [read("cluster.yaml")?, read("policies.yaml")?];
    let mut text = "\n== Nebari: edit access to an LLMModel is cluster-admin\n   examples/audit\n".to_owned();
    for (files, is_open) in [(&files[..1], true), (&files[..], false)] {
        let audit = Input::of(files, DEFAULT_NAMESPACE)
            .audit(|audit| audit.paths(deputy_audit::Detail::Ways).collect::<Vec<_>>());
        let paths = audit.map_err(|problems| anyhow!("{problems:?}"))?;
        ensure!(
            !paths.is_empty() && paths.iter().all(|path| path.is_open() == is_open),
            "the wrong paths in examples/audit"
        );
        text += &format!("\n$ deputy audit {}\n", files.iter().map(|file| &*file.name).collect::<Vec<_>>().join(" "));
        for path in paths {
            text += &format!("{:8} {} ({})\n", path.state.to_string().to_uppercase(), path.headline(), path.harm());
            text.extend(
                path.steps
                    .iter()
                    .flat_map(|step| &step.ways)
                    .map(|way| format!("         {}: {}\n", way.action(), way.why)),
            );
        }
    }
    Ok(text)
}
