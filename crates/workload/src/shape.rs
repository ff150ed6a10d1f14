//! The language that kinds are declared in.

use deputy_json::{Json, Type};

use crate::additions::Extensible;
use crate::container_set::ContainerSet;
use crate::reader::Reader;

bitflags::bitflags! {
    /// What a policy wants to know of a resource. The rest isn't read, and its faults aren't that policy's.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Concerns: u16 {
        const IMAGES = 1;
        const COMMANDS = 2;
        const SECRETS = 4;
        const ACCOUNTS = 8;
        const MESH = 16;
        /// What the UPDATE rule needs besides `CONTENT`: which fields feed which, and which are harmless.
        const CHANGES = 32;
        const REFERENCES = 64;
        const ADDRESSES = 128;
        const FILES = 256;
        const IDENTITIES = 512;
    }
}

impl Concerns {
    /// What a container is made of: its code, and the credentials that it has.
    pub const CODE_AND_CREDENTIALS: Self =
        Self::IMAGES.union(Self::COMMANDS).union(Self::SECRETS).union(Self::ACCOUNTS);
    /// All that a fragment of a pod spec can bring in.
    pub const CONTENT: Self = Self::CODE_AND_CREDENTIALS.union(Self::FILES);
    /// What else an operator lends.
    pub const LENT: Self = Self::REFERENCES.union(Self::ADDRESSES).union(Self::FILES).union(Self::IDENTITIES);
    /// Those of all allowlists.
    pub const LISTED: Self = Self::CONTENT.union(Self::LENT);
    /// Those that ask which image a container runs.
    pub const CONTAINERS: Self = Self::IMAGES.union(Self::COMMANDS).union(Self::SECRETS).union(Self::MESH);
}

/// How a fragment lands on containers that are written elsewhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    /// It fills in what they leave out.
    Defaults,
    /// It overrides them.
    Patch,
    /// It runs in other people's containers, whose images the resource doesn't name.
    Foreign,
}

/// Whether a key in another case than its field's takes effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyCase {
    Counts,
    /// The author can have it either way.
    MayCount,
}

/// When the `namespace` beside a name takes effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crossing {
    Always,
    /// The operator keeps a namespaced resource to its own namespace, whatever it says.
    IfClusterWide,
}

pub enum Shape {
    /// Paths from this value, and the shape of what each leads to. The empty path is the value itself.
    Fields(&'static [(&'static str, &'static Shape)]),
    /// Skipped unless one of these concerns is wanted.
    Only(Concerns, &'static Shape),
    /// One pod: its volumes are for the containers inside.
    Pod(&'static Shape),
    /// What several pods share, some of which may come from referenced templates.
    Shared(&'static Shape),
    Container(&'static Shape),
    /// Its Secrets are read by the containers that mount its `name`.
    Volume(&'static Shape),
    /// Its Secrets are read by someone other than the container around it.
    ReadBy(ContainerSet<'static>, &'static Shape),
    Merged(Merge, &'static Shape),
    /// A patch that Go decodes, so that keys count in any case: an object, or a string of JSON or YAML.
    Patch(&'static Shape),
    /// Written like a patch, but it stands by itself.
    Embedded(&'static Shape),
    /// Only the mesh's rules read it in a Pod, which already has what it brings in.
    InTemplate(&'static Shape),
    /// The operator decodes it with `encoding/json`, so keys count in any case.
    AnyCase(KeyCase, &'static Shape),
    /// The first shape for a value of this type, and the second for any other.
    Either(Type, &'static Shape, &'static Shape),
    /// What any pack adds to this part of Kubernetes.
    Added(Extensible),
    /// The object's `namespace` says where the Secrets and accounts inside it are.
    Placed(Crossing, &'static Shape),
    /// It looks like something to judge, and lends nothing. `teach` leaves it alone too.
    Ignored,
    Leaf(Leaf),
}

impl Shape {
    /// Whom it can concern, as far as its top says.
    pub(crate) fn concerns(&self) -> Concerns {
        match self {
            Self::Only(concerns, _) => *concerns,
            Self::Leaf(leaf) => leaf.concerns,
            Self::Ignored => Concerns::empty(),
            _ => Concerns::all(),
        }
    }

    /// Whether one of its fields starts with this key.
    pub(crate) fn reads(&self, key: &str) -> bool {
        let Self::Fields(fields) = self else { return false };
        fields.iter().any(|(path, _)| path.split(['.', '[']).next() == Some(key))
    }
}

pub struct Leaf {
    pub concerns: Concerns,
    /// What the field holds, for the page of kinds, and the concern that makes it worth a webhook call.
    pub holds: Option<(Concerns, &'static str)>,
    pub read: Read,
}

pub type Read = for<'a> fn(&mut Reader<'a>, Json<'a>);

/// A field that a policy judges.
pub const fn judged(concern: Concerns, holds: &'static str, read: Read) -> Shape {
    Shape::Leaf(Leaf { concerns: concern, holds: Some((concern, holds)), read })
}

/// A field that gives a container its image, which every policy that tells containers apart reads.
pub const fn container_image(holds: &'static str, read: Read) -> Shape {
    Shape::Leaf(Leaf { concerns: Concerns::CONTAINERS, holds: Some((Concerns::IMAGES, holds)), read })
}

/// A field that only helps to judge others.
pub const fn context(concerns: Concerns, read: Read) -> Shape {
    Shape::Leaf(Leaf { concerns, holds: None, read })
}
