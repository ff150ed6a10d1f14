//! ingress-nginx. It pastes an Ingress's annotations and paths into the configuration of a proxy that may read every
//! Secret (GHSA-fp9f-44c2-cw27).

use deputy_json::Json;

use crate::additions::{Addition, Extensible, SentIf};
use crate::kind::Operator;
use crate::leaves::SENT_SECRET;
use crate::lent::text::has_line_break;
use crate::lent::{NamespaceReference, Namespaces};
use crate::model::Field;
use crate::reader::Reader;
use crate::shape::Shape::{self, Fields};
use crate::shape::{Concerns, judged};

const PREFIX: &str = "nginx.ingress.kubernetes.io/";
const UNLESS_ONE_VALUE: &str = "script, if it could end its directive";

/// `$` and `|` are ordinary here: they are nginx's variables, and alternatives in a pattern.
fn can_end_a_directive(text: &str) -> bool {
    has_line_break(text.trim_ascii()) || text.contains(['"', '\'', ';', '{', '}', '#'])
}

fn read_pasted<'a>(reader: &mut Reader<'a>, annotations: Json<'a>) {
    for (key, value) in annotations.written_members() {
        let Some(name) = key.strip_prefix(PREFIX).filter(|_| reader.takes_entry(value)) else { continue };
        // The controller parses these into IP ranges, and pastes only those.
        if !name.ends_with("-source-range") && !value.is_null() {
            reader.read_script_if(value, |text| name.ends_with("-snippet") || can_end_a_directive(text));
        }
    }
}

/// nginx fills in its variables for each request, so one is written here as a placeholder.
static URL: Shape = judged(Concerns::ADDRESSES, "address", |reader, value| {
    let Some(Field { at, text }) = reader.text(value) else { return };
    let text = reader.scratch.keep_text(text.replace("$request_uri", "/$request_uri").replacen('$', "${", 1));
    reader.found.lent.addresses.push(Field { at, text });
});

/// `name`, or `namespace/name`.
static SECRET: Shape = judged(Concerns::SECRETS, "Secret", |reader, value| {
    reader.walk(&SENT_SECRET, value);
    let own = reader.namespace;
    if let Some(secret) = reader.found.secrets.last_mut().filter(|last| last.name.at.place() == value.place())
        && let Some((namespace, name)) = secret.name.text.split_once('/')
        && namespace == own
    {
        secret.name.text = name;
    }
});

static CONFIG_MAP: Shape = judged(Concerns::REFERENCES, "namespace, before a /", |reader, at| {
    if let Some((namespace, _)) = reader.text(at).and_then(|name| name.text.split_once('/')) {
        let namespaces = Namespaces::One(namespace);
        reader.found.lent.namespaces.push(NamespaceReference { at, namespaces, target: None });
    }
});

const ANNOTATIONS: Addition = Addition {
    to: Extensible::Ingress,
    sent_if: SentIf::Annotated(&[PREFIX]),
    shape: &Fields(&[(
        "metadata.annotations",
        &Fields(&[
            ("", &judged(Concerns::COMMANDS, UNLESS_ONE_VALUE, read_pasted)),
            (r#"["nginx.ingress.kubernetes.io/auth-url"]"#, &URL),
            (r#"["nginx.ingress.kubernetes.io/mirror-target"]"#, &URL),
            (r#"["nginx.ingress.kubernetes.io/auth-secret"]"#, &SECRET),
            (r#"["nginx.ingress.kubernetes.io/auth-tls-secret"]"#, &SECRET),
            (r#"["nginx.ingress.kubernetes.io/proxy-ssl-secret"]"#, &SECRET),
            (r#"["nginx.ingress.kubernetes.io/auth-proxy-set-headers"]"#, &CONFIG_MAP),
            (r#"["nginx.ingress.kubernetes.io/custom-headers"]"#, &CONFIG_MAP),
            (r#"["nginx.ingress.kubernetes.io/fastcgi-params-configmap"]"#, &CONFIG_MAP),
        ]),
    )]),
};

/// A path is pasted between quotes, and a pattern has braces of its own.
const PATHS: Addition = Addition {
    to: Extensible::Ingress,
    sent_if: SentIf::Holds(
        r"object.?spec.?rules.orValue([]).exists(rule, rule.?http.?paths.orValue([]).exists(one, one.?path.orValue('').matches('[\\x22;\\r\\n]')))",
    ),
    shape: &Fields(&[(
        "spec.rules[].http.paths[].path",
        &judged(Concerns::COMMANDS, UNLESS_ONE_VALUE, |reader, path| {
            reader.read_script_if(path, |text| text.contains(['"', ';', '\r', '\n']));
        }),
    )]),
};

pub static OPERATOR: Operator = Operator::new("ingress-nginx", &[]).adding(&[ANNOTATIONS, PATHS]);
