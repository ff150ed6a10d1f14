//! Works out `customResources` from CustomResourceDefinitions.

mod code;
mod field;
mod images;
mod lent;
mod names;
mod phrases;
pub mod sample;
mod walk;

use std::collections::BTreeMap;

use deputy_core::{escaped, some_of};
use deputy_manifests::crd::{Crd, Found, Schema};
use deputy_manifests::yaml::{self, Comments};
use deputy_manifests::{File, Manifest, Problem, kubewarden};
use deputy_workload::cursor::{Cursor, below};
use deputy_workload::{Description, Kind, Role, outline};
use serde_json::{Value, json};

use walk::{Entries, Entry};

#[derive(Default)]
pub struct Taught {
    /// The entries of `customResources`, by group and kind.
    pub resources: Vec<Value>,
    comments: Comments,
    pub notices: Vec<String>,
    pub problems: Vec<Problem>,
    /// How many CustomResourceDefinitions it comes from.
    pub definitions: usize,
}

pub fn teach(files: &[File]) -> Taught {
    let contents = File::contents_of(files);
    let is_kubewardens =
        |manifest: &Manifest| Crd::of(manifest).is_some_and(|crd| kubewarden::has_group(crd.description().group));
    let (left_alone, manifests): (Vec<_>, Vec<_>) = contents.manifests.iter().copied().partition(is_kubewardens);
    let mut taught = Taught::of(&manifests);
    taught.definitions += left_alone.len();
    if !left_alone.is_empty() {
        taught.notices.push("Kubewarden's own kinds are left alone, so that it can always be repaired".into());
    }
    let notices = contents.notices().chain(taught.notices).collect();
    Taught { notices, problems: [contents.problems, taught.problems].concat(), ..taught }
}

impl Taught {
    /// Of two definitions of one kind, the later counts.
    pub fn of(manifests: &[Manifest]) -> Self {
        let by_kind = |crd| {
            let kind = Crd::description(&crd);
            ((kind.group, kind.name), crd)
        };
        let definitions: BTreeMap<_, _> = manifests.iter().filter_map(Crd::of).map(by_kind).collect();
        let (mut taught, mut idle, mut known) =
            (Self { definitions: definitions.len(), ..Self::default() }, Vec::new(), Vec::new());
        for crd in definitions.values() {
            let kind = crd.description();
            match taught.add(crd) {
                Ok(true) => {}
                Ok(false) if Kind::find(kind.group, kind.name).is_some() => known.push(kind.key()),
                Ok(false) => idle.push(kind.key()),
                Err(cause) => taught.problems.push(crd.manifest.problem(format!("{}: {cause}", crd.manifest.name()))),
            }
        }
        for (kinds, what) in [(idle, "nothing to judge"), (known, "no field beyond the built-in ones")] {
            let count = if kinds.len() == 1 { "1 kind has".into() } else { format!("{} kinds have", kinds.len()) };
            taught.notices.extend(
                (!kinds.is_empty()).then(|| format!("{count} {what}: {}", escaped(&some_of(kinds.into_iter())))),
            );
        }
        taught
    }

    /// Valid as settings, and as the chart's values.
    pub fn to_yaml(&self) -> String {
        yaml::document(&json!({"customResources": self.resources}), &self.comments)
    }

    /// Tells whether the kind has anything to judge.
    fn add(&mut self, crd: &Crd) -> Result<bool, String> {
        let (kind, schemas) = (crd.description(), usable_schemas(crd)?);
        let declared = Kind::find(kind.group, kind.name);
        let mut all = Entries::new();
        for (_, schema) in schemas.iter().rev() {
            all.extend(walk::entries(*schema, Cursor::at_top(declared, &[]), kind.is_cluster_scoped));
        }
        // A path that has another type in some version would be a fault there.
        let mut by_versions: BTreeMap<Vec<&str>, Entries> = BTreeMap::new();
        for (entry, guess) in all {
            let fitting: Vec<_> =
                schemas.iter().filter(|(_, schema)| is_harmless_in(&entry, *schema)).map(|(name, _)| *name).collect();
            let versions = if fitting.len() == schemas.len() { Vec::new() } else { fitting };
            by_versions.entry(versions).or_default().insert(entry, guess);
        }
        // The chart's patterns stand for the kinds that are listed, and its rules need the version that is served.
        if declared.is_some_and(|own| own.is_taken_in_any_version && !outline::carried(own).is_empty()) {
            by_versions.entry(Vec::new()).or_default();
        }
        let first = self.resources.len();
        for (versions, entries) in by_versions {
            let mut resource = if self.resources.len() == first {
                described(kind)
            } else {
                json!({"group": kind.group, "kind": kind.name})
            };
            if !versions.is_empty() {
                resource["inVersions"] = versions.into();
            }
            self.write(resource, entries);
        }
        Ok(self.resources.len() > first)
    }

    fn write(&mut self, mut resource: Value, entries: Entries) {
        for (entry, guess) in entries {
            let (key, value) = match entry {
                Entry::Path(role, path) => (role.key(), path.into()),
                Entry::Shared(at, Some(kind)) => ("shared".into(), json!({"at": at, "kind": kind})),
                Entry::Shared(at, None) => ("shared".into(), json!({"at": at})),
                Entry::Ambient(at, keys) => ("ambientCredentials".into(), json!({"at": at, "unless": keys})),
                Entry::Keys(list, at, keys) => (list.into(), keys.into_iter().chain([("at", at)]).collect::<Value>()),
            };
            let mut list = resource[&key].take().as_array_mut().map(std::mem::take).unwrap_or_default();
            // Even without a comment, it gets a line of its own.
            self.comments.insert(
                format!("/customResources/{}/{key}/{}", self.resources.len(), list.len()),
                guess.into_iter().collect(),
            );
            list.push(value);
            resource[&key] = list.into();
        }
        self.resources.push(resource);
    }
}

fn described(kind: Description) -> Value {
    let scope = if kind.is_cluster_scoped { "Cluster" } else { "Namespaced" };
    json!({"group": kind.group, "kind": kind.name, "version": kind.version, "plural": kind.plural, "scope": scope})
}

fn usable_schemas<'f>(crd: &Crd<'f>) -> Result<Vec<(&'f str, Schema<'f>)>, String> {
    if crd.manifest.version != "v1" {
        let version = crd.manifest.version;
        return Err(format!(
            "it is {version}, and only apiextensions.k8s.io/v1 is read; `kubectl get crds -o yaml` gives that"
        ));
    }
    let (kind, schemas) = (crd.description(), crd.schemas());
    if schemas.is_empty() {
        return Err("it has no served version with a schema".into());
    }
    let is_plain = |text: &str, more: &str| {
        !text.is_empty() && text.chars().all(|one| one.is_ascii_alphanumeric() || more.contains(one))
    };
    let is_lowercase = |text: &str| is_plain(text, "-") && text == text.to_ascii_lowercase();
    if !is_plain(kind.group, ".-")
        || !is_plain(kind.name, "-")
        || !is_lowercase(kind.plural)
        || !schemas.iter().all(|(name, _)| is_lowercase(name))
    {
        return Err("its group, kind, plural or a version's name is missing, or is one that Kubernetes refuses".into());
    }
    let with_schema = |(name, schema): (&'f str, Option<Schema<'f>>)| {
        Ok((name, schema.ok_or(format!("its version {name} has no schema"))?))
    };
    schemas.into_iter().map(with_schema).collect()
}

fn is_harmless_in(entry: &Entry, schema: Schema) -> bool {
    let fits = |path: &str, role| match schema.follow(path) {
        Found::Field(own) => sample::fits(own, role),
        Found::Misfit => false,
        Found::Nothing | Found::InsideUntyped => true,
    };
    match entry {
        Entry::Path(role, path) => fits(path, *role),
        Entry::Shared(path, _) => fits(path, Role::Shared),
        Entry::Ambient(path, _) => !matches!(schema.follow(path), Found::Misfit),
        Entry::Keys(_, at, keys) => keys.values().all(|key| fits(&below(at, key), Role::Secrets)),
    }
}
