//! What happens while policy-server is down.

use anyhow::{Result, ensure};
use deputy_testbed::process::eventually;

use crate::rig::{DEVELOPER, Rig};

pub fn blocks_little(rig: &Rig) -> Result<()> {
    let kubectl = |arguments: &str| rig.kubectl(DEVELOPER, arguments, "");
    kubectl("run during-outage --namespace=trial --image=busybox")?.accepted()?;
    // As a kubelet does.
    kubectl(r#"patch pod meshed --namespace=apps --subresource=status --patch={"status":{"phase":"Running"}}"#)?
        .accepted()?;
    // An administrator is still judged.
    let refused = rig.cluster.try_kubectl("create clusterrole reader --verb=get --resource=pods", "")?;
    ensure!(String::from_utf8(refused.stderr)?.contains("failed calling webhook"), "it did not wait for the policy");
    Ok(())
}

/// It exits if it can't put back a built-in role.
pub fn api_server_restarts(rig: &mut Rig) -> Result<()> {
    const ROLE: &str = "clusterrole system:heapster";
    ensure!(rig.cluster.try_kubectl(&format!("delete {ROLE}"), "")?.status.success(), "it has no such role");
    rig.cluster.stop_api_server();
    rig.cluster.start_api_server()?;
    eventually(10, || rig.kubectl(DEVELOPER, &format!("get {ROLE}"), "")?.accepted())
}
