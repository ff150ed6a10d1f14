//! `docs/guide.md`, as steps that a test can take.

use anyhow::{Context, Result, bail};

use crate::{items_at, parse_yaml, repository, text_at};

pub enum Step {
    Run {
        script: String,
        status: i32,
    },
    /// The command of the CI job.
    Job(String),
}

pub fn steps() -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for block in std::fs::read_to_string(repository("docs/guide.md"))?.split("```").skip(1).step_by(2) {
        steps.push(match block.split_once('\n').context("an empty block")? {
            ("sh", script) => Step::Run { script: script.into(), status: script.contains("# exits with 1").into() },
            ("yaml values", text) => Step::Run { script: format!("cat >> values.yaml <<'END'\n{text}END"), status: 0 },
            ("yaml job", text) => {
                let job = parse_yaml(text)?.swap_remove(0);
                Step::Job(text_at(items_at(&job, "/deputy/steps").last().context("no step")?, "/run").into())
            }
            (fence, _) => bail!("nothing runs a block of {fence}"),
        });
    }
    Ok(steps)
}
