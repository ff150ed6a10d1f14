{{/*
Works out every policy to render, once for all templates. `.Values.resolved.policies` then has each by name, with its
kinds, selectors, settings and rollout.
*/}}
{{- define "deputy.resolve" -}}
{{- if not (hasKey .Values "resolved") -}}
{{- $policies := dict -}}
{{- $modules := .Files.Get "modules.yaml" | fromYaml -}}
{{- $_ := set .Values "resolved" (dict "policies" $policies "modules" $modules "presets" (.Files.Get "presets.yaml" | fromYaml)) -}}
{{- $taught := dict -}}
{{- range .Values.customResources }}{{ $_ := set $taught (include "deputy.kindKey" .) true }}{{ end -}}
{{- range $name, $addition := .Values.additions -}}
  {{- range $own, $_ := .policies -}}
    {{- if not (hasKey $.Values.policies $own) }}{{ fail (printf "additions.%s is for policies.%s, which the values lack" $name $own) }}{{ end -}}
  {{- end -}}
  {{- /* A kind that the user has taught stays as it is there. */ -}}
  {{- $untaught := list -}}
  {{- range .customResources }}{{ if not (hasKey $taught (include "deputy.kindKey" .)) }}{{ $untaught = append $untaught . }}{{ end }}{{ end -}}
  {{- include "deputy.add" (list $.Values (set (omit $addition) "customResources" $untaught)) -}}
{{- end -}}
{{- range $name, $values := .Values.presets -}}
  {{- if $values.enabled }}{{ include "deputy.addPreset" (dict "root" $ "name" $name) }}{{ end -}}
{{- end -}}

{{- range $name, $policy := .Values.policies -}}
  {{- if hasKey $policies $name }}{{ fail (printf "policies.%s has the name of a preset's policy" $name) }}{{ end -}}
  {{- $own := dict -}}
  {{- include "deputy.add" (list $own $policy) -}}
  {{- with $own.action }}{{ $_ := set $own.settings "action" ($own.settings.action | default .) }}{{ end -}}
  {{- if eq $name "learned" }}{{ include "deputy.completeLearned" (list $ $own) }}{{ end -}}
  {{- with $.Values.waivers }}{{ include "deputy.add" (list $own.settings (dict "waivers" .)) }}{{ end -}}
  {{- $_ := set $own "kinds" (include "deputy.expandKinds" (list $ $own.kinds $own.settings) | fromJsonArray) -}}
  {{- if not $own.kinds }}{{ fail (printf "policies.%s has no kind with a field that its settings judge" $name) }}{{ end -}}
  {{- $_ := set $policies $name $own -}}
{{- end -}}

{{- range $name := keys $policies | sortAlpha -}}
  {{- $policy := get $policies $name -}}
  {{- /* A policy on Kubewarden's own kinds would block the repair of the policy-server that it waits for. */ -}}
  {{- range $policy.kinds }}{{ if hasPrefix "policies.kubewarden.io/" . }}{{ $_ := set $policy "kinds" (without $policy.kinds .) }}{{ end }}{{ end -}}
  {{- if not $policy.kinds }}{{ $_ := unset $policies $name }}{{ continue }}{{ end -}}
  {{- with $.Values.exempt }}{{ include "deputy.add" (list $policy.settings (dict "exempt" .)) }}{{ end -}}
  {{- with $.Values.contact }}{{ $_ := set $policy.settings "contact" ($policy.settings.contact | default .) }}{{ end -}}
  {{- include "deputy.carryKinds" (list $ $policy) -}}
  {{- include "deputy.rollOut" (list $ $policies $name) -}}
  {{- if gt (int $policy.shards) 1 }}{{ include "deputy.shard" (list $ $policies $name) }}{{ end -}}
{{- end -}}
{{- range $policies }}{{ include "deputy.settle" . }}{{ end -}}
{{- end -}}
{{- end -}}

{{/* Fails with the cause, where the API server or Kubewarden would refuse some policies. */}}
{{- define "deputy.check" -}}
{{- $root := index . 0 -}}
{{- $bytes := dict -}}
{{- range $name, $policy := index . 1 -}}
  {{- $full := printf "%s-%s" $root.Release.Name $name -}}
  {{- /* Its webhook is clusterwide-NAME.kubewarden.admission. */ -}}
  {{- if or (gt (len $full) 220) (not (regexMatch `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$` $full)) -}}
    {{- fail (printf "policies.%s would be named %q, which Kubernetes refuses; use at most 220 lowercase letters, digits and dashes" $name $full) -}}
  {{- end -}}
  {{- $context := dict "root" $root "policy" $policy -}}
  {{- $conditions := list -}}
  {{- range include "deputy.matchConditions" $context | fromJsonArray }}{{ $conditions = append $conditions .name }}{{ end -}}
  {{- if or (gt (len $conditions) 64) (ne (len $conditions) (len (uniq $conditions))) -}}
    {{- fail (printf "policies.%s needs at most 64 matchConditions with different names, and has %v" $name $conditions) -}}
  {{- end -}}
  {{- /* The rest of its entry is its module, its name and its look-ups. */ -}}
  {{- $server := $policy.server | default $root.Values.policyServer -}}
  {{- $_ := set $bytes $server (add (get $bytes $server | default 0) (len (toJson $policy.rendered)) 1024) -}}
{{- end -}}
{{- range $server, $total := $bytes -}}
  {{- if gt $total 1048576 -}}
    {{- fail (printf "the policies of the PolicyServer %q come to %d bytes, past the 1 MiB that one takes; write patterns with ${namespace}, or set shards and spread them over several with policyServers" $server $total) -}}
  {{- end -}}
{{- end -}}
{{- end -}}
