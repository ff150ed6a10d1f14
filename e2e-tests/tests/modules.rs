//! The built modules as a whole.

use anyhow::{Result, ensure};
use deputy_testbed::stories::Story;
use deputy_testbed::{Modules, module_path};

#[test]
fn each_example_is_denied_and_its_repair_accepted() -> Result<()> {
    let mut modules = Modules::default();
    for story in Story::all()? {
        for (objects, must_pass) in [(&story.denied, false), (&story.repaired, true)] {
            for object in objects {
                let passes = story.denials_of(object, &mut modules)?.is_empty();
                assert_eq!(passes, must_pass, "{}: {object}", story.name);
            }
        }
    }
    Ok(())
}

#[test]
fn no_module_may_read_a_secret() {
    for module in deputy::modules() {
        assert!(deputy_check::rules::lookups(module).iter().all(|lookup| lookup.kind != "Secret"));
    }
}

#[test]
fn a_waiver_can_name_each_policy() {
    assert_eq!(deputy::POLICIES.iter().map(|policy| policy.id).collect::<Vec<_>>(), deputy_core::PolicyId::ALL);
}

#[test]
fn each_module_is_within_its_size() -> Result<()> {
    for name in deputy::modules().map(|module| module.name()) {
        let (bytes, most) =
            (std::fs::metadata(module_path(name))?.len(), if name == "deputy" { 1_500_000 } else { 1_000_000 });
        ensure!(bytes <= most, "{name} has {bytes} bytes");
    }
    Ok(())
}

#[test]
fn no_module_holds_the_builder_s_cargo_folder() -> Result<()> {
    for name in deputy::modules().map(|module| module.name()) {
        let module = std::fs::read(module_path(name))?;
        ensure!(!String::from_utf8_lossy(&module).contains("/registry/src/"), "{name} holds a path of this machine");
    }
    Ok(())
}
