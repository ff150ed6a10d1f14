{{/* The customResources at the top of the values. */}}

{{/* Some kinds, with each pattern replaced by the taught kinds that it matches and that the settings have a use for. */}}
{{- define "deputy.expandKinds" -}}
{{- $root := index . 0 -}}
{{- $settings := index . 2 -}}
{{- $lists := list -}}
{{- range $section, $module := $root.Values.resolved.modules.policies -}}
  {{- if kindIs "map" (get $settings $section) }}{{ $lists = concat $lists $module.taught }}{{ end -}}
{{- end -}}
{{- $kinds := list -}}
{{- range $entry := index . 1 -}}
  {{- if contains "*" $entry -}}
    {{- $matches := false -}}
    {{- range $taught := $root.Values.customResources -}}
      {{- $key := include "deputy.kindKey" . -}}
      {{- if regexMatch (include "deputy.kindRegex" (list $entry)) $key -}}
        {{- $matches = true -}}
        {{- range $lists }}{{ if get $taught . }}{{ $kinds = append $kinds $key }}{{ break }}{{ end }}{{ end -}}
        {{- range dig $key "judgedBy" list $root.Values.resolved.modules.kinds -}}
          {{- if kindIs "map" (get $settings .) }}{{ $kinds = append $kinds $key }}{{ break }}{{ end -}}
        {{- end -}}
      {{- end -}}
    {{- end -}}
    {{- if not $matches }}{{ fail (printf "%q in kinds matches nothing in customResources; a pattern stands only for taught kinds" $entry) }}{{ end -}}
  {{- else -}}
    {{- $kinds = append $kinds $entry -}}
  {{- end -}}
{{- end -}}
{{- $kinds | uniq | default list | toJson -}}
{{- end -}}

{{/* Gives one policy the kinds that it judges, in place. Each request reads all of its settings, so it gets no more. */}}
{{- define "deputy.carryKinds" -}}
{{- $policy := index . 1 -}}
{{- $mentioned := dict -}}
{{- range append (values $policy.settings) $policy.settings -}}
  {{- if kindIs "map" . -}}
    {{- range concat (list . (dict "kinds" .requireNamed)) (.allow | default list) (.waivers | default list) -}}
      {{- if kindIs "map" . }}{{ range .kinds }}{{ $_ := set $mentioned . true }}{{ end }}{{ end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $isMentioned := include "deputy.kindRegex" (keys $mentioned) -}}
{{- $carried := list -}}
{{- range (index . 0).Values.customResources -}}
  {{- $key := include "deputy.kindKey" . -}}
  {{- if has $key $policy.kinds -}}
    {{- $carried = append $carried . -}}
  {{- else if and $mentioned (regexMatch $isMentioned $key) -}}
    {{- /* A rule that names an unknown kind is invalid. */ -}}
    {{- $carried = append $carried (pick . "group" "kind") -}}
  {{- end -}}
{{- end -}}
{{- with $carried }}{{ $_ := set $policy.settings "customResources" (concat ($policy.settings.customResources | default list) .) }}{{ end -}}
{{- end -}}

{{- define "deputy.kindKey" }}{{ .group | default "core" }}/{{ .kind }}{{ end -}}

{{/* A regular expression for group/Kind, from patterns that may leave the group out. */}}
{{- define "deputy.kindRegex" -}}
{{- $patterns := list -}}
{{- range . }}{{ $patterns = append $patterns (ternary . (printf "*/%s" .) (contains "/" .)) }}{{ end -}}
{{- include "deputy.regex" $patterns -}}
{{- end -}}
