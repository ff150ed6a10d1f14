values: {presets: {keda: {enabled: true, allow: {addresses: ["http://prometheus.monitoring.svc:9090"], identities: ["arn:aws:iam::1:role/${namespace}-*"]}}}}
cases:
- name: an ordinary trigger
  object: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: {triggers: [{metadata: {serverAddress: "http://prometheus.monitoring.svc:9090", query: up}, authenticationRef: {name: mine}}]}}
- name: another address
  object: {apiVersion: keda.sh/v1alpha1, kind: ScaledJob, spec: {triggers: [{metadata: {bootstrapServers: "other.example:9092"}}]}}
  denied: other.example
- name: a shared authentication
  object: {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: {triggers: [{authenticationRef: {kind: ClusterTriggerAuthentication, name: queue}}]}}
  denied: ClusterTriggerAuthentication/queue
- name: KEDA's own token
  object: {apiVersion: keda.sh/v1alpha1, kind: TriggerAuthentication, spec: {hashiCorpVault: {authentication: kubernetes}}}
  denied: ambient
- name: a file of KEDA's
  object: {apiVersion: keda.sh/v1alpha1, kind: TriggerAuthentication, spec: {hashiCorpVault: {credential: {serviceAccount: /certs/tls.key}}}}
  denied: /certs/tls.key
- name: its own role
  object: {apiVersion: keda.sh/v1alpha1, kind: TriggerAuthentication, spec: {podIdentity: {provider: aws, roleArn: "arn:aws:iam::1:role/team-a-x"}}}
- name: the workload's role
  object: {apiVersion: keda.sh/v1alpha1, kind: TriggerAuthentication, spec: {podIdentity: {provider: aws, identityOwner: workload}}}
- name: KEDA's role
  object: {apiVersion: keda.sh/v1alpha1, kind: TriggerAuthentication, spec: {podIdentity: {provider: gcp}}}
  denied: ambient
