//! A marked credential in every place where users keep one, and every command in every form.

use serde_json::json;

use crate::deputy;
use crate::mock::{self, kubeconfig};

const MARK: &str = "planted";

const CLUSTER: &str = r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: realms.a.io}
spec:
  group: a.io
  scope: Namespaced
  names: {kind: Realm, plural: realms}
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties:
                secret: {type: string}
                clientSecret: {type: string}
                webhookSecret: {type: string, description: The secret of the webhook.}
                secretName: {type: string}
                serviceAccount: {type: string}
                args: {type: object, additionalProperties: {type: string}}
                values: {x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: a.io/v1
kind: Realm
metadata: {name: a, namespace: shop}
spec:
  secret: planted
  clientSecret: Planted+1==
  webhookSecret: planted-too
  secretName: Planted
  serviceAccount: '{"private_key": "planted"}'
  args: {db-password: planted}
  values: {password: planted, sidecar: {image: redis, args: [--requirepass, planted], env: {A: planted}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: a
  namespace: shop
  annotations: {kubectl.kubernetes.io/last-applied-configuration: planted}
spec:
  containers:
    - image: redis
      env: [{name: A, value: planted}]
      command: [server, "--word=$(A)", --requirepass, planted, --api-key=planted, -Dtrust.password=planted]
      args: ["postgres://app:planted@db/a", "https://a.example/b?token=planted", "https://planted@git.example/a"]
      livenessProbe: {exec: {command: [mysqladmin, ping, -uroot, -pplanted]}}
      readinessProbe:
        exec: {command: [sh, -c, "curl -H 'Authorization: Bearer planted' -u admin:planted a"]}
      startupProbe: {httpGet: {httpHeaders: [{name: Authorization, value: planted}]}}
      lifecycle: {postStart: {exec: {command: [sh, -c, "PGPASSWORD=planted psql; redis-cli -a planted"]}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: b, namespace: shop}, spec: {containers: [{image: "bot:planted@a.example/b"}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: a, namespace: shop}
spec:
  arguments: {parameters: [{name: token, value: planted}]}
  templates:
    - script: {image: python, command: [python], source: login('planted')}
    - http: {url: "https://a.example?planted", headers: [{name: Authorization, value: planted}]}
    - {container: {image: redis}, podSpecPatch: '{"containers": [{"name": "main", "args": ["--token=planted"]}]}'}
---
{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: shop}, stringData: {a: planted}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop}, data: {a: planted}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: a, namespace: shop}
roleRef: {kind: Role, name: a}
subjects: [{kind: User, name: dev}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: a, namespace: shop}
rules: [{apiGroups: ["*"], resources: [pods, realms], verbs: [create]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: a}
roleRef: {kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, name: default, namespace: shop}]
"#;

/// `customResources` is added. Its rule was learned by a release that kept the password.
const POLICY: &str = "
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata: {name: all}
spec:
  module: deputy
  rules: [{apiGroups: ['', a.io, argoproj.io], apiVersions: ['*'], resources: [pods, realms, workflows], operations: ['*']}]
  settings:
    imageAllowlist: {allow: [nginx]}
    commandAllowlist: {allow: [{command: [run, --password, planted, '**']}], allowFlags: [], denyArgs: ['*pass*=*']}
    secretScope: {allow: []}
    saInjectionWhitelist: {allow: []}
";

fn every_form() -> Vec<String> {
    let mut commands = vec!["teach".to_owned()];
    for (command, forms) in [
        ("check -p policy.yaml", &["text", "json", "sarif", "junit"][..]),
        ("audit -p policy.yaml", &["text", "json", "sarif", "html"]),
        ("learn", &["policies", "values"]),
        ("learn -p policy.yaml", &["policies", "values"]),
    ] {
        commands.extend(forms.iter().map(|form| format!("{command} -o {form}")));
    }
    commands
}

#[test]
fn no_output_has_a_planted_credential() {
    let taught = deputy("teach -", &[], CLUSTER).stdout;
    let policy = taught.lines().fold(POLICY.to_owned(), |policy, line| format!("{policy}    {line}\n"));
    let server = mock::serve(|asked| mock::list(&[], &asked.path));
    let exec = |script: &str| {
        let env = json!([{"name": "A", "value": MARK}]);
        let args = json!(["-c", script, "--client-secret", MARK]);
        let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "interactiveMode": "Never", "command": "sh", "args": args, "env": env});
        kubeconfig(&server, json!({"exec": exec}))
    };
    let provider = json!({"idp-issuer-url": server, "client-secret": MARK, "id-token": MARK, "refresh-token": MARK});
    let broken_kubeconfigs = [
        exec("echo $A; echo $A >&2; false"),
        exec("echo \"status: [$A\""),
        format!("users:\n- name: a\n  user:\n    token: {MARK}\n   username: a\n"),
        format!("users:\n- name: a\n  user: {MARK}\n"),
        kubeconfig(&server, json!({"client-key": MARK, "client-certificate": MARK})),
        kubeconfig(&server, json!({"token": format!("{MARK}\n")})),
        kubeconfig(&server, json!({"tokenFile": MARK})),
        kubeconfig(&server, json!({"auth-provider": {"name": "oidc", "config": provider}})),
        kubeconfig(&format!("http://admin:{MARK}@127.0.0.1:1"), json!({})),
    ];
    let broken_manifest = format!("apiVersion: v1\nkind: Secret\nstringData:\n  a: \"{MARK}\n b: {MARK}\n");

    for command in every_form() {
        let mut inputs = vec![("cluster", CLUSTER, 0..=1), ("cluster", &broken_manifest, 2..=2)];
        inputs.extend(broken_kubeconfigs.iter().map(|config| ("--live --kubeconfig cluster", config.as_str(), 2..=2)));
        for (source, content, statuses) in inputs {
            let files = [("policy.yaml", policy.as_bytes()), ("cluster", content.as_bytes())];
            let ran = deputy(&format!("{command} {source}"), &files, "");
            let said = ran.stdout + &ran.stderr;
            assert!(statuses.contains(&ran.status) && !said.is_empty(), "{command} on {content}: {said}");
            assert!(!said.to_lowercase().contains(MARK), "{command} on {content}: {said}");
        }
    }
}

#[test]
fn a_wildcard_is_learned_in_its_place_with_a_caution() {
    let learned = deputy("learn -", &[], CLUSTER).stdout;
    for words in ["\"--requirepass\", \"*\"", "app:*@db", "in place of a credential", "may be a credential"] {
        assert!(learned.contains(words), "{words}: {learned}");
    }
    let checked = deputy("check -p policy.yaml -", &[("policy.yaml", learned.as_bytes())], CLUSTER).stdout;
    assert!(checked.contains(" 1 denied") && checked.contains("Pod shop/b"), "{checked}");
    let borrowing = json!({"containers": [{"image": "redis", "envFrom": [{"secretRef": {"name": "any"}}]}]});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"namespace": "shop"}, "spec": borrowing});
    assert_eq!(deputy("check -p policy.yaml -", &[("policy.yaml", learned.as_bytes())], &pod.to_string()).status, 1);
}
