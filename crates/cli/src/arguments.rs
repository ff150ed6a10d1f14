use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, ValueEnum};
use deputy_audit::{Goal, Named};
use deputy_live::Login;
use deputy_reports::{AuditFormat, Format, ReportKind};
use globset::{Glob, GlobMatcher};

/// Audits a cluster's operators, checks manifests against Deputy's policies, and writes their settings.
#[derive(Parser)]
#[command(name = "deputy", version, propagate_version = true)]
pub enum Arguments {
    /// Show who can come to hold rights that they weren't given, and the changes that stop them
    #[command(after_help = "\
Exit status: 0 no open path, 1 an open path that is neither accepted nor in the baseline, 2 unusable input.

Examples:
  deputy audit --live
  deputy audit --live --from user/dana --to cluster-admin
  deputy audit --live --policies rendered.yaml --output html > audit.html")]
    Audit(Audit),

    /// Check manifests against ClusterAdmissionPolicy or AdmissionPolicy resources
    #[command(after_help = "\
Exit status: 0 clean, 1 denied, 2 unusable input.

Examples:
  deputy check --policies policies.yaml manifests/
  helm template ./app | deputy check --policies policies.yaml --cluster rbac.yaml -
  deputy check --live")]
    Check(Check),

    /// Print policies that allow the images, commands, Secrets and ServiceAccounts of some manifests
    #[command(after_help = "\
Examples:
  deputy learn --live --any-tag --output values --registry ghcr.io/acme/deputy > values.yaml
  deputy learn --live --any-tag --update values.yaml
  kubectl get deployments,pods -A -o yaml | deputy learn --registry ghcr.io/acme/deputy - > policies.yaml")]
    Learn(Learn),

    /// Print the customResources that guard the kinds of some CustomResourceDefinitions
    #[command(after_help = "\
Example:
  kubectl get crds -o yaml | deputy teach - > kinds.yaml
  helm upgrade deputy chart -f values.yaml -f kinds.yaml")]
    Teach(Teach),

    /// Wait until the cluster enforces Deputy's policies as they now stand
    #[command(after_help = "\
Exit status: 0 all are in force, 1 the time ran out, 2 unusable input.

Example:
  helm upgrade deputy chart -f values.yaml && deputy wait")]
    Wait(Wait),

    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// What a command works on.
#[derive(Args)]
pub struct Manifests {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "live")]
    pub paths: Vec<PathBuf>,

    /// Leave out the files and folders whose path or name matches; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    pub exclude: Vec<GlobMatcher>,

    #[command(flatten)]
    pub connection: Connection,
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(Glob::new(text.trim_start_matches("./").trim_end_matches('/'))?.compile_matcher())
}

#[derive(Args)]
#[command(next_help_heading = "A live cluster")]
pub struct Connection {
    /// Read the cluster too. It lists objects, and never a Secret
    #[arg(long)]
    pub live: bool,

    /// The kubeconfig's context to use
    #[arg(long, value_name = "NAME", requires = "live")]
    pub context: Option<String>,

    /// The kubeconfig to use, in place of $KUBECONFIG or ~/.kube/config
    #[arg(long, value_name = "FILE", requires = "live")]
    pub kubeconfig: Option<PathBuf>,
}

impl Connection {
    pub fn login(&self) -> Option<Login> {
        self.live.then(|| Login { context: self.context.clone(), kubeconfig: self.kubeconfig.clone() })
    }
}

#[derive(Args)]
pub struct Wait {
    /// How long to wait, such as 90s or 10m
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = humantime::parse_duration)]
    pub timeout: Duration,

    /// The kubeconfig's context to use
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,

    /// The kubeconfig to use, in place of $KUBECONFIG or ~/.kube/config
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
}

#[derive(Args)]
pub struct Namespace {
    /// The namespace of manifests that name none [default: the context's with --live, else default]. `check --live`
    /// and `learn --live` then take only that namespace's workloads
    #[arg(short = 'n', long = "namespace", value_name = "NAMESPACE", value_parser = namespace)]
    pub given: Option<String>,
}

/// It becomes a part of a URL's path.
fn namespace(text: &str) -> Result<String, &'static str> {
    let is_name = deputy_workload::can_be_namespace(text);
    if is_name { Ok(text.into()) } else { Err("write a namespace's name, in lowercase letters, digits and dashes") }
}

fn registry(text: &str) -> Result<String, &'static str> {
    let registry = text.trim_end_matches('/');
    let has_host = registry.split('/').next().is_some_and(|host| host.contains(['.', ':']) || host == "localhost");
    if has_host && deputy_patterns::Image::parse(&format!("{registry}/deputy")).is_ok() {
        return Ok(registry.into());
    }
    Err("write a host and a path, with no scheme or tag, such as ghcr.io/acme/deputy")
}

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.required_unless_present("print_rules")))]
pub struct Check {
    /// The policy resources, as you deploy them; may be repeated. With --live, the cluster's by default
    #[arg(short, long, value_name = "FILE", required_unless_present = "live")]
    pub policies: Vec<PathBuf>,

    /// Objects that look-ups see besides the manifests, and that are not checked; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub cluster: Vec<PathBuf>,

    #[command(flatten)]
    pub namespace: Namespace,

    /// The requesting user. With no user and no group, it is someone whom no rule names
    #[arg(short, long, visible_alias = "as")]
    pub user: Option<String>,

    /// A group of the requesting user; may be repeated
    #[arg(short, long = "group", value_name = "GROUP", visible_alias = "as-group")]
    pub groups: Vec<String>,

    /// Judge the manifests as objects that are stored already, so that rules for certain authors hold for all
    #[arg(long, conflicts_with_all = ["user", "groups"])]
    pub stored: bool,

    /// Print each policy's settings, with its preset written out, and check nothing
    #[arg(long, conflicts_with = "paths")]
    pub print_rules: bool,

    /// Print each rule and waiver that no object needs, and exit with 1 if there is one
    #[arg(long, conflicts_with_all = ["print_rules", "output", "user", "groups"])]
    pub unused_rules: bool,

    /// The format of the findings
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: Format,

    /// When to colour the text
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,

    /// Exit with 1 for these too; may be repeated
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    pub fail_on: Vec<FailOn>,

    #[command(flatten)]
    pub manifests: Manifests,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FailOn {
    /// Any warning
    Warning,
    /// A workload that no policy judged, or a partial result
    Unjudged,
}

#[derive(Args)]
pub struct Learn {
    /// Print only what these policy resources lack; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub policies: Vec<PathBuf>,

    /// Objects that look-ups see besides the manifests, and that are not learned from; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub cluster: Vec<PathBuf>,

    #[command(flatten)]
    pub namespace: Namespace,

    /// Where you pushed the modules. Without it, the result can be checked but not installed
    #[arg(short, long, value_parser = registry)]
    pub registry: Option<String>,

    /// What to write
    #[arg(short, long, value_name = "FORMAT", default_value = "policies")]
    pub output: Written,

    /// Allow an image's repository in place of its tag, so that the next release isn't denied
    #[arg(long)]
    pub any_tag: bool,

    /// Add to this values file what it lacks, in place, and print the difference
    #[arg(long, value_name = "FILE", conflicts_with = "policies")]
    pub update: Option<PathBuf>,

    /// Also take out the learned rules that no object needs
    #[arg(long, requires = "update", conflicts_with = "given")]
    pub prune: bool,

    #[command(flatten)]
    pub manifests: Manifests,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Written {
    /// ClusterAdmissionPolicy resources, which enforce
    Policies,
    /// Values for the Helm chart, which start by warning
    Values,
}

#[derive(Args)]
pub struct Teach {
    #[command(flatten)]
    pub manifests: Manifests,
}

#[derive(Args)]
pub struct Audit {
    /// The policy resources to judge with, in place of those in the input; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub policies: Vec<PathBuf>,

    #[command(flatten)]
    pub namespace: Namespace,

    /// Show all the paths of one subject: user/NAME, group/NAME or serviceaccount/NAMESPACE/NAME
    #[arg(long, value_name = "SUBJECT")]
    pub from: Option<Named>,

    /// Show only the paths to a subject, or to cluster-admin
    #[arg(long, value_name = "GOAL")]
    pub to: Option<Goal>,

    /// Fail only on the open paths that this earlier JSON report lacks
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,

    /// Don't fail on the paths that this file lists, each with an id or subjects, a reason and an end
    #[arg(long, value_name = "FILE")]
    pub accept: Vec<PathBuf>,

    /// Show the paths of Kubernetes' and the cloud provider's own identities too
    #[arg(long)]
    pub include_system: bool,

    /// Exit with 1 for this too
    #[arg(long, value_name = "WHAT")]
    pub fail_on: Option<AuditFailOn>,

    /// The format of the report
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: AuditFormat,

    /// Store the result in the cluster as reports, with the paths that the last ones lack marked as new
    #[arg(long, requires = "live", conflicts_with_all = ["output", "baseline", "from", "to"])]
    pub publish: bool,

    /// The CRD of `--output policyreport` and `--publish`
    #[arg(long, value_name = "KIND", default_value = "openreports")]
    pub report_kind: ReportKind,

    /// When to colour the text
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,

    #[command(flatten)]
    pub manifests: Manifests,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum AuditFailOn {
    /// A concern or a field that no policy judges, something undecided, or a partial result
    Unjudged,
}
