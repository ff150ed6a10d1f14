{{- if .Values.rbac.create }}
{{- $server := list }}
{{- $scanner := list }}
{{- include "deputy.resolve" . }}
{{- range $policy := .Values.resolved.policies }}
  {{- $context := dict "root" $ "policy" $policy }}
  {{- range include "deputy.lookups" $context | fromJsonArray }}
    {{- $server = append $server (dict "apiGroups" (list .group) "resources" (list .resource) "verbs" .verbs) }}
  {{- end }}
  {{- if include "deputy.asksAuthorizer" $context }}
    {{- $server = append $server (dict "apiGroups" (list "authorization.k8s.io") "resources" (list "subjectaccessreviews") "verbs" (list "create")) }}
  {{- end }}
  {{- range include "deputy.kinds" $context | fromJsonArray }}
    {{- if not .sentIf }}{{ $scanner = append $scanner (dict "apiGroups" (list .group) "resources" (list .plural) "verbs" (list "list")) }}{{ end }}
  {{- end }}
{{- end }}

{{- /* Only a cluster knows a PolicyServer's account. Without one, it is that of Kubewarden's default server. */}}
{{- $accounts := deepCopy .Values.rbac }}
{{- if not (hasKey .Values.rbac "policyServer") }}
  {{- $_ := set $accounts "policyServer" "policy-server" }}
  {{- if .Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer" }}
    {{- with lookup "policies.kubewarden.io/v1" "PolicyServer" "" .Values.policyServer }}
      {{- $_ := set $accounts "policyServer" (.spec.serviceAccountName | default "default") }}
    {{- end }}
  {{- end }}
{{- end }}

{{- range $role, $rules := dict "policyServer" $server "auditScanner" $scanner }}
{{- $account := get $accounts $role }}
{{- if and $rules $account }}
{{- $name := printf "%s-%s" $.Release.Name (kebabcase $role) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name | quote }}
rules:
  {{- range uniq $rules }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name | quote }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name | quote }}}
subjects:
  - {kind: ServiceAccount, name: {{ $account | quote }}, namespace: {{ $.Values.rbac.namespace | quote }}}
{{- end }}
{{- end }}
{{- end }}
