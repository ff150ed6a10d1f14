# No denial, warning or audit annotation shows a credential.
policy: deputy
settings:
  imageAllowlist: {allow: ["registry.example.com/**"]}
  commandAllowlist: {allow: [], denyArgs: ["--debug*"], allowFlags: [--port]}
  secretScope: {allow: [{secrets: [listed]}], pullSecrets: []}
  saInjectionWhitelist: {allow: []}
  customResources: [{group: example.com, kind: Realm, possibleSecrets: ["spec.clients[].secret"], secrets: [spec.token], serviceAccounts: [spec.account]}]
expect: deny
never: [Planted, planted]
cases:
- {name: a password after its flag, object: {pod: {containers: [{image: registry.example.com/a, args: [--requirepass, Planted, --port, "1"]}]}}, says: ["--requirepass (hidden) --port 1"]}
- {name: a password in a URL, object: {pod: {containers: [{image: registry.example.com/a, args: ["--db=postgres://app:Planted@db/shop"]}]}}, says: ["app:(hidden)@db/shop"]}
- {name: a password in a denied word, object: {pod: {containers: [{image: registry.example.com/a, args: [--debug-token=Planted]}]}}, says: [denied pattern]}
- {name: a password on a flag of one letter, object: {pod: {containers: [{image: registry.example.com/a, command: [mysql, -pPlanted]}]}}, says: [allowFlags]}
- {name: a header in a probe, object: {pod: {containers: [{image: registry.example.com/a, livenessProbe: {exec: {command: [sh, -c, "curl -H 'Authorization: Bearer Planted' a"]}}}]}}, says: [Authorization]}
- {name: a password before a registry, object: {image: "bot:Planted@registry.example.com/a"}, says: ["bot:(hidden)@"]}
- {name: a password in place of a Secret's name, object: {apiVersion: example.com/v1, kind: Realm, spec: {token: Planted}}, says: ["spec.token: Secret (hidden)"]}
- {name: a key in place of an account's name, object: {apiVersion: example.com/v1, kind: Realm, spec: {account: '{"private_key": "Planted"}'}}, says: [spec.account]}
- {name: a possible Secret that can be a name, object: {apiVersion: example.com/v1, kind: Realm, spec: {clients: [{secret: planted}]}}, says: ["spec.clients[0].secret"]}
- {name: a possible Secret that is listed, object: {apiVersion: example.com/v1, kind: Realm, spec: {clients: [{secret: listed}]}}, expect: accept}
- {name: a possible Secret that can be no name, object: {apiVersion: example.com/v1, kind: Realm, spec: {clients: [{secret: Planted==}]}}, expect: accept}
- name: another hidden name is a new violation
  old: {apiVersion: example.com/v1, kind: Realm, spec: {clients: [{secret: planted}]}}
  object: {apiVersion: example.com/v1, kind: Realm, spec: {clients: [{secret: planted-too}]}}
- name: another hidden password is a new violation
  old: {pod: {containers: [{image: registry.example.com/a, args: [--password=Planted]}]}}
  object: {pod: {containers: [{image: registry.example.com/a, args: [--password=PlantedToo]}]}}
- name: a warning hides it too
  settings: {commandAllowlist: {allow: [], action: warn}}
  object: {pod: {containers: [{image: registry.example.com/a, args: [--password=Planted]}]}}
  expect: accept
  warns: true
