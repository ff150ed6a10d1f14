//! What the policies leave to an author's choice: the images, names and labels that a witness should try.

use deputy_patterns::{Operator, glob, variable};
use serde_json::{Value, json};

use super::witness::NAME;
use crate::deployed::{Deployed, section_of};

/// Of each sort, for one witness.
const MAX_TRIED: usize = 6;
const DIGEST: &str = "sha256:0000000000000000000000000000000000000000000000000000000000000000";

/// A rule of an allowlist, or a waiver.
struct Rule<'p> {
    policy: &'p str,
    written: &'p Value,
    /// Its images may run at all, and aren't just those that something is kept to.
    allows_images: bool,
}

#[derive(Default)]
pub struct Openings<'p> {
    rules: Vec<Rule<'p>>,
    needs_digests: bool,
    /// Metadata that some policy's `objectSelector` or `exempt.controllers` lets by.
    pub disguise: Option<Value>,
}

fn texts<'v>(rule: &'v Value, key: &str) -> impl Iterator<Item = &'v str> + use<'v> {
    rule[key].as_array().into_iter().flatten().filter_map(Value::as_str)
}

impl<'p> Openings<'p> {
    pub fn of(policies: &'p [Deployed]) -> Self {
        let (mut openings, mut disguise) = (Self::default(), Value::Null);
        for policy in policies {
            let sections =
                policy.pack.policies().map(|own| (own.name, section_of(policy.module, &policy.settings, own)));
            for (name, section) in sections.chain([("", &policy.settings)]) {
                let entries = |key| section[key].as_array().into_iter().flatten();
                let allows_images = name == "image-allowlist";
                let rules = entries("allow").filter(|_| !name.is_empty()).map(|written| Rule {
                    policy: &policy.name,
                    written,
                    allows_images,
                });
                let all = rules.chain(entries("waivers").map(|written| Rule {
                    policy: &policy.name,
                    written,
                    allows_images: true,
                }));
                openings.rules.extend(all.filter(|rule| {
                    rule.allows_images || rule.written.get("images").or(rule.written.get("names")).is_some()
                }));
                openings.needs_digests |= section["requireDigest"] == true;
                if section["exempt"].get("controllers").is_some() {
                    let owner =
                        json!({"apiVersion": "v1", "kind": "ConfigMap", "name": NAME, "uid": NAME, "controller": true});
                    disguise["ownerReferences"] = json!([owner]);
                }
            }
            for requirement in policy.object_selector.requirements() {
                if matches!(requirement.operator, Operator::NotIn | Operator::DoesNotExist) {
                    disguise["labels"][&requirement.key] =
                        requirement.values.first().map_or(NAME, String::as_str).into();
                }
            }
        }
        Self { disguise: Some(disguise).filter(|disguise| !disguise.is_null()), ..openings }
    }

    fn rules_in(&self, namespace: &str) -> impl Iterator<Item = &Rule<'p>> {
        let is_here = move |rule: &&Rule| {
            rule.written.get("namespaces").is_none()
                || texts(rule.written, "namespaces").any(|own| glob::matches(own, namespace))
        };
        self.rules.iter().filter(is_here)
    }

    /// Those that one policy is likely to allow there.
    pub fn images(&self, policy: &str, namespace: &str) -> Vec<String> {
        let rules = self.rules_in(namespace).filter(|rule| rule.allows_images && rule.policy == policy);
        self.samples(rules.flat_map(|rule| texts(rule.written, "images").chain(rule.written.as_str())), namespace)
    }

    /// The names and the images that a rule for this Secret or account asks for.
    pub fn asked_for(&self, namespace: &str, name: &str) -> (Vec<String>, Vec<String>) {
        let lists = |rule: &&Value| {
            let mut patterns = texts(rule, "secrets").chain(texts(rule, "serviceAccounts"));
            rule.get("policies").is_some()
                || patterns.any(|pattern| {
                    glob::matches(&pattern.replace(variable::NAMESPACE, namespace).replace(variable::NAME, "*"), name)
                })
        };
        let rules: Vec<_> = self.rules_in(namespace).map(|rule| rule.written).filter(lists).collect();
        let names =
            rules.iter().filter_map(|rule| texts(rule, "names").next()).map(|pattern| pattern.replace('*', "x"));
        (names.take(MAX_TRIED).collect(), self.samples(rules.iter().flat_map(|rule| texts(rule, "images")), namespace))
    }

    fn samples<'t>(&self, patterns: impl Iterator<Item = &'t str>, namespace: &str) -> Vec<String> {
        let mut samples = Vec::new();
        for pattern in patterns.filter(|pattern| !pattern.starts_with("none.invalid/")) {
            let (name, digest) = pattern.split_once('@').map_or((pattern, None), |(name, digest)| (name, Some(digest)));
            let name = name.strip_prefix("**").map_or(name.into(), |rest| format!("witness.invalid/x{rest}"));
            let mut sample = name.replace(variable::NAMESPACE, namespace).replace("**", "x").replace('*', "x");
            match digest.filter(|digest| !digest.contains('*')).or(self.needs_digests.then_some(DIGEST)) {
                Some(digest) => sample += &format!("@{digest}"),
                // `latest` is often denied.
                None if !sample.rsplit('/').next().unwrap_or_default().contains(':') => sample += ":1",
                None => {}
            }
            if !samples.contains(&sample) {
                samples.push(sample);
            }
            if samples.len() == MAX_TRIED {
                break;
            }
        }
        samples
    }
}
