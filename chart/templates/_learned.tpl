{{/* What the policy that `deputy learn` writes gets besides its own values, in place. */}}
{{- define "deputy.completeLearned" -}}
{{- $root := index . 0 -}}
{{- $policy := index . 1 -}}
{{- range $list, $rules := $root.Values.allow -}}
  {{- $section := get $policy.settings (get $root.Values.resolved.modules.lists $list) -}}
  {{- if and $rules (kindIs "map" $section) }}{{ include "deputy.add" (list $section (dict "allow" $rules)) }}{{ end -}}
{{- end -}}

{{- /* It leaves an operator's Pods to their Pod tier, in each concern that the tier judges wherever this policy would. */ -}}
{{- $rollouts := list "namespaces" "namespaceSelector" "enforceNamespaces" "mode" -}}
{{- range $tier := $root.Values.resolved.policies -}}
  {{- $isAlike := and $tier.podLabel (eq (toString $tier.settings.action) (toString $policy.settings.action)) -}}
  {{- range $rollouts }}{{ $isAlike = and $isAlike (deepEqual (get $tier .) (get $policy .)) }}{{ end -}}
  {{- range $root.Values.resolved.modules.lists -}}
    {{- if and $isAlike (hasKey $tier.settings .) (hasKey $policy.settings .) -}}
      {{- include "deputy.add" (list (get $policy.settings .) (dict "exempt" (dict "podLabels" (list $tier.podLabel)))) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
