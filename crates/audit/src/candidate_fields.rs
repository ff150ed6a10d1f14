//! For each kind, the few fields that are worth a witness.

use deputy_workload::{Concerns, Nature};
use serde_json::json;

use crate::kinds::{Field, Reading, Served, steps_of};
use crate::witness::{CodeFields, NAME, OWN_COMMAND, OWN_IMAGE, Witness};

/// A field, with the image and the command nearest to it.
#[derive(Clone, Copy)]
pub struct CandidateField<'k> {
    pub field: &'k Field,
    pub image: Option<&'k Field>,
    pub code: CodeFields<'k>,
}

/// Policies treat alike the fields that they read. So it has the first field of each sort, and for each policy the
/// first that this doesn't read.
#[derive(Default)]
pub struct CandidateFields<'k> {
    pub accounts: Vec<CandidateField<'k>>,
    pub secrets: Vec<CandidateField<'k>>,
    /// They run the author's code, as whatever account the pod has.
    pub images: Vec<CandidateField<'k>>,
    /// Of a Pod's debug container.
    pub debug_image: Option<CandidateField<'k>>,
    pub debug_secret: Option<CandidateField<'k>>,
}

/// A schema can have thousands of fields of which none makes a sound witness.
const MAX_TRIED: usize = 50;

impl<'k> CandidateFields<'k> {
    pub fn of(kind: &'k Served, readings: &[Reading]) -> Self {
        let pick = |concern| {
            let mut candidates: Vec<CandidateField> = Vec::new();
            let is_unread_by = |reading: &Reading, field: &Field| !reading.has(field);
            for crosses in [false, true] {
                let mut add = |wanted: &dyn Fn(&Field) -> bool| {
                    let fields = kind
                        .fields_of(concern)
                        .filter(|field| field.namespace_at.is_some() == crosses && wanted(field));
                    let candidate = fields.take(MAX_TRIED).find_map(|field| CandidateField::sound(kind, field));
                    candidates.extend(
                        candidate.filter(|new| candidates.iter().all(|own| !std::ptr::eq(own.field, new.field))),
                    );
                };
                add(&|_| true);
                // A rule may allow a script, which not every container of a kind can have.
                add(&|field| concern == Concerns::IMAGES && has_script_beside(kind, field));
                readings.iter().for_each(|reading| add(&|field| is_unread_by(reading, field)));
                add(&|field| readings.len() > 1 && readings.iter().all(|reading| is_unread_by(reading, field)));
            }
            candidates
        };
        if kind.declared.is_some_and(|own| own.nature == Nature::Inert) {
            return Self::default();
        }
        let of_debugger = |concern| {
            let mut fields =
                kind.fields_of(concern).filter(|field| field.leaf.path.starts_with("spec.ephemeralContainers[]"));
            fields.find_map(|field| CandidateField::sound(kind, field))
        };
        Self {
            accounts: pick(Concerns::ACCOUNTS),
            secrets: pick(Concerns::SECRETS),
            images: pick(Concerns::IMAGES),
            debug_image: of_debugger(Concerns::IMAGES),
            debug_secret: of_debugger(Concerns::SECRETS),
        }
    }

    /// Whether one of them can name another namespace.
    pub fn can_cross(&self) -> bool {
        self.accounts.iter().chain(&self.secrets).any(|candidate| candidate.field.namespace_at.is_some())
    }
}

impl<'k> CandidateField<'k> {
    fn sound(kind: &'k Served, field: &'k Field) -> Option<Self> {
        let is_image = field.leaf.concern == Concerns::IMAGES;
        let named = (!is_image).then(|| (field, NAME.to_owned(), ""));
        let bare = Witness { named, ..Witness::default() };
        let with_image = |image: &'k Field| Witness { image: Some((image, OWN_IMAGE.into())), ..bare.clone() };
        let is_sound = if is_image { with_image(field).is_sound(kind) } else { bare.is_sound(kind) };
        if !is_sound {
            return None;
        }
        let image = if is_image {
            Some(field)
        } else {
            nearest(kind, field, Concerns::IMAGES).find(|&image| with_image(image).is_sound(kind))
        };
        let holding = |holds: &str, value: serde_json::Value| {
            let runs = |code: &&'k Field| {
                let is_sound =
                    |image| Witness { code: vec![(code, value.clone())], ..with_image(image) }.is_sound(kind);
                code.leaf.holds == holds && image.is_some_and(is_sound)
            };
            nearest(kind, image.unwrap_or(field), Concerns::COMMANDS).find(runs)
        };
        let code = CodeFields {
            command: holding("command", json!(OWN_COMMAND)),
            args: holding("args", json!(OWN_COMMAND)),
            script: holding("script", NAME.into()),
        };
        Some(Self { field, image, code })
    }
}

fn has_script_beside(kind: &Served, image: &Field) -> bool {
    let container = |field: &Field| field.leaf.path.rsplit_once('.').map(|(container, _)| container.to_owned());
    kind.fields_of(Concerns::COMMANDS).any(|field| field.leaf.holds == "script" && container(field) == container(image))
}

/// Those that share the most of its path come first.
fn nearest<'k>(kind: &'k Served, field: &Field, concern: Concerns) -> impl Iterator<Item = &'k Field> {
    let shared = |other: &Field| {
        steps_of(&other.leaf.path).zip(steps_of(&field.leaf.path)).take_while(|(own, other)| own == other).count()
    };
    let mut fields: Vec<_> = kind.fields_of(concern).filter(|one| !one.leaf.path.contains("volumes[]")).collect();
    fields.sort_by_cached_key(|other| std::cmp::Reverse((other.is_container, shared(other))));
    fields.into_iter().take(MAX_TRIED)
}
