//! Why a grant is refused.

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Refusal {
    pub code: &'static str,
    /// It follows the description of the grant.
    pub remark: &'static str,
    pub way_out: &'static str,
}

pub const BEYOND_READING: Refusal = Refusal {
    code: "secrets-beyond-reading",
    remark: "",
    way_out: "Give a controller only get, list and watch on Secrets",
};

pub const CLUSTER_WIDE: Refusal = Refusal {
    code: "secrets-cluster-wide",
    remark: "",
    way_out: "Grant it with one RoleBinding in each project's namespace",
};

pub const OUTSIDE: Refusal = Refusal {
    code: "secrets-outside-projects",
    remark: ", which is not a project",
    way_out: "Bind it in a project's namespace, or ask the platform team to add this one to sharedNamespaces",
};

pub const LEFTOVER: Refusal = Refusal {
    code: "project-missing",
    remark: ", whose Project does not exist",
    way_out: "Delete the binding, or create the Project",
};

pub const SHARED_BINDING: Refusal = Refusal {
    code: "binding-shared",
    remark: ", beside other subjects",
    way_out: "Use one binding for each subject, since concurrent reconcilers can't merge a list",
};
