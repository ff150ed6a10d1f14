{{/* What follows from a policy's kinds and settings, by the tables in modules.yaml. */}}

{{/* The descriptions of one policy's kinds, built in or taught. */}}
{{- define "deputy.kinds" -}}
{{- $declared := omit .root.Values.resolved.modules.kinds -}}
{{- range $settings := append (values .policy.settings) .policy.settings -}}
  {{- if kindIs "map" $settings -}}
    {{- range $settings.customResources -}}
      {{- $key := include "deputy.kindKey" . -}}
      {{- if and .version .plural (not (hasKey $declared $key)) }}{{ $_ := set $declared $key (pick . "group" "version" "plural" "scope") }}{{ end -}}
      {{- /* The cluster's release of an operator may serve another version than the one that its pack names. */ -}}
      {{- if and .version (dig $key "judgedBy" list $declared) -}}
        {{- $_ := set $declared $key (merge (dict "version" .version "isServed" true) (get $declared $key)) -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $kinds := list -}}
{{- range .policy.kinds -}}
  {{- if not (hasKey $declared .) -}}
    {{- fail (printf "%q in kinds is unknown; write group/Kind as docs/kinds.md has it, or teach it in customResources with its version and plural" .) -}}
  {{- end -}}
  {{- $kinds = append $kinds (merge (dict "key" .) (get $declared .)) -}}
{{- end -}}
{{- toJson $kinds -}}
{{- end -}}

{{/* Not empty if a condition holds of some settings. */}}
{{- define "deputy.holds" -}}
{{- $condition := index . 0 -}}
{{- $found := list (index . 1) -}}
{{- range $step := splitList "." $condition.path -}}
  {{- $next := list -}}
  {{- range $found -}}
    {{- if kindIs "map" . -}}
      {{- $value := index . (trimSuffix "[]" $step) -}}
      {{- if not (kindIs "invalid" $value) }}{{ $next = concat $next (ternary $value (list $value) (hasSuffix "[]" $step)) }}{{ end -}}
    {{- end -}}
  {{- end -}}
  {{- $found = $next -}}
{{- end -}}
{{- $holds := not (empty $found) -}}
{{- with $condition.is }}{{ $holds = has . (toStrings $found) }}{{ end -}}
{{- if ne $holds ($condition.negated | default false) }}true{{ end -}}
{{- end -}}

{{/* What one policy looks up, and no more. */}}
{{- define "deputy.lookups" -}}
{{- $needed := list -}}
{{- range $section, $module := .root.Values.resolved.modules.policies -}}
  {{- $settings := get $.policy.settings $section -}}
  {{- if kindIs "map" $settings -}}
    {{- range $need := $module.lookups -}}
      {{- $isJudged := empty $need.judging -}}
      {{- range $need.judging }}{{ if has . $.policy.kinds }}{{ $isJudged = true }}{{ end }}{{ end -}}
      {{- if and $isJudged (or (not $need.when) (include "deputy.holds" (list $need.when $settings))) -}}
        {{- $needed = append $needed $need -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- toJson $needed -}}
{{- end -}}

{{/* Not empty if one policy asks the API server's authorizer. */}}
{{- define "deputy.asksAuthorizer" -}}
{{- range $condition := .root.Values.resolved.modules.asksAuthorizer -}}
  {{- range append (values $.policy.settings) $.policy.settings }}{{ include "deputy.holds" (list $condition .) }}{{ end -}}
{{- end -}}
{{- end -}}

{{/* By kind, the subresources that write labels which one policy reads. */}}
{{- define "deputy.labelSubresources" -}}
{{- $found := dict -}}
{{- range $section, $module := .root.Values.resolved.modules.policies -}}
  {{- range $kind, $names := $module.labelSubresources -}}
    {{- if and (kindIs "map" (get $.policy.settings $section)) (has $kind $.policy.kinds) }}{{ $_ := set $found $kind $names }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- toJson $found -}}
{{- end -}}
