//! Istio's ambient mode. Its labels are live, so a running Pod can leave.

use deputy_core::{Cluster, Failure, Report, Violation};
use deputy_workload::Pod;

use super::Mesh;
use crate::Settings;
use crate::namespace::{judge_twice, never_injected, outside};
use crate::proxy::{bypass, rerouted_interface};

const MODE: &str = "istio.io/dataplane-mode";
const SIDECAR_STATUS: &str = "sidecar.istio.io/status";
const BYPASS_INBOUND: &str = "ambient.istio.io/bypass-inbound-capture";

pub struct Ambient;

impl Mesh for Ambient {
    fn is_opted_out(&self, pod: &Pod) -> bool {
        pod.label(MODE).is_some_and(|mode| mode.text == "none")
    }

    fn check_pod<'a>(&self, _: &Settings, pod: &Pod<'a>, report: &mut Report<'a>) {
        let opt_out = pod.label(MODE).filter(|_| self.is_opted_out(pod));
        report.extend(opt_out.map(|mark| bypass(MODE, mark, "opts out of the mesh")));
        let status = pod.annotation(SIDECAR_STATUS);
        report.extend(
            status.map(|mark| bypass(SIDECAR_STATUS, mark, "makes ambient mode skip the pod, as any value would")),
        );
        // Go's ParseBool reads it.
        let inbound = pod
            .annotation(BYPASS_INBOUND)
            .filter(|mark| matches!(mark.text, "1" | "t" | "T" | "true" | "True" | "TRUE"));
        report.extend(inbound.map(|mark| bypass(BYPASS_INBOUND, mark, "takes inbound traffic off the proxy")));
        report.extend(rerouted_interface(pod, "istio.io/reroute-virtual-interfaces"));
    }

    fn check_enrolment<'a>(
        &self,
        _: &Settings,
        pod: &Pod<'a>,
        namespace: &str,
        cluster: &dyn Cluster,
    ) -> Result<Option<Violation<'a>>, Failure> {
        if namespace == "kube-system" {
            return Ok(Some(never_injected(namespace)));
        }
        if pod.label(MODE).is_some_and(|mode| mode.text == "ambient") {
            return Ok(None);
        }
        judge_twice(namespace, cluster, |namespace| {
            let way_out = "Label it, or the pod, istio.io/dataplane-mode=ambient";
            (namespace.label(MODE) != Some("ambient"))
                .then(|| outside(namespace.name, "it is not labelled for ambient mode", way_out))
        })
    }

    fn enrolment_keys(&self) -> &'static [&'static str] {
        &[MODE]
    }
}
