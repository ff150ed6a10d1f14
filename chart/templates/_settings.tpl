{{/* Adds the second settings to the first, in place: lists are joined, maps merged, and null removes a key. */}}
{{- define "deputy.add" -}}
{{- $into := index . 0 -}}
{{- range $key, $value := index . 1 -}}
  {{- $own := get $into $key -}}
  {{- if kindIs "invalid" $value -}}
    {{- $_ := unset $into $key -}}
  {{- else if kindIs "map" $value -}}
    {{- if not (kindIs "map" $own) }}{{ $own = dict }}{{ $_ := set $into $key $own }}{{ end -}}
    {{- include "deputy.add" (list $own $value) -}}
  {{- else if and (kindIs "slice" $value) (kindIs "slice" $own) -}}
    {{- $_ := set $into $key (concat $own $value | default list) -}}
  {{- else -}}
    {{- $_ := set $into $key $value -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* Copies the second settings into the first. The path of each null goes into the last, since no patch keeps a null. */}}
{{- define "deputy.copyWithoutNulls" -}}
{{- $into := index . 0 -}}
{{- range $key, $value := index . 1 -}}
  {{- $path := print (index $ 2) $key -}}
  {{- if kindIs "invalid" $value -}}
    {{- $_ := set (index $ 3) $path true -}}
  {{- else if kindIs "map" $value -}}
    {{- $_ := set $into $key dict -}}
    {{- include "deputy.copyWithoutNulls" (list (get $into $key) $value (print $path ".") (index $ 3)) -}}
  {{- else -}}
    {{- $_ := set $into $key $value -}}
  {{- end -}}
{{- end -}}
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
