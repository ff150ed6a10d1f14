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
  {{- if or .sentIf (and (not $served) (not .isServed) (has .key ($.policy.optionalKinds | default list))) -}}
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
{{- range include "deputy.kinds" . | fromJsonArray -}}
  {{- if .sentIf }}{{ $conditions = concat $conditions (include "deputy.sentIf" (list . $.policy.settings) | fromJsonArray) }}{{ end -}}
{{- end -}}
{{- with include "deputy.labelSubresources" . | fromJson -}}
  {{- $expression := "!(request.?subResource.orValue('') in ['status', 'finalize']) || object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({})" -}}
  {{- $conditions = append $conditions (dict "name" "status-writes-change-labels" "expression" $expression) -}}
{{- end -}}
{{- concat $conditions (.policy.matchConditions | default list) | default list | toJson -}}
{{- end -}}

{{/*
The condition that keeps away each object of a kind that has no field for these settings. It is a list of one, or of
none where the settings teach a field that is no annotation.
*/}}
{{- define "deputy.sentIf" -}}
{{- $kind := index . 0 -}}
{{- $settings := index . 1 -}}
{{- $tests := list -}}
{{- range $section, $own := $kind.sentIf.sections -}}
  {{- if kindIs "map" (get $settings $section) }}{{ $tests = concat $tests $own }}{{ end -}}
{{- end -}}
{{- range $own := append (values $settings) $settings -}}
  {{- range $taught := ternary $own dict (kindIs "map" $own) | dig "customResources" list -}}
    {{- if eq (include "deputy.kindKey" $taught) $kind.key -}}
      {{- range $paths := omit $taught "group" "kind" "version" "plural" "scope" "inVersions" -}}
        {{- range $paths -}}
          {{- $key := regexFind `^metadata\.annotations\["[-A-Za-z0-9_./]+"\]$` (toString .) | trimPrefix "metadata.annotations[" | trimSuffix "]" -}}
          {{- $tests = append $tests (ternary (printf "%s in object.metadata.?annotations.orValue({})" $key) "true" (ne $key "")) -}}
        {{- end -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $conditions := list -}}
{{- if and $tests (not (has "true" $tests)) -}}
  {{- $conditions = list (dict "name" $kind.sentIf.name "expression" (prepend ($tests | uniq | sortAlpha) $kind.sentIf.otherKind | join " || ")) -}}
{{- end -}}
{{- toJson $conditions -}}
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
