//! Opens a patch, as the Go operator that applies it would, and reads what it takes away.

use deputy_json::{Document, Json, SyntaxError, Type};
use deputy_yaml::Limits;

use crate::model::{Field, Purpose, Unresolved};
use crate::placeholders::{Placeholders, STAND_IN};
use crate::reader::Reader;
use crate::shape::{Concerns, Shape, context};

const MAX_PATCH_DEPTH: usize = 32;
/// What the YAML aliases of one patch may copy.
const MAX_PATCH_ALIAS_BYTES: usize = 64 << 10;
/// All patches of one resource together, as JSON.
const MAX_PATCH_BYTES: usize = 2 << 20;
/// The values and keys of all that are YAML, which takes far longer to parse than JSON.
const MAX_YAML_VALUES: usize = 40_000;
const MAX_YAML_BYTES: usize = 1 << 20;

/// What a resource's patches have cost so far.
#[derive(Default)]
pub(crate) struct PatchCost {
    bytes: usize,
    yaml_bytes: usize,
    yaml_values: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn open_patch(&mut self, value: Json<'a>) -> Option<Json<'a>> {
        let written = if value.type_of() == Type::Object { value.to_string() } else { self.text(value)?.text.into() };
        let has_placeholders = self.found.placeholders == Placeholders::Braces && written.contains("{{");
        if has_placeholders {
            let cause = "the patch holds a placeholder, which could add anything to it";
            self.found.unresolved.push(Unresolved {
                at: value,
                concerns: self.here.concerns & Concerns::CONTENT,
                cause,
            });
        }
        let parsed = self.patch_cost.parse(if has_placeholders { with_stand_ins(&written) } else { written });
        let passed = match self.patch_cost {
            PatchCost { bytes, .. } if bytes > MAX_PATCH_BYTES => Some((MAX_PATCH_BYTES, "bytes")),
            PatchCost { yaml_bytes, .. } if yaml_bytes > MAX_YAML_BYTES => Some((MAX_YAML_BYTES, "bytes of YAML")),
            PatchCost { yaml_values, .. } => {
                (yaml_values > MAX_YAML_VALUES).then_some((MAX_YAML_VALUES, "YAML values"))
            }
        };
        match (passed, parsed) {
            (Some((limit, unit)), _) => {
                let problem = format!("the patches expand past the limit of {limit} {unit} in all");
                self.stop(value, problem, "Use fewer or smaller patches");
            }
            (_, Ok(document)) => {
                let patch = self.scratch.keep(document.embedded_in(value).ignoring_key_case());
                // A patch that is one placeholder has nothing more to read.
                let is_readable = patch.type_of() == Type::Object || !(has_placeholders || patch.is_null());
                return is_readable.then_some(patch);
            }
            // It may well parse once it is filled in.
            (_, Err(_)) if has_placeholders => {}
            (_, Err(cause)) => {
                self.fault(value, format!("the patch can't be parsed: {cause}"), "Write it as plain JSON or YAML");
            }
        }
        None
    }

    /// Each document of a text of manifests. They count towards the limits of patches.
    pub(crate) fn open_manifests(&mut self, text: Field<'a>) -> Vec<Json<'a>> {
        let cost = &mut self.patch_cost;
        cost.yaml_bytes += text.text.len();
        if cost.yaml_bytes > MAX_YAML_BYTES {
            self.stop_at_limit(text.at, MAX_YAML_BYTES, "bytes of YAML");
            return Vec::new();
        }
        let limits = Limits { depth: MAX_PATCH_DEPTH, alias_bytes: MAX_PATCH_ALIAS_BYTES };
        let mut documents =
            deputy_yaml::documents(text.text, limits).up_to(MAX_YAML_VALUES.saturating_sub(cost.yaml_values));
        let mut manifests = Vec::new();
        for document in documents.by_ref() {
            let json = document.map(|converted| converted.json).map_err(|error| error.to_string());
            self.patch_cost.bytes += json.as_ref().map_or(MAX_PATCH_ALIAS_BYTES, String::len);
            if self.patch_cost.bytes > MAX_PATCH_BYTES {
                self.stop_at_limit(text.at, MAX_PATCH_BYTES, "bytes of patches and manifests");
                break;
            }
            match json.and_then(|json| Document::parse(json).map_err(|error| error.to_string())) {
                Ok(manifest) => manifests.push(self.scratch.keep(manifest.embedded_in(text.at))),
                Err(_) if text.text.contains("{{") => self.unresolved(text.at, "a template writes the manifests"),
                Err(cause) => self.fault(text.at, format!("the manifests can't be parsed: {cause}"), "Correct them"),
            }
        }
        self.patch_cost.yaml_values += documents.values_read();
        manifests
    }

    pub(crate) fn read_container_deletions(&mut self, patch: Json<'a>) {
        let empties = |key| patch.written(key).is_some_and(|list| list.items().next().is_none());
        self.found.is_uncertain |= has_directive(patch, &["command", "args"]);
        self.in_container(|container| {
            (container.drops_command, container.drops_args) = (empties("command"), empties("args"));
            container.has_env_from = empties("env");
        });
    }
}

impl PatchCost {
    fn parse(&mut self, text: String) -> Result<Document<'static>, String> {
        let parsed = match Document::parse_to_depth(text.clone(), MAX_PATCH_DEPTH) {
            Err(error @ SyntaxError::TooDeep { .. }) => Err(error.to_string()),
            json => json.or_else(|_| self.parse_yaml(&text)),
        };
        // Before it failed, the parser may have used up its aliases, or looked ahead through many open brackets.
        let may_be_costly = || text.contains('&') || text.matches(['[', '{']).nth(MAX_PATCH_DEPTH).is_some();
        self.bytes += match &parsed {
            Ok(document) => document.text().len(),
            Err(_) => MAX_PATCH_ALIAS_BYTES * usize::from(may_be_costly()),
        };
        parsed
    }

    fn parse_yaml(&mut self, text: &str) -> Result<Document<'static>, String> {
        self.yaml_bytes += text.len();
        if self.yaml_bytes > MAX_YAML_BYTES {
            return Err("it is too long".into());
        }
        let limits = Limits { depth: MAX_PATCH_DEPTH, alias_bytes: MAX_PATCH_ALIAS_BYTES };
        let mut documents =
            deputy_yaml::documents(text, limits).up_to(MAX_YAML_VALUES.saturating_sub(self.yaml_values));
        // Go reads the first document and no further.
        let first = documents.next().transpose();
        self.yaml_values += documents.values_read();
        let json = first.map_err(|error| error.to_string())?.map_or("null".into(), |converted| converted.json);
        let parse = |json: String| Document::parse(json).map_err(|error| error.to_string());
        // A key after a merge key overrides it. Written out again, only the one that counts is left.
        if text.contains("<<") { parse(parse(json)?.root().to_string()) } else { parse(json) }
    }
}

fn with_stand_ins(text: &str) -> String {
    let (mut replaced, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("{{")
        && let Some((_, after)) = after.split_once("}}")
    {
        replaced.push_str(before);
        replaced.push(STAND_IN);
        rest = after;
    }
    replaced + rest
}

/// Whether a strategic merge is told to drop members of this object, or to drop or move words of these lists.
fn has_directive(patch: Json, lists: &[&str]) -> bool {
    patch.written_members().any(|(key, value)| match key.strip_prefix('$').map(|key| key.split_once('/')) {
        Some(Some((_, list))) => lists.contains(&list),
        Some(None) => value.as_str() != Some("merge"),
        None => false,
    })
}

/// Whether a patch leaves nothing of the original's member.
fn drops(patch: Json, key: &str) -> bool {
    has_directive(patch, &[]) || patch.written(key).is_some_and(Json::is_null)
}

/// What a patch of a pod spec takes away. A pod without an account runs as `default`, and mounts its token.
pub static SPEC_DELETIONS: Shape = context(Concerns::CONTENT, |reader, patch| {
    reader.found.is_uncertain |= drops(patch, "containers") || drops(patch, "initContainers");
    let account = patch.written("serviceAccountName");
    if account.map_or(has_directive(patch, &[]), |name| name.is_null() || name.as_str() == Some("")) {
        reader.add_account(Field { at: account.unwrap_or(patch), text: "default" }, Purpose::Pod);
    }
    let flag = patch.written("automountServiceAccountToken");
    if flag.map_or(has_directive(patch, &[]), Json::is_null) {
        reader.in_scope(|scope| scope.automounts_token = Some(flag.unwrap_or(patch)));
    }
});

/// What a patch of a pod template takes away.
pub static TEMPLATE_DELETIONS: Shape = context(Concerns::COMMANDS.union(Concerns::MESH), |reader, patch| {
    reader.found.is_uncertain |= drops(patch, "spec");
    let drops_map = |key| {
        let of_metadata =
            |metadata: Json| drops(metadata, key) || metadata.get(key).is_some_and(|map| has_directive(map, &[]));
        drops(patch, "metadata") || patch.get("metadata").is_some_and(of_metadata)
    };
    reader.in_scope(|scope| {
        (scope.drops_labels, scope.drops_annotations) = (drops_map("labels"), drops_map("annotations"))
    });
});
