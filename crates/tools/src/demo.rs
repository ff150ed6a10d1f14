//! Tells each story in `examples/` with the built modules.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use anyhow::{Result, ensure};
use deputy_testbed::stories::Story;
use deputy_testbed::{AdmissionRequest, MockCluster, WasmModule, module_path, text_at};
use serde_json::{Value, json};

/// With `as_json`, it prints each form's denials for the playground's test to compare with.
pub fn run(as_json: bool) -> Result<()> {
    let (mut modules, mut text, mut report) = (BTreeMap::new(), String::new(), Vec::new());
    for story in Story::all()? {
        text += &format!("\n== {}\n   examples/{}\n", story.title, story.name);
        for (form, objects) in [("denied", &story.denied), ("repaired", &story.repaired)] {
            let mut messages = Vec::new();
            for object in objects {
                let denials = denials_of(object, &story, &mut modules)?;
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

fn denials_of(object: &Value, story: &Story, modules: &mut BTreeMap<String, WasmModule>) -> Result<Vec<String>> {
    let (cluster, mut denials) = (MockCluster::of(story.cluster.clone()).into(), Vec::new());
    for (name, settings) in story.modules() {
        let module = match modules.entry(name.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(WasmModule::load(&module_path(name))?),
        };
        denials.extend(module.validate(&AdmissionRequest::create(object), settings, &cluster)?.message);
    }
    Ok(denials)
}
