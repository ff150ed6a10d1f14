//! `deputy learn`.

use std::path::Path;

use deputy_check::Policies;
use deputy_learn::{Input, Output, Update};
use deputy_live::wanted::Wanted;
use deputy_manifests::Problem;
use similar::TextDiff;

use crate::arguments::{Learn, Written};
use crate::input::name_of;
use crate::sources::Sources;
use crate::{Outcome, print_partial, print_whole};

fn problem(path: &Path, cause: impl ToString) -> Vec<Problem> {
    vec![Problem { file: name_of(path), line: 0, message: cause.to_string() }]
}

pub fn learn(
    Learn { policies, cluster, namespace, registry, output, any_tag, update, prune, manifests }: &Learn,
) -> Outcome {
    let read = |path: &Path| {
        std::fs::read_to_string(path).map(|text| (name_of(path), text)).map_err(|cause| problem(path, cause))
    };
    let stored = update.as_deref().map(read).transpose()?;
    let only_namespace = namespace.given.as_deref();
    let mut sources = Sources::open(manifests, only_namespace)?;
    let default_namespace = &sources.default_namespace(only_namespace);
    let policies =
        (!policies.is_empty()).then(|| Policies::load(&sources.files(policies), default_namespace)).transpose()?;
    sources.confine_to(only_namespace);
    let is_anew = policies.is_none();
    let wanted = Wanted { workloads: true, taught_workloads: is_anew, annotated: is_anew, all_lookups: is_anew };
    let (mut existing, mut files) = sources.cluster(wanted, policies.as_ref().unwrap_or(&Policies::default()));
    files.extend(sources.manifests());
    existing.extend(sources.files(cluster));
    if let Some((path, gap)) = update.as_ref().zip(sources.gaps().first()).filter(|_| *prune) {
        return Err(problem(path, format!("nothing was changed, since --prune needs every object, and {gap}")));
    }

    let input = Input {
        cluster: &existing,
        only_namespace,
        registry: registry.as_deref(),
        output: if matches!(output, Written::Values) || update.is_some() { Output::Values } else { Output::Policies },
        policies: policies.as_ref(),
        any_tag: *any_tag,
        update: stored.as_ref().map(|(name, text)| Update { name, text, prunes: *prune }),
        ..Input::of(&files, default_namespace)
    };
    let mut learned = input.learn();
    if learned.workloads == 0 && learned.problems.is_empty() {
        learned.problems.push(sources.nothing("workloads"));
    }
    let (Some(path), Some((name, before)), true) = (update, &stored, learned.problems.is_empty()) else {
        return Ok(print_partial(sources, &learned.yaml, learned.notices, &learned.problems));
    };

    learned.notices.extend(
        sources.notices().into_iter().chain(sources.gaps().iter().map(|gap| format!("the result is partial: {gap}"))),
    );
    drop(sources);
    if learned.yaml == *before {
        learned.notices.push(format!("{name} is up to date"));
    } else {
        std::fs::write(path, &learned.yaml).map_err(|cause| problem(path, cause))?;
    }
    let changes = TextDiff::from_lines(before, &learned.yaml).unified_diff().header(name, name).to_string();
    Ok(print_whole(&changes, &learned.notices, &[]))
}
