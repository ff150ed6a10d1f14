//! Tells each story in `examples/` with the built modules.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use anyhow::{Result, ensure};
use deputy_testbed::stories::Story;
use deputy_testbed::{AdmissionRequest, MockCluster, WasmModule, module_path, text_at};

pub fn run() -> Result<()> {
    let mut modules = BTreeMap::new();
    for story in Story::all()? {
        println!("\n== {}\n   examples/{}", story.title, story.name);
        for (form, objects, must_pass) in
            [("denied.yaml", &story.denied, false), ("repaired.yaml", &story.repaired, true)]
        {
            let cluster = MockCluster::of([&objects[..], &story.cluster].concat()).into();
            for object in objects {
                let mut denials = Vec::new();
                for (name, settings) in story.modules() {
                    let module = match modules.entry(name.to_owned()) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(unknown) => unknown.insert(WasmModule::load(&module_path(name))?),
                    };
                    denials.extend(module.validate(&AdmissionRequest::create(object), settings, &cluster)?.message);
                }
                let verdict = if denials.is_empty() { "ACCEPTED" } else { "DENIED  " };
                println!("\n{verdict} {} {} ({form})", text_at(object, "/kind"), text_at(object, "/metadata/name"));
                denials.iter().for_each(|message| println!("         {message}"));
                ensure!(denials.is_empty() == must_pass, "that is the wrong verdict for {form}");
            }
        }
    }
    Ok(())
}
