{{/* Every policy to render, by name: its kinds, selectors and settings. */}}
{{- define "deputy.policies" -}}
{{- $policies := dict -}}
{{- range $name, $values := .Values.presets -}}
  {{- if $values.enabled -}}
    {{- $allow := deepCopy $.Values.allow -}}
    {{- include "deputy.add" (list $allow ($values.allow | default dict)) -}}
    {{- $context := merge (dict "allow" $allow "mesh" $.Values.mesh "Template" $.Template) (omit $values "allow") -}}
    {{- $preset := tpl ($.Files.Get (printf "presets/%s.yaml" $name)) $context | fromYaml -}}
    {{- with $preset.Error }}{{ fail . }}{{ end -}}

    {{- /* The Pod tier has the first tier's rules and more, and trusts no controller. */ -}}
    {{- $podSettings := omit (deepCopy $preset.submitted.settings) "exempt" "unresolved" -}}
    {{- include "deputy.add" (list $podSettings $preset.pods.settings) -}}
    {{- include "deputy.addRules" (list $podSettings (include "deputy.injected" $ | fromJson)) -}}
    {{- $_ := set $preset.pods "settings" $podSettings -}}
    {{- $_ := set $preset.pods "kinds" (list "core/Pod") -}}

    {{- range $tier := list $preset.submitted $preset.pods -}}
      {{- include "deputy.addRules" (list $tier.settings $allow) -}}
      {{- with $values.action }}{{ $_ := set $tier.settings "action" . }}{{ end -}}
      {{- include "deputy.add" (list $tier.settings ($values.settings | default dict)) -}}
      {{- $_ := set $tier "namespaces" ($tier.namespaces | default $values.namespaces) -}}
    {{- end -}}
    {{- include "deputy.add" (list $podSettings ($values.podSettings | default dict)) -}}
    {{- $_ := set $policies $name $preset.submitted -}}
    {{- $_ := set $policies (printf "%s-pods" $name) $preset.pods -}}
  {{- end -}}
{{- end -}}

{{- range $name, $policy := .Values.policies -}}
  {{- if hasKey $policies $name }}{{ fail (printf "policies.%s has the name of a preset's policy" $name) }}{{ end -}}
  {{- $_ := set $policies $name (deepCopy $policy) -}}
{{- end -}}

{{- range $policy := $policies -}}
  {{- $_ := set $policy.settings "action" ($policy.settings.action | default $.Values.action) -}}
  {{- with $.Values.exempt }}{{ include "deputy.add" (list $policy.settings (dict "exempt" .)) }}{{ end -}}
{{- end -}}
{{- toJson $policies -}}
{{- end -}}
