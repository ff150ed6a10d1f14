//! Finds and reads the files that paths stand for.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use deputy_core::escaped;
use deputy_manifests::{File, STDIN};
use globset::GlobMatcher;
use walkdir::{DirEntry, WalkDir};

use crate::progress::Progress;

const KUSTOMIZATIONS: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

pub fn name_of(path: &Path) -> String {
    if path == "-" { STDIN.into() } else { path.display().to_string() }
}

#[derive(Default)]
pub struct Reader {
    /// Kept, since `-` may stand for both the policies and the manifests.
    stdin: Option<Vec<u8>>,
    pub notices: Vec<String>,
}

impl Reader {
    /// In a folder, only `.yaml`, `.yml` and `.json` files count, and nothing hidden. No file is read twice.
    pub fn read(&mut self, paths: &[PathBuf], excluded: &[GlobMatcher], progress: &mut Progress) -> Vec<File> {
        let (mut files, mut seen) = (Vec::new(), BTreeSet::new());
        let mut is_idle = vec![true; excluded.len()];
        for path in paths {
            if path == "-" {
                files.extend(seen.insert(path.clone()).then(|| self.read_stdin(&name_of(path))));
                continue;
            }
            let is_shown = |entry: &DirEntry| {
                let matching = excluded.iter().zip(&mut is_idle).filter(|(glob, _)| excludes(glob, path, entry));
                matching.map(|(_, is_idle)| *is_idle = false).count() == 0
                    && (entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
            };
            let mut has_files = false;
            for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
                has_files |= entry.as_ref().is_ok_and(is_wanted) || entry.is_err();
                match entry {
                    Ok(entry) if KUSTOMIZATIONS.iter().any(|name| entry.file_name() == *name) => {
                        let folder =
                            entry.path().parent().filter(|folder| *folder != "").unwrap_or(".".as_ref()).display();
                        self.notices.push(escaped(&format!(
                            "{folder} has a kustomization, which was not applied; to judge what is deployed, pipe it in: kubectl kustomize {folder} | deputy check --policies FILE -"
                        )));
                    }
                    Ok(entry)
                        if is_wanted(&entry)
                            && seen.insert(entry.path().canonicalize().unwrap_or(entry.path().into())) =>
                    {
                        progress.show(format_args!("reading file {}", files.len() + 1));
                        let file = parse(&name_of(entry.path()), std::fs::read(entry.path()));
                        files.push(if entry.depth() > 0 { file.found_in_folder() } else { file });
                    }
                    Err(error) => {
                        let culprit = error.path().unwrap_or(path);
                        // A link that leads nowhere or in a circle matters only if it is named like a manifest.
                        let is_harmless = error.depth() > 0 && culprit.is_symlink() && !has_manifest_extension(culprit);
                        let cause = error.io_error().map_or("the link leads in a circle".into(), ToString::to_string);
                        files.extend((!is_harmless).then(|| File::unreadable(&name_of(culprit), cause)));
                    }
                    Ok(_) => {}
                }
            }
            self.notices.extend((!has_files).then(|| escaped(&format!("{}: no file was read", name_of(path)))));
        }
        let idle = excluded.iter().zip(is_idle).filter(|(_, is_idle)| *is_idle);
        self.notices.extend(idle.map(|(glob, _)| escaped(&format!("--exclude {} matches nothing", glob.glob()))));
        files
    }

    fn read_stdin(&mut self, name: &str) -> File {
        let mut bytes = self.stdin.take().unwrap_or_default();
        let read = if bytes.is_empty() { std::io::stdin().read_to_end(&mut bytes) } else { Ok(0) };
        parse(name, read.map(|_| self.stdin.insert(bytes).clone()))
    }
}

/// By its path as it is printed, by its path below the folder that was given, or by its name.
fn excludes(glob: &GlobMatcher, folder: &Path, entry: &DirEntry) -> bool {
    let path = entry.path();
    [
        path,
        path.strip_prefix(".").unwrap_or(path),
        path.strip_prefix(folder).unwrap_or(path),
        entry.file_name().as_ref(),
    ]
    .iter()
    .any(|form| *form != "" && glob.is_match(form))
}

fn parse(name: &str, bytes: std::io::Result<Vec<u8>>) -> File {
    bytes.map_or_else(|error| File::unreadable(name, error), |bytes| File::parse(name, bytes))
}

fn is_wanted(entry: &DirEntry) -> bool {
    if entry.depth() == 0 {
        !entry.file_type().is_dir()
    } else {
        entry.file_type().is_file() && has_manifest_extension(entry.path())
    }
}

fn has_manifest_extension(path: &Path) -> bool {
    path.extension().is_some_and(|own| ["yaml", "yml", "json"].iter().any(|known| own.eq_ignore_ascii_case(known)))
}
