//! Lists objects from a cluster, and stores reports there. Nothing else in the command touches the network.

mod errors;
mod kubeconfig;
mod objects;
mod oidc;
pub mod rollout;
pub mod wanted;

use std::fmt::Arguments;
use std::path::PathBuf;
use std::time::Duration;

use deputy_core::escaped;
use deputy_manifests::{CLUSTER, File, Problem};
use deputy_patterns::credentials;
use kube::Client;
use kube::api::ListParams;
use serde::Deserialize;
use tokio::runtime::Runtime;

use crate::wanted::{Collection, Purpose};

const PAGE_SIZE: u32 = 500;
const FIRST_ANSWER: Duration = Duration::from_secs(8);
const PAGE_ANSWER: Duration = Duration::from_secs(90);

/// Which cluster to ask, and as whom. Without either, it is kubectl's.
pub struct Login {
    pub context: Option<String>,
    pub kubeconfig: Option<PathBuf>,
}

/// It is told how far a long listing is.
pub type Progress<'p> = dyn FnMut(Arguments) + 'p;

pub struct Live {
    runtime: Runtime,
    client: Client,
    /// Its address, without credentials.
    pub server: String,
    /// The one that was asked for, or else the context's.
    pub namespace: String,
    /// Workloads are listed only there.
    is_confined: bool,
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
    /// Go writes an empty list as null. A page without the key is no list.
    #[serde(deserialize_with = "Option::deserialize")]
    items: Option<Vec<serde::de::IgnoredAny>>,
}

#[derive(Deserialize)]
struct PageMetadata {
    #[serde(default, rename = "continue")]
    next: String,
}

impl Live {
    pub fn connect(connection: &Login, namespace: Option<&str>) -> Result<Self, Problem> {
        let problem = |message: String| Problem { file: CLUSTER.into(), line: 0, message };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(|error| problem(error.to_string()))?;
        let config = runtime
            .block_on(kubeconfig::load(connection))
            .map_err(|error| problem(format!("no usable kubeconfig: {}", errors::describe(&*error))))?;
        let server = credentials::mask_urls(&config.cluster_url.to_string());
        let namespace = namespace.unwrap_or(&config.default_namespace).into();
        let client = runtime.block_on(async { Client::try_from(config) });
        let client = client.map_err(|error| problem(errors::describe(&error)))?;
        let live = Self { runtime, client, server: server.clone(), namespace, is_confined: false, gaps: Vec::new() };
        // Everyone who is logged in may read this, and nobody else.
        match live.send(http::Request::get("/api").body(Vec::new()), FIRST_ANSWER) {
            Ok(_) => Ok(live),
            Err(Refusal::Other(cause)) => Err(problem(format!("can't reach {server}: {cause}"))),
            Err(Refusal::Forbidden) => Err(problem(format!("{server} doesn't know this user; log in again"))),
            Err(Refusal::NotServed) => Err(problem(format!("{server} is no Kubernetes API server"))),
        }
    }

    pub fn confine_to_namespace(&mut self) {
        self.is_confined = true;
    }

    fn send(
        &self,
        request: Result<http::Request<Vec<u8>>, impl ToString>,
        patience: Duration,
    ) -> Result<String, Refusal> {
        let request = request.map_err(|error| Refusal::Other(error.to_string()))?;
        match self.runtime.block_on(async { tokio::time::timeout(patience, self.client.request_text(request)).await }) {
            Ok(Ok(text)) => Ok(text),
            Ok(Err(kube::Error::Api(status))) => Err(match status.code {
                404 => Refusal::NotServed,
                401 | 403 => Refusal::Forbidden,
                _ => Refusal::Other(credentials::mask_text(&status.message)),
            }),
            Ok(Err(error)) => Err(Refusal::Other(errors::describe(&error))),
            Err(_) => Err(Refusal::Other(format!("no answer in {} seconds", patience.as_secs()))),
        }
    }

    /// A file for each page. Whatever is missing from them is added to `gaps`.
    pub fn list(&mut self, collections: &[Collection], progress: &mut Progress) -> Vec<File> {
        let mut files = Vec::new();
        for collection in collections {
            let gap = self.read(collection, &mut files, progress).err();
            self.gaps.extend(gap.filter(|_| collection.purpose != Purpose::Hint).map(|gap| escaped(&gap)));
        }
        files
    }

    /// The error says what is missing.
    fn read(&self, collection: &Collection, files: &mut Vec<File>, progress: &mut Progress) -> Result<(), String> {
        let is_confined = self.is_confined && collection.purpose == Purpose::Workloads;
        if is_confined && collection.is_cluster_scoped {
            return Ok(());
        }
        let (name, namespace) = (collection.name(), self.namespace.as_str());
        let mut read_in = |namespace| self.read_pages(collection, namespace, files, progress);
        match read_in(is_confined.then_some(namespace)) {
            Ok(()) | Err(Refusal::NotServed) => Ok(()),
            Err(Refusal::Other(cause)) => Err(format!("listing {name} failed: {cause}")),
            Err(Refusal::Forbidden)
                if !is_confined && !collection.is_cluster_scoped && read_in(Some(namespace)).is_ok() =>
            {
                Err(format!("this user may not list {name} outside the namespace {namespace}"))
            }
            Err(Refusal::Forbidden) => Err(format!("this user may not list {name}")),
        }
    }

    fn read_pages(
        &self,
        collection: &Collection,
        namespace: Option<&str>,
        files: &mut Vec<File>,
        progress: &mut Progress,
    ) -> Result<(), Refusal> {
        let path = kube::core::Request::new(collection.path(namespace));
        let mut query = ListParams::default().limit(PAGE_SIZE);
        query.label_selector = (!collection.labels.is_empty()).then(|| collection.labels.into());
        let mut count = 0;
        loop {
            progress(format_args!("listing {}: {count}", escaped(&collection.name())));
            let text = match self.send(path.list(&query), PAGE_ANSWER) {
                Err(Refusal::NotServed | Refusal::Forbidden) if query.continue_token.is_some() => {
                    return Err(Refusal::Other(format!("the server refused the page after {count} objects")));
                }
                answer => answer?,
            };
            let page: Page =
                serde_json::from_str(&text).map_err(|_| Refusal::Other("the answer is not a list".into()))?;
            let items = page.items.unwrap_or_default().len();
            if items > 0 {
                files.push(File::parse(&format!("{CLUSTER}/{}", collection.name()), text.into()).listed_from_cluster());
            }
            count += items;
            if page.metadata.next.is_empty() {
                return Ok(());
            }
            if query.continue_token.as_ref() == Some(&page.metadata.next) {
                return Err(Refusal::Other("the server sends the same page again and again".into()));
            }
            query.continue_token = Some(page.metadata.next);
        }
    }
}
