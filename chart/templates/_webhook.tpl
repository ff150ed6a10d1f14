{{/* Which requests the API server sends to one policy. */}}

{{- define "deputy.rules" -}}
{{- $rules := list -}}
{{- $labelled := include "deputy.labelSubresources" . | fromJson -}}
{{- range $kind := include "deputy.kinds" . | fromJsonArray -}}
  {{- $served := list -}}
  {{- range compact (list .newerVersion .version) -}}
    {{- if $.root.Capabilities.APIVersions.Has (printf "%s/%s/%s" $kind.group . (base $kind.key)) }}{{ $served = append $served . }}{{ end -}}
  {{- end -}}
  {{- /* One resource that isn't served drops a whole policy from audits, but they skip a rule with a star. */ -}}
  {{- $versions := list (first $served | default .newerVersion | default .version) -}}
  {{- if and (not $served) (has .key ($.policy.optionalKinds | default list)) -}}
    {{- $versions = list "*" -}}
  {{- else -}}
    {{- $versions = concat $versions (.furtherVersions | default list) -}}
  {{- end -}}
  {{- $rule := dict "apiGroups" (list .group) "apiVersions" (list (first $versions)) -}}
  {{- range $versions -}}
    {{- $rules = append $rules (merge (dict "apiVersions" (list .) "resources" (list $kind.plural) "operations" (list "CREATE" "UPDATE")) $rule) -}}
  {{- end -}}
  {{- /* They skip one without CREATE too. */ -}}
  {{- range concat (.subresources | default list) (get $labelled .key | default list) -}}
    {{- $rules = append $rules (merge (dict "resources" (list (printf "%s/%s" $kind.plural .)) "operations" (list "UPDATE")) $rule) -}}
  {{- end -}}
{{- end -}}
{{- toJson $rules -}}
{{- end -}}

{{- define "deputy.matchConditions" -}}
{{- $conditions := list -}}
{{- /* It exits at start-up if it can't reconcile its own roles. */ -}}
{{- range include "deputy.kinds" . | fromJsonArray -}}
  {{- if .apiServerWrites -}}
    {{- $conditions = list (dict "name" "not-the-api-server" "expression" "request.userInfo.username != 'system:apiserver'") -}}
  {{- end -}}
{{- end -}}
{{- with include "deputy.labelSubresources" . | fromJson -}}
  {{- $expression := "!(request.?subResource.orValue('') in ['status', 'finalize']) || object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({})" -}}
  {{- $conditions = append $conditions (dict "name" "status-writes-change-labels" "expression" $expression) -}}
{{- end -}}
{{- concat $conditions (.policy.matchConditions | default list) | default list | toJson -}}
{{- end -}}

{{/* Kubewarden drops a namespaceSelector's matchLabels, so only expressions are used. */}}
{{- define "deputy.namespaceExpressions" -}}
{{- $policy := .policy -}}
{{- $excluded := .root.Values.excludeNamespaces | default list -}}
{{- /* A binding there gives as much as one anywhere else. */ -}}
{{- if and (hasKey $policy.settings "controllerSecretAccess") (not (has "core/Pod" $policy.kinds)) -}}
  {{- $excluded = without $excluded "kube-system" -}}
{{- end -}}
{{- $expressions := list -}}
{{- range list (list "In" $policy.namespaces) (list "In" $policy.onlyIn) (list "NotIn" $excluded) (list "NotIn" $policy.notIn) -}}
  {{- if index . 1 -}}
    {{- $expressions = append $expressions (dict "key" "kubernetes.io/metadata.name" "operator" (index . 0) "values" (index . 1)) -}}
  {{- end -}}
{{- end -}}
{{- with $policy.namespaceSelector -}}
  {{- range $key, $value := .matchLabels -}}
    {{- $expressions = append $expressions (dict "key" $key "operator" "In" "values" (list $value)) -}}
  {{- end -}}
  {{- $expressions = concat $expressions (.matchExpressions | default list) -}}
{{- end -}}
{{- toJson ($expressions | default list) -}}
{{- end -}}
