//! Resolves Kubernetes RBAC: what a subject holds, where and through which binding and role, and what a submitted
//! binding or role would add.

mod binding;
mod change;
mod grant;
mod index;
mod permission;
mod resolver;
mod roles;
mod settings;

pub use binding::{Binding, Holder, Identity, RoleKey};
pub use change::{Change, Guard, KINDS, is_rbac};
pub use grant::{Gifts, Grant};
pub use index::{CLUSTER_ROLE_BINDINGS, CLUSTER_ROLES, Finder, ROLE_BINDINGS, ROLES};
pub use k8s_openapi::api::rbac::v1::PolicyRule;
pub use permission::{Permission, rule, shared};
pub use resolver::Rbac;
pub use settings::RuleSetting;
