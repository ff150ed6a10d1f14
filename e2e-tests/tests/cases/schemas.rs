//! A case's settings, against the JSON Schema.

use anyhow::{Result, ensure};
use deputy_e2e_tests::{Case, Expect, Suite, fits_schema};

/// A schema can't see into a pattern, so of invalid settings it need refuse only a wrong key.
pub fn applies_to(suite: &Suite, case: &Case) -> bool {
    let is_about_a_key = |error: String| error.contains("unknown field") || error.contains("missing field");
    case.expect != Expect::InvalidSettings || suite.answer(case).message.is_some_and(is_about_a_key)
}

pub fn agrees(_: &Suite, case: &Case) -> Result<()> {
    let fit = fits_schema(&case.policy, &case.settings);
    ensure!(fit.is_ok() == (case.expect != Expect::InvalidSettings), "the schema says {fit:?}");
    Ok(())
}
