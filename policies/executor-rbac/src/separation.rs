//! `requireSeparateExecutor`: the step's own code gets no token, and only the executor does.

use deputy_core::{Report, Violation};
use deputy_json::Json;
use deputy_workload::operators::argo;
use deputy_workload::{ContainerSet, Merge, Workload};

use crate::accounts::Run;

const SEPARATE: &str =
    "Set automountServiceAccountToken: false, and name the executor's account in executor.serviceAccountName";
const NO_TOKEN_VOLUME: &str = "Remove it, so that only the executor has a token";

pub fn check<'a>(run: &Run<'a, '_>, report: &mut Report<'a>) {
    let own = run.subject.workload;
    let violation = |at, problem: String, way_out| {
        Violation::of("executor-not-separate", at, problem, way_out).beside(ContainerSet::All)
    };
    let flags = mounting(own, true).map(|flag| (flag, SEPARATE));
    let routes = flags.chain(token_volumes(own).into_iter().map(|at| (at, NO_TOKEN_VOLUME)));
    report.extend(
        routes.map(|(at, way_out)| violation(Some(at), "the step's own code would get a token".into(), way_out)),
    );
    let mut refuse = |at, problem| report.add(violation(at, problem, SEPARATE));
    let spec_withholds = holds_for_all(own, |scope| withholds_token(own, scope));
    for template in &run.referenced {
        let spec_applies = template.is_base && !spec_withholds;
        if mounting(&template.workload, spec_applies).next().is_some() || !token_volumes(&template.workload).is_empty()
        {
            refuse(Some(template.at), format!("{} gives the step's own code a token", template.title));
        }
    }
    if !run.starts {
        return;
    }
    let everywhere = |holds: fn(&Workload, usize) -> bool| {
        let in_each_pod = |workload: &Workload| {
            workload.containers.iter().all(|one| one.merge.is_some() || holds(workload, one.scope))
        };
        let has_pods = !own.containers.is_empty() || !run.referenced.is_empty();
        holds_for_all(own, |scope| holds(own, scope))
            || run.bases().any(|base| holds_for_all(base, |scope| holds(base, scope)))
            || (has_pods && in_each_pod(own) && run.referenced.iter().all(|template| in_each_pod(&template.workload)))
    };
    if !everywhere(withholds_token) {
        refuse(None, "automountServiceAccountToken is not false, so the step's own code would get a token".into());
    } else if !everywhere(names_executor) {
        refuse(None, "no executor.serviceAccountName is set".into());
    }
}

fn mounting<'w, 'a>(workload: &'w Workload<'a>, with_spec: bool) -> impl Iterator<Item = Json<'a>> + 'w {
    let flags = workload
        .scopes
        .iter()
        .filter(move |scope| with_spec || !scope.is_shared())
        .filter_map(|scope| scope.automounts_token);
    // A patch that takes the flag away leaves the default, which is to mount it.
    flags.filter(|flag| flag.as_bool() != Some(false))
}

fn token_volumes<'a>(workload: &Workload<'a>) -> Vec<Json<'a>> {
    let mounted = workload.tokens.iter().filter(|token| workload.has_any(token.read_by));
    mounted.map(|token| token.name.at).chain(argo::routes_to_executor_token(workload)).collect()
}

fn withholds_token(workload: &Workload, scope: usize) -> bool {
    let flag = workload.scopes.get(scope).and_then(|scope| scope.automounts_token);
    flag.is_some_and(|flag| flag.as_bool() == Some(false) && flag.key() == "automountServiceAccountToken")
}

fn names_executor(workload: &Workload, scope: usize) -> bool {
    workload.scopes.get(scope).is_some_and(|scope| scope.names_executor)
}

/// Whether each spec says so itself, or in its template defaults.
fn holds_for_all(workload: &Workload, holds: impl Fn(usize) -> bool) -> bool {
    let scopes = || workload.scopes.iter().enumerate();
    let by_default = |spec| {
        scopes()
            .any(|(index, scope)| scope.parent == Some(spec) && scope.merge == Some(Merge::Defaults) && holds(index))
    };
    let mut specs = scopes().filter(|(_, scope)| scope.is_shared()).peekable();
    specs.peek().is_some() && specs.all(|(spec, _)| holds(spec) || by_default(spec))
}
