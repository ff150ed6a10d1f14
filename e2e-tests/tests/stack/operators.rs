//! One operator's story: the harm without Deputy, its refusal, and the life of ordinary resources.

use anyhow::{Context, Result, ensure};
use deputy_e2e_tests::{HARM, Harm, OperatorStory};
use deputy_testbed::process::eventually;
use deputy_testbed::stack::{Stack, installation};
use serde_json::{Value, json};

use crate::{recording, scanner};

/// Has every right, and no exemption.
struct Author<'a> {
    stack: &'a Stack,
    namespace: &'a str,
}

impl Author<'_> {
    fn said(&self, script: &str, status: i32) -> Result<String> {
        let kubectl = format!("kubectl() {{ command kubectl --as=dev --namespace={} \"$@\"; }}", self.namespace);
        self.stack.said(&format!("{kubectl}\n{script}"), status)
    }

    fn send(&self, verb: &str, object: &Value, status: i32) -> Result<String> {
        self.stack.write("object.json", object.to_string())?;
        let namespace = object["metadata"]["namespace"].as_str().unwrap_or(self.namespace);
        self.said(&format!("kubectl {verb} --namespace={namespace} --filename=object.json"), status)
    }

    fn apply(&self, object: &Value) -> Result<()> {
        // An operator's own webhook may come up after its Pod is ready.
        eventually(20, || self.send("apply --server-side", object, 0)).map(drop)
    }

    /// If it never holds, the error has each objection, since that is mostly why.
    fn wait_until(&self, script: &str) -> Result<()> {
        let outcome = eventually(60, || self.said(script, 0));
        outcome.map(drop).with_context(|| {
            let state = self.said("kubectl get pods; kubectl get events --field-selector=reason=FailedCreate", 0);
            let objection = no_objection(self.stack).err().map(|error| error.to_string());
            format!("{}\n{}", objection.unwrap_or_default(), state.unwrap_or_default())
        })
    }
}

pub fn run(story: &OperatorStory) -> Result<()> {
    let installations = story.installs.iter().map(|name| installation(name)).collect::<Result<Vec<_>>>()?;
    let stack = Stack::start(&installations)?;
    let author = Author { stack: &stack, namespace: &story.namespace };
    stack.said("kubectl create clusterrolebinding dev --clusterrole=cluster-admin --user=dev", 0)?;
    author.apply(&json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": story.namespace}}))?;
    story.before.iter().try_for_each(|object| author.apply(object))?;
    story.harms.iter().try_for_each(|harm| show(&author, harm))?;

    recording::start(&stack)?;
    stack.write("values.json", story.values.to_string())?;
    stack.said("helm install deputy chart --set registry=$REGISTRY -f values.json && deputy wait", 0)?;
    for Harm { object, denied, .. } in &story.harms {
        let again =
            serde_json::from_str(&object.to_string().replace(&format!("\"{HARM}"), &format!("\"{HARM}-again")))?;
        let said = author.send("create", &again, 1)?;
        ensure!(said.contains(".kubewarden.admission\" denied the request: [") && said.contains(denied), "{said}");
    }

    for step in &story.life {
        step.apply.iter().try_for_each(|object| author.apply(object))?;
        author.said(&step.run, 0)?;
        author.wait_until(&step.until)?;
    }
    scanner::agrees_with_check(&stack)?;
    for object in story.life.iter().flat_map(|step| &step.apply).rev() {
        author.send("delete --timeout=90s", object, 0)?;
    }
    no_objection(&stack)?;
    recording::finish(&stack, story)
}

fn show(author: &Author, Harm { object, check, shows, .. }: &Harm) -> Result<()> {
    author.apply(object)?;
    let mut script = check.clone();
    if let [resource, texts @ ..] = &shows[..] {
        script += &format!("\nkubectl get {resource} --output=yaml > shown.yaml");
        script.extend(texts.iter().map(|text| format!("\ngrep -F '{text}' shown.yaml")));
    }
    ensure!(!script.is_empty(), "nothing shows the harm");
    author.wait_until(&script)
}

fn no_objection(stack: &Stack) -> Result<()> {
    let mut objections = stack.objections()?;
    ensure!(!objections.is_empty(), "the API server's log lacks the denials of the harms");
    objections.retain(|one| !one.text.contains(HARM) && !one.name.contains(HARM));
    objections
        .dedup_by(|one, other| one.path == other.path && one.user == other.user && one.text.len() == other.text.len());
    ensure!(objections.is_empty(), "Deputy objected to ordinary work: {objections:#?}");
    Ok(())
}
