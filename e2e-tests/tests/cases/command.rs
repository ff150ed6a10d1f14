//! A case, on the `deputy` command.

use std::process::Command;

use anyhow::{Result, ensure};
use deputy_core::{Access, Cluster, Failure, Freshness, Lookup};
use deputy_e2e_tests::{Case, Expect, Suite};
use deputy_json::Json;
use deputy_manifests::{File, Snapshot};
use deputy_testbed::process::output_of;
use deputy_testbed::{admission_review, cli_path};
use serde_json::{Value, json};

pub fn says_what_the_module_says(suite: &Suite, case: &Case) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let expected = suite.answer(case).message;
    // No file can make a look-up fail, so these go to the same native code without the command around it.
    if !case.failing.is_empty() {
        ensure!(message_while_failing(case) == expected, "it said {:?}", message_while_failing(case));
        return Ok(());
    }
    let all = json!([{"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*/*"], "operations": ["*"]}]);
    let spec = json!({"module": format!("file:///{}.wasm", case.policy), "rules": all, "settings": case.settings});
    let policy = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "spec": spec});
    std::fs::write(folder.path().join("policy.json"), policy.to_string())?;
    std::fs::write(folder.path().join("cluster.json"), Value::from(case.cluster().objects).to_string())?;
    let mut command = Command::new(cli_path());
    command.args("check --policies policy.json --cluster cluster.json --output json -".split(' ')).current_dir(&folder);
    let output = output_of(&mut command, admission_review(&case.request()).to_string().as_bytes())?;
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let (status, said) = match case.expect {
        Expect::Accept => (0, None),
        Expect::Deny => (1, report["results"][0]["messages"][0].as_str()),
        Expect::InvalidSettings => (
            2,
            report["errors"][0]["message"].as_str().and_then(|error| Some(error.split_once("invalid settings: ")?.1)),
        ),
    };
    ensure!(output.status.code() == Some(status) && said == expected.as_deref(), "it said {report}");
    Ok(())
}

struct Failing<'f>(Snapshot<'f>, &'f [String]);

impl Failing<'_> {
    fn unless(&self, kind: &'static str) -> Result<&Snapshot<'_>, Failure> {
        let cause = "ApiError: the server is currently unable to handle the request".into();
        if self.1.iter().any(|failing| failing == kind) { Err(Failure { kind, cause }) } else { Ok(&self.0) }
    }
}

impl Cluster for Failing<'_> {
    fn get(
        &self,
        lookup: &'static Lookup,
        namespace: &str,
        name: &str,
        freshness: Freshness,
    ) -> Result<Option<Json<'_>>, Failure> {
        self.unless(lookup.kind)?.get(lookup, namespace, name, freshness)
    }

    fn list(&self, lookup: &'static Lookup) -> Result<Vec<Json<'_>>, Failure> {
        self.unless(lookup.kind)?.list(lookup)
    }

    fn allows(&self, access: Access) -> Result<bool, Failure> {
        self.unless("SubjectAccessReview")?.allows(access)
    }
}

fn message_while_failing(case: &Case) -> Option<String> {
    let file = File::parse("", Value::from(case.cluster().objects).to_string().into());
    let payload = json!({"request": case.request(), "settings": case.settings}).to_string();
    let cluster = Failing(Snapshot::new(file.manifests().0, ""), &case.failing);
    deputy::module(&case.policy)?.validate(payload.as_bytes(), &cluster).message()
}
