//! Into a Pod that runs already: by exec, attach or a debug container.

use deputy_check::deployed::Deployed;
use deputy_json::Json;
use deputy_workload::operators::kubernetes::POD;

use super::judging::Write as Judged;
use super::{Search, Sort, Way};
use crate::places::{Place, Running};
use crate::rights::Permit;
use crate::rights::role::{CHANGE, Object, Right};
use crate::target::Target;
use crate::trial::Aim;
use crate::witness::NAME;

/// Before Kubernetes 1.35, a WebSocket needs only `get`.
const CONNECT: &[&str] = &["create", "get"];
static EXEC: Right = Right::to(CONNECT, "pods/exec", "");
static ATTACH: Right = Right::to(CONNECT, "pods/attach", "");
static DEBUG: Right = Right::to(CHANGE, "pods/ephemeralcontainers", "");
static CHANGE_PODS: Right = Right::to(CHANGE, "pods", "");

/// A workload's Pods get names of their own, which only a StatefulSet's let a rule foresee.
fn may_enter<'a>(search: &Search<'_, 'a>, right: &'static Right, running: &Running) -> Option<Permit<'a>> {
    search.view.may(right, Object::Some)?;
    let name = if running.is_pod { running.name.into() } else { format!("{}-0", running.name) };
    search.view.may(right, Object::Named(&name))
}

pub fn by_exec<'a>(search: &mut Search<'_, 'a>, place: &'a Place<'a>) {
    for running in &place.running {
        let takes_input = || running.containers().any(|one| one.get("stdin").and_then(Json::as_bool) == Some(true));
        let attach = || may_enter(search, &ATTACH, running).filter(|_| takes_input());
        let entering = may_enter(search, &EXEC, running).or_else(attach);
        if let Some(permit) = entering
            && place.has_token(running)
            && place.targets.contains(&running.account)
        {
            search.add(
                search.account(running.account),
                Way::open(Sort::Exec, &[permit], "a Pod that runs as it has its token"),
            );
        }
        // Pod Security doesn't judge a new image again.
        if let Some(permit) = entering.or_else(|| may_enter(search, &CHANGE_PODS, running))
            && running.reaches_node()
        {
            search.add(
                Target::Nodes,
                Way::open(Sort::PrivilegedPod, &[permit], "a Pod that runs there can get at its node"),
            );
        }
    }
}

pub fn by_debug_container<'a>(search: &mut Search<'_, 'a>, place: &'a Place<'a>) {
    let (world, namespace) = (search.world, search.view.namespace);
    let Some(pod) = search.view.may(&DEBUG, Object::Some).and_then(|_| world.kind_named("", POD.name)) else { return };
    for running in &place.running {
        let Some(permit) = may_enter(search, &DEBUG, running) else { continue };
        if !search.changes.restricts(namespace) && place.is_restricted() == Some(false) {
            search.add(
                Target::Nodes,
                Way::open(Sort::PrivilegedPod, &[permit], "Pod Security doesn't refuse a privileged debug container"),
            );
        }
        let fields = world.candidates(pod);
        let has_account = place.has_token(running) && place.targets.contains(&running.account);
        let to_account = fields
            .debug_image
            .filter(|_| has_account)
            .map(|field| (search.account(running.account), running.account, field));
        let to_secrets = fields.debug_secret.map(|field| (Target::Secrets { namespace }, NAME, field));
        for (target, name, candidate) in to_account.into_iter().chain(to_secrets) {
            if !search.wants(target) {
                continue;
            }
            let aim = Aim {
                kind: &world.kinds[pod],
                candidate,
                written_in: namespace,
                namespace,
                name: name.into(),
                own_name: Some(running.name),
                updates: true,
                subresource: "ephemeralcontainers",
            };
            let attempt = |policies: &[&'a Deployed]| {
                Some((
                    candidate.field.leaf.path.as_str(),
                    world.trials.run(&aim, policies, Some(&search.view.actor.identity)),
                ))
            };
            let how = "a debug container gets the Pod's token, and any Secret as env";
            let judged = Judged { sort: Sort::DebugContainer, kind: pod, permit, target, how, is_usual: false };
            if let Some(way) = search.judge(judged, &attempt) {
                search.add(target, way);
            }
        }
    }
}
