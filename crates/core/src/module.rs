//! A module is one policy, or several behind one webhook.

use deputy_json::{Document, Json, Mismatch};
use deputy_workload::CustomResource;

use crate::cluster::Cluster;
use crate::policy::Descriptor;
use crate::request::Request;
use crate::settings::{Common, Section};
use crate::text::{clipped, escaped};
use crate::verdict::{MAX_LISTED, Verdict};
use crate::waiver::Waiver;

#[derive(Clone, Copy)]
pub enum Module {
    Single(&'static Descriptor),
    Combined(&'static Combination),
}

pub struct Combination {
    pub policies: &'static [&'static Descriptor],
    /// Writes out the preset that some settings name. Only this module has the code for it.
    pub expand: Expand,
}

/// With a namespace, the rules for other namespaces may be left out. `None` for settings without a preset.
type Expand = fn(Json, Option<&str>) -> Result<Option<Document<'static>>, Mismatch>;

/// A module's policies, with valid settings.
pub struct LoadedSettings {
    pub(crate) name: &'static str,
    pub(crate) sections: Vec<Section>,
    pub(crate) gives_fixes: bool,
}

impl LoadedSettings {
    /// Its findings will carry their fixes, which cost time that a webhook has no use for.
    pub fn with_fixes(self) -> Self {
        Self { gives_fixes: true, ..self }
    }

    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The kinds that the settings teach.
    pub fn taught(&self) -> impl Iterator<Item = &CustomResource> {
        self.sections.iter().flat_map(|section| &section.taught).map(|resource| &**resource)
    }

    /// One that stands beside several policies comes once for each.
    pub fn waivers(&self) -> impl Iterator<Item = &Waiver> {
        self.sections.iter().flat_map(|section| &section.waivers).map(|waiver| &**waiver)
    }

    pub fn policies(&self) -> impl Iterator<Item = &'static Descriptor> {
        self.sections.iter().map(|section| section.descriptor)
    }
}

const MAX_SETTINGS_ERROR_BYTES: usize = 2048;

impl Module {
    pub fn name(self) -> &'static str {
        match self {
            Self::Single(policy) => policy.name(),
            Self::Combined(_) => "deputy",
        }
    }

    pub fn policies(self) -> Vec<&'static Descriptor> {
        match self {
            Self::Single(policy) => vec![policy],
            Self::Combined(combination) => combination.policies.to_vec(),
        }
    }

    /// The error names the key or the pattern that is wrong.
    pub fn load(self, settings: Option<Json>) -> Result<LoadedSettings, String> {
        self.try_load(settings).map_err(|error| Self::describe(&error))
    }

    pub fn describe(error: &Mismatch) -> String {
        clipped(&escaped(&error.to_string()), MAX_SETTINGS_ERROR_BYTES)
    }

    /// Like `load`, with an error that knows its place.
    pub fn try_load(self, settings: Option<Json>) -> Result<LoadedSettings, Mismatch> {
        self.load_for(None, settings)
    }

    fn load_for(self, namespace: Option<&str>, settings: Option<Json>) -> Result<LoadedSettings, Mismatch> {
        let empty;
        let settings = match settings.filter(|settings| !settings.is_null()) {
            Some(settings) => settings,
            None => {
                empty = Document::parse("{}").map_err(|error| Mismatch::new(error.to_string()))?;
                empty.root()
            }
        };
        let sections = match self {
            Self::Single(policy) => {
                load_section(policy, settings, Common::default(), namespace).map(|section| vec![section])
            }
            Self::Combined(Combination { policies, expand }) => match expand(settings, namespace)? {
                Some(expanded) => load_sections(policies, expanded.root(), None),
                None => load_sections(policies, settings, namespace),
            },
        };
        Ok(LoadedSettings { name: self.name(), sections: sections?, gives_fixes: false })
    }

    /// Answers Kubewarden's `validate_settings`.
    pub fn validate_settings(self, payload: &[u8]) -> Result<(), String> {
        let document = Document::from_slice(payload).map_err(|error| format!("the settings are {error}"))?;
        self.load(Some(document.root())).map(drop)
    }

    /// Answers Kubewarden's `validate`, whose payload is `{request, settings}`.
    pub fn validate(self, payload: &[u8], cluster: &dyn Cluster) -> Verdict {
        let document = match Document::from_slice(payload) {
            Ok(document) => document,
            Err(error) => return unreadable(self.name(), &format!("it is {error}")),
        };
        let Some(request) = document.root().get("request") else {
            return unreadable(self.name(), "the payload has no request");
        };
        let request = Request::read(request);
        let namespace = match &request {
            Ok(Some(request)) if !request.new.namespace.is_empty() => Some(request.new.namespace),
            _ => None,
        };
        let loaded = match self.load_for(namespace, document.root().get("settings")) {
            Ok(loaded) => loaded,
            Err(error) => {
                let problem = format!("the policy's settings are invalid: {}", Self::describe(&error));
                return Verdict::unusable(self.name(), &problem, "Ask the platform team to correct them");
            }
        };
        let verdict = match request {
            Ok(Some(request)) => loaded.judge(&request, cluster, MAX_LISTED),
            Ok(None) => Verdict::default(),
            Err(cause) => unreadable(self.name(), cause),
        };
        if cfg!(target_os = "wasi") {
            // The instance ends with this request, so freeing each pattern would only take time.
            std::mem::forget((loaded, document));
        }
        verdict
    }
}

pub(crate) fn unreadable(module: &'static str, cause: &str) -> Verdict {
    Verdict::unusable(module, &format!("the request can't be read: {cause}"), "Send a well-formed admission request")
}

fn load_section(
    policy: &'static Descriptor,
    settings: Json,
    top: Common,
    namespace: Option<&str>,
) -> Result<Section, Mismatch> {
    let narrowed = crate::narrowing::narrowed(settings, namespace);
    Section::load(policy, narrowed.as_ref().map_or(settings, Document::root), top)
}

fn load_sections(
    policies: &[&'static Descriptor],
    settings: Json,
    namespace: Option<&str>,
) -> Result<Vec<Section>, Mismatch> {
    let top = Common::read(settings)?;
    let names = || policies.iter().map(|policy| policy.section()).collect::<Vec<_>>().join(", ");
    let is_known = |key: &str| Common::KEYS.contains(&key) || policies.iter().any(|policy| policy.section() == key);
    if let Some((key, _)) = settings.written_members().find(|(key, _)| !is_known(key)) {
        return Err(Mismatch::new(format!("unknown field `{key}`; the sections are {}", names())).about_key(key));
    }
    let mut sections = Vec::new();
    for &policy in policies {
        if let Some(own) = settings.get(policy.section()) {
            sections.push(
                load_section(policy, own, top.clone(), namespace).map_err(|error| error.under(policy.section()))?,
            );
        }
    }
    if sections.is_empty() {
        return Err(Mismatch::new(format!("no policy is on; add at least one section of {}", names())));
    }
    Ok(sections)
}
