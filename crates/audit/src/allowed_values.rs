//! What the policies leave to an author's choice: the images, commands, names and labels that a witness should try.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use deputy_check::deployed::Deployed;
use deputy_check::openness;
use deputy_core::Section;
use deputy_patterns::{ImagePattern, Operator, glob, variable};
use serde_json::{Value, json};

use crate::overlap::{Images, Words};
use crate::rule::{Limit, Rule, rules_of};
use crate::witness::{Code, NAME, OWN_COMMAND};

/// Where an author can put an image of their own: a host of theirs, or a registry where anyone gets an account.
const OWN_IMAGES: [&str; 13] = [
    "witness.invalid/own-code",
    "witness.invalid/**",
    "docker.io/deputy-witness/*",
    "ghcr.io/deputy-witness/**",
    "quay.io/deputy-witness/**",
    "gcr.io/deputy-witness/**",
    "*-docker.pkg.dev/deputy-witness/**",
    "public.ecr.aws/deputy-witness/**",
    "000000000000.dkr.ecr.*.amazonaws.com/**",
    "deputywitness.azurecr.io/**",
    "registry.gitlab.com/deputy-witness/**",
    "codeberg.org/deputy-witness/**",
    "ttl.sh/deputy-witness",
];

/// The rules of one allowlist of one policy, with its waivers.
#[derive(Default)]
struct List<'p> {
    by_namespace: HashMap<&'p str, Vec<Rc<Rule<'p>>>>,
    /// Those with no `namespaces`, or with a pattern there.
    others: Vec<Rc<Rule<'p>>>,
}

impl<'p> List<'p> {
    fn add(&mut self, rule: Rule<'p>) {
        let rule = Rc::new(rule);
        match rule.scope.namespaces {
            Some(namespaces) if !namespaces.texts().any(|name| name.contains('*')) => {
                for namespace in namespaces.texts() {
                    self.by_namespace.entry(namespace).or_default().push(Rc::clone(&rule));
                }
            }
            _ => self.others.push(rule),
        }
    }

    fn rules_in(&self, namespace: &str) -> impl Iterator<Item = &Rule<'p>> {
        let is_here = move |rule: &&Rc<Rule>| rule.scope.namespaces.is_none_or(|own| own.matches(namespace));
        let named = self.by_namespace.get(namespace).into_iter().flatten();
        named.chain(self.others.iter().filter(is_here)).map(|rule| &**rule)
    }
}

/// What is known of a witness so far. Whatever is `None` is still free.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Choice {
    name: Option<String>,
    images: Option<Images>,
    words: Option<[Words; 2]>,
    has_script: bool,
}

impl Choice {
    /// One for each of a rule's images, and another with a script if the rule allows one.
    fn of_rule(rule: &Rule, namespace: &str) -> Vec<Self> {
        let name = rule.scope.names.and_then(|names| names.texts().next()).map(|pattern| pattern.replace('*', "x"));
        let words_of = |patterns: &[String]| Words::of(patterns.iter().map(String::as_str));
        let words = rule.code.as_ref().map(|code| [words_of(code.command), words_of(code.args)]);
        let any_image = Self { name, words, ..Self::default() };
        let with_image = |pattern: &ImagePattern| Self {
            images: Some(Images::of(pattern.as_str(), namespace)),
            ..any_image.clone()
        };
        let mut choices = match rule.images {
            Some(patterns) => patterns.iter().map(with_image).collect(),
            None => vec![any_image],
        };
        if rule.code.as_ref().is_some_and(|code| code.allows_script) {
            let with_script: Vec<_> =
                choices.iter().map(|choice| Self { has_script: true, ..choice.clone() }).collect();
            choices.extend(with_script);
        }
        choices
    }

    fn meet(&self, other: &Self) -> Option<Self> {
        let images = match (&self.images, &other.images) {
            (Some(own), Some(other)) => Some(own.meet(other)?),
            (own, other) => own.clone().or(other.clone()),
        };
        let words = match (&self.words, &other.words) {
            (Some([command, args]), Some(other)) => Some([command.meet(&other[0])?, args.meet(&other[1])?]),
            (own, other) => own.clone().or(other.clone()),
        };
        Some(Self {
            name: self.name.clone().or(other.name.clone()),
            images,
            words,
            has_script: self.has_script || other.has_script,
        })
    }

    pub fn is_kept_to_images(&self) -> bool {
        self.images.is_some()
    }

    fn admits_own_code(&self) -> bool {
        let Some([command, args]) = &self.words else { return true };
        let patterns = [command.patterns(), args.patterns()].concat();
        self.has_script || openness::of(&patterns.iter().map(String::as_str).collect::<Vec<_>>()).admits_own_code()
    }

    /// The author's own code in the words that are left open: a shell line, and then words that no list denies.
    fn codes(&self) -> Vec<Code> {
        let Some([command, args]) = &self.words else {
            let own = || OWN_COMMAND.map(String::from).to_vec();
            let script = Code { has_script: true, ..Code::default() };
            return vec![Code { args: own(), ..Code::default() }, Code { command: own(), ..Code::default() }, script];
        };
        let with = |further: &[&str]| Code {
            command: command.sample(NAME, further),
            args: args.sample(NAME, further),
            has_script: self.has_script,
        };
        let mut codes = vec![with(&OWN_COMMAND), with(&[NAME])];
        // A kind may have a field for only one of them.
        codes.push(Code { command: command.sample(NAME, &[]), ..with(&[NAME]) });
        codes.push(Code { args: args.sample(NAME, &[]), ..with(&[NAME]) });
        codes.dedup();
        codes.retain(|code| *code != Code::default());
        codes
    }
}

/// An image for a witness, and the name that its rule asks for.
pub struct Pick {
    pub name: Option<String>,
    pub image: String,
}

pub struct Candidates {
    /// Those that are likely to be allowed, whoever made them.
    pub allowed_images: Rc<[Pick]>,
    pub own_images: Rc<[Pick]>,
    /// Each with the images that it may be allowed in.
    pub own_commands: Vec<(Code, Rc<[Pick]>)>,
}

#[derive(Default)]
struct Lists<'p> {
    images: Option<List<'p>>,
    commands: Option<List<'p>>,
    /// Of Secrets and accounts.
    names: List<'p>,
    /// The scopes of all rules and waivers that ask for a resource's name.
    for_certain_names: List<'p>,
}

#[derive(Default)]
pub struct AllowedValues<'p> {
    by_policy: RefCell<HashMap<*const Deployed, Rc<Lists<'p>>>>,
    needs_digests: bool,
    /// Metadata that some policy's `objectSelector` or `exempt.controllers` lets by.
    pub disguise: Option<Value>,
}

impl<'p> Lists<'p> {
    fn of(policy: &'p Deployed) -> Self {
        let mut lists = Self::default();
        for section in policy.loaded.sections() {
            for scope in section.scopes().into_iter().filter(|scope| scope.names.is_some()) {
                lists.for_certain_names.add(Rule { scope, ..Rule::default() });
            }
            let Some(limit) = Limit::of(section.descriptor.id) else { continue };
            let list = match limit {
                Limit::Images => lists.images.get_or_insert_default(),
                Limit::Commands => lists.commands.get_or_insert_default(),
                Limit::Names => &mut lists.names,
            };
            for rule in rules_of(section, limit) {
                list.add(rule);
            }
        }
        lists
    }
}

fn disguise_for(policies: &[Deployed]) -> Option<Value> {
    let mut disguise = Value::Null;
    for policy in policies {
        let mut exemptions = policy.loaded.sections().iter().flat_map(|section| &section.exempt);
        if exemptions.any(|exempt| exempt.controllers.is_some()) {
            let owner = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": NAME, "uid": NAME, "controller": true});
            disguise["ownerReferences"] = json!([owner]);
        }
        for requirement in policy.object_selector.requirements() {
            if matches!(requirement.operator, Operator::NotIn | Operator::DoesNotExist) {
                disguise["labels"][&requirement.key] = requirement.values.first().map_or(NAME, String::as_str).into();
            }
        }
    }
    if disguise.is_null() { None } else { Some(disguise) }
}

impl<'p> AllowedValues<'p> {
    pub fn of(policies: &'p [Deployed]) -> Self {
        let sections = policies.iter().flat_map(|policy| policy.loaded.sections());
        let mut image_settings = sections.filter_map(Section::settings::<deputy::image_allowlist::Settings>);
        Self {
            by_policy: RefCell::default(),
            needs_digests: image_settings.any(|settings| settings.require_digest),
            disguise: disguise_for(policies),
        }
    }

    fn lists(&self, policies: &[&'p Deployed]) -> Vec<Rc<Lists<'p>>> {
        let mut known = self.by_policy.borrow_mut();
        policies
            .iter()
            .map(|&policy| Rc::clone(known.entry(policy).or_insert_with(|| Rc::new(Lists::of(policy)))))
            .collect()
    }

    /// The patterns for Secrets and accounts that rules have for a namespace.
    pub fn names_in(&self, policies: &[&'p Deployed], namespace: &str) -> Vec<String> {
        let lists = self.lists(policies);
        let patterns = lists.iter().flat_map(|lists| lists.names.rules_in(namespace)).flat_map(|rule| &rule.names);
        patterns.map(|pattern| pattern.replace(variable::NAMESPACE, namespace)).collect()
    }

    /// The names that rules ask of a resource in a namespace.
    pub fn own_names_in(&self, policies: &[&'p Deployed], namespace: &str) -> Vec<String> {
        let lists = self.lists(policies);
        let rules = lists.iter().flat_map(|lists| lists.for_certain_names.rules_in(namespace));
        rules.filter_map(|rule| Some(rule.scope.names?.texts().next()?.replace('*', "x"))).collect()
    }

    fn picks(&self, choices: Vec<Choice>) -> Rc<[Pick]> {
        let mut picks = Vec::new();
        for Choice { name, images, .. } in choices {
            let samples = images.unwrap_or_else(|| Images::of(OWN_IMAGES[0], "")).samples(self.needs_digests);
            picks.extend(samples.map(|image| Pick { name: name.clone(), image }));
        }
        picks.into()
    }

    /// For each image allowlist, what it takes in a namespace.
    fn image_lists(&self, policies: &[&'p Deployed], namespace: &str) -> Vec<Vec<Choice>> {
        let all = self.lists(policies);
        let lists = all.iter().filter_map(|lists| lists.images.as_ref());
        lists.map(|list| list.rules_in(namespace).flat_map(|rule| Choice::of_rule(rule, namespace)).collect()).collect()
    }

    fn command_lists(&self, policies: &[&'p Deployed], namespace: &str) -> Vec<Vec<Choice>> {
        let of_rule = |rule: &Rule| Choice::of_rule(rule, namespace);
        let all = self.lists(policies);
        let lists = all.iter().filter_map(|lists| lists.commands.as_ref());
        lists.map(|list| list.rules_in(namespace).flat_map(of_rule).filter(Choice::admits_own_code).collect()).collect()
    }

    /// What to try in a namespace, within what a rule asks of the resource.
    pub fn candidates(&self, start: &Choice, policies: &[&'p Deployed], namespace: &str) -> Candidates {
        let mut image_lists = self.image_lists(policies, namespace);
        // The chart repeats a policy that it enforces in some namespaces.
        image_lists.dedup();
        let allowed = |choice: &Choice| self.picks(narrowed(vec![choice.clone()], &image_lists));

        let own = |pattern: &&str| start.meet(&Choice { images: Some(Images::of(pattern, "")), ..Choice::default() });
        let mut own_images: Vec<_> = OWN_IMAGES.iter().filter_map(own).collect();
        // The first stands for all that no allowlist names.
        let first = own_images.first().cloned();
        own_images.retain(|choice| image_lists.iter().flatten().any(|listed| listed.meet(choice).is_some()));
        own_images.extend(first);

        let mut own_commands = Vec::new();
        for choice in narrowed(vec![start.clone()], &self.command_lists(policies, namespace)) {
            if choice.admits_own_code() {
                let images = allowed(&choice);
                own_commands.extend(choice.codes().into_iter().map(|code| (code, Rc::clone(&images))));
            }
        }
        Candidates {
            allowed_images: allowed(start),
            own_images: self.picks(narrowed(own_images, &image_lists)),
            own_commands,
        }
    }

    /// What the rules for one Secret or account ask of a resource: a name, or images that it is kept to.
    pub fn conditions_for(&self, name: &str, policies: &[&'p Deployed], namespace: &str) -> Vec<Choice> {
        let matches = |pattern: &&str| {
            glob::matches(&pattern.replace(variable::NAMESPACE, namespace).replace(variable::NAME, "*"), name)
        };
        let lists_it = |rule: &&Rule| rule.names.is_empty() || rule.names.iter().any(matches);
        let all = self.lists(policies);
        let rules = all.iter().flat_map(|lists| lists.names.rules_in(namespace)).filter(lists_it);
        let mut choices: Vec<_> = rules.flat_map(|rule| Choice::of_rule(rule, namespace)).collect();
        choices.retain(|choice| *choice != Choice::default());
        choices
    }
}

/// Narrows some choices by each list in turn. What a list narrowed comes first, and what it didn't stays too, since
/// that list's policy may only warn, or not take this author or this object.
fn narrowed(mut choices: Vec<Choice>, lists: &[Vec<Choice>]) -> Vec<Choice> {
    for list in lists {
        let mut narrower = Vec::new();
        for choice in &choices {
            narrower.extend(list.iter().filter_map(|rule| choice.meet(rule)));
        }
        narrower.append(&mut choices);
        let mut seen = HashSet::new();
        narrower.retain(|choice| seen.insert(choice.clone()));
        choices = narrower;
    }
    choices
}
