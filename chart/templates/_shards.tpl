{{/* A request carries all of its policy's settings. These give a policy only the rules of its own namespaces. */}}

{{/*
Copies settings `from` into each of `parts`. A rule that names its namespaces goes only to their parts. `plan.partOf`
has the part of each namespace, and with `plan.count` a hash gives one to the others. The part "rest" has no namespace.
*/}}
{{- define "deputy.distribute" -}}
{{- range $key, $value := .from -}}
  {{- if kindIs "map" $value -}}
    {{- $inner := dict -}}
    {{- range $name, $part := $.parts }}{{ $own := dict }}{{ $_ := set $part $key $own }}{{ $_ := set $inner $name $own }}{{ end -}}
    {{- include "deputy.distribute" (dict "from" $value "parts" $inner "plan" $.plan "isAllow" (eq $key "allow")) -}}
  {{- else if and (kindIs "slice" $value) $value (or $.isAllow (eq $key "allow")) -}}
    {{- $lists := dict -}}
    {{- range $name, $_ := $.parts }}{{ $_ := set $lists $name list }}{{ end -}}
    {{- range $value }}{{ include "deputy.placeRule" (list . $lists $.plan) }}{{ end -}}
    {{- /* A preset turns some policies on only while their list has a rule. This one is for other namespaces. */ -}}
    {{- range $name, $part := $.parts }}{{ $_ := set $part $key (get $lists $name | default (list (first $value))) }}{{ end -}}
  {{- else -}}
    {{- range $.parts }}{{ $_ := set . $key $value }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{- define "deputy.placeRule" -}}
{{- $rule := index . 0 -}}
{{- $lists := index . 1 -}}
{{- $plan := index . 2 -}}
{{- if and (kindIs "map" $rule) $rule.namespaces (not (contains "*" (join "" $rule.namespaces))) -}}
  {{- $groups := dict -}}
  {{- range $rule.namespaces -}}
    {{- if and $plan.count (not (hasKey $plan.partOf .)) -}}
      {{- $_ := set $plan.partOf . (mod (sha256sum . | trunc 7 | print "0x" | int) $plan.count | toString) -}}
    {{- end -}}
    {{- $part := get $plan.partOf . -}}
    {{- if $part }}{{ $_ := set $groups $part (append (get $groups $part | default list) .) }}{{ end -}}
  {{- end -}}
  {{- range $part, $names := $groups -}}
    {{- $_ := set $lists $part (append (get $lists $part) (set (omit $rule) "namespaces" $names)) -}}
  {{- end -}}
  {{- /* A cluster-wide resource can be confined to a namespace. */ -}}
  {{- range $plan.clusterWide -}}
    {{- if or (not $rule.kinds) (regexMatch (include "deputy.kindRegex" $rule.kinds) .) -}}
      {{- $_ := set $lists "rest" (append $lists.rest $rule) }}{{ break -}}
    {{- end -}}
  {{- end -}}
{{- else -}}
  {{- range $name, $rules := $lists }}{{ $_ := set $lists $name (append $rules $rule) }}{{ end -}}
{{- end -}}
{{- end -}}

{{/* The kinds of one policy that no namespace selector holds back. */}}
{{- define "deputy.clusterWideKinds" -}}
{{- $keys := list -}}
{{- range include "deputy.kinds" . | fromJsonArray -}}
  {{- if and (eq (toString .scope) "Cluster") (ne .key "core/Namespace") }}{{ $keys = append $keys .key }}{{ end -}}
{{- end -}}
{{- toJson $keys -}}
{{- end -}}

{{/* Adds one policy's shards, and leaves it the namespaces that no rule names. */}}
{{- define "deputy.shard" -}}
{{- $root := index . 0 -}}
{{- $policies := index . 1 -}}
{{- $name := index . 2 -}}
{{- $policy := get $policies $name -}}
{{- $clusterWide := include "deputy.clusterWideKinds" (dict "root" $root "policy" $policy) | fromJsonArray -}}
{{- $kinds := $policy.kinds -}}
{{- range $clusterWide }}{{ $kinds = without $kinds . }}{{ end -}}
{{- if $kinds -}}
  {{- $plan := dict "count" (int $policy.shards) "partOf" dict "clusterWide" $clusterWide -}}
  {{- $parts := dict "rest" dict -}}
  {{- range until $plan.count }}{{ $_ := set $parts (toString .) dict }}{{ end -}}
  {{- include "deputy.distribute" (dict "from" (set $policy "partOf" $name) "parts" $parts "plan" $plan) -}}
  {{- $members := dict -}}
  {{- range $namespace, $part := $plan.partOf }}{{ $_ := set $members $part (append (get $members $part | default list) $namespace) }}{{ end -}}
  {{- $_ := set $policies $name (set $parts.rest "notIn" (concat ($policy.notIn | default list) (keys $plan.partOf | sortAlpha))) -}}

  {{- /* An empty shard stays, since a policy's webhook goes at once while its namespaces' next one waits. */ -}}
  {{- $servers := $root.Values.policyServers | default (list $root.Values.policyServer) -}}
  {{- range $number, $shard := omit $parts "rest" -}}
    {{- $own := printf "%s-%s" $name $number -}}
    {{- if hasKey $policies $own }}{{ fail (printf "policies.%s has the name of a shard of %s" $own $name) }}{{ end -}}
    {{- $_ := set $shard "server" (index $servers (mod (atoi $number) (len $servers))) -}}
    {{- $_ := set (set $shard "kinds" $kinds) "onlyIn" (get $members $number | default (list "kube-system")) -}}
    {{- if not (hasKey $members $number) }}{{ $_ := set $shard "notIn" $shard.onlyIn }}{{ end -}}
    {{- $_ := set $policies $own $shard -}}
  {{- end -}}
{{- end -}}
{{- end -}}
