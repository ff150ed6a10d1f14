//! The single fields that declarations are made of.

use deputy_json::{Json, Type};

use crate::model::{Account, Field, Mount, Purpose, Reference, Secret};
use crate::reader::Reader;
use crate::shape::{Concerns, Shape, container_image, context, judged};
use crate::who::Who;

pub static IMAGE: Shape =
    container_image("image", |reader, value| reader.text(value).into_iter().for_each(|image| reader.add_image(image)));

pub static COMMAND: Shape = judged(Concerns::COMMANDS, "command", |reader, value| {
    if reader.is_words(value) {
        reader.in_container(|container| container.command = Some(value));
    }
});

pub static ARGS: Shape = judged(Concerns::COMMANDS, "args", |reader, value| {
    if reader.is_words(value) {
        reader.in_container(|container| container.args.push(value));
    }
});

pub static SCRIPT: Shape = judged(Concerns::COMMANDS, "script", |reader, value| {
    let script = reader.text(value);
    reader.in_container(|container| container.scripts.extend(script));
});

pub static PROBE: Shape = judged(Concerns::COMMANDS, "command", |reader, value| {
    if reader.is_words(value) {
        reader.in_container(|container| container.probes.push(value));
    }
});

pub static HOOK: Shape = judged(Concerns::COMMANDS, "command", |reader, value| {
    if reader.is_words(value) {
        reader.in_container(|container| container.hooks.push(value));
    }
});

pub static ENV_VALUES: Shape = judged(Concerns::COMMANDS, "env names", |reader, list| {
    reader.is(Type::List, list);
    for entry in list.items().filter(|entry| !entry.is_null()) {
        reader.is(Type::Object, entry);
        for field in [entry.get("name"), entry.get("value")].into_iter().flatten() {
            reader.is(Type::String, field);
        }
    }
    reader.in_container(|container| container.env.push(list));
});

pub static ENV_SOURCE: Shape =
    context(Concerns::COMMANDS, |reader, _| reader.in_container(|container| container.has_env_from = true));

pub static SECRET: Shape = judged(Concerns::SECRETS, "Secret", |reader, value| {
    reader.text(value).into_iter().for_each(|name| reader.add_secret(name));
});

pub static PULL_SECRET: Shape = judged(Concerns::SECRETS, "pull secret", |reader, value| {
    let name = reader.text(value);
    reader.found.pull_secrets.extend(name);
});

pub static MOUNT: Shape = context(Concerns::SECRETS, |reader, value| {
    let Some(Field { text: volume, .. }) = reader.text(value) else { return };
    let here = reader.here;
    reader.found.mounts_are_unknown |= reader.found.placeholders.are_in(volume);
    let is_merged = here.merge.is_some();
    reader.found.mounts.push(Mount { volume, scope: here.scope, container: here.container, is_merged });
});

pub static SHARES_PROCESSES: Shape = context(Concerns::SECRETS, |reader, value| {
    let shares = reader.is_true(value);
    reader.share_processes(shares);
});

pub static DEBUGS: Shape = context(Concerns::SECRETS, |reader, value| {
    let target = reader.text(value).map(|name| name.text);
    reader.in_container(|container| container.debugs = target);
});

pub static ACCOUNT: Shape =
    judged(Concerns::ACCOUNTS, "ServiceAccount", |reader, value| reader.read_account(value, Purpose::Pod));

pub static HELPER_ACCOUNT: Shape =
    judged(Concerns::ACCOUNTS, "ServiceAccount", |reader, value| reader.read_account(value, Purpose::Helper));

/// The API server copies `serviceAccountName` into the older `serviceAccount`, which shouldn't count twice.
pub static LEGACY_ACCOUNT: Shape = judged(Concerns::ACCOUNTS, "ServiceAccount", |reader, value| {
    let repeats = |last: &Account| last.scope == reader.here.scope && Some(last.name.text) == value.as_str();
    if !reader.found.accounts.last().is_some_and(repeats) {
        reader.read_account(value, Purpose::Pod);
    }
});

pub static AUTOMOUNTS_TOKEN: Shape = context(Concerns::ACCOUNTS.union(Concerns::MESH), |reader, value| {
    reader.is(Type::Boolean, value);
    // Of a patch's twin keys, the one that mounts the token counts.
    reader.in_scope(|scope| {
        scope.automounts_token = scope.automounts_token.filter(|old| old.as_bool() == Some(true)).or(Some(value));
    });
});

pub static HOST_NETWORK: Shape = context(Concerns::MESH, |reader, value| {
    reader.is(Type::Boolean, value);
    reader.in_scope(|scope| {
        scope.host_network = scope.host_network.filter(|old| old.as_bool() == Some(true)).or(Some(value));
    });
});

pub static LABELS: Shape = context(Concerns::MESH, |reader, value| {
    reader.check_text_map(value);
    reader.in_scope(|scope| scope.labels = Some(value));
});

pub static ANNOTATIONS: Shape = context(Concerns::MESH, |reader, value| {
    reader.check_text_map(value);
    reader.in_scope(|scope| scope.annotations = Some(value));
});

pub static STAYS_UP: Shape =
    context(Concerns::MESH, |reader, _| reader.in_container(|container| container.stays_up = true));

pub static RESTART_POLICY: Shape = context(Concerns::MESH, |reader, value| {
    reader.in_container(|container| container.stays_up |= value.as_str() == Some("Always"));
});

/// Containers that are written in another resource, which is judged itself.
pub static REFERENCE: Shape =
    context(Concerns::CONTENT, |reader, at| reader.found.references.push(Reference { at, template: None }));

pub static PARAMETERS: Shape = context(Concerns::CONTENT, |reader, value| reader.found.parameters.push(value));

impl<'a> Reader<'a> {
    pub(crate) fn add_image(&mut self, image: Field<'a>) {
        self.found.images.push(image);
        self.in_container(|container| container.images.push(image));
    }

    /// A container of which only the image is known.
    pub(crate) fn add_container_of(&mut self, image: Field<'a>) {
        self.open_container(image.at);
        self.add_image(image);
    }

    pub(crate) fn add_secret(&mut self, name: Field<'a>) {
        let read_by = self.here.read_by.or(self.here.container.map(Who::SeeingEnvOf)).unwrap_or(Who::All);
        self.found.secrets.push(Secret { name, read_by });
    }

    pub(crate) fn add_account(&mut self, name: Field<'a>, purpose: Purpose) {
        self.found.accounts.push(Account { name, purpose, scope: self.here.scope });
    }

    pub(crate) fn read_account(&mut self, value: Json<'a>, purpose: Purpose) {
        self.text(value).into_iter().for_each(|name| self.add_account(name, purpose));
    }

    /// A fragment can turn sharing on for any pod of the resource.
    pub(crate) fn share_processes(&mut self, shares: bool) {
        let scope = if self.here.merge.is_some() { 0 } else { self.here.scope };
        self.found.scopes.get_mut(scope).into_iter().for_each(|scope| scope.shares_processes |= shares);
    }

    /// Whether it is a list of strings with something in it.
    fn is_words(&mut self, list: Json<'a>) -> bool {
        self.is(Type::List, list)
            && list.items().all(|word| self.is(Type::String, word))
            && list.items().next().is_some()
    }

    fn check_text_map(&mut self, map: Json<'a>) {
        self.is(Type::Object, map);
        for (_, value) in map.written_members().filter(|(_, value)| !value.is_null()) {
            self.is(Type::String, value);
        }
    }
}
