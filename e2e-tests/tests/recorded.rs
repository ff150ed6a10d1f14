//! The requests that real operators sent, put to today's chart and command with no operator. `make stack-test` records them.

use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use deputy_e2e_tests::{HARM, OperatorStory, helm};
use deputy_testbed::process::output_of;
use deputy_testbed::{cli_path, items_at, text_at};
use libtest_mimic::{Arguments, Trial};
use serde_json::Value;

fn replay(story: &OperatorStory) -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("policies.yaml"), helm(&["template"], &story.values.to_string())?)?;
    let applied = story.life.iter().flat_map(|step| &step.apply);
    let cluster: Value = story.before.iter().chain(&story.assumed).chain(applied).cloned().collect();
    std::fs::write(folder.path().join("cluster.json"), cluster.to_string())?;

    let (recording, mut denials) = (std::fs::read_to_string(story.recording())?, 0);
    for review in recording.lines() {
        let mut check = Command::new(cli_path());
        check.args("check --policies policies.yaml --cluster cluster.json --output json - --namespace".split(' '));
        let output = output_of(check.arg(&story.namespace).current_dir(&folder), review.as_bytes())?;
        let report: Value = serde_json::from_slice(&output.stdout).context(review.to_owned())?;
        ensure!(report["summary"]["judged"] == 1, "no policy takes {review}: {report}");
        let (result, findings) = (&report["results"][0], items_at(&report, "/results/0/findings"));
        if text_at(result, "/resource").contains(HARM) {
            ensure!(findings.iter().any(|finding| finding["level"] == "denial"), "it accepts {review}");
            denials += 1;
        } else {
            ensure!(findings.is_empty(), "it objects to {review}: {result:#}");
        }
    }
    ensure!(denials == story.harms.len() && recording.lines().count() > denials, "the recording is incomplete");
    Ok(())
}

fn main() -> Result<ExitCode> {
    // They need helm: `make cluster-test` runs them.
    let trial =
        |story: OperatorStory| Trial::test(story.name.clone(), move || Ok(replay(&story)?)).with_ignored_flag(true);
    Ok(libtest_mimic::run(&Arguments::from_args(), OperatorStory::all()?.into_iter().map(trial).collect()).exit_code())
}
