# A case for each row of docs/reports.md.
policy: deputy
settings:
  imageAllowlist: {allow: ["registry.example.com/**"]}
  commandAllowlist: {allow: []}
  secretScope: {allow: [{secrets: [own]}]}
  saInjectionWhitelist: {allow: []}
  referenceScope: {allow: [{shared: [ClusterSecretStore/vault]}]}
  addressAllowlist: {allow: [https://vault.corp.example, https://git.corp.example]}
  fileAllowlist: {allow: []}
  cloudIdentity: {allow: []}
  customResources:
  - group: example.com
    kind: Lender
    commands: [spec.builder.command]
    secrets: [spec.secret]
    references: [{at: spec.valuesFrom, secret: name, namespace: namespace}]
    namespaces: [spec.watchedNamespace]
    manifests: [spec.rawItems]
    operatorScripts: [spec.jsonnet]
expect: deny
cases:
- name: a command of the author's
  object: &lender {apiVersion: example.com/v1, kind: Lender, spec: {builder: {command: [sh, -c, env]}}}
  says: ["[command-allowlist] spec.builder.command"]
- {name: a Secret that the operator copies, object: {<<: *lender, spec: {secret: billing}}, says: ["[secret-scope] spec.secret"]}
- name: a token for any account
  object:
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    spec: {target: {template: {type: kubernetes.io/service-account-token, metadata: {annotations: {kubernetes.io/service-account.name: admin}}}}}
  says: ["[sa-injection-whitelist]", admin]
- {name: a Secret of another namespace, object: {<<: *lender, spec: {valuesFrom: {name: own, namespace: billing}}}, says: ["[secret-scope]", billing/own]}
- {name: a reference to another namespace, object: {<<: *lender, spec: {watchedNamespace: billing}}, says: ["[reference-scope] spec.watchedNamespace"]}
- name: a manifest that the operator applies
  object: {<<: *lender, spec: {rawItems: [{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: mine}}]}}
  says: ["[reference-scope]", ClusterRoleBinding]
- name: an address that gets a token
  object: &keda {apiVersion: keda.sh/v1alpha1, kind: TriggerAuthentication, spec: {hashiCorpVault: {address: https://someone.example, authentication: kubernetes}}}
  says: ["[address-allowlist] spec.hashiCorpVault.address"]
- name: an address that only the operator can reach
  object: {apiVersion: v1, kind: Service, spec: {type: ExternalName, externalName: localhost}}
  says: ["[address-allowlist] spec.externalName"]
- name: a file of the operator's
  object: {<<: *keda, spec: {hashiCorpVault: {address: https://vault.corp.example, authentication: kubernetes, credential: {serviceAccount: /etc/passwd}}}}
  says: ["[file-allowlist] spec.hashiCorpVault.credential.serviceAccount"]
- name: another team's cloud role
  object: {apiVersion: v1, kind: Pod, metadata: {annotations: {iam.amazonaws.com/role: billing}}, spec: {}}
  says: ["[cloud-identity]", billing]
- {name: code that the operator runs, object: {<<: *lender, spec: {jsonnet: "importstr '/etc/passwd'"}}, says: ["[command-allowlist] spec.jsonnet"]}
- name: text that is pasted into a configuration
  object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/permanent-redirect: "https://git.corp.example/;\n}"}}}
  says: ["[command-allowlist]", permanent-redirect]
- {name: harm that no field names, object: {<<: *lender, spec: {}}, expect: accept}
- {name: pasted text that nobody has reported, object: {<<: *lender, spec: {title: "a\n}"}}, expect: accept}
- name: content behind an allowed address
  object: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, spec: {url: https://git.corp.example/shop/anything}}
  expect: accept
