//! Looks through a field that no schema describes, in one pass.

use deputy_json::{Json, Type};
use deputy_patterns::Image;

use super::{Role, joined, loose};
use crate::change::Spans;
use crate::kind::Kind;
use crate::leaves::{ACCOUNT, PULL_SECRET, SENT_SECRET};
use crate::lent::first_placeholder;
use crate::lent::leaves::{ADDRESS, CLOUD_IDENTITY, FILE, NAMESPACE};
use crate::model::Field;
use crate::name::can_be_namespace;
use crate::parts::{POD_SPEC, POD_SPEC_FIELDS, POD_TEMPLATE};
use crate::placeholders::Placeholders;
use crate::reader::Reader;
use crate::shape::{Concerns, Leaf, Shape, context};

/// Some kinds' declarations go over all that has been read so far.
const MAX_EMBEDDED: usize = 100;

struct Search<'s> {
    /// What a typed path has read already.
    typed: &'s Spans,
    embedded: usize,
}

pub(super) fn within<'a>(reader: &mut Reader<'a>, untyped: &[Json<'a>], typed: &[Json<'a>]) {
    let outside = reader.here;
    reader.here.concerns &= Concerns::LISTED | Concerns::CHANGES;
    reader.here.is_guess = true;
    let mut search = Search { typed: &Spans::of(&mut typed.iter().copied()), embedded: 0 };
    if !reader.here.concerns.is_empty() {
        untyped.iter().for_each(|&value| search.value(reader, value.key(), value));
    }
    reader.here = outside;
}

fn ends_in(key: &str, end: &str) -> bool {
    key.len().checked_sub(end.len()).and_then(|start| key.get(start..)).is_some_and(|own| own.eq_ignore_ascii_case(end))
}

fn is_pod_spec(object: Json) -> bool {
    let is_container =
        |item: Json| item.type_of() == Type::Object && item.get("image").is_none_or(|image| image.as_str().is_some());
    let list = object.get("containers").or(object.get("initContainers"));
    list.is_some_and(|list| list.type_of() == Type::List && list.items().all(is_container))
}

fn is_container(key: &str, object: Json) -> bool {
    let has = |key| object.get(key).is_some();
    let is_listed = ["container", "containers", "sidecars"].iter().any(|end| ends_in(key, end));
    match object.get("image") {
        Some(image) => {
            image.as_str().is_some_and(is_plain) && (is_listed || has("command") || has("args") || has("env"))
        }
        None => is_listed && (has("command") || has("args") || has("env")),
    }
}

fn is_plain(image: &str) -> bool {
    !image.contains("://") && !image.contains("{{")
}

impl Search<'_> {
    /// `key` is that of the value, or of the list that it is in.
    fn value<'a>(&mut self, reader: &mut Reader<'a>, key: &'a str, value: Json<'a>) {
        match value.type_of() {
            Type::String | Type::List | Type::Object if !value.is_embedded() && self.typed.has(value.span()) => {}
            Type::String => text(reader, key, value),
            Type::List if reader.takes_entry(value) => value.items().for_each(|item| self.value(reader, key, item)),
            Type::Object if reader.takes_entry(value) => self.object(reader, key, value),
            _ => {}
        }
    }

    fn object<'a>(&mut self, reader: &mut Reader<'a>, key: &'a str, object: Json<'a>) {
        let (api_version, kind) = (object.text_at(&["apiVersion"]), object.text_at(&["kind"]));
        let has_spec = object.get("spec").is_some();
        if !api_version.is_empty() && !kind.is_empty() && (has_spec || object.get("metadata").is_some()) {
            reader.add_embedded(object);
        }
        if api_version.is_empty() || kind.is_empty() || !has_spec {
            return self.fields(reader, key, object);
        }
        let declared = Kind::find(api_version.split_once('/').map_or("", |(group, _)| group), kind);
        reader.in_namespace(object.text_at(&["metadata", "namespace"]), &mut |reader| match declared {
            Some(kind) => self.resource(reader, kind, object),
            None => self.fields(reader, key, object),
        });
    }

    fn resource<'a>(&mut self, reader: &mut Reader<'a>, kind: &Kind, object: Json<'a>) {
        self.embedded += 1;
        if self.embedded > MAX_EMBEDDED {
            return reader.stop_at_limit(object, MAX_EMBEDDED, "resources inside it");
        }
        if kind.placeholders != Placeholders::None {
            reader.found.placeholders = kind.placeholders;
        }
        // A SidecarSet inside doesn't make the whole an injector.
        let reach = reader.found.reach.take();
        // It says what it is.
        reader.here.is_guess = false;
        reader.walk(kind.shape, object);
        reader.here.is_guess = true;
        reader.found.reach = reach;
    }

    /// Reads an object as what it looks like. Its parts that are something else are searched by themselves.
    fn guess<'a>(&mut self, reader: &mut Reader<'a>, shape: &Shape, object: Json<'a>) {
        reader.misfits.clear();
        reader.walk(shape, object);
        let mut misfits = std::mem::take(&mut reader.misfits);
        misfits.sort_by_key(|misfit| misfit.place());
        misfits.dedup_by_key(|misfit| misfit.place());
        for misfit in misfits {
            let pulled = object.get("imagePullSecrets").filter(|list| list.nodes_before(misfit).is_some());
            self.value(reader, pulled.unwrap_or(misfit).key(), misfit);
        }
    }

    fn fields<'a>(&mut self, reader: &mut Reader<'a>, key: &'a str, object: Json<'a>) {
        let known = if is_pod_spec(object) {
            self.guess(reader, &POD_SPEC, object);
            Some(&POD_SPEC_FIELDS)
        } else if is_container(key, object) {
            self.guess(reader, &loose::CONTAINER, object);
            Some(&loose::CONTAINER_FIELDS)
        } else if object.get("metadata").is_some() && object.get("spec").is_some_and(is_pod_spec) {
            return self.guess(reader, &POD_TEMPLATE, object);
        } else {
            None
        };
        if let Some(path) = object.get("path").filter(|path| key == "hostPath" && path.as_str().is_some()) {
            return reader.walk(&FILE, path);
        }
        if ends_in(key, "image") && object.get("repository").is_some() {
            return joined::read_image(
                reader,
                object,
                [Some("registry"), Some("repository"), None, Some("tag"), Some("digest")],
            );
        }
        if let Some((shape, name)) = reference_at(key).zip(object.get("name").filter(|name| name.as_str().is_some())) {
            let is_typed = self.typed.has(name.span());
            return reader.in_namespace(object.text_at(&["namespace"]), &mut |reader| {
                if !is_typed {
                    reader.walk(shape, name);
                }
            });
        }
        for (key, value) in object.members() {
            if !matches!(key, "metadata" | "labels" | "annotations" | "rbd")
                && !known.is_some_and(|fields| fields.reads(key))
            {
                self.value(reader, key, value);
            }
        }
    }
}

/// What the `name` of an object under this key stands for.
fn reference_at(key: &str) -> Option<&'static Shape> {
    if ends_in(key, "pullSecrets") {
        return Some(&PULL_SECRET);
    }
    if ends_in(key, "serviceAccountRef") {
        return Some(&ACCOUNT);
    }
    ["secret", "secretRef", "secretKeyRef"].iter().any(|end| ends_in(key, end)).then_some(&SENT_SECRET)
}

fn text<'a>(reader: &mut Reader<'a>, key: &str, at: Json<'a>) {
    let text = at.as_str().unwrap_or_default();
    let is_image = ends_in(key, "image") || ends_in(key, "imageName");
    let shape = match key {
        "serviceAccountName" => &ACCOUNT,
        _ if ends_in(key, "secretName") => &SENT_SECRET,
        _ if ends_in(key, "pullSecrets") => &PULL_SECRET,
        _ if is_image && text.contains("{{") => &TEMPLATED_IMAGE,
        _ if is_image => Role::ImageUrls.shape(true),
        "namespace" | "targetNamespace" if can_be_namespace(text) => &NAMESPACE,
        "hostPath" => &FILE,
        _ if ["roleArn", "role_arn", "role-arn"].iter().any(|end| ends_in(key, end)) => &CLOUD_IDENTITY,
        _ if is_address(key, text) => &ADDRESS,
        _ => return,
    };
    if reader.takes_entry(at) {
        reader.walk(shape, at);
    }
}

/// A URL that something connects to, and not one that is served or shown.
fn is_address(key: &str, text: &str) -> bool {
    const ENDS: [&str; 9] = ["url", "urls", "uri", "endpoint", "endpoints", "address", "addr", "server", "host"];
    const SERVED: [&str; 9] = ["external", "public", "root", "redirect", "callback", "icon", "logo", "runbook", "doc"];
    let starts_with = |start: &&str| key.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    let is_url = text.contains("://") || (ends_in(key, "url") && first_placeholder(text).is_some());
    is_url && ENDS.iter().any(|end| ends_in(key, end)) && !SERVED.iter().any(starts_with)
}

/// For a declared field that no schema describes.
pub(crate) static UNTYPED: Shape = Shape::Leaf(Leaf {
    concerns: Concerns::LISTED.union(Concerns::CHANGES),
    holds: Some((Concerns::LISTED, "anything, which is searched")),
    read: |reader, value| within(reader, &[value], &[]),
});

static TEMPLATED_IMAGE: Shape =
    context(Concerns::IMAGES, |reader, at| reader.unresolved(at, "a template fills the image in"));

fn has_registry(text: &str) -> bool {
    text.contains(':') || text.split_once('/').is_some_and(|(host, _)| host.contains('.'))
}

impl<'a> Reader<'a> {
    /// The image that a chart could make of a text. `None` for a picture, or a machine's image.
    pub(crate) fn guessed_image(&mut self, Field { at, text }: Field<'a>) -> Option<Field<'a>> {
        const PICTURES: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico"];
        if text.contains("${") || text.trim_ascii().contains('\n') {
            self.unresolved(at, "a template fills the image in");
            return None;
        }
        // YAML drops quotes and a comment, where a chart pastes the text in as it is.
        let text = text.split_ascii_whitespace().next()?.trim_matches(['"', '\'']);
        let is_picture = !has_registry(text) && at.key() != "image" && PICTURES.iter().any(|end| ends_in(text, end));
        let is_image = Image::parse(text).is_ok() || self.found.placeholders.are_in(text);
        (is_image && !is_picture).then_some(Field { at, text })
    }
}
