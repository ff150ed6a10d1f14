//! What a mesh's injector adds to each Pod.

use deputy_core::PolicyId;
use deputy_json::{Document, Json, Mismatch};

use crate::pack::{self, INJECTORS};
use crate::tree::{Object, Value};

#[derive(Default)]
pub struct Injector<'a> {
    pub images: Vec<&'a str>,
    commands: Vec<Json<'a>>,
}

/// Those of all meshes, by the mesh's name.
pub fn all() -> Result<Document<'static>, Mismatch> {
    pack::parse(INJECTORS)
}

impl<'a> Injector<'a> {
    /// `mesh` is the settings of namespace-in-mesh.
    pub fn of(mesh: Json<'a>, all: Json<'a>) -> Self {
        let stock = all.get(mesh.text_at(&["mesh"]));
        let mut images: Vec<_> = mesh.items_at(&["proxyImages"]).filter_map(Json::as_str).collect();
        let mut commands = Vec::new();
        if let Some(stock) = stock {
            if images.is_empty() {
                images.extend(stock.items_at(&["images"]).filter_map(Json::as_str));
            }
            commands.extend(stock.items_at(&["commands"]));
        }
        Self { images, commands }
    }

    pub fn allow_images(&self, settings: &mut Object<'a>) {
        if let Some(section) = settings.object(PolicyId::ImageAllowlist.section()) {
            section.extend("allow", self.images.iter().map(|&image| Value::Text(image.into())));
        }
    }

    pub fn allow_commands(&self, settings: &mut Object<'a>) {
        let Some(section) = settings.object(PolicyId::CommandAllowlist.section()) else { return };
        for &command in &self.commands {
            let mut rule = Object::of(command);
            rule.set("images", Value::texts(self.images.iter().copied()));
            section.extend("allow", [Value::Object(rule)]);
        }
    }
}
