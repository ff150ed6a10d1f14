{{- include "deputy.resolve" . }}
{{- $policies := .Values.resolved.policies }}
{{- include "deputy.check" (list . $policies) }}
{{- range $name, $policy := $policies }}
{{- $context := dict "root" $ "policy" $policy }}
---
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: {{ printf "%s-%s" $.Release.Name $name | quote }}
  labels:
    app.kubernetes.io/name: deputy
    app.kubernetes.io/instance: {{ $.Release.Name | quote }}
  annotations:
    deputy/kubewarden-namespace: {{ $.Values.rbac.namespace | quote }}
    {{- with $policy.partOf }}
    deputy/part-of: {{ quote . }}
    {{- end }}
spec:
  {{- $registry := required "set registry to where `make push` put the modules" $.Values.registry | trimSuffix "/" }}
  module: {{ printf "registry://%s/deputy:%s" $registry ($.Values.tag | default $.Chart.AppVersion) | quote }}
  policyServer: {{ $policy.server | default $.Values.policyServer | quote }}
  mutating: false
  mode: {{ $policy.mode | default "protect" }}
  backgroundAudit: {{ ne (toString $policy.backgroundAudit) "false" }}
  {{- $enforces := ne (include "deputy.enforces" $policy) "" }}
  {{- $seconds := $policy.timeoutEvalSeconds | default 10 | int }}
  failurePolicy: {{ ternary $policy.failurePolicy "Ignore" $enforces }}
  timeoutEvalSeconds: {{ $seconds }}
  {{- /* Kubewarden denies an evaluation that times out. While warning, the API server must give up first. */}}
  timeoutSeconds: {{ ternary (add1 $seconds | max 10 | min 30) $seconds $enforces }}
  {{- with include "deputy.namespaceExpressions" $context | fromJsonArray }}
  namespaceSelector:
    matchExpressions: {{- toYaml . | nindent 6 }}
  {{- end }}
  {{- with $policy.objectSelector }}
  objectSelector: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- with include "deputy.matchConditions" $context | fromJsonArray }}
  matchConditions: {{- include "deputy.text" . | nindent 4 }}
  {{- end }}
  rules:
    {{- range include "deputy.rules" $context | fromJsonArray }}
    - {{ toJson . }}
    {{- end }}
  {{- $resources := list }}
  {{- range include "deputy.lookups" $context | fromJsonArray }}
    {{- $resources = append $resources (pick . "apiVersion" "kind") }}
  {{- end }}
  {{- with uniq $resources }}
  contextAwareResources: {{- toYaml . | nindent 4 }}
  {{- end }}
  settings: {{- include "deputy.text" $policy.rendered | nindent 4 }}
{{- end }}
