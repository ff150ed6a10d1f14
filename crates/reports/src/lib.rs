//! Prints what `check` and `audit` found, with one file for each format.
//!
//! JSON is the report's own, which the playground shares.

mod audit;
mod junit;
mod sarif;
mod text;

use std::io::{self, BufWriter, Write};

use clap::{ColorChoice, ValueEnum};
use deputy_audit::Audit;
use deputy_check::json::JsonReport;
use deputy_check::report::Report;
use serde::Serialize;
use serde_json::json;

pub use audit::policy_report::{MAX_REPORTS, PolicyReport, ReportKind};

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Junit,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum AuditFormat {
    Text,
    Json,
    Sarif,
    Html,
    /// Reports, as Kubewarden's scanner writes them
    Policyreport,
}

/// What a format can't hold of a report.
pub fn left_out(report: &Report, format: Format) -> Option<String> {
    sarif::overflow(report.findings().count()).filter(|_| matches!(format, Format::Sarif))
}

pub fn left_out_of_audit(report: &Audit, format: AuditFormat) -> Option<String> {
    sarif::overflow(audit::sarif::count(report)).filter(|_| matches!(format, AuditFormat::Sarif))
}

pub fn print(report: &Report, format: Format, color: ColorChoice) -> io::Result<()> {
    to_stdout(color, &|out| match format {
        Format::Text => text::write(report, out),
        Format::Json => write_json(&JsonReport::of(report), out),
        Format::Sarif => write_json(&sarif::check::log(report), out),
        Format::Junit => junit::write(report, out),
    })
}

pub fn print_audit(report: &Audit, format: AuditFormat, kind: ReportKind, color: ColorChoice) -> io::Result<()> {
    to_stdout(color, &|out| match format {
        AuditFormat::Text => audit::text::write(report, out),
        AuditFormat::Json => write_json(&audit::json::report(report), out),
        AuditFormat::Sarif => write_json(&audit::sarif::log(report), out),
        AuditFormat::Html => audit::html::write(report, out),
        AuditFormat::Policyreport => {
            write_json(&json!({"apiVersion": "v1", "kind": "List", "items": PolicyReport::all_of(report, kind)}), out)
        }
    })
}

fn to_stdout(color: ColorChoice, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let choice = match color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    let mut out = BufWriter::new(anstream::AutoStream::new(io::stdout().lock(), choice));
    write(&mut out)?;
    out.flush()
}

fn write_json(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(WithoutMarkers(&mut *out), value)?;
    writeln!(out)
}

/// CI runners take `##[` for a command, in JSON too. A run of `#` is written in one piece, and only inside a string.
struct WithoutMarkers<'w>(&'w mut dyn Write);

impl Write for WithoutMarkers<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match std::str::from_utf8(bytes).ok().filter(|text| text.contains("##")) {
            Some(text) => self.0.write_all(text.replace('#', "\\u0023").as_bytes())?,
            None => self.0.write_all(bytes)?,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
