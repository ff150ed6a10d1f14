{{/* The file of one preset, filled in with its values. CONTRIBUTING.md explains its keys. */}}
{{- define "deputy.presetFile" -}}
{{- $root := index . 0 -}}
{{- $context := merge (dict "mesh" $root.Values.mesh "Template" $root.Template) (get $root.Values.presets (index . 1)) -}}
{{- $preset := tpl ($root.Files.Get (printf "presets/%s.yaml" (index . 1))) $context | fromYaml -}}
{{- with $preset.Error }}{{ fail . }}{{ end -}}
{{- toJson $preset -}}
{{- end -}}

{{/* The policies of one preset, by name. */}}
{{- define "deputy.preset" -}}
{{- $root := index . 0 -}}
{{- $name := index . 1 -}}
{{- $values := get $root.Values.presets $name -}}
{{- $preset := include "deputy.presetFile" . | fromJson -}}
{{- $sections := include "deputy.sections" . | fromYaml -}}
{{- $overrides := omit ($values.settings | default dict) "waivers" -}}
{{- $waivers := concat ($root.Values.waivers | default list) (($values.settings | default dict).waivers | default list) -}}
{{- $allow := ternary dict (deepCopy $root.Values.allow) ($preset.guardsController | default false) -}}
{{- include "deputy.add" (list $allow ($values.allow | default dict)) -}}

{{- $first := $preset.submitted.settings -}}
{{- range $preset.onceListed -}}
  {{- if get $allow . }}{{ $_ := set $first (get $sections .) (dict "allow" list) }}{{ end -}}
{{- end -}}
{{- $pods := ternary dict (omit (deepCopy $first) "exempt" "unresolved") ($preset.guardsController | default false) -}}
{{- include "deputy.add" (list $pods ($preset.podSettings | default dict)) -}}
{{- $injected := include "deputy.injected" $root | fromJson -}}
{{- include "deputy.addRules" (list $pods $injected) -}}
{{- if $first.unresolved -}}
  {{- /* A placeholder can name any image that the Pod tier takes. */ -}}
  {{- include "deputy.addRules" (list $first (pick $injected "images")) -}}
{{- end -}}
{{- range $settings := list $first $pods -}}
  {{- include "deputy.addRules" (list $settings $allow) -}}
  {{- with $values.action }}{{ $_ := set $settings "action" . }}{{ end -}}
  {{- include "deputy.add" (list $settings $overrides) -}}
{{- end -}}

{{- $kinds := concat $preset.submitted.kinds ($preset.submitted.optionalKinds | default list) (include "deputy.expandKinds" (list $root $values.addKinds $first) | fromJsonArray) | uniq -}}
{{- range $values.dropKinds -}}
  {{- if not (has . (append $kinds "core/Pod")) }}{{ fail (printf "presets.%s.dropKinds has %q, which is none of %v" $name . $kinds) }}{{ end -}}
{{- end -}}
{{- range $kinds }}{{ if hasPrefix "policies.kubewarden.io/" . }}{{ $kinds = without $kinds . }}{{ end }}{{ end -}}
{{- range $values.dropKinds }}{{ $kinds = without $kinds . }}{{ end -}}
{{- $_ := set $preset.submitted "kinds" $kinds -}}
{{- range $values.addKinds -}}
  {{- $_ := set $preset.submitted "optionalKinds" (without ($preset.submitted.optionalKinds | default list) .) -}}
{{- end -}}

{{- range $key, $section := $sections -}}
  {{- include "deputy.add" (list $allow (dict $key ((get $overrides $section | default dict).allow | default list))) -}}
{{- end -}}
{{- with $preset.making -}}
  {{- include "deputy.deriveTier" (dict "making" . "allow" $allow "kinds" $kinds "first" $first "pods" $pods "injected" $injected) -}}
{{- end -}}
{{- include "deputy.waiveInTiers" (dict "making" $preset.making "waivers" $waivers "kinds" $kinds "first" $first "pods" $pods) -}}
{{- include "deputy.add" (list $first ($values.submittedSettings | default dict)) -}}
{{- include "deputy.add" (list $pods ($values.podSettings | default dict)) -}}

{{- $policies := ternary (dict $name $preset.submitted) dict (not (empty $kinds)) -}}
{{- if not (has "core/Pod" ($values.dropKinds | default list)) -}}
  {{- range $suffix, $tier := $preset.pods -}}
    {{- $settings := deepCopy $pods -}}
    {{- include "deputy.addRules" (list $settings $tier.adds) -}}
    {{- $_ := set $policies (printf "%s-%s" $name $suffix) (merge (dict "kinds" (list "core/Pod") "settings" $settings) (omit $tier "adds")) -}}
  {{- end -}}
{{- end -}}
{{- range $policy := $policies -}}
  {{- range $key, $value := pick $values "namespaces" "mode" "failurePolicy" "timeoutEvalSeconds" "backgroundAudit" "namespaceSelector" "enforceNamespaces" -}}
    {{- if not (hasKey $policy $key) }}{{ $_ := set $policy $key $value }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- toJson $policies -}}
{{- end -}}
