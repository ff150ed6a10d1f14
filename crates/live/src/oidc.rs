//! Refreshes the token of a kubeconfig's `oidc` provider, and saves it there, as kubectl does.
//!
//! kube can refresh one too, but forgets the result. Many issuers take each refresh token only once, so that would
//! log the user out of kubectl.

use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use kube::config::{AuthInfo, KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{FIRST_ANSWER, errors, kubeconfig};

const ID_TOKEN: &str = "id-token";
const REFRESH_TOKEN: &str = "refresh-token";
/// A token must outlive the listing.
const MIN_SECONDS_LEFT: u64 = 60;

type Provider = HashMap<String, String>;

#[derive(Deserialize)]
struct Claims {
    exp: u64,
}

#[derive(Deserialize)]
struct Discovery {
    token_endpoint: String,
}

#[derive(Deserialize)]
struct Tokens {
    id_token: String,
    refresh_token: Option<String>,
}

pub async fn refresh(user: &mut AuthInfo, files: &[PathBuf]) -> Result<(), Box<dyn Error>> {
    let Some(provider) = user.auth_provider.as_mut().filter(|provider| provider.name == "oidc") else { return Ok(()) };
    let provider = &mut provider.config;
    if !provider.contains_key(REFRESH_TOKEN) || provider.get(ID_TOKEN).is_some_and(|token| is_fresh(token)) {
        return Ok(());
    }
    let tokens = ask_issuer(provider).await.map_err(|cause| format!("its OIDC token has expired, and {cause}"))?;
    for (key, new) in [(REFRESH_TOKEN, tokens.refresh_token), (ID_TOKEN, Some(tokens.id_token))] {
        let Some(new) = new else { continue };
        if let Some(old) = provider.insert(key.into(), new.clone()).filter(|old| !old.is_empty() && *old != new) {
            save(files, &old, &new).map_err(|cause| format!("its new OIDC token can't be saved: {cause}"))?;
        }
    }
    Ok(())
}

fn is_fresh(token: &str) -> bool {
    let payload = token.split('.').nth(1).and_then(|payload| URL_SAFE_NO_PAD.decode(payload).ok());
    let claims = payload.and_then(|json| serde_json::from_slice::<Claims>(&json).ok());
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
    claims.is_some_and(|claims| claims.exp > now + MIN_SECONDS_LEFT)
}

async fn ask_issuer(provider: &Provider) -> Result<Tokens, String> {
    let value = |key| provider.get(key).map_or("", String::as_str);
    let address = format!("{}/.well-known/openid-configuration", value("idp-issuer-url").trim_end_matches('/'));
    let discovery: Discovery = exchange(provider, &address, None).await?;
    let mut form = form_urlencoded::Serializer::new(String::new());
    form.append_pair("grant_type", "refresh_token").append_pair("refresh_token", value(REFRESH_TOKEN));
    form.append_pair("client_id", value("client-id"));
    if !value("client-secret").is_empty() {
        form.append_pair("client_secret", value("client-secret"));
    }
    exchange(provider, &discovery.token_endpoint, Some(form.finish())).await
}

/// A GET, or a POST of a form. The error never quotes an answer, which can hold a token.
async fn exchange<T: DeserializeOwned>(provider: &Provider, address: &str, form: Option<String>) -> Result<T, String> {
    let unreachable =
        |error: &(dyn Error + 'static)| format!("its issuer can't be reached: {}", errors::describe(error));
    let address: http::Uri = address.parse().map_err(|error| unreachable(&error))?;
    let client = client_for(provider, &address).await.map_err(|error| unreachable(&*error))?;
    let request = http::Request::builder()
        .method(if form.is_some() { "POST" } else { "GET" })
        .uri(address.path_and_query().map_or("/", |path| path.as_str()))
        .header("Content-Type", "application/x-www-form-urlencoded")
        .body(form.unwrap_or_default().into_bytes())
        .map_err(|error| unreachable(&error))?;
    match tokio::time::timeout(FIRST_ANSWER, client.request_text(request)).await {
        Ok(Ok(text)) => serde_json::from_str(&text).map_err(|_| "its issuer gave no new one; log in again".into()),
        Ok(Err(kube::Error::Api(status))) => Err(format!("its issuer answered with {}; log in again", status.code)),
        Ok(Err(error)) => Err(unreachable(&error)),
        Err(error) => Err(unreachable(&error)),
    }
}

/// The issuer is described as a cluster, so that its authority and the proxy are read as a cluster's are.
async fn client_for(provider: &Provider, address: &http::Uri) -> Result<Client, Box<dyn Error>> {
    let (scheme, authority) = address.scheme_str().zip(address.authority()).ok_or("its address has no scheme")?;
    let cluster = json!({
        "server": format!("{scheme}://{authority}"),
        "certificate-authority": provider.get("idp-certificate-authority"),
        "certificate-authority-data": provider.get("idp-certificate-authority-data"),
    });
    let described: Kubeconfig = serde_json::from_value(json!({
        "current-context": "issuer",
        "contexts": [{"name": "issuer", "context": {"cluster": "issuer"}}],
        "clusters": [{"name": "issuer", "cluster": cluster}],
    }))?;
    let mut config = Config::from_custom_kubeconfig(described, &KubeConfigOptions::default()).await?;
    kubeconfig::spare_proxy(&mut config);
    Ok(Client::try_from(config)?)
}

/// Only the token's own text changes, so the rest of the file stays as its owner wrote it.
fn save(files: &[PathBuf], old: &str, new: &str) -> std::io::Result<()> {
    for path in files {
        let text = std::fs::read_to_string(path)?;
        let is_whole = |&(at, _): &(usize, &str)| {
            let is_edge =
                |letter: Option<char>| letter.is_none_or(|letter| letter.is_whitespace() || "\"',}".contains(letter));
            let key = text[..at].trim_end_matches([' ', '"', '\'', ':']);
            (key.ends_with(ID_TOKEN) || key.ends_with(REFRESH_TOKEN)) && is_edge(text[at + old.len()..].chars().next())
        };
        if let Some((at, _)) = text.match_indices(old).find(is_whole) {
            return std::fs::write(path, [&text[..at], new, &text[at + old.len()..]].concat());
        }
    }
    Ok(())
}
