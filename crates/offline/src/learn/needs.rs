//! The rules that each resource needs, and who needs each.

use std::collections::{BTreeMap, BTreeSet};

use deputy_core::{Resource, some_of};
use deputy_patterns::{Glob, Image, ImagePattern, MAX_PATTERNS};
use deputy_workload::{Concerns, Field, Fit, ImageTest, Nature, Scratch, Value, Who, Word, Workload};

use super::yaml;
use crate::manifest::title;

/// Each entry of a list, as YAML, and the resources that need it.
#[derive(Default)]
struct Entries(BTreeMap<String, BTreeSet<String>>);

#[derive(Default)]
pub struct Needs {
    images: Entries,
    commands: Entries,
    secrets: Entries,
    pull_secrets: Entries,
    accounts: Entries,
}

impl Entries {
    fn add(&mut self, entry: String, resource: &Resource) {
        self.0.entry(entry).or_default().insert(title(resource));
    }

    fn add_rule(&mut self, keys: impl IntoIterator<Item = Option<String>>, resource: &Resource) {
        self.add(keys.into_iter().flatten().collect::<Vec<_>>().join("\n    "), resource);
    }

    fn under(&self, key: &str) -> String {
        let entry = |(entry, needers): (&String, &BTreeSet<String>)| {
            format!("  # {}\n  - {entry}\n", some_of(needers.iter().cloned()))
        };
        let entries: String = self.0.iter().take(MAX_PATTERNS).map(entry).collect();
        if entries.is_empty() { format!("{key}: []\n") } else { format!("{key}:\n{entries}") }
    }
}

fn key(name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    Some(format!("{name}: {}", yaml::list(values)))
}

impl Needs {
    /// Each policy's name and settings.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        // An image allowlist can't be empty.
        let images = (!self.images.0.is_empty()).then(|| ("image-allowlist", self.images.under("allow")));
        let others = [
            ("command-allowlist", self.commands.under("allow")),
            ("secret-scope", self.secrets.under("allow") + &self.pull_secrets.under("pullSecrets")),
            ("sa-injection-whitelist", self.accounts.under("allow")),
        ];
        images.into_iter().chain(others).collect()
    }

    pub fn add(&mut self, resource: &Resource) {
        let scratch = Scratch::default();
        let workload = deputy_workload::read(resource.object, resource.declared, &[], Concerns::CONTENT, &scratch);
        let is_injector = resource.nature() == Nature::Injector;
        // A name that no glob can spell is left out, and the policy then says that it had to be loosened.
        let spell = |text: &str| Glob::try_from(text.to_owned()).is_ok() && !text.contains(['$', '*']);
        let name = |field: &Field| {
            (spell(field.text) && !workload.placeholders.are_in(field.text)).then(|| field.text.to_owned())
        };
        let scope = || match resource.namespace {
            "" => {
                [key("kinds", [resource.kind]), spell(resource.name).then(|| key("names", [resource.name])).flatten()]
            }
            namespace => [spell(namespace).then(|| key("namespaces", [namespace])).flatten(), None],
        };

        for pattern in workload.images.iter().filter_map(|image| exact_pattern(image.text)) {
            self.images.add(yaml::text(&pattern), resource);
        }
        for command in workload.commands() {
            let words = |name, words: &[Word]| (!words.is_empty()).then(|| key(name, word_patterns(words))).flatten();
            let script = (!command.scripts.is_empty()).then(|| "script: true".into());
            let images = repositories(&workload, Who::Container(command.container));
            // With no image to tie it to, it is tied to the kind.
            let kinds = images.as_ref().is_none_or(BTreeSet::is_empty).then(|| key("kinds", [resource.kind])).flatten();
            let images = images.and_then(|images| key("images", images));
            self.commands.add_rule(
                [images, kinds, words("command", &command.command), words("args", &command.args), script],
                resource,
            );
        }
        for secret in &workload.secrets {
            if let Some(name) = name(&secret.name) {
                let images = repositories(&workload, secret.read_by).and_then(|images| key("images", images));
                self.secrets.add_rule(scope().into_iter().chain([key("secrets", [name]), images]), resource);
            }
        }
        for name in workload.pull_secrets.iter().filter_map(name) {
            self.pull_secrets.add(yaml::text(&name), resource);
        }

        let accounts = workload
            .accounts
            .iter()
            .filter_map(|account| name(&account.name))
            .filter(|name| is_injector || name != "default");
        let tokens = workload.secrets.iter().filter(|_| is_injector).filter_map(|secret| name(&secret.name));
        let host_token = (!workload.host_credentials.is_empty()).then(|| Some("hostToken: true".into()));
        let grants =
            accounts.map(|name| key("serviceAccounts", [name])).chain(tokens.map(|name| key("secrets", [name])));
        for grant in grants.chain(host_token) {
            self.accounts.add_rule(scope().into_iter().chain([grant]), resource);
        }
    }
}

fn valid(pattern: String) -> Option<String> {
    ImagePattern::try_from(pattern.clone()).is_ok().then_some(pattern)
}

/// The runtime pulls by digest, if there is one.
fn exact_pattern(reference: &str) -> Option<String> {
    let image = Image::parse(reference).ok()?;
    valid(image.digest().map_or_else(|| image.to_string(), |digest| format!("{}@{digest}", image.name())))
}

/// The repositories that some containers run, if all are known. Versions are left to the image allowlist.
fn repositories<'a>(workload: &Workload<'a>, who: Who<'a>) -> Option<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    let collect =
        |text| Image::parse(text).ok().and_then(|image| valid(image.name())).map(|name| names.insert(name)).is_some();
    let fit = ImageTest::new(workload, collect).fit(who);
    matches!(fit, Fit::Yes).then_some(names)
}

/// What a word takes from env becomes a star, so that no env value is printed.
fn word_patterns(words: &[Word]) -> Vec<String> {
    let mut patterns = Vec::new();
    for Word { written, value } in words {
        patterns.push(match value {
            Value::Known(text) if text == "**" => "*".into(),
            Value::Known(text) if text == written.text => text.to_string(),
            Value::Known(_) => format!("{}*", written.text.split(['$', '*']).next().unwrap_or_default()),
            Value::Unknown | Value::Placeholder => return [patterns, vec!["**".into()]].concat(),
        });
    }
    patterns
}
