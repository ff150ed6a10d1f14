//! Pod annotations that a mesh's injector turns into containers and volumes.

use deputy_json::{Json, Type};

use crate::model::Field;
use crate::parts::{CONTAINER, VOLUME};
use crate::reader::Reader;
use crate::shape::Shape::{Embedded, Fields, InTemplate, Merged, Only};
use crate::shape::{Concerns, Leaf, Merge, Shape, container_image};

pub static INJECTED: Shape = Only(
    Concerns::CONTENT.intersection(Concerns::CONTAINERS),
    &Fields(&[(r#"["sidecar.istio.io/proxyImage"]"#, &ISTIO_IMAGE), ("", &InTemplate(&YET_TO_INJECT))]),
);

/// A Pod already has what these bring in, and the injectors write some of them on it for their own use.
static YET_TO_INJECT: Shape = Fields(&[
    (r#"["proxy.istio.io/overrides"]"#, &Embedded(&OVERRIDES)),
    (r#"["sidecar.istio.io/userVolume"]"#, &Embedded(&Merged(Merge::Defaults, &USER_VOLUMES))),
    ("", &LINKERD_IMAGES),
]);

static OVERRIDES: Shape = Fields(&[("containers[]", &CONTAINER), ("initContainers[]", &CONTAINER)]);

/// Istio puts a name without a slash under its own registry.
static ISTIO_IMAGE: Shape = container_image("image", |reader, value| {
    if let Some(image) = reader.text(value).filter(|image| image.text.contains('/')) {
        reader.add_container_of(image);
    }
});

static USER_VOLUMES: Shape = Shape::Leaf(Leaf {
    concerns: Concerns::IMAGES.union(Concerns::SECRETS),
    holds: Some((Concerns::SECRETS, "volumes, as a map or a list")),
    read: |reader, volumes| {
        static LISTED: Shape = Fields(&[("[]", &VOLUME)]);
        static NAMED: Shape = Fields(&[("*", &VOLUME)]);
        reader.walk(if volumes.type_of() == Type::List { &LISTED } else { &NAMED }, volumes);
    },
});

static LINKERD_IMAGES: Shape =
    container_image("images, in `config.linkerd.io/proxy-image` and `debug-image`", |reader, map| {
        linkerd_image(reader, map, "config.linkerd.io/proxy-image", "config.linkerd.io/proxy-version");
        linkerd_image(reader, map, "config.linkerd.io/debug-image", "config.linkerd.io/debug-image-version");
    });

fn linkerd_image<'a>(reader: &mut Reader<'a>, annotations: Json<'a>, name_key: &str, version_key: &str) {
    let mut text = |key| annotations.get(key).and_then(|value| reader.text(value));
    let Some(name) = text(name_key) else { return };
    let text = match text(version_key) {
        Some(version) => reader.scratch.keep_text([name.text, ":", version.text].concat()),
        None => name.text,
    };
    reader.add_container_of(Field { text, ..name });
}
