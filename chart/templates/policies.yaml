{{- range $name, $policy := include "deputy.policies" . | fromJson }}
{{- $context := dict "root" $ "policy" $policy }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: {{ printf "%s-%s" $.Release.Name $name | quote }}
  labels:
    app.kubernetes.io/name: deputy
    app.kubernetes.io/instance: {{ $.Release.Name | quote }}
spec:
  {{- $registry := required "set registry to where `make push` put the modules" $.Values.registry | trimSuffix "/" }}
  module: {{ printf "registry://%s/deputy:%s" $registry ($.Values.tag | default $.Chart.AppVersion) | quote }}
  policyServer: {{ $.Values.policyServer | quote }}
  mutating: false
  failurePolicy: {{ $.Values.failurePolicy }}
  {{- /* Kubewarden drops a namespaceSelector's matchLabels, so only expressions are used. */}}
  {{- $expressions := list }}
  {{- range $operator, $names := dict "NotIn" $.Values.excludeNamespaces "In" $policy.namespaces }}
    {{- with $names }}
      {{- $expressions = append $expressions (dict "key" "kubernetes.io/metadata.name" "operator" $operator "values" .) }}
    {{- end }}
  {{- end }}
  {{- with $expressions }}
  namespaceSelector:
    matchExpressions: {{- toYaml . | nindent 6 }}
  {{- end }}
  {{- with $policy.objectSelector }}
  objectSelector: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- with $policy.matchConditions }}
  matchConditions: {{- toYaml . | nindent 4 }}
  {{- end }}
  rules:
    {{- range $kind := include "deputy.kinds" $context | fromJsonArray }}
    {{- $rule := dict "apiGroups" (list .group) "apiVersions" (list .version) }}
    - {{ merge (dict "resources" (list .plural) "operations" (list "CREATE" "UPDATE")) $rule | toJson }}
    {{- /* With CREATE in these, the audit scanner would drop the whole policy. */}}
    {{- range .subresources }}
    - {{ merge (dict "resources" (list (printf "%s/%s" $kind.plural .)) "operations" (list "UPDATE")) $rule | toJson }}
    {{- end }}
    {{- end }}
  {{- $resources := list }}
  {{- range include "deputy.lookups" $context | fromJsonArray }}
    {{- $resources = append $resources (pick . "apiVersion" "kind") }}
  {{- end }}
  {{- with uniq $resources }}
  contextAwareResources: {{- toYaml . | nindent 4 }}
  {{- end }}
  settings: {{- toYaml $policy.settings | nindent 4 }}
{{- end }}
