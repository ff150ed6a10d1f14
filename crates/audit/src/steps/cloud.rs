//! The cloud's own way into the cluster. An account's cloud role is a gain of any step that gets the account.

use deputy_manifests::kubewarden::LEFT_ALONE as KUBE_SYSTEM;

use super::{Search, Sort, Way};
use crate::rights::role::{CHANGE, Object, Right};
use crate::target::Target;

pub const AWS_AUTH: &str = "aws-auth";
static CHANGE_CONFIG_MAPS: Right = Right::to(CHANGE, "configmaps", "");

pub fn find(search: &mut Search) {
    if search.world.is_on_eks
        && search.view.namespace == KUBE_SYSTEM
        && let Some(permit) = search.view.may(&CHANGE_CONFIG_MAPS, Object::Named(AWS_AUTH))
    {
        let how = "on EKS, the ConfigMap aws-auth puts any cloud identity into any group";
        search.add(Target::ADMIN, Way::open(Sort::AwsAuth, &[permit], how));
    }
}
