//! One file for each format. JSON is the report's own, which the playground shares.

mod junit;
mod sarif;
mod text;

use std::io::{self, BufWriter, Write};

use clap::ColorChoice;
use deputy_offline::report::Report;

use crate::arguments::Format;

pub fn print(report: &Report, format: Format, color: ColorChoice) -> io::Result<()> {
    let choice = match color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    let mut out = BufWriter::new(anstream::AutoStream::new(io::stdout().lock(), choice));
    match format {
        Format::Text => text::write(report, &mut out),
        Format::Json => writeln!(out, "{:#}", report.to_json()),
        Format::Sarif => writeln!(out, "{:#}", sarif::log(report)),
        Format::Junit => junit::write(report, &mut out),
    }?;
    out.flush()
}
