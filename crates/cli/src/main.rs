//! The `deputy` command.

mod arguments;
mod audit;
mod input;
mod learn;
mod progress;
mod publish;
mod sources;
mod wait;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use deputy_check::report::{Input, Report};
use deputy_check::{Author, Policies, Requester, unused};

use deputy_live::wanted::{Collection, Wanted};
use deputy_manifests::{File, Problem};
use deputy_reports::Format;

use arguments::{Arguments, Check, FailOn, Teach};
use sources::Sources;

const CLEAN: u8 = 0;
const DENIED: u8 = 1;
const UNUSABLE: u8 = 2;

fn main() -> ExitCode {
    ExitCode::from(match Arguments::parse() {
        Arguments::Check(arguments) => check(&arguments)
            .unwrap_or_else(|problems| print_report(&Report { problems, ..Report::default() }, &arguments)),
        Arguments::Audit(arguments) => {
            audit::audit(&arguments).unwrap_or_else(|problems| print_whole("", &[], &problems))
        }
        Arguments::Learn(arguments) => {
            learn::learn(&arguments).unwrap_or_else(|problems| print_whole("", &[], &problems))
        }
        Arguments::Teach(arguments) => teach(&arguments).unwrap_or_else(|problems| print_whole("", &[], &problems)),
        Arguments::Wait(arguments) => wait::wait(&arguments).unwrap_or_else(|problems| print_whole("", &[], &problems)),
        Arguments::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "deputy", &mut script);
            written(io::stdout().write_all(&script), CLEAN)
        }
    })
}

/// The exit status, or what stopped the command before it began.
type Outcome = Result<u8, Vec<Problem>>;

fn status_of(fails: bool, problems: &[Problem]) -> u8 {
    if !problems.is_empty() {
        return UNUSABLE;
    }
    if fails { DENIED } else { CLEAN }
}

fn check(arguments: &Check) -> Outcome {
    let Check { policies, cluster, namespace, user, groups, stored, output, manifests, .. } = arguments;
    let mut sources = Sources::open(manifests, namespace.given.as_deref())?;
    let only_namespace = namespace.given.as_deref();
    sources.confine_to(only_namespace);
    let author = if *stored { Author::Absent } else { Author::of(user.clone().unwrap_or_default(), groups.clone()) };
    let requester = Requester { namespace: sources.default_namespace(only_namespace), author };
    let mut policy_files =
        if policies.is_empty() { sources.listed(&Collection::policies()) } else { sources.files(policies) };
    if policy_files.is_empty() && policies.is_empty() {
        let cause = sources.gaps().into_iter().next().unwrap_or("it has no Kubewarden policy".into());
        policy_files.push(File::unreadable(deputy_manifests::CLUSTER, format!("{cause}; give some with --policies")));
    }
    let policies = Policies::load(&policy_files, &requester.namespace)?;
    let at_policies = |message| Problem {
        file: policy_files.first().map(|file| file.name.clone()).unwrap_or_default(),
        line: 0,
        message,
    };
    let past_ceiling: Vec<_> = policies.past_ceiling().into_iter().map(at_policies).collect();
    if !past_ceiling.is_empty() && !arguments.policies.is_empty() && !arguments.unused_rules {
        return Err(past_ceiling);
    }
    if arguments.print_rules {
        drop(sources);
        return Ok(print_whole(&deputy_check::in_force::print(&policies), &policies.gaps(), &[]));
    }
    let policies = if matches!(output, Format::Json | Format::Sarif) { policies.with_fixes() } else { policies };

    // With paths, the cluster is only what they would be applied to.
    let is_cluster_checked = manifests.paths.is_empty();
    let (mut existing, objects) = sources.cluster(
        Wanted { workloads: is_cluster_checked, taught_workloads: false, annotated: false, all_lookups: false },
        &policies,
    );
    let mut files = sources.manifests();
    if is_cluster_checked { &mut files } else { &mut existing }.extend(objects);
    existing.extend(sources.files(cluster));

    let input = Input { manifests: &files, cluster: &existing, requester: &requester, only_namespace };
    if arguments.unused_rules {
        return print_unused(sources, &policies, &input);
    }
    let mut report = Report::of(&policies, &input, &mut |done, total| {
        sources.progress.show(format_args!("checking {done} of {total}"))
    });
    if report.reviews.is_empty() && report.problems.is_empty() {
        report.problems.push(sources.nothing("Kubernetes manifests"));
    }
    report.notices.extend(sources.notices().into_iter().chain(deputy_reports::left_out(&report, *output)));
    report.gaps.extend(sources.gaps());
    drop(sources);
    Ok(print_report(&report, arguments))
}

fn print_unused(sources: Sources, policies: &Policies, input: &Input) -> Outcome {
    let (own, existing) = (File::contents_of(input.manifests), File::contents_of(input.cluster));
    let problems = [&own.problems[..], &existing.problems].concat();
    if own.manifests.is_empty() && problems.is_empty() {
        return Err(vec![sources.nothing("Kubernetes manifests")]);
    }
    let cluster = [&existing.manifests[..], &own.manifests].concat();
    let lines = unused::lines(policies, &own.manifests, &cluster, &input.requester.namespace);
    let text = if lines.is_empty() { "Each rule and waiver is needed.".into() } else { lines.join("\n") };
    let status = print_partial(sources, &format!("{text}\n"), own.notices().collect(), &problems);
    Ok(status.max(status_of(!lines.is_empty(), &[])))
}

fn print_report(report: &Report, Check { output, color, fail_on, .. }: &Check) -> u8 {
    tell(&report.notices, &report.problems);
    let fails = |what: &FailOn| match what {
        FailOn::Warning => report.warnings() > 0,
        FailOn::Unjudged => report.unjudged().next().is_some() || !report.gaps.is_empty(),
    };
    let status = status_of(report.denied() > 0 || fail_on.iter().any(fails), &report.problems);
    written(deputy_reports::print(report, *output, *color), status)
}

fn teach(Teach { manifests }: &Teach) -> Outcome {
    let mut sources = Sources::open(manifests, None)?;
    let mut files = sources.listed(&[Collection::definitions()]);
    files.extend(sources.manifests());
    let mut taught = deputy_teach::teach(&files);
    if taught.definitions == 0 && taught.problems.is_empty() {
        taught.problems.push(sources.nothing("CustomResourceDefinitions (CRDs)"));
    }
    Ok(print_partial(sources, &taught.to_yaml(), taught.notices, &taught.problems))
}

/// What a cluster kept back is said in the output too, which outlives the notices.
fn print_partial(sources: Sources, yaml: &str, mut notices: Vec<String>, problems: &[Problem]) -> u8 {
    let gaps: Vec<_> = sources.gaps().iter().map(|gap| format!("the result is partial: {gap}")).collect();
    let header: String = gaps.iter().map(|gap| format!("# Note: {gap}\n")).collect();
    notices.extend(sources.notices().into_iter().chain(gaps));
    drop(sources);
    print_whole(&(header + yaml), &notices, problems)
}

/// Settings from a part of the input would be wrong for the rest, so a problem stops all output.
fn print_whole(yaml: &str, notices: &[String], problems: &[Problem]) -> u8 {
    tell(notices, problems);
    if problems.is_empty() { written(io::stdout().write_all(yaml.as_bytes()), CLEAN) } else { UNUSABLE }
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
