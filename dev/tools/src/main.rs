//! The build's own steps. The Makefile calls them.

mod chart;
mod demo;
mod fields;
mod generate;
mod kinds_page;
mod metadata;
mod presets;
mod schema;
mod values_schema;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Step {
    /// Rewrites the files that derive from the code
    Generate {
        /// Only fail if one is stale
        #[arg(long)]
        check: bool,
    },
    /// Rewrites the rows of e2e-tests/fields.tsv for the kinds in some CRDs, or in Kubernetes' OpenAPI v2 document
    Fields { files: Vec<std::path::PathBuf> },
    /// Runs the built modules on examples/
    Demo {
        #[arg(long)]
        json: bool,
    },
}

fn main() -> Result<()> {
    match Step::parse() {
        Step::Generate { check } => generate::generate(check),
        Step::Fields { files } => fields::update(&files),
        Step::Demo { json } => demo::run(json),
    }
}
