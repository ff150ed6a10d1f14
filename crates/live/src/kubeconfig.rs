//! Reads a kubeconfig as kubectl does, where the client library is stricter.

use std::error::Error;
use std::path::PathBuf;

use hyper_util::client::proxy::matcher::Matcher;
use kube::Config;
use kube::config::{AuthInfo, KubeConfigOptions, Kubeconfig};
use secrecy::ExposeSecret;

use crate::{Login, errors, oidc};

pub async fn load(connection: &Login) -> Result<Config, Box<dyn Error>> {
    let files = files_of(connection);
    if files.is_empty() && connection.context.is_none() && std::env::var_os("KUBERNETES_SERVICE_HOST").is_some() {
        return Ok(Config::incluster()?);
    }
    if files.is_empty() {
        return Err("there is none at $KUBECONFIG or ~/.kube/config".into());
    }
    let mut merged = Kubeconfig::default();
    for path in &files {
        let own =
            Kubeconfig::read_from(path).map_err(|error| format!("{}: {}", path.display(), errors::describe(&error)))?;
        merged = merged.merge(own)?;
    }
    let plain_servers = add_schemes(&mut merged);
    let options = KubeConfigOptions { context: connection.context.clone(), ..KubeConfigOptions::default() };
    let mut config = Config::from_custom_kubeconfig(merged, &options).await?;
    // Nobody asked for plain HTTP, so no credential goes over it.
    if plain_servers.iter().any(|server| config.cluster_url == server.as_str()) {
        config.auth_info = AuthInfo::default();
    }
    if let Some(path) = config.auth_info.token_file.take() {
        match std::fs::read_to_string(path) {
            Ok(token) => config.auth_info.token = Some(token.trim().into()),
            Err(_) if config.auth_info.token.is_some() => {}
            Err(cause) => return Err(format!("its tokenFile can't be read: {cause}").into()),
        }
    }
    let token = config.auth_info.token.as_ref().map_or("", ExposeSecret::expose_secret);
    if http::HeaderValue::from_str(token).is_err() {
        return Err("its token has a line break, or another character that HTTP doesn't take".into());
    }
    oidc::refresh(&mut config.auth_info, &files).await?;
    spare_proxy(&mut config);
    Ok(config)
}

/// A file that was asked for by name must be there. Of the others, those that are missing are skipped.
fn files_of(connection: &Login) -> Vec<PathBuf> {
    if let Some(path) = &connection.kubeconfig {
        return vec![path.clone()];
    }
    let listed: Vec<PathBuf> = match std::env::var_os("KUBECONFIG").filter(|list| !list.is_empty()) {
        Some(list) => std::env::split_paths(&list).collect(),
        None => std::env::home_dir().map(|home| home.join(".kube/config")).into_iter().collect(),
    };
    listed.into_iter().filter(|path| path.exists()).collect()
}

/// A server without a scheme gets HTTPS if anything says how to trust it. Returns those that get HTTP.
fn add_schemes(kubeconfig: &mut Kubeconfig) -> Vec<String> {
    let mut users = kubeconfig.auth_infos.iter().filter_map(|named| named.auth_info.as_ref());
    let has_certificate = users.any(|user| user.client_certificate.is_some() || user.client_certificate_data.is_some());
    let mut plain = Vec::new();
    for cluster in kubeconfig.clusters.iter_mut().filter_map(|named| named.cluster.as_mut()) {
        let Some(server) = cluster.server.as_mut().filter(|server| !server.contains("://")) else { continue };
        let has_authority = cluster.certificate_authority.is_some() || cluster.certificate_authority_data.is_some();
        if has_authority || has_certificate || cluster.insecure_skip_tls_verify == Some(true) {
            server.insert_str(0, "https://");
        } else {
            server.insert_str(0, "http://");
            plain.push(server.clone());
        }
    }
    plain
}

/// kube takes HTTPS_PROXY as it is. kubectl spares loopback, and the hosts in NO_PROXY.
pub fn spare_proxy(config: &mut Config) {
    let is_from_env = ["HTTPS_PROXY", "https_proxy"]
        .iter()
        .any(|name| std::env::var(name).is_ok_and(|url| url.parse().ok() == config.proxy_url));
    let host = config.cluster_url.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_loopback =
        host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback());
    if is_from_env && (is_loopback || Matcher::from_env().intercept(&config.cluster_url).is_none()) {
        config.proxy_url = None;
    }
}
