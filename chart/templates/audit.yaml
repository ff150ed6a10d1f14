{{- with .Values.audit }}
{{- if .schedule }}
{{- $name := printf "%s-audit" $.Release.Name }}
{{- $namespace := $.Values.rbac.namespace }}
{{- $reports := get (dict "openreports" (list "openreports.io" "clusterreports") "policyreport" (list "wgpolicyk8s.io" "clusterpolicyreports")) .reportKind }}

{{- /* RBAC can't say "all but Secrets", so each operator's group is named. */}}
{{- include "deputy.resolve" $ }}
{{- $groups := list "policies.kubewarden.io" "apps" "batch" "rbac.authorization.k8s.io" "apiextensions.k8s.io" "admissionregistration.k8s.io" }}
{{- range $.Values.resolved.modules.kinds }}{{ $groups = append $groups .group }}{{ end }}
{{- range $.Values.customResources }}{{ $groups = append $groups .group }}{{ end }}
{{- range $.Capabilities.APIVersions }}
  {{- $group := splitList "/" . | first }}
  {{- if and (contains "." $group) (not (hasSuffix ".k8s.io" $group)) }}{{ $groups = append $groups $group }}{{ end }}
{{- end }}
{{- $groups = without (concat $groups .groups | compact | uniq | sortAlpha) "*" }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: {{ quote $name }}, namespace: {{ quote $namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ quote $name }}
rules:
  - apiGroups: [""]
    resources: [namespaces, serviceaccounts, pods, podtemplates, replicationcontrollers, services, configmaps, persistentvolumes]
    verbs: [list]
  - {apiGroups: {{ toJson $groups }}, resources: ["*"], verbs: [list]}
  - apiGroups: [{{ first $reports }}]
    resources: [{{ last $reports }}]
    resourceNames: [{{ range until 10 }}deputy-audit-{{ . }}, {{ end }}]
    verbs: [get, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ quote $name }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ quote $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ quote $name }}, namespace: {{ quote $namespace }}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: {{ quote $name }}, namespace: {{ quote $namespace }}}
spec:
  schedule: {{ quote .schedule }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 1
      activeDeadlineSeconds: 1800
      template:
        spec:
          serviceAccountName: {{ quote $name }}
          restartPolicy: Never
          {{- with .imagePullSecrets }}
          imagePullSecrets: {{ toJson . }}
          {{- end }}
          securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
          containers:
            - name: audit
              {{- $registry := required "set registry to where the modules and the image are" $.Values.registry | trimSuffix "/" }}
              image: {{ .image | default (printf "%s/deputy-cli:%s" $registry ($.Values.tag | default $.Chart.AppVersion)) | quote }}
              args: [audit, --live, --publish, --report-kind={{ .reportKind }}{{ if .accept }}, --accept=/etc/deputy/accept.yaml{{ end }}]
              resources: {{ toJson .resources }}
              securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          {{- if .accept }}
              volumeMounts: [{name: accept, mountPath: /etc/deputy}]
          volumes: [{name: accept, configMap: {name: {{ quote $name }}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ quote $name }}, namespace: {{ quote $namespace }}}
data:
  accept.yaml: {{ toJson .accept | quote }}
          {{- end }}
{{- end }}
{{- end }}
