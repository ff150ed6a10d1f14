//! Where a learned namespace, address, file or cloud role is itself a hole.

use std::net::IpAddr;

use deputy_patterns::Address;
use serde_json::Value;

/// The end of a sentence about a rule.
pub fn of(rule: &Value) -> Option<&'static str> {
    let texts = |key: &str| rule[key].as_array().into_iter().flatten().filter_map(Value::as_str);
    if rule["ambient"] == true {
        return Some("lends the operator's own credentials");
    }
    if rule["asOperator"] == true {
        return Some("lets it name no ServiceAccount, and so act with the operator's own rights");
    }
    if texts("shared").any(|name| name.starts_with("ClusterSecretStore/")) && rule.get("keys").is_none() {
        return Some("allows every key of a shared store");
    }
    if texts("otherNamespaces").any(|name| name == "*") {
        return Some("lets it point into any namespace");
    }
    if texts("otherNamespaces").any(|name| name == "kube-system") {
        return Some("lets it point into kube-system");
    }
    if texts("embedded")
        .any(|kind| kind.starts_with("rbac.authorization.k8s.io/") || ["core/Secret", "*/*"].contains(&kind))
    {
        return Some("has the operator create roles, bindings or token Secrets with its own rights");
    }
    let namespaces: Vec<_> = texts("namespaces").collect();
    let mut addresses = texts("addresses").filter_map(|text| Address::parse(text).ok());
    addresses.find_map(|address| of_address(&address, &namespaces)).or_else(|| texts("files").find_map(of_file))
}

fn of_address(address: &Address, namespaces: &[&str]) -> Option<&'static str> {
    let is_link_local = |ip| match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    };
    if address.host == "metadata.google.internal" || address.ip.is_some_and(is_link_local) {
        return Some("sends the operator to the cloud's metadata service");
    }
    if address.host == "localhost" || address.ip.is_some_and(|ip| ip.is_loopback()) {
        return Some("sends the operator to its own Pod");
    }
    // A Service is `name.namespace`, and a Pod behind one is `pod.name.namespace.svc`.
    let service = address.host.split_once(".svc").map_or(address.host.as_str(), |(before, _)| before);
    let is_in_cluster = service.len() < address.host.len() || service.matches('.').count() == 1;
    let is_tenants = service.rsplit_once('.').is_some_and(|(_, namespace)| namespaces.contains(&namespace));
    if is_in_cluster && is_tenants {
        return Some(
            "sends the operator to a Service inside the tenant's namespace, where the tenant decides what listens",
        );
    }
    None
}

fn of_file(path: &str) -> Option<&'static str> {
    const WHOLE: [&str; 9] = ["/", "/etc", "/proc", "/root", "/run", "/var", "/var/lib", "/var/run", "/dev"];
    if path.contains("/run/secrets") || path.ends_with("token") {
        return Some("names a token's path, so the tenant can have that token sent out");
    }
    let is_the_nodes =
        path.starts_with("/var/lib/kubelet") || path.starts_with("/etc/kubernetes") || path.ends_with(".sock");
    if is_the_nodes || WHOLE.contains(&path) {
        return Some("gives a path that holds the node's credentials, or controls it");
    }
    None
}
