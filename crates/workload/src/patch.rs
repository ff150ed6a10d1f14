//! Opens a patch, as the Go operator that applies it would.

use deputy_json::{Document, Json, SyntaxError, Type};
use deputy_yaml::Limits;

use crate::kind::{Placeholders, STAND_IN};
use crate::reader::Reader;

const MAX_PATCH_DEPTH: usize = 32;
/// What the YAML aliases of one patch may copy.
const MAX_PATCH_ALIAS_BYTES: usize = 64 << 10;
/// All patches of one resource together, as JSON.
const MAX_PATCH_BYTES: usize = 2 << 20;

impl<'a> Reader<'a> {
    pub(crate) fn open_patch(&mut self, value: Json<'a>) -> Option<Json<'a>> {
        let written = if value.type_of() == Type::Object { value.to_string() } else { self.text(value)?.text.into() };
        let has_placeholders = self.found.placeholders == Placeholders::Braces && written.contains("{{");
        if has_placeholders {
            self.unresolved(value, "the patch holds a placeholder, which could add anything to it");
        }
        let uses_aliases = written.contains('&');
        let parsed = parse(if has_placeholders { with_stand_ins(&written) } else { written });
        // A patch that failed may have used up its aliases first.
        let failed_cost = if uses_aliases { MAX_PATCH_ALIAS_BYTES } else { 0 };
        self.patch_bytes += parsed.as_ref().map_or(failed_cost, |document| document.text().len());
        match parsed {
            _ if self.patch_bytes > MAX_PATCH_BYTES => {
                let problem = format!("the patches expand past the limit of {MAX_PATCH_BYTES} bytes in all");
                self.stop(value, problem, "Use fewer or smaller patches");
            }
            Ok(document) => {
                let patch = self.scratch.keep(document.embedded_in(value).ignoring_key_case());
                // A patch that is one placeholder has nothing more to read.
                let is_readable = patch.type_of() == Type::Object || !(has_placeholders || patch.is_null());
                return is_readable.then_some(patch);
            }
            // It may well parse once it is filled in.
            Err(_) if has_placeholders => {}
            Err(cause) => {
                self.fault(value, format!("the patch can't be parsed: {cause}"), "Write it as plain JSON or YAML");
            }
        }
        None
    }
}

fn parse(text: String) -> Result<Document<'static>, String> {
    match Document::parse_to_depth(text.clone(), MAX_PATCH_DEPTH) {
        Ok(document) => return Ok(document),
        Err(error @ SyntaxError::TooDeep { .. }) => return Err(error.to_string()),
        Err(_) => {}
    }
    let limits = Limits { depth: MAX_PATCH_DEPTH, alias_bytes: MAX_PATCH_ALIAS_BYTES };
    // Go reads the first document and no further.
    let first = deputy_yaml::documents(&text, limits).next().transpose().map_err(|error| error.to_string())?;
    Document::parse(first.map_or("null".into(), |converted| converted.json)).map_err(|error| error.to_string())
}

fn with_stand_ins(text: &str) -> String {
    let (mut replaced, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("{{")
        && let Some((_, after)) = after.split_once("}}")
    {
        replaced.extend([before, STAND_IN]);
        rest = after;
    }
    replaced + rest
}
