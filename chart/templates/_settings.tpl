{{/* Adds the second settings to the first, in place: lists are joined, maps merged, and null removes a key. */}}
{{- define "deputy.add" -}}
{{- $into := index . 0 -}}
{{- range $key, $value := index . 1 -}}
  {{- $own := get $into $key -}}
  {{- if kindIs "invalid" $value -}}
    {{- $_ := unset $into $key -}}
  {{- else if and (kindIs "map" $value) (kindIs "map" $own) -}}
    {{- include "deputy.add" (list $own $value) -}}
  {{- else if and (kindIs "slice" $value) (kindIs "slice" $own) -}}
    {{- $_ := set $into $key (concat $own $value | uniq | default list) -}}
  {{- else -}}
    {{- $_ := set $into $key (deepCopy $value) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* The section that takes each list of an `allow` block. */}}
{{- define "deputy.sections" -}}
{images: imageAllowlist, commands: commandAllowlist, secrets: secretScope, serviceAccounts: saInjectionWhitelist}
{{- end -}}

{{/* Adds an `allow` block of the values to the sections that are on. */}}
{{- define "deputy.addRules" -}}
{{- $settings := index . 0 -}}
{{- $allow := index . 1 | default dict -}}
{{- range $key, $section := include "deputy.sections" . | fromYaml -}}
  {{- if and (hasKey $settings $section) (get $allow $key) -}}
    {{- include "deputy.add" (list (get $settings $section) (dict "allow" (get $allow $key))) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* An `allow` block for what the mesh's injector adds. */}}
{{- define "deputy.injected" -}}
{{- $injector := get (.Files.Get "injectors.yaml" | fromYaml) (.Values.mesh.mesh | default "") | default dict -}}
{{- $images := .Values.mesh.proxyImages | default $injector.images -}}
{{- $commands := list -}}
{{- range $injector.commands -}}
  {{- $commands = append $commands (set (deepCopy .) "images" $images) -}}
{{- end -}}
{{- dict "images" $images "commands" $commands | toJson -}}
{{- end -}}

{{/* A regular expression for any of some globs. */}}
{{- define "deputy.regex" -}}
{{- $choices := list -}}
{{- range . }}{{ $choices = append $choices (regexQuoteMeta . | replace `\*` ".*") }}{{ end -}}
^({{ join "|" $choices }})$
{{- end -}}

{{/* Users' values as YAML. Helm deletes "<no value>" from all that it renders, so that is written with JSON's escapes. */}}
{{- define "deputy.text" -}}
{{- $json := toPrettyJson . -}}
{{- with regexFind `.{0,40}[\x{7f}-\x{9f}\x{fffe}\x{ffff}]` $json -}}
  {{- fail (printf "policy-server can't load the control character at the end of %+q; write * in its place" (trim .)) -}}
{{- end -}}
{{- if contains `\u003cno value\u003e` $json }}{{ $json }}{{ else }}{{ toYaml . }}{{ end -}}
{{- end -}}
