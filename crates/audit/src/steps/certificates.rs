//! A client certificate for any user.
//!
//! The right to `sign` is no step: it lets someone store a certificate, and only the authority's key makes one valid.

use super::{Search, Sort, Way};
use crate::rights::role::{CHANGE, CREATE, Object, Right};
use crate::target::Target;

const CERTIFICATES: &str = "certificates.k8s.io";
static REQUEST: Right = Right::to(CREATE, "certificatesigningrequests", CERTIFICATES).cluster_wide();
static APPROVE: Right = Right::to(CHANGE, "certificatesigningrequests/approval", CERTIFICATES).cluster_wide();
static SPEAK_FOR_SIGNER: Right = Right::to(&["approve"], "signers", CERTIFICATES).cluster_wide();

pub fn find(search: &mut Search) {
    let view = &search.view;
    let for_signer =
        |name| [name, "kubernetes.io/*"].into_iter().find_map(|name| view.may(&SPEAK_FOR_SIGNER, Object::Named(name)));
    let Some((request, approve)) = view.may(&REQUEST, Object::Some).zip(view.may(&APPROVE, Object::Some)) else {
        return;
    };
    let [of_clients, of_nodes] =
        ["kubernetes.io/kube-apiserver-client", "kubernetes.io/kube-apiserver-client-kubelet"].map(for_signer);
    if let Some(signer) = of_clients {
        let how = "it approves its own certificate for any user, such as the controller manager";
        search.add(Target::ADMIN, Way::open(Sort::Certificate, &[approve, request, signer], how));
    }
    if let Some(signer) = of_nodes {
        search.add(
            Target::Nodes,
            Way::open(Sort::Certificate, &[approve, request, signer], "it approves its own certificate for any node"),
        );
    }
}
