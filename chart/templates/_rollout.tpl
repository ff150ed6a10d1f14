{{/* Settles whether one policy enforces, in place. With enforceNamespaces, it adds the twin that enforces there. */}}
{{- define "deputy.rollOut" -}}
{{- $root := index . 0 -}}
{{- $policies := index . 1 -}}
{{- $name := index . 2 -}}
{{- $policy := get $policies $name -}}
{{- range $key := list "mode" "failurePolicy" "timeoutEvalSeconds" "backgroundAudit" "namespaceSelector" "enforceNamespaces" -}}
  {{- if not (hasKey $policy $key) }}{{ $_ := set $policy $key (get $root.Values $key) }}{{ end -}}
{{- end -}}
{{- $settings := $policy.settings -}}
{{- /* An audit report shows only denials, and monitor mode lets those through. */ -}}
{{- $_ := set $settings "action" ($settings.action | default (ternary "deny" $root.Values.action (eq (toString $policy.mode) "monitor"))) -}}

{{- if and $policy.enforceNamespaces (not (include "deputy.enforces" $policy)) -}}
  {{- $twin := dict -}}
  {{- $plan := dict "partOf" dict -}}
  {{- range $policy.enforceNamespaces }}{{ $_ := set $plan.partOf . "twin" }}{{ end -}}
  {{- include "deputy.distribute" (dict "from" (set $policy "partOf" $name) "parts" (dict "twin" $twin) "plan" $plan) -}}
  {{- $_ := set $twin "mode" "protect" -}}
  {{- $_ := set $twin.settings "action" "deny" -}}
  {{- $_ := set $twin "onlyIn" $policy.enforceNamespaces -}}
  {{- range include "deputy.clusterWideKinds" (dict "root" $root "policy" $policy) | fromJsonArray -}}
    {{- $_ := set $twin "kinds" (without $twin.kinds .) -}}
  {{- end -}}
  {{- if $twin.kinds -}}
    {{- $twinName := printf "%s-enforced" $name -}}
    {{- if hasKey $policies $twinName }}{{ fail (printf "policies.%s has the name that enforceNamespaces gives %s" $twinName $name) }}{{ end -}}
    {{- /*
    The twin's webhook goes at once when action becomes deny, while new settings wait for policy-server. So the policy
    denies there too. The twin adds that those namespaces fail closed.
    */ -}}
    {{- if eq (toString $policy.mode) "monitor" -}}
      {{- $_ := set $policy "notIn" $policy.enforceNamespaces -}}
    {{- else -}}
      {{- $_ := set $settings "enforceNamespaces" $policy.enforceNamespaces -}}
    {{- end -}}
    {{- $_ := set $policies $twinName $twin -}}
    {{- if $root.Values.warnOnly }}{{ include "deputy.warn" $twin }}{{ end -}}
  {{- end -}}
{{- end -}}
{{- if $root.Values.warnOnly }}{{ include "deputy.warn" $policy }}{{ end -}}
{{- end -}}

{{- define "deputy.warn" -}}
{{- $_ := set .settings "action" "warn" -}}
{{- $_ := unset .settings "enforceNamespaces" -}}
{{- range list .settings .written ((.written).preset).settings -}}
  {{- range . }}{{ if kindIs "map" . }}{{ $_ := unset (unset . "action") "enforceNamespaces" }}{{ end }}{{ end -}}
{{- end -}}
{{- end -}}

{{/* Not empty if one policy can deny. */}}
{{- define "deputy.enforces" -}}
{{- range $key, $section := omit .settings "exempt" -}}
  {{- if and (kindIs "map" $section) (ne (toString $.mode) "monitor") (eq ($section.action | default $.settings.action) "deny") }}true{{ end -}}
{{- end -}}
{{- end -}}
