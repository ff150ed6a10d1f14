use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, ValueEnum};
use deputy_offline::DEFAULT_NAMESPACE;
use deputy_offline::learn::DEFAULT_REGISTRY;

/// Checks Kubernetes manifests against Deputy's policies, and learns allowlists from them. It needs no cluster.
#[derive(Parser)]
#[command(name = "deputy", version, propagate_version = true)]
pub enum Arguments {
    /// Check manifests against ClusterAdmissionPolicy or AdmissionPolicy resources
    #[command(after_help = "\
Exit status: 0 clean, 1 denied, 2 unusable input.

Examples:
  deputy check --policies policies.yaml manifests/
  helm template ./app | deputy check --policies policies.yaml --cluster rbac.yaml -")]
    Check(Check),

    /// Print policies that allow the images, commands, Secrets and ServiceAccounts of some manifests
    #[command(after_help = "\
Example:
  kubectl get deployments,pods -A -o yaml | deputy learn - > policies.yaml")]
    Learn(Learn),

    /// Print the customResources that guard the kinds of some CustomResourceDefinitions
    #[command(after_help = "\
Example:
  kubectl get crds -o yaml | deputy teach - > kinds.yaml
  helm upgrade deputy chart -f values.yaml -f kinds.yaml")]
    Teach(Teach),

    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Check {
    /// The policy resources, as you deploy them; may be repeated
    #[arg(short, long, value_name = "FILE", required = true)]
    pub policies: Vec<PathBuf>,

    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,

    /// Objects that look-ups see besides the manifests, and that are not checked; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub cluster: Vec<PathBuf>,

    /// The namespace of manifests that name none
    #[arg(short, long, default_value = DEFAULT_NAMESPACE, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub namespace: String,

    /// The requesting user. With no user and no group, rules for certain authors apply to all, as in an audit
    #[arg(short, long, visible_alias = "as")]
    pub user: Option<String>,

    /// A group of the requesting user; may be repeated
    #[arg(short, long = "group", value_name = "GROUP", visible_alias = "as-group")]
    pub groups: Vec<String>,

    /// The format of the findings
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: Format,

    /// When to colour the text
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Junit,
}

#[derive(Args)]
pub struct Learn {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,

    /// The namespace of manifests that name none
    #[arg(short, long, default_value = DEFAULT_NAMESPACE, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub namespace: String,

    /// Where you pushed the modules
    #[arg(short, long, default_value = DEFAULT_REGISTRY)]
    pub registry: String,
}

#[derive(Args)]
pub struct Teach {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
}
