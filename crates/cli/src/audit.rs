//! `deputy audit`.

use std::time::SystemTime;

use deputy_audit::{Input, Known, Origin};
use deputy_check::Policies;
use deputy_core::some_of;
use deputy_live::wanted::{Collection, Wanted};
use deputy_manifests::Problem;
use deputy_reports::PolicyReport;

use crate::arguments::Audit;
use crate::publish::Publisher;
use crate::sources::Sources;
use crate::{Outcome, print_whole, status_of, tell, written};

pub fn audit(arguments: &Audit) -> Outcome {
    let Some(login) = arguments.manifests.connection.login().filter(|_| arguments.publish) else {
        return run(arguments, None);
    };
    let publisher = Publisher::start(&login, arguments.report_kind).map_err(|problem| vec![problem])?;
    run(arguments, Some(&publisher)).map_err(|mut problems| {
        let message = format!(
            "The audit failed, so the paths are those of the one before it: {}",
            some_of(problems.iter().map(Problem::to_string))
        );
        problems.extend(publisher.fail(&message).err());
        problems
    })
}

fn run(arguments: &Audit, publisher: Option<&Publisher>) -> Outcome {
    let Audit { policies, namespace, fail_on, output, color, manifests, .. } = arguments;
    let mut sources = Sources::open(manifests, namespace.given.as_deref())?;
    let mut known = known_paths(arguments, &mut sources).map_err(|problem| vec![problem])?;
    if let Some(ids) = publisher.and_then(|own| PolicyReport::open_ids(&own.earlier)) {
        known.set_baseline(ids);
    }
    let default_namespace = &sources.default_namespace(namespace.given.as_deref());
    let given =
        (!policies.is_empty()).then(|| Policies::load(&sources.files(policies), default_namespace)).transpose()?;
    let mut files = if given.is_none() { sources.listed(&Collection::policies()) } else { Vec::new() };
    let wanted = Wanted { workloads: true, taught_workloads: true, annotated: false, all_lookups: true };
    let (definitions, objects) = sources.cluster(wanted, given.as_ref().unwrap_or(&Policies::default()));
    files.extend(
        definitions
            .into_iter()
            .chain(objects)
            .chain(sources.listed(&[Collection::proxy_settings()]))
            .chain(sources.manifests()),
    );

    let (gaps, notices, nothing) = (sources.gaps(), sources.notices(), sources.nothing("Kubernetes objects"));
    let made_at = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let origin = Origin { made_at, cluster: sources.names(), ..Origin::default() };
    drop(sources);
    let input = Input {
        policies: given.as_ref(),
        is_whole: manifests.connection.live && manifests.paths.is_empty() && gaps.is_empty(),
        gaps,
        with_system: arguments.include_system,
        from: arguments.from.as_ref(),
        to: arguments.to.as_ref(),
        known,
        origin,
        ..Input::of(&files, default_namespace)
    };
    input.audit(|mut audit| {
        audit.notices.extend(notices.into_iter().chain(deputy_reports::left_out_of_audit(&audit, *output)));
        if audit.is_empty() {
            audit.problems.extend(audit.problems.is_empty().then_some(nothing));
            tell(&audit.notices, &[]);
            return Err(audit.problems);
        }
        tell(&audit.notices, &audit.problems);
        let is_unjudged =
            !audit.gaps.is_empty() || !audit.undecided.is_empty() || audit.coverage.iter().any(|row| row.has_gap());
        let status = status_of(audit.failing_paths() > 0 || (fail_on.is_some() && is_unjudged), &audit.problems);
        let Some(publisher) = publisher else {
            return Ok(written(deputy_reports::print_audit(&audit, *output, arguments.report_kind, *color), status));
        };
        // An open path is for the reports to tell. The job has done its work.
        publisher.finish(&audit).map_err(|problem| vec![problem])?;
        Ok(print_whole(&format!("{}.\n", audit.headline()), &[], &[])
            .max(status_of(!audit.gaps.is_empty(), &audit.problems)))
    })?
}

fn known_paths(Audit { baseline, accept, .. }: &Audit, sources: &mut Sources) -> Result<Known, Problem> {
    let mut known = Known::default();
    sources.files(baseline.as_slice()).iter().try_for_each(|file| known.read_baseline(file))?;
    sources.files(accept).iter().try_for_each(|file| known.read_accepted(file))?;
    Ok(known)
}
