//! An audit, in each format.

pub mod html;
pub mod json;
pub mod policy_report;
pub mod sarif;
pub mod text;
mod text_paths;
