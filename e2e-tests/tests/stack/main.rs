//! Deputy under Kubewarden's own controller, beside the real operators. `make stack-test` runs it.

mod fleet;
mod month;
mod nightly;
mod operators;
mod recording;
mod rollout;
mod scanner;

use std::process::ExitCode;

use anyhow::Result;
use deputy_e2e_tests::OperatorStory;
use deputy_testbed::stack::installation;
use libtest_mimic::{Arguments, Trial};

/// One that lacks a program is listed as ignored, and says why.
fn trial(name: &str, installs: &[String], test: impl FnOnce() -> Result<()> + Send + 'static) -> Result<Trial> {
    let mut missing = installation("kubewarden")?.missing();
    for name in installs {
        missing.extend(installation(name)?.missing());
    }
    if !missing.is_empty() {
        eprintln!("SKIPPED: {name} needs {}", Vec::from_iter(missing.clone()).join(", "));
    }
    Ok(Trial::test(name, || test().map_err(|error| format!("{error:#}").into())).with_ignored_flag(!missing.is_empty()))
}

fn main() -> Result<ExitCode> {
    let mut trials = vec![
        trial("guide", &[], rollout::no_step_of_the_guide_opens_a_gap)?,
        trial("month", &[], month::a_month_after_the_guide)?,
        trial("many_tenants", &[], fleet::two_thousand_tenants)?,
        trial("another_server", &[], rollout::another_policy_server_gets_its_rights)?,
        trial("invalid_settings", &[], rollout::waiting_fails_for_settings_that_never_load)?,
    ];
    for story in OperatorStory::all()? {
        let (name, installs) = (story.name.clone(), story.installs.clone());
        trials.push(trial(&name, &installs, move || operators::run(&story))?);
    }
    // They share one bridge.
    Ok(libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials).exit_code())
}
