//! Whether an UPDATE brings new code, and to which containers.

use std::collections::BTreeMap;

use crate::model::Workload;
use crate::who::Who;

/// Compares the images and commands of two versions of a resource. Both must have been read for both.
pub struct CodeChange<'w, 'a> {
    old: Code<'w, 'a>,
    new: Code<'w, 'a>,
    /// Fragments land on any container, so new code in one is new everywhere.
    fragments_gain: bool,
    known: BTreeMap<(Containers, Containers), bool>,
}

type Containers = Option<Vec<usize>>;

struct Code<'w, 'a> {
    workload: &'w Workload<'a>,
    by_container: Vec<Vec<String>>,
    /// Images and references that are no container's.
    loose: Vec<String>,
}

impl<'w, 'a> Code<'w, 'a> {
    fn new(workload: &'w Workload<'a>) -> Self {
        let images = |container: &crate::Container| container.images.iter().map(|image| image.text.into()).collect();
        let mut by_container: Vec<Vec<String>> = workload.containers.iter().map(images).collect();
        for command in workload.commands() {
            by_container.get_mut(command.container).into_iter().for_each(|code| code.push(command.fingerprint()));
        }
        let texts = workload.images.iter().chain(&workload.retags).map(|field| field.text.into());
        let loose = texts.chain(workload.references.iter().map(|reference| reference.at.to_string())).collect();
        Self { workload, by_container, loose }
    }

    fn of_fragments(&self) -> Vec<&str> {
        let merged = self.workload.containers.iter().zip(&self.by_container).filter(|(one, _)| one.merge.is_some());
        merged.flat_map(|(_, code)| code).map(String::as_str).collect()
    }

    /// The containers that some sets come to, or `None` for the whole resource.
    fn containers(&self, whos: &[Who<'a>]) -> Containers {
        // What the operator or a remote host does with a Secret is up to the whole resource.
        let listed = |&who| self.workload.containers_of(who).filter(|_| !matches!(who, Who::Operator | Who::Outside));
        let mut containers = whos.iter().map(listed).collect::<Option<Vec<_>>>()?.concat();
        containers.sort_unstable();
        containers.dedup();
        Some(containers)
    }

    fn of(&self, containers: &Containers) -> Vec<&str> {
        match containers {
            Some(listed) => {
                listed.iter().filter_map(|&index| self.by_container.get(index)).flatten().map(String::as_str).collect()
            }
            None => self.by_container.iter().flatten().chain(&self.loose).map(String::as_str).collect(),
        }
    }
}

impl<'w, 'a> CodeChange<'w, 'a> {
    pub fn new(old: &'w Workload<'a>, new: &'w Workload<'a>) -> Self {
        let (old, new) = (Code::new(old), Code::new(new));
        let fragments_gain = has_more(new.of_fragments(), old.of_fragments());
        Self { old, new, fragments_gain, known: BTreeMap::new() }
    }

    /// Whether the containers `now`, of the new version, run anything that those `before`, of the old, didn't.
    pub fn gains(&mut self, before: &[Who<'a>], now: &[Who<'a>]) -> bool {
        let answer = self.known.entry((self.old.containers(before), self.new.containers(now)));
        self.fragments_gain
            || *answer.or_insert_with_key(|(before, now)| has_more(self.new.of(now), self.old.of(before)))
    }
}

/// Whether `new` has anything more often than `old`.
fn has_more(mut new: Vec<&str>, mut old: Vec<&str>) -> bool {
    new.sort_unstable();
    old.sort_unstable();
    let mut old = old.into_iter();
    !new.into_iter().all(|wanted| old.any(|had| had == wanted))
}
