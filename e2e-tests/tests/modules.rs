//! Every case, on the built modules.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use deputy_e2e_tests::{Answer, Expect, Suite, check_each};
use deputy_testbed::stories::Story;
use deputy_testbed::{Modules, module_path};
use serde_json::json;

/// With `BLESS=1`, it rewrites `messages/` from what the modules say. Verdicts are never blessed.
#[test]
fn each_case_gets_its_verdict_and_exact_message() -> Result<()> {
    let (mut modules, blesses) = (Modules::default(), std::env::var_os("BLESS").is_some());
    let mut said: BTreeMap<String, BTreeMap<String, Answer>> = BTreeMap::new();
    check_each(|suite, case| {
        let cluster = Arc::new(case.cluster());
        let answer = case.run(modules.get(&case.policy)?, &case.settings, &cluster)?;
        let is_mesh = case.policy == "namespace-in-mesh";
        let (lookups, most) = (cluster.take_exchanges().len(), case.lookups.or(is_mesh.then_some(3)));
        ensure!(most.is_none_or(|most| lookups <= most), "{lookups} look-ups");
        ensure!(
            cluster.take_logs().is_empty() != (is_mesh && case.expect == Expect::Deny),
            "a mesh denial, and nothing else, is logged"
        );
        ensure!(blesses || answer == suite.answer(case), "it said {answer:?}, not {:?}", suite.answer(case));
        said.entry(suite.name.clone())
            .or_default()
            .extend((answer != Answer::default()).then(|| (case.name.clone(), answer)));
        Ok(())
    })?;
    for (name, answers) in said.iter().filter(|_| blesses) {
        std::fs::write(Suite::answers_path(name), serde_json::to_string_pretty(answers)? + "\n")?;
    }
    Ok(())
}

#[test]
fn the_combined_module_says_the_same() -> Result<()> {
    let mut modules = Modules::default();
    check_each(|suite, case| {
        let Some(policy) = deputy::POLICIES.iter().find(|policy| policy.name == case.policy) else { return Ok(()) };
        let answer =
            case.run(modules.get("deputy")?, &json!({policy.section: case.settings}), &Arc::new(case.cluster()))?;
        ensure!(case.expect == Expect::InvalidSettings || answer == suite.answer(case), "it said {answer:?}");
        Ok(())
    })
}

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
        assert!(deputy_offline::rules::lookups(module).iter().all(|lookup| lookup.kind != "Secret"));
    }
}

#[test]
fn each_module_is_within_its_size() -> Result<()> {
    for name in deputy::modules().map(|module| module.name()) {
        let (bytes, most) =
            (std::fs::metadata(module_path(name))?.len(), if name == "deputy" { 900_000 } else { 500_000 });
        ensure!(bytes <= most, "{name} has {bytes} bytes");
    }
    Ok(())
}
