{{/*
The policies of one preset. The module knows what each tier allows, and is handed the user's values under `preset`.
Only what a webhook needs is in presets.yaml: each tier's kinds, selectors and sections.
*/}}
{{- define "deputy.addPreset" -}}
{{- $root := .root -}}
{{- $values := get $root.Values.presets .name -}}
{{- $preset := get $root.Values.resolved.presets .name -}}
{{- $allow := dict -}}
{{- if not $preset.guardsController }}{{ include "deputy.add" (list $allow $root.Values.allow) }}{{ end -}}
{{- include "deputy.add" (list $allow $values.allow) -}}
{{- $choice := dict "name" .name "values" (dict) "allow" (dict) "waivers" $root.Values.waivers "mesh" $root.Values.mesh -}}
{{- range $key, $rules := $allow }}{{ if $rules }}{{ $_ := set $choice.allow $key $rules }}{{ end }}{{ end -}}
{{- range $key, $default := $preset.defaults -}}
  {{- if and (hasKey $values $key) (not (deepEqual (get $values $key) $default)) }}{{ $_ := set $choice.values $key (get $values $key) }}{{ end -}}
{{- end -}}

{{- $tiers := dict -}}
{{- range $name, $tier := $preset.tiers -}}
  {{- $policy := omit $tier "sections" -}}
  {{- $context := dict "root" $root "preset" $preset "values" $values "choice" $choice "tier" $name "policy" $policy -}}
  {{- include "deputy.fillSelectors" $context -}}
  {{- include "deputy.layerSettings" $context -}}
  {{- range $key, $value := pick $values "namespaces" "mode" "failurePolicy" "timeoutEvalSeconds" "backgroundAudit" "namespaceSelector" "enforceNamespaces" "shards" -}}
    {{- if not (hasKey $policy $key) }}{{ $_ := set $policy $key $value }}{{ end -}}
  {{- end -}}
  {{- $_ := set $tiers $name $policy -}}
{{- end -}}

{{- $first := $tiers.submitted -}}
{{- include "deputy.chooseKinds" (dict "root" $root "name" .name "values" $values "policy" $first) -}}
{{- $policies := $root.Values.resolved.policies -}}
{{- if $first.kinds }}{{ $_ := set $policies .name $first }}{{ end -}}
{{- range $name, $policy := $tiers -}}
  {{- if or $values.addKinds $values.dropKinds }}{{ $_ := set $policy.written.preset "kinds" $first.kinds }}{{ end -}}
  {{- if and (ne $name "submitted") (not (has "core/Pod" ($values.dropKinds | default list))) -}}
    {{- $_ := set $policies (printf "%s-%s" $.name $name) (set $policy "kinds" (list "core/Pod")) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* Gives a first tier its kinds, with addKinds and without dropKinds. */}}
{{- define "deputy.chooseKinds" -}}
{{- $optional := .policy.optionalKinds | default list -}}
{{- $added := include "deputy.expandKinds" (list .root .values.addKinds .policy.settings) | fromJsonArray -}}
{{- $kinds := concat (.policy.kinds | default list) $optional $added | uniq -}}
{{- range .values.dropKinds -}}
  {{- if not (has . (append $kinds "core/Pod")) }}{{ fail (printf "presets.%s.dropKinds has %q, which is none of %v" $.name . $kinds) }}{{ end -}}
{{- end -}}
{{- range .values.dropKinds }}{{ $kinds = without $kinds . }}{{ end -}}
{{- range .values.addKinds }}{{ $optional = without $optional . }}{{ end -}}
{{- $_ := set (set .policy "kinds" $kinds) "optionalKinds" $optional -}}
{{- end -}}

{{/* Puts the preset's values in place of $(name) in a tier's namespaces and conditions. */}}
{{- define "deputy.fillSelectors" -}}
{{- range $key := list "namespaces" "matchConditions" -}}
  {{- if hasKey $.policy $key -}}
    {{- $json := toJson (get $.policy $key) -}}
    {{- range $name, $variable := $.preset.variables -}}
      {{- $globs := compact (list (get $.values $variable.from)) | default $variable.orElse -}}
      {{- $quoted := include "deputy.regex" $globs | toJson | toJson | trimPrefix `"` | trimSuffix `"` -}}
      {{- $json = replace (printf "$(%s)" $name) $quoted $json -}}
    {{- end -}}
    {{- range $name, $default := $.preset.defaults -}}
      {{- $json = replace (printf `"$(%s)"` $name) (get $.values $name | default $default | toJson) $json -}}
    {{- end -}}
    {{- $_ := set $.policy $key (fromJsonArray $json) -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/*
Gives a tier two forms of the user's settings. `written` has them in layers, for the module. `settings` has them merged
over the preset's bare sections, which is all that the webhook and its rights depend on.
*/}}
{{- define "deputy.layerSettings" -}}
{{- $layers := list .values.settings (ternary .values.submittedSettings .values.podSettings (eq .tier "submitted")) -}}
{{- $merged := dict -}}
{{- range (get .preset.tiers .tier).sections }}{{ $_ := set $merged . dict }}{{ end -}}
{{- if and .preset.enforcesMesh .choice.mesh.mesh }}{{ $_ := set $merged "namespaceInMesh" (deepCopy .choice.mesh) }}{{ end -}}
{{- range $list, $rules := .choice.allow -}}
  {{- $section := get $.root.Values.resolved.modules.lists $list -}}
  {{- if or (hasKey $merged $section) (has $list ($.preset.onceListed | default list)) -}}
    {{- $_ := set $merged $section (dict "allow" $rules) -}}
  {{- end -}}
{{- end -}}
{{- with .choice.waivers }}{{ $_ := set $merged "waivers" . }}{{ end -}}
{{- with .values.action }}{{ $_ := set $merged "action" . }}{{ end -}}

{{- $written := list -}}
{{- $removed := dict -}}
{{- range $layer := $layers -}}
  {{- include "deputy.add" (list $merged $layer) -}}
  {{- $copy := dict -}}
  {{- include "deputy.copyWithoutNulls" (list $copy $layer "" $removed) -}}
  {{- /* These come from the merged form, once the rollout has had its say. */ -}}
  {{- $written = append $written (omit $copy "action" "enforceNamespaces" "contact" "exempt" "customResources") -}}
{{- end -}}
{{- $choice := dict -}}
{{- range $key, $value := merge (dict "tier" .tier "settings" (first $written) "without" (keys $removed | sortAlpha)) .choice -}}
  {{- if $value }}{{ $_ := set $choice $key $value }}{{ end -}}
{{- end -}}
{{- $_ := set (set .policy "settings" $merged) "written" (set (last $written) "preset" $choice) -}}
{{- end -}}

{{/* The settings of one policy, as its resource has them. */}}
{{- define "deputy.settle" -}}
{{- $rendered := .settings -}}
{{- with .written -}}
  {{- $rendered = omit . -}}
  {{- range $key, $value := pick $.settings "action" "enforceNamespaces" "contact" "exempt" "customResources" }}{{ $_ := set $rendered $key $value }}{{ end -}}
{{- end -}}
{{- $_ := set . "rendered" $rendered -}}
{{- end -}}
