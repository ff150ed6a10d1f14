//! The single fields that declarations are made of.

use deputy_json::{Json, Type};

use crate::container_set::ContainerSet;
use crate::model::{Account, Field, List, Mount, Purpose, Reference, Secret};
use crate::reader::Reader;
use crate::shape::{Concerns, Shape, container_image, context, judged};

pub static IMAGE: Shape =
    container_image("image", |reader, value| reader.image(value).into_iter().for_each(|image| reader.add_image(image)));

pub static COMMAND: Shape = judged(Concerns::COMMANDS, "command", |reader, value| {
    if reader.is_words(value) {
        reader.in_container(|container| container.command = Some(value));
    }
});

/// Some operators take a command as one string.
pub static COMMAND_OR_WORD: Shape = judged(Concerns::COMMANDS, "command", |reader, value| match value.type_of() {
    Type::String => reader
        .in_container(|container| container.command = value.as_str().filter(|word| !word.is_empty()).and(Some(value))),
    _ => reader.walk(&COMMAND, value),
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
        if !reader.takes_entry(entry) {
            return;
        }
        reader.is(Type::Object, entry);
        for field in [entry.get("name"), entry.get("value")].into_iter().flatten() {
            reader.is(Type::String, field);
        }
    }
    reader.in_container(|container| container.env.push(list));
});

/// A map whose keys become env names.
pub static ENV_MAP: Shape = judged(Concerns::COMMANDS, "env names", |reader, map| {
    reader.is(Type::Object, map);
    map.written_members().for_each(|(text, at)| reader.add_env_name(Field { at, text }));
});

pub static ENV_SOURCE: Shape =
    context(Concerns::COMMANDS, |reader, _| reader.in_container(|container| container.has_env_from = true));

pub static SECRET: Shape = judged(Concerns::SECRETS, "Secret", |reader, value| {
    reader.text(value).into_iter().for_each(|name| reader.add_secret(name));
});

/// A Secret that the controller reads by itself, and presents to an address that the author chooses.
pub static SENT_SECRET: Shape = judged(Concerns::SECRETS, "Secret", |reader, value| {
    let sent = reader.text(value).map(|name| Secret { name, read_by: ContainerSet::Outside, shows_in_pod: false });
    reader.found.secrets.extend(sent);
});

pub static TOKEN: Shape = context(Concerns::SECRETS, |reader, at| {
    let read_by = reader.here.read_by.unwrap_or(ContainerSet::All);
    reader.found.tokens.push(Secret { name: Field { at, text: "a projected token" }, read_by, shows_in_pod: true });
});

pub static PULL_SECRET: Shape = judged(Concerns::SECRETS, "pull secret", |reader, value| {
    let name = reader.text(value);
    reader.found.pull_secrets.extend(name);
});

pub static MOUNT: Shape = context(Concerns::SECRETS, |reader, value| {
    reader.text(value).into_iter().for_each(|name| reader.add_mount(name));
});

pub static SHARES_PROCESSES: Shape = context(Concerns::SECRETS, |reader, value| {
    let shares = reader.is_true(value);
    reader.share_processes(shares);
    if shares && reader.here.merge.is_some() {
        reader.found.fragment_shares_processes = Some(value);
    }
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
    if reader.found.accounts.last().is_some_and(repeats) {
        reader.found.marks.harmless.push(value);
    } else {
        reader.read_account(value, Purpose::Pod);
    }
});

pub static AUTOMOUNTS_TOKEN: Shape = context(Concerns::ACCOUNTS.union(Concerns::MESH), |reader, value| {
    reader.is(Type::Boolean, value);
    // Of a patch's twin keys, the one that mounts the token counts.
    reader.in_scope(|scope| {
        scope.automounts_token = scope.automounts_token.filter(|old| old.as_bool() != Some(false)).or(Some(value));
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

pub static IS_INIT: Shape = context(Concerns::COMMANDS, |reader, _| reader.put_in_list(List::Init));
pub static IS_EPHEMERAL: Shape = context(Concerns::COMMANDS, |reader, _| reader.put_in_list(List::Ephemeral));

/// Containers that are written in another resource, which is judged itself.
pub static REFERENCE: Shape =
    context(Concerns::CONTENT, |reader, at| reader.add_reference(Reference { at, template: None }));

/// Another resource that the scope is merged onto.
pub static BASE: Shape = context(Concerns::CONTENT, |reader, value| {
    reader.in_scope(|scope| scope.has_base = true);
    reader.walk(&SHARED_INPUT, value);
});

/// The container is merged onto one of the base, if there is a base.
pub static OVERLAYS_BASE: Shape = context(Concerns::SECRETS, |reader, _| {
    let has_base = reader.found.around(reader.here.scope).any(|scope| scope.has_base);
    reader.in_container(|container| container.overlays = has_base);
});

pub static PARAMETERS: Shape = context(Concerns::CHANGES, |reader, value| reader.found.parameters.push(value));

/// It feeds the containers of its scope.
pub static INPUT: Shape =
    context(Concerns::CHANGES, |reader, value| reader.found.marks.inputs.push((reader.here.scope, value)));

/// It can feed any container.
pub static SHARED_INPUT: Shape = context(Concerns::CHANGES, |reader, value| reader.found.marks.inputs.push((0, value)));

/// An operator's own word for replicas, suspension, resources or scheduling.
pub static HARMLESS: Shape = context(Concerns::CHANGES, |reader, value| reader.found.marks.harmless.push(value));

impl<'a> Reader<'a> {
    /// OpenShift writes a blank image into a template, for a trigger to fill in, and Istio's injector fills in `auto`.
    fn image(&mut self, value: Json<'a>) -> Option<Field<'a>> {
        let image = self.text(value)?;
        let container = self.here.container.and_then(|index| self.found.containers.get(index));
        let is_istios = image.text == "auto" && container.is_some_and(|container| container.name == "istio-proxy");
        let is_filled_in = is_istios || image.text.trim_ascii_start().is_empty();
        (self.found.is_pod || !is_filled_in).then_some(image)
    }

    fn put_in_list(&mut self, list: List) {
        self.in_container(|container| container.list = container.list.max(list));
    }

    pub(crate) fn add_env_name(&mut self, name: Field<'a>) {
        if self.takes_entry(name.at) {
            self.in_container(|container| container.env_names.push(name));
        }
    }

    pub(crate) fn add_mount(&mut self, Field { at, text: volume }: Field<'a>) {
        let (scope, container, is_merged) = (self.here.scope, self.here.container, self.here.merge.is_some());
        self.found.mounts_are_unknown |= self.found.placeholders.are_in(volume);
        self.found.mounts.push(Mount { at, volume, scope, container, is_merged });
    }

    pub(crate) fn add_reference(&mut self, reference: Reference<'a>) {
        self.found.references.push(reference);
        let mut around = Some(self.here.scope);
        while let Some(scope) = around.and_then(|index| self.found.scopes.get_mut(index)) {
            around = if std::mem::replace(&mut scope.has_reference, true) { None } else { scope.parent };
        }
    }

    pub(crate) fn add_image(&mut self, image: Field<'a>) {
        let image = if self.here.is_guess { self.guessed_image(image) } else { Some(image) };
        let Some(image) = image else { return };
        self.found.images.push(image);
        self.in_container(|container| container.images.push(image));
    }

    /// A container of which only the image is known.
    pub(crate) fn add_container_of(&mut self, image: Field<'a>) {
        self.open_container(image.at);
        self.add_image(image);
    }

    pub(crate) fn add_secret(&mut self, name: Field<'a>) {
        let read_by =
            self.here.read_by.or(self.here.container.map(ContainerSet::SeeingEnvOf)).unwrap_or(ContainerSet::All);
        self.found.secrets.push(Secret { name, read_by, shows_in_pod: true });
    }

    pub(crate) fn add_account(&mut self, name: Field<'a>, purpose: Purpose) {
        let is_certain = !self.found.placeholders.are_in(name.text);
        self.in_scope(|scope| {
            scope.names_executor |= purpose == Purpose::Executor;
            scope.names_account |= purpose == Purpose::Pod && is_certain;
        });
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
        // A chart may quote a number, so a guess judges the words all the same.
        let is_guess = self.here.is_guess;
        self.is(Type::List, list)
            && list.items().all(|word| self.takes_entry(word) && (is_guess || self.is(Type::String, word)))
            && list.items().next().is_some()
    }

    fn check_text_map(&mut self, map: Json<'a>) {
        self.is(Type::Object, map);
        for (_, value) in map.written_members().filter(|(_, value)| !value.is_null()) {
            self.is(Type::String, value);
        }
    }
}
