use deputy_core::Verdict;
use deputy_manifests::Snapshot;
use serde_json::{Value, json};

fn every_section() -> Value {
    json!({
        "imageAllowlist": {"allow": ["nginx", "r.example/**"], "deny": ["**:bad"]},
        "commandAllowlist": {"allow": [{"images": ["nginx"], "command": ["ok", "**"]}], "denyArgs": ["--bad*"], "denyEnv": ["BAD"]},
        "secretScope": {"allow": [{"secrets": ["${name}-*"], "images": ["nginx"]}], "pullSecrets": []},
        "saInjectionWhitelist": {"allow": [{"serviceAccounts": ["ok"], "namespaces": ["team-*"]}]},
        "namespaceInMesh": {"mesh": "istio"},
        "executorRbac": {"executors": [{"namespace": "*", "name": "*"}], "requireSeparateExecutor": true},
        "controllerSecretAccess": {},
    })
}

fn verdict(payload: &[u8]) -> Verdict {
    let verdict = deputy::COMBINED.validate(payload, &Snapshot::new([], ""));
    for text in verdict.message().into_iter().chain(verdict.warning_lines()) {
        assert!(!text.is_empty() && text.len() <= 4096 && !text.contains(char::is_control), "{text:?}");
    }
    verdict
}

pub(crate) fn verdict_on(group: &str, kind: &str, object: &Value, settings: &Value) -> Verdict {
    let request =
        json!({"kind": {"group": group, "kind": kind}, "operation": "CREATE", "namespace": "team-a", "object": object});
    verdict(json!({"request": request, "settings": settings}).to_string().as_bytes())
}

/// Any request gets a short, clean answer, and an UPDATE that changes nothing is accepted.
pub fn request(bytes: &[u8]) {
    verdict(&[br#"{"request":"#, bytes, br#","settings":"#, every_section().to_string().as_bytes(), b"}"].concat());
    let Ok(Value::Object(mut request)) = serde_json::from_slice(bytes) else { return };
    let Some(object) = request.get("object").filter(|object| object.is_object()).cloned() else { return };
    request.extend([("operation".into(), "UPDATE".into()), ("oldObject".into(), object)]);
    let message = verdict(json!({"request": request, "settings": every_section()}).to_string().as_bytes()).message();
    assert!(
        message.as_ref().is_none_or(|message| message.starts_with("[deputy] the request can't be read")),
        "{message:?}"
    );
}

/// Like `request`, once each list, map and text with a mark has grown. A product of two sizes needs two large ones,
/// which a fuzzer would take too long to write out. The mark is an item `"*"`, a key `*`, or a text that ends in one.
pub fn grown_request(bytes: &[u8]) {
    let Ok(mut request) = serde_json::from_slice(bytes) else { return };
    grow(&mut request, &mut 4);
    verdict(json!({"request": request, "settings": every_section()}).to_string().as_bytes());
}

fn grow(value: &mut Value, marks_left: &mut usize) {
    const GROWN_BYTES: usize = 128 << 10;
    let is_marked = match &*value {
        Value::String(text) => text.len() > 1 && text.ends_with('*'),
        Value::Array(items) => items.contains(&json!("*")),
        other => other.get("*").is_some(),
    };
    if !is_marked || *marks_left == 0 {
        value.as_array_mut().into_iter().flatten().for_each(|item| grow(item, marks_left));
        return value.as_object_mut().into_iter().flatten().for_each(|(_, member)| grow(member, marks_left));
    }
    *marks_left -= 1;
    let copies = GROWN_BYTES / value.to_string().len();
    match value {
        Value::String(text) => *text = text.trim_end_matches('*').repeat(copies),
        Value::Array(items) => {
            *items = vec![items.iter().filter(|item| *item != "*").cloned().collect::<Vec<_>>(); copies].concat()
        }
        Value::Object(members) => {
            let member = members.remove("*").unwrap_or_default();
            members.extend((0..copies / 2).map(|number| (number.to_string(), member.clone())));
        }
        _ => {}
    }
}

/// Any text gets an answer, as a patch and as a file of manifests.
pub fn patch(text: &str) {
    verdict_on("argoproj.io", "Workflow", &json!({"spec": {"podSpecPatch": text}}), &every_section());
    let files = [deputy_manifests::File::parse("", text.into())];
    assert!(files[0].manifests().0.iter().all(|manifest| manifest.line(0) as usize <= text.len() + 1));
}
