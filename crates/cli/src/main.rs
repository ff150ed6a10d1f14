//! The `deputy` command.

mod arguments;
mod audit;
mod input;
mod progress;
mod sources;
mod wait;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use deputy_check::report::{Input, Report};
use deputy_check::{Author, Policies, Requester};
use deputy_learn::Output;
use deputy_live::wanted::{Collection, Wanted};
use deputy_manifests::Problem;
use deputy_reports::Format;

use arguments::{Arguments, Check, FailOn, Learn, Teach, Written};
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
        Arguments::Learn(arguments) => learn(&arguments).unwrap_or_else(|problems| print_whole("", &[], &problems)),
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
        policy_files.push(deputy_manifests::File::unreadable(
            deputy_manifests::CLUSTER,
            format!("{cause}; give some with --policies"),
        ));
    }
    let policies = Policies::load(&policy_files, &requester.namespace)?;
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

fn print_report(report: &Report, Check { output, color, fail_on, .. }: &Check) -> u8 {
    tell(&report.notices, &report.problems);
    let fails = |what: &FailOn| match what {
        FailOn::Warning => report.warnings() > 0,
        FailOn::Unjudged => report.unjudged().next().is_some() || !report.gaps.is_empty(),
    };
    let status = status_of(report.denied() > 0 || fail_on.iter().any(fails), &report.problems);
    written(deputy_reports::print(report, *output, *color), status)
}

fn learn(Learn { policies, cluster, namespace, registry, output, manifests }: &Learn) -> Outcome {
    let mut sources = Sources::open(manifests, namespace.given.as_deref())?;
    let default_namespace = &sources.default_namespace(namespace.given.as_deref());
    let policies =
        (!policies.is_empty()).then(|| Policies::load(&sources.files(policies), default_namespace)).transpose()?;
    let only_namespace = namespace.given.as_deref();
    sources.confine_to(only_namespace);
    let is_anew = policies.is_none();
    let wanted = Wanted { workloads: true, taught_workloads: is_anew, annotated: is_anew, all_lookups: is_anew };
    let (mut existing, mut files) = sources.cluster(wanted, policies.as_ref().unwrap_or(&Policies::default()));
    files.extend(sources.manifests());
    existing.extend(sources.files(cluster));

    let output = if matches!(output, Written::Values) { Output::Values } else { Output::Policies };
    let mut learned = deputy_learn::Input {
        files: &files,
        cluster: &existing,
        default_namespace,
        only_namespace,
        registry: registry.as_deref(),
        output,
        policies: policies.as_ref(),
    }
    .learn();
    if learned.workloads == 0 && learned.problems.is_empty() {
        learned.problems.push(sources.nothing("workloads"));
    }
    Ok(print_partial(sources, &learned.yaml, learned.notices, &learned.problems))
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
