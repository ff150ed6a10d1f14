//! A bridge, and a network namespace on it for each Pod that runs. Nothing leads out of it.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU16, Ordering};

use anyhow::{Result, ensure};

use crate::process::run;

/// The bridge's own address, where the API server and the registry listen.
pub(crate) const GATEWAY: &str = "10.244.0.1";
const BRIDGE: &str = "pods";

fn ip(arguments: &str) -> Result<String> {
    run(Command::new("ip").args(arguments.split_whitespace()), b"")
}

pub(super) fn prepare() -> Result<()> {
    let links = ip("-oneline link")?;
    if links.contains(&format!(" {BRIDGE}:")) {
        return Ok(());
    }
    // Operators listen on every address that they find.
    ensure!(!links.contains(",UP"), "this is no network namespace of its own; run it through scripts/isolated");
    for step in [
        "link set lo up",
        "link add pods type bridge",
        &format!("address add {GATEWAY}/16 dev pods"),
        "link set pods up",
    ] {
        ip(step)?;
    }
    Ok(())
}

/// One that no other Pod has.
pub(super) fn next_address() -> String {
    static NEXT: AtomicU16 = AtomicU16::new(2);
    let [high, low] = NEXT.fetch_add(1, Ordering::Relaxed).to_be_bytes();
    format!("10.244.{high}.{low}")
}

/// Makes a namespace that is named after its address.
pub(super) fn attach(address: &str) -> Result<()> {
    if Path::new("/run/netns").join(address).exists() {
        return Ok(());
    }
    let link = format!("v{address}");
    for step in [
        format!("netns add {address}"),
        format!("link add {link} master {BRIDGE} up type veth peer name eth0 netns {address}"),
        format!("-netns {address} address add {address}/16 dev eth0"),
        format!("-netns {address} link set eth0 up"),
        format!("-netns {address} link set lo up"),
    ] {
        ip(&step)?;
    }
    Ok(())
}
