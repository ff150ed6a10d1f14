//! Which fields hold a command, its args, a script or env.

use deputy_workload::Role;

use crate::field::Field;
use crate::walk::{Basis, Place};

/// The role of the whole field. For a list of scripts, of each item.
pub(super) fn role_of(field: &Field, place: &Place) -> Option<(Role, Basis)> {
    let is_text = field.schema.is_free_text();
    let is_map = !field.is_list && field.schema.values().is_some_and(|values| values.is_text());
    if field.name_ends("env|envs|env vars|env variables|environment variables|environment") {
        let is_like_a_containers =
            field.is_list && field.schema.has("name") && (field.schema.has("value") || field.schema.has("valueFrom"));
        return (is_like_a_containers || is_map)
            .then_some((Role::Env, if is_map { Basis::Name } else { Basis::Shape }));
    }
    if place.is_clouds
        || field
            .is_about("configmap|config map|secret|path|file name|name of", "command|commands|script|arguments|args")
    {
        return None;
    }
    if field
        .name_ends("args|arguments|extra flags|additional flags|cmd flags|command flags|command options|command line")
        || (field.is_list && field.is_about("command line options|command line arguments|command line flags", ""))
    {
        return ((is_text || is_map) && !field.name_has("kernel|query|build")).then_some((Role::Args, Basis::Name));
    }
    let names_a_step =
        field.name_ends("entrypoint") && (field.says("template") || place.parent.schema.has("templates"));
    if !is_text || names_a_step || field.name_has("ignore|ignored|allowed|denied|disabled|rename") {
        return None;
    }
    if field.name_ends("command|cmd|entrypoint|entry point|command override") {
        return Some((Role::Commands, if place.parent.key == "exec" { Basis::Shape } else { Basis::Name }));
    }
    field.name_ends("script|scripts|commands").then_some((Role::Scripts, Basis::Name))
}
