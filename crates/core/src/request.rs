//! The parts of an admission request that verdicts depend on.

use deputy_json::{Json, Type};
use deputy_workload::operators::kubernetes::NAMESPACE;
use deputy_workload::{Kind, Nature, are_alike_apart_from};

pub struct User<'a> {
    pub name: &'a str,
    pub groups: Vec<&'a str>,
}

/// An object that was submitted, or the version that it replaces.
#[derive(Clone, Copy)]
pub struct Resource<'a> {
    pub group: &'a str,
    pub kind: &'a str,
    /// None for a kind that only the settings declare.
    pub declared: Option<&'static Kind>,
    /// The settings declare pods in it.
    pub has_taught_pods: bool,
    pub object: Json<'a>,
    pub name: &'a str,
    /// Empty if it is cluster-scoped.
    pub namespace: &'a str,
}

impl<'a> Resource<'a> {
    pub fn new(group: &'a str, kind: &'a str, namespace: &'a str, name: &'a str, object: Json<'a>) -> Self {
        let declared = Kind::find(group, kind);
        let namespace = if declared.is_some_and(|kind| kind.is_cluster_scoped) { "" } else { namespace };
        Self { group, kind, declared, has_taught_pods: false, object, name, namespace }
    }

    pub fn is(&self, kind: &Kind) -> bool {
        self.declared == Some(kind)
    }

    /// `group/Kind`, as settings write it.
    pub fn kind_key(&self) -> String {
        deputy_workload::kind_key(self.group, self.kind)
    }

    pub fn nature(&self) -> Nature {
        self.declared.map_or(Nature::Other, |kind| kind.nature)
    }

    pub fn label(&self, key: &str) -> Option<Json<'a>> {
        self.object.at(&["metadata", "labels", key])
    }

    pub fn owners(&self) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.object.items_at(&["metadata", "ownerReferences"])
    }

    /// The one that a webhook's selector takes it for: its own, or itself if it is a Namespace.
    pub fn selected_namespace(&self) -> &'a str {
        if self.is(&NAMESPACE) { self.name } else { self.namespace }
    }

    /// The reference to the owner that manages it.
    pub fn controller(&self) -> Option<Json<'a>> {
        self.owners().find(|owner| owner.get("controller").and_then(Json::as_bool) == Some(true))
    }
}

pub struct Request<'a> {
    pub new: Resource<'a>,
    pub old: Option<Json<'a>>,
    /// None in an audit.
    pub user: Option<User<'a>>,
}

const NO_WORKLOAD_SUBRESOURCES: [&str; 4] = ["scale", "eviction", "binding", "token"];
const NO_WORKLOAD_KINDS: [(&str, &str); 3] = [("autoscaling", "Scale"), ("policy", "Eviction"), ("", "Binding")];

impl<'a> Request<'a> {
    /// `None` for a request that can't bring a workload in. The error says what is missing.
    pub fn read(request: Json<'a>) -> Result<Option<Self>, &'static str> {
        let object = |key| request.get(key).filter(|value| value.type_of() == Type::Object);
        let old = match request.text_at(&["operation"]) {
            "DELETE" | "CONNECT" => return Ok(None),
            "CREATE" => None,
            // Without an old object, all of the new one counts as added.
            "UPDATE" => object("oldObject"),
            _ => return Err("its operation is not CREATE, UPDATE, DELETE or CONNECT"),
        };
        let (group, kind) = (request.text_at(&["kind", "group"]), request.text_at(&["kind", "kind"]));
        if NO_WORKLOAD_SUBRESOURCES.contains(&request.text_at(&["subResource"]))
            || NO_WORKLOAD_KINDS.contains(&(group, kind))
        {
            return Ok(None);
        }
        if kind.is_empty() {
            return Err("it names no kind");
        }
        let object = object("object").ok_or("it has no object")?;
        let either = |key| {
            Some(request.text_at(&[key])).filter(|text| !text.is_empty()).unwrap_or(object.text_at(&["metadata", key]))
        };
        let new = Resource::new(group, kind, either("namespace"), either("name"), object);

        let groups: Vec<_> = request.items_at(&["userInfo", "groups"]).filter_map(Json::as_str).collect();
        let name = request.text_at(&["userInfo", "username"]);
        let user = (!name.is_empty() || !groups.is_empty()).then_some(User { name, groups });
        Ok(Some(Self { new, old, user }))
    }

    /// Whether it is an UPDATE of nothing but metadata and status. What a typed write adds or drops is no change.
    pub fn keeps_spec(&self) -> bool {
        self.old.is_some_and(|old| are_alike_apart_from(old, self.new.object, &["metadata", "status"]))
    }
}
