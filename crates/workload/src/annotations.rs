//! Pod annotations that a mesh's injector turns into containers, env and volumes.

use std::fmt::Write;

use deputy_json::{Document, Json, Type};

use crate::leaves::{ENV_MAP, MOUNT};
use crate::model::{Field, List};
use crate::parts::{CONTAINER, ENV, VOLUME};
use crate::reader::Reader;
use crate::shape::Shape::{Container, Embedded, Fields, InTemplate, Merged, Only};
use crate::shape::{Concerns, Leaf, Merge, Shape, container_image, context};

pub const ISTIO_PROXY_CONFIG: &str = "proxy.istio.io/config";
pub const LINKERD_PROXY_ENV: &str = "config.linkerd.io/proxy-additional-env";
const ISTIO_PROXY_IMAGE: &str = "sidecar.istio.io/proxyImage";

const CONTENT: Concerns = Concerns::CONTENT.intersection(Concerns::CONTAINERS);

pub static INJECTED: Shape =
    Fields(&[(r#"["sidecar.istio.io/proxyImage"]"#, &Only(CONTENT, &ISTIO_IMAGE)), ("", &InTemplate(&YET_TO_INJECT))]);

/// A Pod already has what these bring in, and the injectors write some of them on it for their own use.
static YET_TO_INJECT: Shape = Fields(&[
    ("", &PASTED_INTO_YAML),
    (r#"["proxy.istio.io/overrides"]"#, &Embedded(&OVERRIDES)),
    ("", &IMAGE_OF_OVERRIDES),
    (r#"["proxy.istio.io/config"]"#, &Only(Concerns::CONTAINERS, &Embedded(&PROXY_CONFIG))),
    (r#"["apm.datadoghq.com/env"]"#, &Only(Concerns::CONTAINERS, &Embedded(&PROXY_ENV))),
    (
        r#"["sidecar.istio.io/userVolume"]"#,
        &Only(CONTENT.union(Concerns::FILES), &Embedded(&Merged(Merge::Defaults, &USER_VOLUMES))),
    ),
    (r#"["sidecar.istio.io/userVolumeMount"]"#, &Only(CONTENT, &Embedded(&Merged(Merge::Defaults, &USER_MOUNTS)))),
    ("", &LINKERD_CONTAINERS),
]);

/// Both injectors paste these values into a YAML template as they are.
static PASTED_INTO_YAML: Shape = context(Concerns::CONTAINERS.union(Concerns::FILES), |reader, annotations| {
    for (key, at) in annotations.written_members() {
        let text = at.as_str().unwrap_or_default();
        let is_pasted = (key.starts_with("sidecar.istio.io/") && (key.ends_with("Level") || key == ISTIO_PROXY_IMAGE))
            || (key.starts_with("config.linkerd.io/") && key != LINKERD_PROXY_ENV);
        if (is_pasted && adds_yaml(text)) || (key.starts_with("traffic.sidecar.istio.io/") && text.contains('"')) {
            reader.refuse_pasted(at);
        }
    }
});

/// Whether it has a further line that YAML would read as a key or an item.
fn adds_yaml(text: &str) -> bool {
    let further = text.split_once(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).map_or("", |(_, further)| further);
    further.contains([':', '"']) || further.split_ascii_whitespace().any(|word| word == "-")
}

static OVERRIDES: Shape = Fields(&[("containers[]", &CONTAINER), ("initContainers[]", &CONTAINER)]);

/// An override without an image runs the one in the annotation.
static IMAGE_OF_OVERRIDES: Shape = context(CONTENT, |reader, annotations| {
    let Some(image) = annotations.get(ISTIO_PROXY_IMAGE).and_then(full_image) else { return };
    let overrides = reader.found.containers.iter_mut().rev().take_while(|one| one.list == List::Injected);
    overrides
        .filter(|one| one.scope == reader.here.scope && one.images.is_empty())
        .for_each(|one| one.images.push(image));
});

/// Istio puts a name without a slash under its own registry.
fn full_image(at: Json<'_>) -> Option<Field<'_>> {
    at.as_str().filter(|text| text.contains('/')).map(|text| Field { at, text })
}

static ISTIO_IMAGE: Shape = container_image("image", |reader, value| {
    if let Some(image) = reader.text(value).and(full_image(value)) {
        reader.here.list = List::Injected;
        reader.add_container_of(image);
    }
});

/// Protobuf's JSON takes each key in two spellings.
static PROXY_CONFIG: Shape = Fields(&[
    ("", &context(Concerns::MESH, |reader, config| reader.keep_document(ISTIO_PROXY_CONFIG, config))),
    ("proxyMetadata", &PROXY_ENV),
    ("proxy_metadata", &PROXY_ENV),
]);

static PROXY_ENV: Shape = Fields(&[
    ("", &Only(Concerns::COMMANDS, &Container(&ENV_MAP))),
    (
        "",
        &context(Concerns::CONTAINERS, |reader, map| {
            // A value stands in quotes, so it has to close them first.
            let closes =
                |at: Json| at.as_str().and_then(|text| text.split_once('"')).is_some_and(|(_, rest)| adds_yaml(rest));
            let pasted = map.written_members().find(|&(name, at)| adds_yaml(name) || closes(at));
            pasted.into_iter().for_each(|(_, at)| reader.refuse_pasted(at));
        }),
    ),
]);

static USER_VOLUMES: Shape = Shape::Leaf(Leaf {
    concerns: Concerns::IMAGES.union(Concerns::SECRETS).union(Concerns::FILES),
    holds: Some((Concerns::SECRETS, "volumes, as a map or a list")),
    read: |reader, volumes| reader.read_entries(volumes, &VOLUME),
});

/// The proxy can mount any volume of the pod.
static USER_MOUNTS: Shape = context(CONTENT, |reader, mounts| {
    static NAMED: Shape = Fields(&[("name", &MOUNT)]);
    reader.read_entries(mounts, &NAMED);
    for (text, at) in mounts.written_members() {
        reader.add_mount(Field { at, text });
    }
});

static LINKERD_CONTAINERS: Shape = container_image(
    "images and env, in `config.linkerd.io/proxy-image`, `debug-image` and `proxy-additional-env`",
    |reader, map| {
        reader.here.list = List::Injected;
        let has_image = linkerd_image(reader, map, "config.linkerd.io/proxy-image", "config.linkerd.io/proxy-version");
        if let Some(env) = map.get(LINKERD_PROXY_ENV) {
            if !has_image {
                reader.open_container(env);
            }
            reader.walk(&LINKERD_ENV, env);
        }
        linkerd_image(reader, map, "config.linkerd.io/debug-image", "config.linkerd.io/debug-image-version");
    },
);

static LINKERD_ENV: Shape = Embedded(&Fields(&[
    ("", &ENV),
    ("", &context(Concerns::MESH, |reader, env| reader.keep_document(LINKERD_PROXY_ENV, env))),
]));

fn linkerd_image<'a>(reader: &mut Reader<'a>, annotations: Json<'a>, name_key: &str, version_key: &str) -> bool {
    let mut text = |key| annotations.get(key).and_then(|value| reader.text(value));
    let Some(name) = text(name_key) else { return false };
    let text = match text(version_key) {
        Some(version) => reader.scratch.keep_text([name.text, ":", version.text].concat()),
        None => name.text,
    };
    reader.add_container_of(Field { text, ..name });
    true
}

impl<'a> Reader<'a> {
    /// Annotations that an operator gathers from several fields of `holder`, each with its key as the text.
    pub(crate) fn read_scattered_annotations(&mut self, holder: Json<'a>, entries: &[Field<'a>]) {
        let mut map = String::new();
        for Field { at, text: key } in entries {
            map.push(if map.is_empty() { '{' } else { ',' });
            // Writing to a String can't fail.
            let _ = deputy_json::write_string(&mut map, key).and_then(|()| write!(map, ":{at}"));
        }
        if let Ok(document) = Document::parse(map + "}") {
            self.walk(&INJECTED, self.scratch.keep(document.embedded_in(holder)));
        }
    }

    fn refuse_pasted(&mut self, at: Json<'a>) {
        let problem = "the mesh's injector would read part of the value as YAML of its own".into();
        self.fault(at, problem, "Write it on one line, without quotes");
    }

    fn keep_document(&mut self, key: &'static str, document: Json<'a>) {
        self.in_scope(|scope| scope.documents.push((key, document)));
    }

    /// Istio takes a list or a map, and pastes the map's keys into its template.
    fn read_entries(&mut self, entries: Json<'a>, shape: &Shape) {
        if entries.type_of() != Type::List {
            self.is(Type::Object, entries);
        }
        for (key, entry) in entries.items().map(|item| ("", item)).chain(entries.members()) {
            if adds_yaml(key) {
                self.refuse_pasted(entry);
            }
            if self.takes_entry(entry) && !entry.is_null() {
                self.walk(shape, entry);
            }
        }
    }
}
