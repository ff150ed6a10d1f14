//! A file of YAML or JSON documents.

use std::fmt;

use deputy_core::{escaped, quoted, some_of};
use deputy_json::Json;

use crate::documents::{self, Fault, Parsed};
use crate::manifest::{Contents, Manifest};

/// Something wrong with the input, and where.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Problem {
    pub file: String,
    /// 0 if it is about the whole file.
    pub line: u32,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = if self.line == 0 { String::new() } else { format!(":{}", self.line) };
        write!(f, "{}{line}: {}", escaped(&self.file), escaped(&self.message))
    }
}

pub struct File {
    pub name: String,
    documents: Vec<Result<Parsed, Fault>>,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Named,
    /// Nobody named it, so it may be another tool's.
    Folder,
    /// A live cluster has stored it.
    Cluster,
}

impl File {
    pub fn parse(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), documents: documents::read(&bytes), origin: Origin::Named }
    }

    pub fn unreadable(name: &str, cause: impl fmt::Display) -> Self {
        Self { name: name.into(), documents: vec![Err(Fault::at(0, cause.to_string()))], origin: Origin::Named }
    }

    /// What has no trace of Kubernetes in it is then skipped, even if it can't be read.
    pub fn found_in_folder(self) -> Self {
        Self { origin: Origin::Folder, ..self }
    }

    pub fn listed_from_cluster(self) -> Self {
        Self { origin: Origin::Cluster, ..self }
    }

    pub fn is_stored(&self) -> bool {
        self.origin == Origin::Cluster
    }

    pub fn is_in_folder(&self) -> bool {
        self.origin == Origin::Folder
    }

    /// Each document as it is, with the line of each of its nodes. For files that hold no manifests.
    pub fn documents(&self) -> Result<Vec<(Json<'_>, &[u32])>, Problem> {
        let mut read = Vec::new();
        for document in &self.documents {
            match document {
                Ok(parsed) => read.push((parsed.document.root(), parsed.lines.as_slice())),
                Err(fault) => return Err(self.problem(fault.line, fault.message.clone())),
            }
        }
        Ok(read)
    }

    /// The Kubernetes objects in it, with lists opened, and all that is wrong with it. Other documents are skipped.
    pub fn manifests(&self) -> (Vec<Manifest<'_>>, Vec<Problem>) {
        Self::manifests_of(std::slice::from_ref(self))
    }

    pub fn manifests_of(files: &[File]) -> (Vec<Manifest<'_>>, Vec<Problem>) {
        let Contents { manifests, problems, .. } = Self::contents_of(files);
        (manifests, problems)
    }

    pub fn contents_of(files: &[File]) -> Contents<'_> {
        let (mut contents, mut foreign) = (Contents::default(), Vec::new());
        for file in files {
            let before = (contents.manifests.len(), contents.problems.len(), contents.skipped.len());
            let empty_before = contents.empty.len();
            file.add_to(&mut contents);
            if file.is_in_folder() && contents.manifests.len() == before.0 && contents.skipped.len() > before.2 {
                contents.skipped.truncate(before.2);
                foreign.push(file.name.clone());
            }
            if !file.is_in_folder()
                && empty_before == contents.empty.len()
                && before == (contents.manifests.len(), contents.problems.len(), contents.skipped.len())
            {
                contents.empty.push(file.problem(0, "it has no manifest".into()));
            }
        }
        if !foreign.is_empty() {
            contents.foreign =
                Some(escaped(&format!("skipped, as not Kubernetes manifests: {}", some_of(foreign.into_iter()))));
        }
        contents
    }

    fn add_to<'f>(&'f self, contents: &mut Contents<'f>) {
        for document in &self.documents {
            match document {
                Ok(parsed) => {
                    self.check_keys(parsed, contents);
                    Manifest::collect(self, parsed, contents);
                }
                Err(fault) if fault.is_foreign && self.is_in_folder() => {
                    contents.skipped.push(self.problem(fault.line, fault.message.clone()))
                }
                Err(fault) => contents.problems.push(self.problem(fault.line, fault.message.clone())),
            }
        }
    }

    /// kubectl keeps the last of repeated keys, so the first of two manifests with no separator would vanish.
    fn check_keys(&self, Parsed { document, lines, has_merges, .. }: &Parsed, contents: &mut Contents) {
        let root = document.root();
        if *has_merges || root.get("kind").is_none() {
            return;
        }
        let second = |key: &str| root.written_members().filter(|(own, _)| *own == key).map(|(_, value)| value).nth(1);
        let line_of =
            |value: Json| root.nodes_before(value).and_then(|offset| lines.get(offset - 1)).copied().unwrap_or(1);
        match (second("kind"), second("metadata"), second("spec")) {
            (Some(kind), Some(_), _) | (Some(kind), _, Some(_)) => {
                let message = "kind is given twice, so kubectl would drop a manifest; put a line of --- between them";
                contents.problems.push(self.problem(line_of(second("apiVersion").unwrap_or(kind)), message.into()));
            }
            (_, Some(value), _) | (_, _, Some(value)) => {
                let message = format!("{} is given twice, and only the last counts", quoted(value.key()));
                contents.skipped.push(self.problem(line_of(value), message));
            }
            _ => {}
        }
    }

    fn problem(&self, line: u32, message: String) -> Problem {
        Problem { file: self.name.clone(), line, message }
    }
}
