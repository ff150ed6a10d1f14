//! What settings say under `preset`.

use deputy_core::PolicyId;
use deputy_json::{Json, Mismatch, Type};
use serde::Deserialize;

use crate::FIRST_TIER;
use crate::pack::{ALL, Preset};

pub struct Choice<'a> {
    pub preset: &'static Preset,
    pub tier: &'a str,
    /// The kinds that the first tier judges, if not the preset's own.
    pub(crate) kinds: Option<Vec<&'a str>>,
    /// Settings to take out, as `section.key`. A null would not survive a patch of the policy resource.
    pub(crate) without: Vec<&'a str>,
    /// The preset's own values, where they aren't its defaults.
    pub(crate) values: Option<Json<'a>>,
    /// The settings of namespace-in-mesh. They say which proxy is added to each Pod.
    pub(crate) mesh: Option<Json<'a>>,
    /// For all tiers.
    pub(crate) settings: Option<Json<'a>>,
    /// A list of rules for each allowlist.
    allow: Option<Json<'a>>,
    waivers: Option<Json<'a>>,
}

/// The keys that are read here. The others are parts of settings, and are checked as those load.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written<'a> {
    name: &'a str,
    tier: Option<&'a str>,
    kinds: Option<Vec<&'a str>>,
    #[serde(default)]
    without: Vec<&'a str>,
}

const PARTS: [&str; 5] = ["values", "mesh", "settings", "allow", "waivers"];

impl<'a> Choice<'a> {
    pub fn read(written: Json<'a>) -> Result<Self, Mismatch> {
        let Written { name, tier, kinds, without } = written.read_members(&|key| !PARTS.contains(&key))?;
        let Some(preset) = ALL.iter().find(|preset| preset.name == name) else {
            let names: Vec<_> = ALL.iter().map(|preset| preset.name).collect();
            return Err(Mismatch::new(format!("\"{name}\" is none of {}", names.join(", "))).under("name"));
        };
        let allow = part(written, "allow", Type::Object)?;
        if let Some(allow) = allow {
            check_lists(allow).map_err(|error| error.under("allow"))?;
        }
        Ok(Self {
            preset,
            tier: tier.unwrap_or(FIRST_TIER),
            kinds,
            without,
            values: part(written, "values", Type::Object)?,
            mesh: part(written, "mesh", Type::Object)?,
            settings: part(written, "settings", Type::Object)?,
            allow,
            waivers: part(written, "waivers", Type::List)?,
        })
    }

    /// The user's rules for one allowlist, as they are written for what people submit.
    pub(crate) fn rules(&self, policy: PolicyId) -> impl Iterator<Item = Json<'a>> + use<'a> {
        let listed = self.allow.and_then(|allow| allow.get(policy.list()?));
        let in_settings = self.settings.and_then(|settings| settings.at(&[policy.section(), "allow"]));
        listed.into_iter().chain(in_settings).flat_map(Json::items)
    }

    pub(crate) fn listed_rules(&self, list: &str) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.allow.and_then(|allow| allow.get(list)).into_iter().flat_map(Json::items)
    }

    pub(crate) fn waivers(&self) -> impl Iterator<Item = Json<'a>> + use<'a> {
        let in_settings = self.settings.and_then(|settings| settings.get("waivers"));
        self.waivers.into_iter().chain(in_settings).flat_map(Json::items)
    }
}

pub(crate) fn part<'a>(object: Json<'a>, key: &str, expected: Type) -> Result<Option<Json<'a>>, Mismatch> {
    match object.get(key) {
        Some(value) if value.type_of() != expected => {
            let problem = format!("expected {}, found {}", expected.with_article(), value.type_of().with_article());
            Err(Mismatch::new(problem).under(key))
        }
        value => Ok(value),
    }
}

fn check_lists(allow: Json) -> Result<(), Mismatch> {
    for (key, _) in allow.written_members() {
        if !PolicyId::allowlists().any(|(_, list)| list == key) {
            let lists: Vec<_> = PolicyId::allowlists().map(|(_, list)| list).collect();
            return Err(
                Mismatch::new(format!("unknown field `{key}`; the lists are {}", lists.join(", "))).about_key(key)
            );
        }
        part(allow, key, Type::List)?;
    }
    Ok(())
}
