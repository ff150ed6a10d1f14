//! One file for each mesh.

mod ambient;
mod istio;
mod istio_capture;
mod linkerd;
pub mod maistra;

use deputy_core::{Cluster, Failure, Report, Violation};
use deputy_workload::Pod;

use crate::settings::{MeshName, Settings};

pub trait Mesh {
    /// Whether the pod says, in a way that the mesh honours, that it stays out.
    fn is_opted_out(&self, pod: &Pod) -> bool;

    /// What in the pod itself keeps traffic from a proxy.
    fn check_pod<'a>(&self, settings: &Settings, pod: &Pod<'a>, report: &mut Report<'a>);

    /// Why the mesh wouldn't take the pod in, in this namespace. It makes three look-ups at most.
    fn check_enrolment<'a>(
        &self,
        settings: &Settings,
        pod: &Pod<'a>,
        namespace: &str,
        cluster: &dyn Cluster,
    ) -> Result<Option<Violation<'a>>, Failure>;

    /// The pod's labels and annotations that `is_opted_out` and `check_enrolment` read.
    fn enrolment_keys(&self) -> &'static [&'static str];
}

impl Settings {
    pub(crate) fn mesh(&self) -> &'static dyn Mesh {
        match self.mesh {
            MeshName::Maistra => &maistra::Maistra,
            MeshName::Istio => &istio::Istio,
            MeshName::IstioAmbient => &ambient::Ambient,
            MeshName::Linkerd => &linkerd::Linkerd,
        }
    }
}
