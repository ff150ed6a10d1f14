//! Every case, put to every check. Each pair is a test with a name: `CHECK::SUITE::CASE`.

mod command;
mod fixes;
mod kwctl;
mod modules;
mod schemas;

use std::process::ExitCode;

use anyhow::Result;
use deputy_e2e_tests::{Case, Suite};
use libtest_mimic::{Arguments, Trial};

struct Check {
    name: &'static str,
    applies: fn(&Suite, &Case) -> bool,
    run: fn(&Suite, &Case) -> Result<()>,
}

const CHECKS: [Check; 7] = [
    Check { name: "module", applies: |_, _| true, run: modules::gives_the_verdict_and_exact_message },
    Check { name: "combined", applies: |_, case| case.policy != "deputy", run: modules::combined_says_the_same },
    Check { name: "command", applies: |_, _| true, run: command::says_what_the_module_says },
    Check { name: "fixes", applies: fixes::applies_to, run: fixes::have_codes_and_allow_their_findings },
    Check { name: "learn", applies: fixes::can_be_learned, run: fixes::learned_accepts_it_and_no_more },
    Check { name: "schema", applies: schemas::applies_to, run: schemas::agrees },
    Check { name: "kwctl", applies: |_, _| true, run: kwctl::gives_the_verdict_and_exact_message },
];

fn main() -> Result<ExitCode> {
    let (suites, mut trials) = (Suite::all()?.leak(), Vec::new());
    for Check { name, applies, run } in CHECKS {
        for suite in &*suites {
            for case in suite.cases.iter().filter(|case| applies(suite, case)) {
                let title = format!("{name}::{}::{}", suite.name, case.name.replace(' ', "_"));
                let trial = Trial::test(title, move || run(suite, case).map_err(|error| format!("{error:#}").into()));
                // `make e2e-kwctl` runs these.
                trials.push(trial.with_ignored_flag(name == "kwctl"));
            }
        }
    }
    trials.push(Trial::test("kwctl::metadata", || Ok(kwctl::reads_each_module_s_metadata()?)).with_ignored_flag(true));
    let conclusion = libtest_mimic::run(&Arguments::from_args(), trials);
    modules::write_blessed(suites)?;
    Ok(conclusion.exit_code())
}
