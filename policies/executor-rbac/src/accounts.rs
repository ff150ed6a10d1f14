//! The ServiceAccounts that a resource would run under.

use deputy_core::{Cluster, Failure, Freshness, Lookup, Report, Subject, Violation, quoted};
use deputy_json::Json;
use deputy_workload::operators::argo;
use deputy_workload::{Account, Concerns, Kind, Nature, Purpose, Scratch, Template, Workload};

pub static TEMPLATES: Lookup = Lookup::get(&argo::WORKFLOW_TEMPLATE, argo::TEMPLATE_FIELDS);
pub static CLUSTER_TEMPLATES: Lookup = Lookup::get(&argo::CLUSTER_WORKFLOW_TEMPLATE, argo::TEMPLATE_FIELDS);

/// The kinds that start pods from templates.
pub static RUNS: &[&Kind] = &[&argo::WORKFLOW, &argo::CRON_WORKFLOW];

/// Each one is a look-up.
const MAX_TEMPLATES: usize = 100;
const MAX_TEMPLATE_BYTES: usize = 4 << 20;

pub struct AccountUse<'a> {
    pub name: String,
    /// The field that names it, or the reference that leads to it.
    pub at: Option<Json<'a>>,
    /// How it comes in, if not by that field.
    pub origin: String,
    /// The executor uses its token.
    pub reports_results: bool,
}

/// A template that the resource references, at any remove.
pub struct Referenced<'a, 'c> {
    pub workload: Workload<'c>,
    /// The resource's own reference that leads to it.
    pub at: Json<'a>,
    /// `WorkflowTemplate "x"`
    pub title: String,
    pub is_base: bool,
}

/// A resource, with all the templates that it runs.
pub struct Run<'a, 'c> {
    pub subject: Subject<'a>,
    /// It starts pods, where a template only offers parts.
    pub starts: bool,
    pub referenced: Vec<Referenced<'a, 'c>>,
}

/// A reference that is still to be followed. It owns its name, which may come from the request or from the cluster.
struct Pending<'a> {
    at: Json<'a>,
    kind: &'static Kind,
    name: String,
    is_base: bool,
}

impl<'a> Pending<'a> {
    fn new(at: Json<'a>, template: Template, is_base: bool) -> Self {
        Self { at, kind: template.kind, name: template.name.text.into(), is_base }
    }
}

impl<'a, 'c> Run<'a, 'c> {
    pub fn gather(
        subject: Subject<'a>,
        concerns: Concerns,
        cluster: &'c dyn Cluster,
        scratch: &'c Scratch,
        report: &mut Report<'a>,
    ) -> Result<Self, Failure> {
        let resource = subject.resource;
        let starts = RUNS.iter().any(|kind| resource.is(kind)) || resource.nature() == Nature::Pod;
        let own = subject.workload.references.iter().rev().filter(|_| starts);
        let mut pending: Vec<_> = own
            .filter_map(|one| one.template.map(|template| Pending::new(one.at, template, template.is_base)))
            .collect();
        let (mut referenced, mut seen, mut bytes) = (Vec::new(), Vec::new(), 0);
        let mut unresolved = |at, title: &str, cause| {
            report.add(Violation::unresolved(at, &format!("the ServiceAccount of {title}"), cause))
        };
        let mut missing = Vec::new();

        while let Some(Pending { at, kind, name, is_base }) = pending.pop() {
            let key = (kind.is_cluster_scoped, is_base, name);
            if seen.contains(&key) {
                continue;
            }
            let title = format!("{} {}", kind.name, quoted(&key.2));
            if seen.len() == MAX_TEMPLATES || bytes > MAX_TEMPLATE_BYTES {
                unresolved(at, &title, "the workflow references more than the limit of 100 templates, or of 4 MiB");
                break;
            }
            let name = key.2.clone();
            seen.push(key);
            if subject.workload.placeholders.are_in(&name) {
                unresolved(at, &title, "the operator fills in the template's name later");
                continue;
            }
            let (lookup, namespace) =
                if kind.is_cluster_scoped { (&CLUSTER_TEMPLATES, "") } else { (&TEMPLATES, resource.namespace) };
            let Some(object) = cluster.get(lookup, namespace, &name, Freshness::Cached)? else {
                // A template in this namespace is judged for this namespace when it comes; one for the cluster isn't.
                if kind.is_cluster_scoped {
                    unresolved(at, &title, "the template does not exist");
                } else {
                    let problem = format!("{title} does not exist yet");
                    let way_out = "It is judged when it is created";
                    missing.push(Violation::of("template-missing", at, problem, way_out).warning());
                }
                continue;
            };
            bytes += object.weight();
            let workload = deputy_workload::read(object, Some(kind), &[], concerns, scratch);
            let mut accounts =
                workload.accounts.iter().filter(|account| is_base || !is_of_whole_spec(&workload, account));
            if accounts.any(|account| workload.placeholders.are_in(account.name.text))
                || workload.unresolved.iter().any(|one| one.concerns.contains(Concerns::ACCOUNTS))
                || workload.faults.iter().any(|one| one.concerns.contains(Concerns::ACCOUNTS))
            {
                unresolved(at, &title, "the template has a placeholder or a fault where an account can be named");
            }
            let calls = workload.references.iter().rev().filter_map(|reference| reference.template);
            pending.extend(calls.map(|template| Pending::new(at, template, false)));
            referenced.push(Referenced { workload, at, title, is_base });
        }
        report.extend(missing);
        Ok(Self { subject, starts, referenced })
    }

    pub fn bases(&self) -> impl Iterator<Item = &Workload<'c>> {
        self.referenced.iter().filter(|template| template.is_base).map(|template| &template.workload)
    }

    pub fn accounts(&self, default_account: &str) -> Vec<AccountUse<'a>> {
        let own = self.subject.workload;
        let is_pod = self.subject.resource.nature() == Nature::Pod;
        let names = |purpose| {
            if is_pod { own.accounts.iter().any(|one| one.purpose == purpose) } else { names_for_all(own, purpose) }
        };
        let has_executor = names(Purpose::Executor) || self.bases().any(|base| names_for_all(base, Purpose::Executor));
        let pod_has_token = !has_executor
            && own.scopes.iter().all(|scope| scope.automounts_token.and_then(Json::as_bool) != Some(false));
        let use_of = |name: &str, at, origin, purpose| {
            let reports_results = purpose == Purpose::Executor || (purpose == Purpose::Pod && pod_has_token);
            AccountUse { name: name.into(), at, origin, reports_results }
        };

        let mut uses: Vec<_> = own
            .accounts
            .iter()
            .map(|one| use_of(one.name.text, Some(one.name.at), String::new(), one.purpose))
            .collect();
        let replaced: Vec<_> =
            [Purpose::Pod, Purpose::Executor].into_iter().filter(|&one| names_for_all(own, one)).collect();
        for Referenced { workload, at, title, is_base } in &self.referenced {
            // What the workflow says for all its pods replaces what its base does, and a called template's spec isn't used.
            let applies =
                |one: &&Account| !is_of_whole_spec(workload, one) || (*is_base && !replaced.contains(&one.purpose));
            uses.extend(
                workload
                    .accounts
                    .iter()
                    .filter(applies)
                    .map(|one| use_of(one.name.text, Some(*at), format!(" of {title}"), one.purpose)),
            );
        }
        if self.starts && !names(Purpose::Pod) && !self.bases().any(|base| names_for_all(base, Purpose::Pod)) {
            let name = if is_pod { &crate::settings::default_account() } else { default_account };
            uses.push(use_of(name, None, " (the default, since none is named)".into(), Purpose::Pod));
        }
        uses.retain(|one| !own.placeholders.are_in(&one.name));
        uses
    }
}

fn is_of_whole_spec(workload: &Workload, account: &Account) -> bool {
    workload.scopes.get(account.scope).is_some_and(|scope| scope.is_shared())
}

/// Whether each spec of the resource, the one stored in status too, names an account for all its pods.
pub fn names_for_all(workload: &Workload, purpose: Purpose) -> bool {
    let mut specs = workload.scopes.iter().enumerate().filter(|(_, scope)| scope.is_shared()).peekable();
    // A key in another case may be ignored, which leaves the default.
    let names =
        |spec, one: &Account| one.scope == spec && one.purpose == purpose && one.name.at.key() == "serviceAccountName";
    specs.peek().is_some() && specs.all(|(spec, _)| workload.accounts.iter().any(|one| names(spec, one)))
}

/// Whether two versions name the same accounts in the same ways. What else they change is the UPDATE rule's to find.
pub fn are_alike<'a>(old: &Workload<'a>, new: &Workload<'a>) -> bool {
    let facts = |workload: &Workload<'a>| {
        let accounts: Vec<_> = workload.accounts.iter().map(|one| (one.name.text, one.purpose)).collect();
        let tokens: Vec<_> =
            workload.scopes.iter().filter_map(|scope| Some(scope.automounts_token?.as_bool())).collect();
        (accounts, tokens)
    };
    facts(old) == facts(new)
}
