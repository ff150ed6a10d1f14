//! All that a command reads: files, and a live cluster.

use std::path::PathBuf;

use deputy_check::Policies;
use deputy_core::some_of;
use deputy_live::Live;
use deputy_live::wanted::{Collection, Wanted};
use deputy_manifests::{CLUSTER, DEFAULT_NAMESPACE, File, Problem};

use crate::arguments::Manifests;
use crate::input::Reader;
use crate::progress::Progress;

pub struct Sources<'a> {
    arguments: &'a Manifests,
    reader: Reader,
    live: Option<Live>,
    pub progress: Progress,
}

impl<'a> Sources<'a> {
    pub fn open(arguments: &'a Manifests, namespace: Option<&str>) -> Result<Self, Vec<Problem>> {
        let live = arguments.connection.login().map(|login| Live::connect(&login, namespace));
        Ok(Self {
            arguments,
            reader: Reader::default(),
            live: live.transpose().map_err(|problem| vec![problem])?,
            progress: Progress::new(),
        })
    }

    /// For manifests that name none: the one that was asked for, or else the context's.
    pub fn default_namespace(&self, given: Option<&str>) -> String {
        let contexts = self.live.as_ref().map(|live| live.namespace.as_str());
        given.or(contexts).unwrap_or(DEFAULT_NAMESPACE).into()
    }

    /// With `--live` and a namespace, only that namespace's workloads are listed.
    pub fn confine_to(&mut self, namespace: Option<&str>) {
        if let (Some(live), Some(_)) = (&mut self.live, namespace) {
            live.confine_to_namespace();
        }
    }

    pub fn files(&mut self, paths: &[PathBuf]) -> Vec<File> {
        self.reader.read(paths, &[], &mut self.progress)
    }

    /// Those that the command was given to work on.
    pub fn manifests(&mut self) -> Vec<File> {
        self.reader.read(&self.arguments.paths, &self.arguments.exclude, &mut self.progress)
    }

    /// None without `--live`.
    pub fn listed(&mut self, collections: &[Collection]) -> Vec<File> {
        self.live
            .as_mut()
            .map(|live| live.list(collections, &mut |state| self.progress.show(state)))
            .unwrap_or_default()
    }

    /// The cluster's CRDs, and then its other objects.
    pub fn cluster(&mut self, wanted: Wanted, policies: &Policies) -> (Vec<File>, Vec<File>) {
        let gaps_before = self.gaps().len();
        let definitions = self.listed(&[Collection::definitions()]);
        let are_all = self.gaps().len() == gaps_before;
        let collections = if self.live.is_some() {
            wanted.collections(are_all.then_some(&definitions), policies)
        } else {
            Vec::new()
        };
        (definitions, self.listed(&collections))
    }

    pub fn gaps(&self) -> Vec<String> {
        self.live.iter().flat_map(|live| live.gaps.clone()).collect()
    }

    pub fn notices(&self) -> Vec<String> {
        self.reader.notices.clone()
    }

    /// The API server, and the paths.
    pub fn names(&self) -> String {
        let paths = self.arguments.paths.iter().map(|path| crate::input::name_of(path));
        some_of(self.live.iter().map(|live| live.server.clone()).chain(paths).collect::<Vec<_>>().into_iter())
    }

    /// An empty pipe is more often a failed `helm template` than a clean bill.
    pub fn nothing(&self, what: &str) -> Problem {
        let names = self
            .arguments
            .paths
            .iter()
            .map(|path| crate::input::name_of(path))
            .chain(self.live.as_ref().map(|_| CLUSTER.into()));
        let gaps = self.gaps();
        let message = if gaps.is_empty() {
            format!("no {what} found")
        } else {
            format!("no {what} could be read: {}", some_of(gaps.into_iter()))
        };
        Problem { file: names.collect::<Vec<_>>().join(", "), line: 0, message }
    }
}
