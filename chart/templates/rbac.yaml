{{- if .Values.rbac.create }}
{{- $server := list }}
{{- $scanner := list }}
{{- include "deputy.resolve" . }}
{{- range $policy := .Values.resolved.policies }}
  {{- $scanner = uniq $scanner }}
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
{{- $accounts := dict "auditScanner" (list .Values.rbac.auditScanner) "policyServer" (list .Values.rbac.policyServer) }}
{{- if not (hasKey .Values.rbac "policyServer") }}
  {{- $found := list }}
  {{- range prepend (.Values.policyServers | default list) .Values.policyServer }}
    {{- $account := "policy-server" }}
    {{- if $.Capabilities.APIVersions.Has "policies.kubewarden.io/v1/PolicyServer" }}
      {{- with lookup "policies.kubewarden.io/v1" "PolicyServer" "" . }}{{ $account = .spec.serviceAccountName | default "default" }}{{ end }}
    {{- end }}
    {{- $found = append $found $account }}
  {{- end }}
  {{- $_ := set $accounts "policyServer" (uniq $found) }}
{{- end }}

{{- range $role, $rules := dict "policyServer" $server "auditScanner" $scanner }}
{{- $names := compact (get $accounts $role) }}
{{- if and $rules $names }}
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
  {{- range $names }}
  - {kind: ServiceAccount, name: {{ quote . }}, namespace: {{ $.Values.rbac.namespace | quote }}}
  {{- end }}
{{- end }}
{{- end }}
{{- end }}
