//! `make bench` and `make soak`. Each part prints Markdown tables, as `docs/performance.md` has them.

mod command;
mod growth;
mod latency;
mod lookups;
mod objects;
mod race;
mod soak;

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Arguments {
    /// The parts to run. Without any, all but the soak
    parts: Vec<Part>,
    /// Use the embedded host even if policy-server is on PATH
    #[arg(long)]
    embedded: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Latency,
    Lookups,
    Growth,
    Command,
    Soak,
}

fn main() -> Result<()> {
    let Arguments { parts, embedded } = Arguments::parse();
    let usual = vec![Part::Latency, Part::Lookups, Part::Growth, Part::Command];
    if parts.is_empty() { usual } else { parts }.into_iter().try_for_each(|part| match part {
        Part::Latency => latency::run(embedded),
        Part::Lookups => lookups::run(embedded),
        Part::Growth => growth::run(),
        Part::Command => command::run(),
        Part::Soak => soak::run(),
    })
}
