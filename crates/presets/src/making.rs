//! How an operator makes a Pod, and so how a rule for what people submit shows in that Pod.

use deputy_core::PolicyId;
use deputy_core::scope::kind_pattern_matches;
use deputy_json::{Json, Mismatch};
use deputy_patterns::variable;
use serde::Deserialize;

use crate::rule::Rule;
use crate::tree::Text;

const ANY_WORDS: &str = "**";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Habits<'a> {
    /// The users who write the Pods.
    #[serde(borrow)]
    writers: Vec<&'a str>,
    via: Option<Via<'a>>,
    /// The lists whose rules hold in a Pod whoever writes it, since the operator adds to other people's Pods.
    in_anyones_pod: Vec<&'a str>,
    /// A sidecar and its host share one account, and neither knows the other's image.
    joins_pods: bool,
    /// The controller puts a digest in a tag's place.
    pins_digests: bool,
    /// Any container may see the processes of the others.
    shares_processes: bool,
    /// What runs where the author gives only args.
    default_command: Vec<&'a str>,
    /// The operator's own args, before the author's.
    args_before: Vec<&'a str>,
    /// The file that a script is put in, which is the last arg.
    script_arg: Option<&'a str>,
    /// The command runs through a Go template, and the args are joined from several resources.
    merges_runtimes: bool,
}

/// The kinds that the controller makes on the way to a Pod. Audits know no user, so they judge these too.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Via<'a> {
    #[serde(borrow)]
    kinds: Vec<&'a str>,
    users: Vec<&'a str>,
    /// They have all that the operator adds to a Pod.
    #[serde(default)]
    is_like_a_pod: bool,
}

pub struct Making<'a> {
    habits: Habits<'a>,
    written: Json<'a>,
    /// Those of the first tier, as `group/Kind`.
    kinds: Vec<&'a str>,
    /// Those of the mesh's proxy.
    injected_images: Vec<&'a str>,
}

/// One of the user's rules, as it shows in a Pod.
pub struct PodRule<'a> {
    pub rule: Rule<'a>,
    /// It allows more than the user's rule. A placeholder could then reach what only others may have.
    pub is_wider: bool,
}

fn owned<'a>(texts: &[&'a str]) -> Option<Vec<Text<'a>>> {
    Some(texts.iter().map(|&text| text.into()).collect())
}

impl<'a> Making<'a> {
    pub fn read(written: Json<'a>, kinds: Vec<&'a str>, injected_images: Vec<&'a str>) -> Result<Self, Mismatch> {
        let habits = written.read_members(&|key| !["adds", "leftToFirstTier", "otherImages"].contains(&key))?;
        Ok(Self { habits, written, kinds, injected_images })
    }

    /// The rules for what the operator adds to a Pod by itself.
    pub fn added_rules(&self, list: &str) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.written.items_at(&["adds", list]).chain(self.open_rules(list).into_iter().flat_map(Json::items))
    }

    /// Whether the user's values have the Pod tier allow anything of this list.
    pub fn leaves_to_first_tier(&self, list: &str) -> bool {
        self.open_rules(list).is_some()
    }

    fn open_rules(&self, list: &str) -> Option<Json<'a>> {
        let left = self.written.get("leftToFirstTier")?;
        if left.get("when")?.as_bool()? { left.at(&["adds", list]) } else { None }
    }

    /// A rule of the Pod tier for the kinds on the way to a Pod, if those need it.
    pub fn on_the_way(&self, rule: &Rule<'a>, is_waiver: bool) -> Option<Rule<'a>> {
        let via = self.habits.via.as_ref()?;
        if rule.users.is_none() && (is_waiver || !via.is_like_a_pod) {
            return None;
        }
        Some(Rule { kinds: owned(&via.kinds), users: owned(&via.users), ..rule.clone() })
    }

    /// `policy` is `None` for a waiver. The result is `None` if the rule is for none of the preset's kinds.
    pub fn in_a_pod(&self, rule: &Rule<'a>, policy: Option<PolicyId>) -> Option<PodRule<'a>> {
        let list = policy.and_then(PolicyId::list).unwrap_or_default();
        let mut pod = self.without_origin(rule, list)?;
        if policy == Some(PolicyId::SaInjectionWhitelist) && pod.rule.images.is_some() {
            // What the operator and the mesh add runs as the account too.
            pod.is_wider = true;
            if self.habits.joins_pods {
                pod.rule.images = None;
            }
        }
        self.pin_digests(&mut pod);
        self.add_other_images(&mut pod.rule, policy);
        if policy == Some(PolicyId::CommandAllowlist) {
            self.complete_command(&mut pod);
        }
        Some(pod)
    }

    /// A Pod has neither the author, nor the kind or name of what it comes from.
    fn without_origin(&self, rule: &Rule<'a>, list: &str) -> Option<PodRule<'a>> {
        let covered_kinds = self.kinds.iter().filter(|kind| is_for_kind(rule, kind)).count();
        if covered_kinds == 0 {
            return None;
        }
        let mut pod =
            Rule { kinds: None, names: None, users: None, groups: None, if_requester_may: None, ..rule.clone() };
        let mut is_wider = rule.is_for_certain_authors() || rule.names.is_some() || covered_kinds < self.kinds.len();
        for secret in pod.secrets.iter_mut().flatten() {
            is_wider |= forget_name(secret);
        }
        let is_scoped = is_wider || rule.kinds.is_some();
        if rule.is_for_certain_authors() || (is_scoped && !self.habits.in_anyones_pod.contains(&list)) {
            pod.users = owned(&self.habits.writers);
        }
        Some(PodRule { rule: pod, is_wider })
    }

    fn pin_digests(&self, pod: &mut PodRule<'a>) {
        if !self.habits.pins_digests {
            return;
        }
        for image in pod.rule.images.iter_mut().flatten() {
            let has_tag = image.rsplit('/').next().is_some_and(|last| last.contains(':'));
            if has_tag && !image.contains('@') {
                image.to_mut().push_str("@*");
                pod.is_wider = true;
            }
        }
    }

    /// The helpers that get what a rule keeps to some images.
    fn add_other_images(&self, rule: &mut Rule<'a>, policy: Option<PolicyId>) {
        let (Some(images), Some(list)) = (&mut rule.images, policy.and_then(PolicyId::list)) else { return };
        let mut others: Vec<_> = self.written.items_at(&["otherImages", list]).filter_map(Json::as_str).collect();
        let is_shared_secret = policy == Some(PolicyId::SecretScope) && self.habits.shares_processes;
        if is_shared_secret || policy == Some(PolicyId::SaInjectionWhitelist) {
            others.extend(&self.injected_images);
        }
        for other in others {
            if !images.iter().any(|own| own == other) {
                images.push(other.into());
            }
        }
    }

    fn complete_command(&self, PodRule { rule, is_wider }: &mut PodRule<'a>) {
        let habits = &self.habits;
        if !habits.default_command.is_empty() && rule.command.as_ref().is_none_or(Vec::is_empty) {
            rule.command = owned(&habits.default_command);
        }
        if !habits.args_before.is_empty() {
            rule.args.get_or_insert_default().splice(..0, habits.args_before.iter().map(|&word| word.into()));
        }
        if let Some(file) = habits.script_arg
            && rule.script
        {
            rule.script = false;
            let args = rule.args.get_or_insert_default();
            if !args.iter().any(|word| word == ANY_WORDS) {
                args.push(file.into());
            }
        }
        if habits.merges_runtimes {
            rule.command.get_or_insert_default().iter_mut().for_each(forget_template);
            rule.args = owned(&[ANY_WORDS]);
            rule.users = owned(&habits.writers);
            *is_wider = true;
        }
    }
}

fn is_for_kind(rule: &Rule, key: &str) -> bool {
    let (group, kind) = key.split_once('/').unwrap_or(("", key));
    rule.kinds.as_ref().is_none_or(|patterns| patterns.iter().any(|own| kind_pattern_matches(own, group, kind)))
}

/// Puts `*` in place of `${name}`, and tells whether that was there.
pub fn forget_name(pattern: &mut Text) -> bool {
    let has_name = pattern.contains(variable::NAME);
    if has_name {
        *pattern = pattern.replace(variable::NAME, "*").into();
    }
    has_name
}

/// In each line, puts `*` in place of all from the first `{{` to the last `}}`.
fn forget_template(word: &mut Text) {
    if !word.contains("{{") {
        return;
    }
    let mut plain = String::new();
    for line in word.split_inclusive('\n') {
        match line.split_once("{{").and_then(|(before, rest)| Some((before, rest.rsplit_once("}}")?.1))) {
            Some((before, after)) => plain.extend([before, "*", after]),
            None => plain.push_str(line),
        }
    }
    *word = plain.into();
}
