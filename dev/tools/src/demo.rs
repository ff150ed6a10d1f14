//! Tells each story in `examples/` with the built modules.

use anyhow::{Result, ensure};
use deputy_testbed::stories::Story;
use deputy_testbed::{Modules, text_at};
use serde_json::{Value, json};

/// With `as_json`, it prints each form's denials for the playground's test to compare with.
pub fn run(as_json: bool) -> Result<()> {
    let (mut modules, mut text, mut report) = (Modules::default(), String::new(), Vec::new());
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
