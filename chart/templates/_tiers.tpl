{{/*
Makes a preset's tiers agree, in place. The Pod tier gets each of the user's rules as it shows in a Pod. Where that is
wider than the rule, the first tier denies placeholders, which could else reach what only others may have.
*/}}
{{- define "deputy.deriveTier" -}}
{{- $making := .making -}}
{{- $forPods := deepCopy ($making.adds | default dict) -}}
{{- range $key, $section := include "deputy.sections" . | fromYaml -}}
  {{- $own := get $.first $section -}}
  {{- $derived := list -}}
  {{- $isWider := has $key ($making.leftToFirstTier | default list) -}}
  {{- range $rule := get $.allow $key | default list -}}
    {{- $result := include "deputy.ruleForPods" (merge (dict "key" $key "rule" $rule) (pick $ "making" "kinds" "injected")) | fromJson -}}
    {{- with $result.rule }}{{ $derived = append $derived . }}{{ end -}}
    {{- $isWider = or $isWider $result.isWider -}}
  {{- end -}}
  {{- include "deputy.add" (list $forPods (dict $key $derived)) -}}

  {{- with get $.pods $section -}}
    {{- /* The operator and the mesh bring flags and env of their own. */ -}}
    {{- $isWider = or $isWider (hasKey . "allowFlags") (hasKey . "allowEnv") -}}
    {{- $_ := unset (unset . "allowFlags") "allowEnv" -}}
    {{- if contains "${name}" (toJson .pullSecrets) -}}
      {{- $_ := set . "pullSecrets" (toJson .pullSecrets | replace "${name}" "*" | fromJsonArray) -}}
      {{- $isWider = true -}}
    {{- end -}}
  {{- end -}}
  {{- if and $own $isWider }}{{ $_ := set $own "unresolved" "deny" }}{{ end -}}

  {{- /* Audits know no user, so they judge what the controller makes on the way to a Pod too. */ -}}
  {{- if and $own $making.via -}}
    {{- range get $forPods $key -}}
      {{- if and (kindIs "map" .) (or .users $making.via.isLikeAPod) -}}
        {{- $made := merge (dict "kinds" $making.via.kinds "users" $making.via.users) . -}}
        {{- include "deputy.add" (list $own (dict "allow" (list $made))) -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- include "deputy.addRules" (list .pods $forPods) -}}
{{- end -}}

{{/* {rule, isWider}: one rule as it shows in a Pod. Without `rule`, it is for none of the preset's kinds. */}}
{{- define "deputy.ruleForPods" -}}
{{- $making := .making -}}
{{- $isWider := false -}}
{{- $rule := ternary (dict "images" (list .rule)) (deepCopy .rule) (kindIs "string" .rule) -}}
{{- $taken := .kinds -}}
{{- with $rule.kinds -}}
  {{- $regex := include "deputy.kindRegex" . -}}
  {{- $taken = list -}}
  {{- range $.kinds }}{{ if regexMatch $regex . }}{{ $taken = append $taken . }}{{ end }}{{ end -}}
{{- end -}}

{{- /* A Pod has neither the author, nor the kind or name of what it comes from. */ -}}
{{- $isForSome := or $rule.users $rule.groups $rule.ifRequesterMay -}}
{{- if or $isForSome $rule.names (ne (len $taken) (len .kinds)) (contains "${name}" (toJson $rule.secrets)) -}}
  {{- $isWider = true -}}
{{- end -}}
{{- $isScoped := or $isWider $rule.kinds -}}
{{- $rule = omit $rule "kinds" "names" "users" "groups" "ifRequesterMay" -}}
{{- with $rule.secrets }}{{ $_ := set $rule "secrets" (toJson . | replace "${name}" "*" | fromJsonArray) }}{{ end -}}
{{- if and $isScoped (or $isForSome (not (has .key ($making.inAnyonesPod | default list)))) -}}
  {{- $_ := set $rule "users" $making.writers -}}
{{- end -}}

{{- if and (eq .key "serviceAccounts") (kindIs "slice" $rule.images) -}}
  {{- /* What the operator and the mesh add runs as the account too. */ -}}
  {{- $isWider = true -}}
  {{- if $making.joinsPods }}{{ $_ := unset $rule "images" }}{{ end -}}
{{- end -}}
{{- if kindIs "slice" $rule.images -}}
  {{- $images := list -}}
  {{- range $rule.images -}}
    {{- /* The controller puts a digest in the tag's place. */ -}}
    {{- $isRewritten := and $making.pinsDigests (regexMatch `:[^/@]*$` .) (not (contains "@" .)) -}}
    {{- $isWider = or $isWider $isRewritten -}}
    {{- $images = append $images (ternary (printf "%s@*" .) . (not (not $isRewritten))) -}}
  {{- end -}}
  {{- $others := get ($making.otherImages | default dict) .key | default list -}}
  {{- if or (eq .key "serviceAccounts") (and $making.sharesProcesses (eq .key "secrets")) }}{{ $others = concat $others (.injected.images | default list) }}{{ end -}}
  {{- $_ := set $rule "images" (concat $images $others | default list | uniq) -}}
{{- end -}}

{{- if eq .key "commands" -}}
  {{- $args := $rule.args | default list -}}
  {{- with $making.defaultCommand }}{{ $_ := set $rule "command" ($rule.command | default .) }}{{ end -}}
  {{- with $making.argsBefore }}{{ $_ := set $rule "args" (concat . $args) }}{{ end -}}
  {{- if and $rule.script $making.scriptArg -}}
    {{- $_ := set (unset $rule "script") "args" (ternary $args (append $args $making.scriptArg) (has "**" $args)) -}}
  {{- end -}}
  {{- if $making.mergesRuntimes -}}
    {{- $words := list -}}
    {{- range $rule.command }}{{ $words = append $words (regexReplaceAll `\{\{.*\}\}` . "*") }}{{ end -}}
    {{- $_ := merge (set (set $rule "command" $words) "args" (list "**")) (dict "users" $making.writers) -}}
    {{- $isWider = true -}}
  {{- end -}}
{{- end -}}

{{- if $taken -}}
  {{- if kindIs "string" .rule }}{{ $rule = first $rule.images }}{{ end -}}
  {{- dict "rule" $rule "isWider" (not (not $isWider)) | toJson -}}
{{- else -}}
  {}
{{- end -}}
{{- end -}}
