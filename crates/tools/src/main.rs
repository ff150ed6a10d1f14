//! The build's own steps. The Makefile calls them.

mod annotate;
mod chart;
mod demo;
mod generate;
mod kinds_page;
mod metadata;
mod schema;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;

#[derive(Parser)]
enum Step {
    /// Writes a module with its metadata and README embedded
    Annotate { module: String, built: PathBuf, annotated: PathBuf },
    /// Prints the annotations of a module's OCI manifest, as oras takes them
    OciAnnotations { module: String },
    /// Rewrites the files that derive from the code
    Generate {
        /// Only fail if one is stale
        #[arg(long)]
        check: bool,
    },
    /// Runs the built modules on examples/
    Demo {
        #[arg(long)]
        json: bool,
    },
}

fn main() -> Result<()> {
    match Step::parse() {
        Step::Annotate { module, built, annotated } => annotate::annotate(&module, &built, &annotated),
        Step::OciAnnotations { module } => {
            let module = deputy::module(&module).context("no such module")?;
            println!("{}", serde_json::json!({"$manifest": metadata::of(module)["annotations"]}));
            Ok(())
        }
        Step::Generate { check } => generate::generate(check),
        Step::Demo { json } => demo::run(json),
    }
}
