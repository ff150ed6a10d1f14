{{/* Adds waivers to both tiers of a preset, in place. The Pod tier gets each as it shows in a Pod, like a rule. */}}
{{- define "deputy.waiveInTiers" -}}
{{- $making := .making -}}
{{- range $waiver := .waivers -}}
  {{- include "deputy.add" (list $.first (dict "waivers" (list $waiver))) -}}
  {{- if not $making -}}
    {{- /* The Pod tier guards a controller, and takes only what is meant for it. */ -}}
    {{- if or .namespaces .policies }}{{ include "deputy.add" (list $.pods (dict "waivers" (list $waiver))) }}{{ end -}}
    {{- continue -}}
  {{- end -}}
  {{- $result := include "deputy.ruleForPods" (dict "key" "waivers" "rule" $waiver "making" $making "kinds" $.kinds) | fromJson -}}
  {{- with $result.rule -}}
    {{- include "deputy.add" (list $.pods (dict "waivers" (list .))) -}}
    {{- if and .users $making.via -}}
      {{- $made := merge (dict "kinds" $making.via.kinds "users" $making.via.users) . -}}
      {{- include "deputy.add" (list $.first (dict "waivers" (list $made))) -}}
    {{- end -}}
  {{- end -}}
  {{- if $result.isWider -}}
    {{- range include "deputy.waivedSections" $waiver | fromJsonArray -}}
      {{- if hasKey $.first . }}{{ $_ := set (get $.first .) "unresolved" "deny" }}{{ end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* The sections whose findings one waiver can let through. */}}
{{- define "deputy.waivedSections" -}}
{{- $sections := list -}}
{{- range .policies }}{{ $sections = append $sections (camelcase . | untitle) }}{{ end -}}
{{- range $key, $section := include "deputy.sections" . | fromYaml -}}
  {{- if and (get $ $key) (not $.policies) }}{{ $sections = append $sections $section }}{{ end -}}
{{- end -}}
{{- toJson $sections -}}
{{- end -}}
