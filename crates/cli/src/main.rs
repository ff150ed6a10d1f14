//! The `deputy` command.

mod arguments;
mod input;
mod output;
mod progress;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use deputy_offline::report::{Input, Report};
use deputy_offline::{Policies, Problem, Requester};

use arguments::{Arguments, Check, Format, Learn, Teach};
use input::Reader;
use progress::Progress;

const CLEAN: u8 = 0;
const DENIED: u8 = 1;
const UNUSABLE: u8 = 2;

fn main() -> ExitCode {
    ExitCode::from(match Arguments::parse() {
        Arguments::Check(arguments) => check(arguments),
        Arguments::Learn(arguments) => learn(&arguments),
        Arguments::Teach(arguments) => teach(&arguments),
        Arguments::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "deputy", &mut script);
            written(io::stdout().write_all(&script), CLEAN)
        }
    })
}

fn check(arguments: Check) -> u8 {
    let Check { policies, paths, cluster, namespace, user, groups, output, color } = arguments;
    let (mut reader, mut progress) = (Reader::default(), Progress::new());
    let requester = Requester { namespace, user: user.unwrap_or_default(), groups };
    let loaded = Policies::load(&reader.read(&policies, &mut progress), &requester.namespace);
    let shows_fixes = matches!(output, Format::Json | Format::Sarif);
    let loaded = loaded.map(|policies| if shows_fixes { policies.with_fixes() } else { policies });
    let (manifests, existing);
    let mut report = match &loaded {
        Ok(policies) => {
            (manifests, existing) = (reader.read(&paths, &mut progress), reader.read(&cluster, &mut progress));
            let input = Input { manifests: &manifests, cluster: &existing, requester: &requester };
            Report::of(policies, &input, &mut |done, total| progress.show(format_args!("checking {done} of {total}")))
        }
        Err(problems) => Report { problems: problems.clone(), ..Report::default() },
    };
    drop(progress);
    // An empty pipe is more often a failed `helm template` than a clean bill.
    if report.reviews.is_empty() && report.problems.is_empty() {
        report.problems.push(nothing_in(&paths, "Kubernetes manifests"));
    }

    tell(&report.notices, &report.problems);
    let status = match report.denied() {
        _ if !report.problems.is_empty() => UNUSABLE,
        0 => CLEAN,
        _ => DENIED,
    };
    written(output::print(&report, output, color), status)
}

fn learn(Learn { paths, namespace, registry }: &Learn) -> u8 {
    let files = Reader::default().read(paths, &mut Progress::new());
    let mut learned = deputy_offline::learn::learn(&files, namespace, registry);
    if learned.workloads == 0 {
        learned.problems.push(nothing_in(paths, "workloads"));
    }
    print_whole(&learned.yaml, &learned.notices, &learned.problems)
}

fn teach(Teach { paths }: &Teach) -> u8 {
    let mut taught = deputy_offline::teach::teach(&Reader::default().read(paths, &mut Progress::new()));
    if taught.definitions == 0 && taught.problems.is_empty() {
        taught.problems.push(nothing_in(paths, "CustomResourceDefinitions (CRDs)"));
    }
    print_whole(&taught.to_yaml(), &taught.notices, &taught.problems)
}

/// Settings from a part of the input would be wrong for the rest, so a problem stops all output.
fn print_whole(yaml: &str, notices: &[String], problems: &[Problem]) -> u8 {
    tell(notices, problems);
    if problems.is_empty() { written(io::stdout().write_all(yaml.as_bytes()), CLEAN) } else { UNUSABLE }
}

fn nothing_in(paths: &[std::path::PathBuf], what: &str) -> Problem {
    let names: Vec<_> = paths.iter().map(|path| input::name_of(path)).collect();
    Problem { file: names.join(", "), line: 0, message: format!("no {what} found") }
}

fn tell(notices: &[String], problems: &[Problem]) {
    let lines = notices
        .iter()
        .map(|notice| format!("notice: {notice}"))
        .chain(problems.iter().map(|problem| format!("error: {problem}")));
    let _ = lines.into_iter().try_for_each(|line| writeln!(io::stderr(), "{line}"));
}

/// A reader that stops early, as `head` does, doesn't change the verdict.
fn written(result: io::Result<()>, status: u8) -> u8 {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: can't write the output: {error}");
            UNUSABLE
        }
        _ => status,
    }
}
