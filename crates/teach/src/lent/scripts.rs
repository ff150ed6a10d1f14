//! Which fields hold text that an operator evaluates, or pastes into its configuration.

use deputy_workload::Role;

use crate::field::Field;
use crate::walk::{Basis, Place};

const LANGUAGES: &str = "lua|jsonnet|xslt|javascript|starlark|groovy|rego|vrl|ruby|bloblang|painless";
const SAYS_TEMPLATE: &str =
    "template|templates|templated|templating|templatized|inja|jinja|jinja2|sprig|handlebars|mustache|gotemplate";
const NAMES_SOMETHING: &str =
    "name|names|ref|file|path|url|id|key|type|version|kind|namespace|mode|call|function|language|engine|dir";

/// Any value of these is code.
pub(super) fn code(field: &Field) -> Option<(Role, Basis)> {
    if field.name_ends(NAMES_SOMETHING) || field.is_about("name of|path|file|url|configmap|secret", LANGUAGES) {
        return None;
    }
    if field.name_ends(LANGUAGES) || field.name_ends("source code|inline code|lua code") {
        return Some((Role::OperatorScripts, Basis::Name));
    }
    let says_code = field.says("script|code|function|snippet|program");
    (field.says(LANGUAGES) && says_code).then_some((Role::OperatorScripts, Basis::Description))
}

/// A plain value of these is no script, so a wrong guess denies little.
pub(super) fn text(field: &Field, place: &Place) -> Option<(Role, Basis)> {
    let is_config = !field.is_map() && field.name_ends("extra config|additional config|raw config|custom config");
    if is_config || field.name_ends("snippet|snippets|mount options|directives") {
        return Some((Role::PastedText, Basis::Name));
    }
    if field.name_ends(NAMES_SOMETHING) || field.is_about("name of|names of|reference", "") {
        return None;
    }
    if field.name_ends("template|tmpl") {
        return Some((Role::Templates, Basis::Name));
    }
    let is_the_content = field.is_named("text|value|string value|body|content|code|data|inline");
    let is_in_one = place.surroundings.transforms
        || place.parent.says(SAYS_TEMPLATE)
        || place.parent.name_has("template|transformation")
        || place.parent.name_has(LANGUAGES);
    let is_of_a_pod = field.says("pod template|pod templates|job template|claim template");
    ((field.says(SAYS_TEMPLATE) && !is_of_a_pod) || (is_the_content && is_in_one))
        .then_some((Role::Templates, Basis::Description))
}
