//! Lists objects from a cluster. Nothing else in the command touches the network.

use std::error::Error;
use std::time::Duration;

use deputy_core::escaped;
use deputy_offline::wanted::Collection;
use deputy_offline::{File, Problem};
use hyper_util::client::proxy::matcher::Matcher;
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use tokio::runtime::Runtime;

use crate::arguments::Connection;
use crate::progress::Progress;

const PAGE_SIZE: usize = 500;
const FIRST_ANSWER: Duration = Duration::from_secs(8);
const PAGE_ANSWER: Duration = Duration::from_secs(90);
/// The name that errors have in place of a file's.
pub const CLUSTER: &str = "<cluster>";

pub struct Live {
    runtime: Runtime,
    client: Client,
    /// Where a user who may not list everywhere is likeliest to have rights.
    namespace: String,
    /// What couldn't be listed.
    pub gaps: Vec<String>,
}

enum Refusal {
    NotServed,
    Forbidden,
    Other(String),
}

#[derive(Deserialize)]
struct Page {
    metadata: PageMetadata,
    items: Vec<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct PageMetadata {
    #[serde(default, rename = "continue")]
    next: String,
}

impl Live {
    pub fn connect(connection: &Connection, namespace: Option<&str>) -> Result<Self, Problem> {
        let problem = |message: String| Problem { file: CLUSTER.into(), line: 0, message };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(|error| problem(error.to_string()))?;
        let config = runtime
            .block_on(config_of(connection))
            .map_err(|error| problem(format!("no usable kubeconfig: {}", causes(&*error))))?;
        let (server, namespace) =
            (config.cluster_url.to_string(), namespace.unwrap_or(&config.default_namespace).into());
        let client = runtime.block_on(async { Client::try_from(config) }).map_err(|error| problem(causes(&error)))?;
        let live = Self { runtime, client, namespace, gaps: Vec::new() };
        // Everyone who is logged in may read this, and nobody else.
        match live.get("/api", FIRST_ANSWER) {
            Ok(_) => Ok(live),
            Err(Refusal::Other(cause)) => Err(problem(format!("can't reach {server}: {cause}"))),
            Err(Refusal::Forbidden) => Err(problem(format!("{server} doesn't know this user; log in again"))),
            Err(Refusal::NotServed) => Err(problem(format!("{server} is no Kubernetes API server"))),
        }
    }

    fn get(&self, path: &str, patience: Duration) -> Result<String, Refusal> {
        let request = http::Request::get(path).body(Vec::new()).map_err(|error| Refusal::Other(error.to_string()))?;
        match self.runtime.block_on(async { tokio::time::timeout(patience, self.client.request_text(request)).await }) {
            Ok(Ok(text)) => Ok(text),
            Ok(Err(kube::Error::Api(status))) => Err(match status.code {
                404 => Refusal::NotServed,
                401 | 403 => Refusal::Forbidden,
                _ => Refusal::Other(status.message),
            }),
            Ok(Err(error)) => Err(Refusal::Other(causes(&error))),
            Err(_) => Err(Refusal::Other(format!("no answer in {} seconds", patience.as_secs()))),
        }
    }

    /// A file for each page. Whatever is missing from them is added to `gaps`.
    pub fn list(&mut self, collections: &[Collection], progress: &mut Progress) -> Vec<File> {
        let mut files = Vec::new();
        for collection in collections {
            let name = collection.name();
            let gap = match self.read_pages(collection, None, &mut files, progress) {
                Ok(()) | Err(Refusal::NotServed) => continue,
                Err(Refusal::Other(cause)) => format!("listing {name} failed: {cause}"),
                Err(Refusal::Forbidden) => {
                    let namespace =
                        utf8_percent_encode(&self.namespace, NON_ALPHANUMERIC).to_string().replace("%2D", "-");
                    match !collection.is_cluster_scoped
                        && self.read_pages(collection, Some(&namespace), &mut files, progress).is_ok()
                    {
                        true => format!("this user may not list {name} outside the namespace {}", self.namespace),
                        false => format!("this user may not list {name}"),
                    }
                }
            };
            self.gaps.push(escaped(&gap));
        }
        files
    }

    fn read_pages(
        &self,
        collection: &Collection,
        namespace: Option<&str>,
        files: &mut Vec<File>,
        progress: &mut Progress,
    ) -> Result<(), Refusal> {
        let (mut next, mut count) = (String::new(), 0);
        loop {
            progress.show(format_args!("listing {}: {count}", escaped(&collection.name())));
            let query = format!("?limit={PAGE_SIZE}&continue={}", utf8_percent_encode(&next, NON_ALPHANUMERIC));
            let text = self.get(&(collection.path(namespace) + &query), PAGE_ANSWER)?;
            let page: Page =
                serde_json::from_str(&text).map_err(|_| Refusal::Other("the answer is not a list".into()))?;
            if !page.items.is_empty() {
                files.push(File::parse(&format!("{CLUSTER}/{}", collection.name()), text.into()));
            }
            (next, count) = (page.metadata.next, count + page.items.len());
            if next.is_empty() {
                return Ok(());
            }
        }
    }
}

async fn config_of(Connection { context, kubeconfig, .. }: &Connection) -> Result<Config, Box<dyn Error>> {
    let options = KubeConfigOptions { context: context.clone(), ..KubeConfigOptions::default() };
    let mut config = match kubeconfig {
        Some(path) => Config::from_custom_kubeconfig(Kubeconfig::read_from(path)?, &options).await?,
        None if context.is_some() || std::env::var_os("KUBERNETES_SERVICE_HOST").is_none() => {
            Config::from_kubeconfig(&options).await?
        }
        None => Config::infer().await?,
    };
    // kube takes HTTPS_PROXY as it is. kubectl spares loopback, and the hosts in NO_PROXY.
    let is_from_env = ["HTTPS_PROXY", "https_proxy"]
        .iter()
        .any(|name| std::env::var(name).is_ok_and(|url| url.parse().ok() == config.proxy_url));
    let host = config.cluster_url.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_loopback =
        host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback());
    if is_from_env && (is_loopback || Matcher::from_env().intercept(&config.cluster_url).is_none()) {
        config.proxy_url = None;
    }
    Ok(config)
}

/// The outermost error says what failed, and the innermost why.
fn causes(error: &(dyn Error + 'static)) -> String {
    let (own, root) = (
        error.to_string(),
        std::iter::successors(Some(error), |&error| error.source()).last().map(ToString::to_string),
    );
    root.filter(|root| !own.contains(root)).map_or(own.clone(), |root| format!("{own}: {root}"))
}
