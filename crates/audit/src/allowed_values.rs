//! What the policies leave to an author's choice: the images, commands, names and labels that a witness should try.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use deputy_check::deployed::{Deployed, section_of};
use deputy_check::openness;
use deputy_patterns::{Operator, glob, variable};
use serde_json::{Value, json};

use crate::overlap::{Images, Words};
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
    by_namespace: HashMap<&'p str, Vec<&'p Value>>,
    /// Those with no `namespaces`, or with a pattern there.
    others: Vec<&'p Value>,
}

impl<'p> List<'p> {
    fn add(&mut self, rule: &'p Value) {
        if rule.get("namespaces").is_none() || texts(rule, "namespaces").any(|name| name.contains('*')) {
            return self.others.push(rule);
        }
        for namespace in texts(rule, "namespaces") {
            self.by_namespace.entry(namespace).or_default().push(rule);
        }
    }

    fn rules_in(&self, namespace: &str) -> impl Iterator<Item = &'p Value> {
        let is_here = move |rule: &&&Value| {
            rule.get("namespaces").is_none() || texts(rule, "namespaces").any(|own| glob::matches(own, namespace))
        };
        self.by_namespace.get(namespace).into_iter().flatten().chain(self.others.iter().filter(is_here)).copied()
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
    /// One for each of a rule's images.
    fn of_rule(rule: &Value, namespace: &str) -> Vec<Self> {
        let name = texts(rule, "names").next().map(|pattern| pattern.replace('*', "x"));
        let patterns = texts(rule, "images").chain(rule.as_str());
        if rule.is_object() && rule.get("images").is_none() {
            return vec![Self { name, ..Self::default() }];
        }
        patterns
            .map(|pattern| Self { name: name.clone(), images: Some(Images::of(pattern, namespace)), ..Self::default() })
            .collect()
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
}

#[derive(Default)]
pub struct AllowedValues<'p> {
    by_policy: HashMap<*const Deployed, Lists<'p>>,
    needs_digests: bool,
    /// Metadata that some policy's `objectSelector` or `exempt.controllers` lets by.
    pub disguise: Option<Value>,
}

fn texts<'v>(rule: &'v Value, key: &str) -> impl Iterator<Item = &'v str> + use<'v> {
    rule[key].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn entries<'v>(section: &'v Value, key: &str) -> impl Iterator<Item = &'v Value> + use<'v> {
    section[key].as_array().into_iter().flatten()
}

impl<'p> AllowedValues<'p> {
    pub fn of(policies: &'p [Deployed]) -> Self {
        let mut allowed_values = Self::default();
        let mut disguise = Value::Null;
        for policy in policies {
            let mut lists = Lists::default();
            for own in policy.loaded.policies() {
                let section = section_of(policy.module, &policy.settings, own);
                let (list, values) = match own.name {
                    "image-allowlist" => (lists.images.get_or_insert_default(), &["images"][..]),
                    "command-allowlist" => (lists.commands.get_or_insert_default(), &[][..]),
                    _ => (&mut lists.names, &["secrets", "serviceAccounts"][..]),
                };
                let waives = |waiver: &&Value| {
                    let lists_values =
                        ["images", "secrets", "serviceAccounts"].iter().any(|key| waiver.get(key).is_some());
                    values.iter().any(|key| waiver.get(key).is_some())
                        || (!lists_values && texts(waiver, "policies").any(|name| name == own.name))
                };
                let waivers = entries(section, "waivers").chain(entries(&policy.settings, "waivers"));
                entries(section, "allow").chain(waivers.filter(waives)).for_each(|rule| list.add(rule));
                allowed_values.needs_digests |= section["requireDigest"] == true;
                if [section, &policy.settings].iter().any(|settings| settings["exempt"].get("controllers").is_some()) {
                    let owner =
                        json!({"apiVersion": "v1", "kind": "ConfigMap", "name": NAME, "uid": NAME, "controller": true});
                    disguise["ownerReferences"] = json!([owner]);
                }
            }
            allowed_values.by_policy.insert(policy, lists);
            for requirement in policy.object_selector.requirements() {
                if matches!(requirement.operator, Operator::NotIn | Operator::DoesNotExist) {
                    disguise["labels"][&requirement.key] =
                        requirement.values.first().map_or(NAME, String::as_str).into();
                }
            }
        }
        Self { disguise: Some(disguise).filter(|disguise| !disguise.is_null()), ..allowed_values }
    }

    fn lists(&self, policies: &[&Deployed]) -> impl Iterator<Item = &Lists<'p>> {
        policies.iter().filter_map(|&policy| self.by_policy.get(&std::ptr::from_ref(policy)))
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
    fn image_lists(&self, policies: &[&Deployed], namespace: &str) -> Vec<Vec<Choice>> {
        let lists = self.lists(policies).filter_map(|lists| lists.images.as_ref());
        lists.map(|list| list.rules_in(namespace).flat_map(|rule| Choice::of_rule(rule, namespace)).collect()).collect()
    }

    fn command_lists(&self, policies: &[&Deployed], namespace: &str) -> Vec<Vec<Choice>> {
        let of_rule = |rule: &Value| {
            let is_waiver = rule.get("until").is_some();
            let words = (!is_waiver).then(|| ["command", "args"].map(|key| Words::of(texts(rule, key))));
            let mut choices = Choice::of_rule(rule, namespace);
            choices.iter_mut().for_each(|choice| choice.words.clone_from(&words));
            if rule["script"] == true {
                let with_script: Vec<_> =
                    choices.iter().map(|choice| Choice { has_script: true, ..choice.clone() }).collect();
                choices.extend(with_script);
            }
            choices
        };
        let lists = self.lists(policies).filter_map(|lists| lists.commands.as_ref());
        lists.map(|list| list.rules_in(namespace).flat_map(of_rule).filter(Choice::admits_own_code).collect()).collect()
    }

    /// What to try in a namespace, within what a rule asks of the resource.
    pub fn candidates(&self, start: &Choice, policies: &[&Deployed], namespace: &str) -> Candidates {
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
    pub fn conditions_for(&self, name: &str, policies: &[&Deployed], namespace: &str) -> Vec<Choice> {
        let lists_it = |rule: &&Value| {
            let mut patterns = texts(rule, "secrets").chain(texts(rule, "serviceAccounts")).peekable();
            let matches = |pattern: &str| {
                glob::matches(&pattern.replace(variable::NAMESPACE, namespace).replace(variable::NAME, "*"), name)
            };
            patterns.peek().is_none() || patterns.any(matches)
        };
        let rules = self.lists(policies).flat_map(|lists| lists.names.rules_in(namespace)).filter(lists_it);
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
