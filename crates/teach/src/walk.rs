//! Goes through a schema once. Kubernetes' own shapes come first, then names and descriptions.

use std::collections::BTreeMap;

use deputy_json::path::Step;
use deputy_manifests::crd::Schema;
use deputy_workload::Role;
use deputy_workload::cursor::{Cursor, below};

use crate::field::Field;
use crate::lent::{self, Surroundings};
use crate::{code, images, names, sample};

/// Why a field is taken for what it is. All but the first are guesses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Basis {
    Shape,
    Name,
    Description,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Entry {
    Path(Role, String),
    /// An entry of `imageParts` or `references`: the list, the object's path, and its keys.
    Keys(&'static str, String, BTreeMap<&'static str, String>),
    /// A path, and the shared kind that it means if it names none.
    Shared(String, Option<String>),
    /// An object's path, and the keys that give it credentials of its own.
    Ambient(String, Vec<String>),
}

/// Each with the comment that marks it as a guess, if it is one.
pub(super) type Entries = BTreeMap<Entry, Option<String>>;

/// The object that a field is in.
pub(super) struct Place<'p, 'f> {
    pub parent: &'p Field<'f>,
    pub siblings: &'p [Field<'f>],
    /// It describes something in a cloud, where a secret, an image and an account are the cloud's.
    pub is_clouds: bool,
    pub is_in_a_store: bool,
    pub is_declared: bool,
    pub is_cluster_scoped: bool,
    pub surroundings: Surroundings,
}

#[derive(Clone, Copy, Default)]
struct Within {
    cloud: bool,
    store: bool,
    untyped: bool,
    /// A kind that is declared in code, by someone who has read its operator.
    declared: bool,
    is_cluster_scoped: bool,
    surroundings: Surroundings,
}

/// Nothing in these names a workload.
const SKIPPED: &[&str] = &[
    "metadata",
    "annotations",
    "labels",
    "securityContext",
    "podSecurityContext",
    "containerSecurityContext",
    "affinity",
    "tolerations",
    "topologySpreadConstraints",
    "matchLabels",
    "matchExpressions",
    "nodeSelector",
    "volumeClaimTemplate",
    "volumeClaimTemplates",
    "fieldRef",
    "resourceFieldRef",
    "dnsConfig",
    "hostAliases",
    "emptyDir",
    "hostPath",
];
const OF_A_WORKLOAD: &str = "container|containers|sidecar|sidecars|pod|pods|job|template|spec";
const VOLUME_SOURCES: [&str; 8] =
    ["emptyDir", "hostPath", "secret", "configMap", "projected", "persistentVolumeClaim", "csi", "nfs"];

/// All that `known` doesn't read yet.
pub(super) fn entries(root: Schema, known: Cursor, is_cluster_scoped: bool) -> Entries {
    let mut walk = Walk::default();
    let within = Within { declared: known.leads_on(), is_cluster_scoped, ..Within::default() };
    walk.value(&Field::new("", root), root, "", known, within);
    walk.0
}

#[derive(Default)]
struct Walk(Entries);

fn is_pod_spec(schema: Schema) -> bool {
    let has_containers = schema.property("containers").and_then(Schema::items).is_some_and(|items| items.has("image"));
    // An operator's own spec can have containers among much else.
    let others = schema.properties().iter().filter(|(key, _)| key.ends_with("mage")).count();
    has_containers && others == 0
}

fn is_plain_image(schema: Schema) -> bool {
    schema.is_text() && !Field::new("image", schema).has_image_scheme()
}

fn shape_of(schema: Schema) -> Option<Role> {
    let runs = ["command", "args", "env", "envFrom", "volumeMounts"].iter().any(|key| schema.has(key));
    let is_spread = ["repository", "registry", "imageRepository", "imageRegistry", "imageTag", "image_version"]
        .iter()
        .any(|key| schema.has(key));
    if schema.has("metadata") && schema.property("spec").is_some_and(is_pod_spec) {
        Some(Role::PodTemplates)
    } else if is_pod_spec(schema) {
        Some(Role::PodSpecs)
    } else if schema.property("image").is_some_and(is_plain_image) && runs && !is_spread && !schema.is_untyped() {
        Some(Role::Containers)
    } else {
        (VOLUME_SOURCES.iter().filter(|key| schema.has(key)).count() >= 4).then_some(Role::Volumes)
    }
}

impl Walk {
    fn add(&mut self, entry: Entry, basis: Basis, field: &Field) {
        let guess = match basis {
            Basis::Shape => None,
            Basis::Name => Some("A guess, from its name.".into()),
            Basis::Description => Some(format!("A guess, from its description: {}", field.summary())),
        };
        self.0.insert(entry, guess);
    }

    /// `field` is the nearest named one around `schema`.
    fn value(&mut self, field: &Field, schema: Schema, path: &str, mut known: Cursor, mut within: Within) {
        let is_new = !known.leads_on();
        let shape = shape_of(schema);
        let role = shape.filter(|&role| is_new && !path.is_empty() && !within.cloud && sample::fits(schema, role));
        if let Some(role) = role {
            self.add(Entry::Path(role, path.into()), Basis::Shape, field);
            known.take(role);
        } else if schema.is_untyped()
            && is_new
            && !within.untyped
            && !within.cloud
            && (!within.declared || field.name_has(OF_A_WORKLOAD))
        {
            // A path can't be empty, and all else at the top is Kubernetes' own.
            self.add(
                Entry::Path(Role::Untyped, if path.is_empty() { "spec" } else { path }.into()),
                Basis::Shape,
                field,
            );
            within.untyped = true;
        }
        within.surroundings.is_kubernetes |= shape == Some(Role::Volumes);
        if let Some(items) = schema.items() {
            self.value(field, items, &format!("{path}[]"), known.after(Step::Items), within);
        }
        if let Some(values) = schema.values().filter(|_| !path.is_empty()) {
            self.value(&field.for_values(values), values, &format!("{path}.*"), known.after(Step::Values), within);
        }
        self.object(field, schema, path, &known, within);
    }

    fn object(&mut self, parent: &Field, schema: Schema, path: &str, known: &Cursor, within: Within) {
        let is_read = |&(key, _): &(&str, Schema)| {
            let is_status = key == "status" && (path.is_empty() || schema.has("spec"));
            !is_status && !SKIPPED.contains(&key) && !key.is_empty() && !key.contains('"')
        };
        let properties: Vec<_> = schema.properties().into_iter().filter(is_read).collect();
        let siblings: Vec<_> = properties.iter().map(|&(key, own)| Field::new(key, own)).collect();
        let place = Place {
            parent,
            siblings: &siblings,
            is_clouds: within.cloud,
            is_in_a_store: within.store,
            is_declared: within.declared,
            is_cluster_scoped: within.is_cluster_scoped,
            surroundings: within.surroundings,
        };
        self.whole_object(schema, &place, path, known);
        let spread = if path.is_empty() { Vec::new() } else { self.image_parts(&place, path, known) };
        for (field, (key, own)) in siblings.iter().zip(properties) {
            let (own_path, mut known) = (below(path, key), known.after(Step::Key(key)));
            if spread.contains(&key)
                || own.items().is_some_and(|items| items.description().contains("the observed state"))
            {
                continue;
            }
            if let Some((role, basis)) = code::role_of(field, &place).filter(|_| !known.leads_on()) {
                let is_each = role == Role::Scripts && field.is_list;
                if is_each || sample::fits(own, role) {
                    self.add(
                        Entry::Path(role, if is_each { format!("{own_path}[]") } else { own_path.clone() }),
                        basis,
                        field,
                    );
                    known.take(role);
                }
            }
            self.whole_field(field, &place, &own_path, &mut known);
            self.text(field, &place, path, &own_path, &known);
            let within = Within {
                cloud: within.cloud || matches!(key, "forProvider" | "initProvider"),
                store: field.name_has("vault|keyvault|secret manager|secrets manager|secret store")
                    || (within.store && field.is_named("secrets")),
                surroundings: within.surroundings.inside(field),
                ..within
            };
            self.value(field, own, &own_path, known, within);
        }
    }

    fn whole_object(&mut self, schema: Schema, place: &Place, path: &str, known: &Cursor) {
        let host_path = schema.property("hostPath");
        let at_host_path = known.after(Step::Key("hostPath"));
        if host_path.is_some_and(|own| own.has("path")) && !at_host_path.leads_on() {
            self.add(Entry::Path(Role::Files, below(&below(path, "hostPath"), "path")), Basis::Shape, place.parent);
        } else if host_path.is_some_and(Schema::is_free_text) && !at_host_path.is_read() {
            self.add(Entry::Path(Role::Files, below(path, "hostPath")), Basis::Name, place.parent);
        }
        let credentials = lent::identities::credentials_beside_ambient(place);
        if !credentials.is_empty() && !path.is_empty() && !known.is_read() && !place.is_clouds {
            let keys = credentials.into_iter().map(Into::into).collect();
            self.add(Entry::Ambient(path.into(), keys), Basis::Description, place.parent);
        }
    }

    /// A field that is read as a whole, or each item of it.
    fn whole_field(&mut self, field: &Field, place: &Place, path: &str, known: &mut Cursor) {
        let (path, at_item) =
            if field.is_list { (format!("{path}[]"), known.after(Step::Items)) } else { (path.into(), known.clone()) };
        if at_item.is_read() || known.is_read() {
            return;
        }
        if let Some(role) = lent::references::role_of_whole(field, place) {
            self.add(Entry::Path(role, path), Basis::Name, field);
        } else if let Some(kind) = lent::references::shared_kind(field) {
            self.add(Entry::Shared(path, kind), Basis::Name, field);
        }
    }

    /// Returns the keys that it took.
    fn image_parts<'f>(&mut self, place: &Place<'_, 'f>, path: &str, known: &Cursor) -> Vec<&'f str> {
        let mut taken = Vec::new();
        for parts in images::in_parts(place) {
            if !parts.values().any(|key| known.after(Step::Key(key)).is_read()) {
                taken.extend(parts.values());
                let keys = parts.into_iter().map(|(part, key)| (part, key.into())).collect();
                self.add(Entry::Keys("imageParts", path.into(), keys), Basis::Name, place.parent);
            }
        }
        taken
    }

    /// A string, or a list or a map of them.
    fn text(&mut self, field: &Field, place: &Place, parent_path: &str, path: &str, known: &Cursor) {
        let (end, schema, at_text) = match field.schema.values() {
            Some(values) if field.is_list => ("[].*", values, known.after(Step::Items).after(Step::Values)),
            Some(values) => (".*", values, known.after(Step::Values)),
            None if field.is_list => ("[]", field.schema, known.after(Step::Items)),
            None => ("", field.schema, known.clone()),
        };
        if !schema.is_free_text() || known.is_read() || at_text.is_read() {
            return;
        }
        let can_hold_names = !end.ends_with('*') || (end == ".*" && field.name_ends("images"));
        let named = names::of_text(field, place).or_else(|| images::role_of(field, place));
        let Some((role, basis)) = named.filter(|_| can_hold_names) else {
            return self.lent_text(field, place, format!("{path}{end}"));
        };
        let name = match role {
            Role::Secrets => "secret",
            Role::PullSecrets => "pullSecret",
            _ => "serviceAccount",
        };
        let has_kind = field.key == "name" && place.parent.schema.property("kind").is_some_and(Schema::is_text);
        let namespace = names::namespace_beside(field, place).filter(|&key| !names::is_ignored_here(key, place));
        let beside = [("namespace", namespace), ("kind", has_kind.then_some("kind"))];
        let mut keys: BTreeMap<_, _> =
            beside.into_iter().filter_map(|(part, key)| Some((part, key?.to_owned()))).collect();
        let entry = if !matches!(role, Role::Secrets | Role::PullSecrets | Role::ServiceAccounts)
            || keys.is_empty()
            || !end.is_empty()
            || parent_path.is_empty()
        {
            Entry::Path(role, format!("{path}{end}"))
        } else {
            keys.insert(name, field.key.into());
            Entry::Keys("references", parent_path.into(), keys)
        };
        self.add(entry, basis, if field.key == "name" && !field.says("secret") { place.parent } else { field });
    }

    fn lent_text(&mut self, field: &Field, place: &Place, path: String) {
        let Some((role, basis)) = lent::role_of(field, place) else { return };
        // The namespace of a Secret or an account stays with that one's own policy.
        let is_of_a_name = |other: &Field| {
            let role = names::of_text(other, place).map(|(role, _)| role);
            matches!(role, Some(Role::Secrets | Role::PullSecrets | Role::ServiceAccounts))
                && other.schema.is_free_text()
                && !other.is_list
                && names::namespace_beside(other, place) == Some(field.key)
        };
        let is_taken = role == Role::Namespaces && place.siblings.iter().any(is_of_a_name);
        // A map's own words seldom say what its values are.
        let is_vague = path.ends_with('*') && basis == Basis::Description && role != Role::Templates;
        // Whoever declared the kind has passed over such fields.
        let is_weak = basis == Basis::Description || matches!(role, Role::Templates | Role::RelativeFiles);
        let is_ignored = (place.is_declared && is_weak) || names::is_ignored_here(field.key, place);
        if !is_taken && !is_vague && !is_ignored && !self.0.contains_key(&Entry::Path(Role::Manifests, path.clone())) {
            self.add(Entry::Path(role, path), basis, field);
        }
    }
}
