//! Resolves Kubernetes RBAC: what a subject holds, where and through which binding and role, and what a submitted
//! binding or role would add.

mod binding;
mod change;
mod permission;
mod resolver;
mod roles;
mod settings;

pub use binding::{Binding, Holder, Identity, RoleKey};
pub use change::{Change, Guard, is_rbac};
pub use k8s_openapi::api::rbac::v1::PolicyRule;
pub use permission::{Permission, rule, shared};
pub use resolver::{CLUSTER_ROLE_BINDINGS, Gifts, Grant, ROLE_BINDINGS, Rbac};
pub use roles::{CLUSTER_ROLES, ROLES};
pub use settings::RuleSetting;
