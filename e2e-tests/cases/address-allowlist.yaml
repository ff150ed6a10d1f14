policy: address-allowlist
settings:
  allow: [https://vault.corp.example, "https://git.corp.example/${namespace}/**", "*.kafka.svc:9092", 169.254.0.0/16]
  deny: [169.254.169.254]
cases:
- {name: a listed host with any path, object: &source {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, spec: {url: "https://VAULT.corp.example:443/a"}}, expect: accept}
- {name: its own repository, object: {<<: *source, spec: {url: 'https://git.corp.example/team-a/shop.git'}}, expect: accept}
- {name: another tenant's repository, object: {<<: *source, spec: {url: 'https://git.corp.example/team-b/shop.git'}}, expect: deny, says: [spec.url, "git.corp.example/team-a/**"]}
- {name: another scheme, object: {<<: *source, spec: {url: 'http://vault.corp.example'}}, expect: deny}
- {name: another port, object: {<<: *source, spec: {url: 'https://vault.corp.example:8200'}}, expect: deny}
- {name: a longer host, object: {<<: *source, spec: {url: 'https://vault.corp.example.other.example'}}, expect: deny}
- {name: a listed host as the user, object: {<<: *source, spec: {url: 'https://vault.corp.example@other.example/'}}, expect: deny, says: [other.example]}
- {name: a backslash, object: {<<: *source, spec: {url: 'https://vault.corp.example\@other.example/'}}, expect: deny}
- {name: a path that climbs, object: {<<: *source, spec: {url: 'https://git.corp.example/team-a/../team-b/x'}}, expect: deny}
- {name: an encoded climb, object: {<<: *source, spec: {url: 'https://git.corp.example/team-a/%2e%2e/team-b/x'}}, expect: deny}
- {name: a list of listed brokers, object: {<<: *source, spec: {url: 'a.kafka.svc:9092, b.kafka.svc:9092'}}, expect: accept}
- {name: a list with one other, object: {<<: *source, spec: {url: 'a.kafka.svc:9092,other.example:9092'}}, expect: deny, says: [other.example]}
- {name: a denied address in an allowed range, object: {<<: *source, spec: {url: 'http://169.254.169.254/x'}}, expect: deny, says: [denied pattern]}
- {name: the same as one number, object: {<<: *source, spec: {url: 'http://2852039166/x'}}, expect: deny}
- {name: the same inside IPv6, object: {<<: *source, spec: {url: 'http://[::ffff:169.254.169.254]/x'}}, expect: deny}
- {name: git's own form, object: {<<: *source, spec: {url: 'git@other.example:team-a/shop.git'}}, expect: deny, says: [other.example]}
- {name: a password and a query stay unsaid, object: {<<: *source, spec: {url: 'https://me:hunter2@other.example/a?token=sesame'}}, expect: deny, never: [hunter2, sesame]}
- {name: and so does one in what does not parse, object: {<<: *source, spec: {url: 'https://me:hun ter2@other.example/a'}}, expect: deny, never: [ter2]}
- {name: an ExternalName, object: {apiVersion: v1, kind: Service, spec: {type: ExternalName, externalName: localhost}}, expect: deny, says: [spec.externalName]}
- name: a placeholder in an HTTP step's host
  object: &step {apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {templates: [{name: a, http: {url: "https://{{inputs.parameters.host}}/a"}}]}}
  expect: deny
  says: [unresolved]
- {name: one in its path, object: {<<: *step, spec: {templates: [{name: a, http: {url: "https://vault.corp.example/{{inputs.parameters.path}}"}}]}}, expect: accept}
- {name: a host that is served, object: {apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {rules: [{host: shop.example}]}}, expect: accept}
- {name: a star in an IP address, settings: {allow: ["10.0.*.*"]}, object: *source, expect: invalid-settings, says: [range]}
