//! Presets. Settings that name one are written out here as plain settings, which then load like any others.
//!
//! A preset has tiers. The first judges what people submit, and the others judge the Pods that the operator makes of
//! it. Users write each rule once, for what people submit, and [`making`] works out how it shows in a Pod.

mod choice;
mod injector;
mod making;
mod pack;
mod rule;
mod tier;
mod tree;

use deputy_json::{Document, Json, Mismatch};

pub use choice::Choice;
pub use pack::{ALL, Preset};

/// The key of the combined module's settings that names a preset.
pub const KEY: &str = "preset";
/// The name of each preset's first tier.
pub const FIRST_TIER: &str = "submitted";

/// The settings in force, if `settings` name a preset. With a namespace, rules for other namespaces are left out.
pub fn expand(settings: Json, namespace: Option<&str>) -> Result<Option<Document<'static>>, Mismatch> {
    let Some(written) = settings.get(KEY) else { return Ok(None) };
    let expanded = Choice::read(written).and_then(|choice| tier::expand(&choice, settings, namespace));
    expanded.map(Some).map_err(|error| error.under(KEY))
}
