//! The build's own steps. The Makefile calls them.

mod chart;
mod demo;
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
    /// Runs the built modules on examples/
    Demo {
        #[arg(long)]
        json: bool,
    },
}

fn main() -> Result<()> {
    match Step::parse() {
        Step::Generate { check } => generate::generate(check),
        Step::Demo { json } => demo::run(json),
    }
}
