//! A case, on the built modules.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use deputy_core::Descriptor;
use deputy_e2e_tests::{Answer, Case, Expect, Suite};
use deputy_testbed::{MockCluster, WasmModule, module_path, text_at};
use deputy_workload::Kind;
use serde_json::{Value, json};

/// With `BLESS=1`, what the modules say is written to `messages/`. Verdicts are never blessed.
static BLESSED: LazyLock<Option<Mutex<Said>>> = LazyLock::new(|| std::env::var_os("BLESS").map(|_| Mutex::default()));

/// By suite and case.
type Said = BTreeMap<(String, String), Answer>;

pub fn compiled(name: &str) -> Result<Arc<WasmModule>> {
    static MODULES: Mutex<BTreeMap<String, Arc<WasmModule>>> = Mutex::new(BTreeMap::new());
    let mut modules = MODULES.lock().map_err(|_| anyhow!("another test panicked"))?;
    if !modules.contains_key(name) {
        modules.insert(name.into(), Arc::new(WasmModule::load(&module_path(name))?));
    }
    modules.get(name).cloned().context("it was just loaded")
}

fn policy_of(case: &Case) -> Option<&'static Descriptor> {
    deputy::POLICIES.iter().copied().find(|policy| policy.name() == case.policy)
}

pub fn gives_the_verdict_and_exact_message(suite: &Suite, case: &Case) -> Result<()> {
    let cluster = Arc::new(case.cluster());
    let answer = case.run(&*compiled(&case.policy)?, &case.settings, &cluster)?;
    check_lookups(case, &cluster)?;
    let is_mesh_denial = case.policy == "namespace-in-mesh" && case.expect == Expect::Deny;
    ensure!(cluster.take_logs().is_empty() != is_mesh_denial, "a mesh denial, and nothing else, is logged");
    match BLESSED.as_ref().and_then(|said| said.lock().ok()) {
        Some(mut said) => drop(said.insert((suite.name.clone(), case.name.clone()), answer)),
        None => ensure!(answer == suite.answer(case), "it said {answer:?}, not {:?}", suite.answer(case)),
    }
    Ok(())
}

/// They are few, and the chart and `learn` would have granted each.
fn check_lookups(case: &Case, cluster: &MockCluster) -> Result<()> {
    let (exchanges, request) = (cluster.take_exchanges(), case.request());
    let most = case.lookups.or((case.policy == "namespace-in-mesh").then_some(3));
    ensure!(most.is_none_or(|most| exchanges.len() <= most), "{} look-ups", exchanges.len());
    let Some(policy) = policy_of(case) else { return Ok(()) };
    let kind = Kind::find(text_at(&request, "/kind/group"), text_at(&request, "/kind/kind"));
    let needed = deputy_check::needs::lookups(policy, kind.as_slice(), &case.settings);
    for asked in exchanges.iter().filter_map(|exchange| exchange.query.get("kind").and_then(Value::as_str)) {
        ensure!(needed.iter().any(|lookup| lookup.kind == asked), "it looks up {asked}, which it doesn't declare here");
    }
    Ok(())
}

pub fn combined_says_the_same(suite: &Suite, case: &Case) -> Result<()> {
    let settings = json!({policy_of(case).context("no such policy")?.section(): case.settings});
    let answer = case.run(&*compiled("deputy")?, &settings, &Arc::new(case.cluster()))?;
    ensure!(case.expect == Expect::InvalidSettings || answer == suite.answer(case), "it said {answer:?}");
    Ok(())
}

pub fn write_blessed(suites: &[Suite]) -> Result<()> {
    let Some(said) = BLESSED.as_ref().and_then(|said| said.lock().ok()) else { return Ok(()) };
    for suite in suites {
        let answer =
            |case: &Case| said.get(&(suite.name.clone(), case.name.clone())).cloned().unwrap_or(suite.answer(case));
        let mut answers: BTreeMap<_, _> = suite.cases.iter().map(|case| (&case.name, answer(case))).collect();
        answers.retain(|_, answer| *answer != Answer::default());
        std::fs::write(Suite::answers_path(&suite.name), serde_json::to_string_pretty(&answers)? + "\n")?;
    }
    Ok(())
}
