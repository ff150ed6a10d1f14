//! `make bench` and `make soak`. Each part prints Markdown tables, as `docs/performance.md` has them.

mod auditing;
mod command;
mod cost;
mod costly;
mod fleet;
mod growth;
mod latency;
mod learning;
mod lookups;
mod objects;
mod race;
mod rbac_growth;
mod soak;
mod teaching;
mod tenants;

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Arguments {
    /// The parts to run. Without any, all but the soak
    parts: Vec<Part>,
    /// Use the embedded host even if policy-server is on PATH
    #[arg(long)]
    embedded: bool,
    /// Of the costly requests, only those with this in their name
    #[arg(long, default_value = "")]
    only: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Latency,
    Lookups,
    Growth,
    Cost,
    Command,
    Learn,
    Audit,
    Rbac,
    Teach,
    Tenants,
    Fleet,
    Soak,
}

fn main() -> Result<()> {
    let Arguments { parts, embedded, only } = Arguments::parse();
    let usual = Part::value_variants().iter().copied().filter(|part| !matches!(part, Part::Soak)).collect();
    if parts.is_empty() { usual } else { parts }.into_iter().try_for_each(|part| match part {
        Part::Latency => latency::run(embedded),
        Part::Lookups => lookups::run(embedded),
        Part::Growth => growth::run(),
        Part::Cost => cost::run(&only),
        Part::Command => command::run(),
        Part::Learn => learning::run(),
        Part::Audit => auditing::run(),
        Part::Rbac => rbac_growth::run(),
        Part::Teach => teaching::run(embedded),
        Part::Tenants => tenants::run(embedded),
        Part::Fleet => fleet::run(embedded),
        Part::Soak => soak::run(),
    })
}
