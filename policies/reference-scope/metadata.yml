# Written by `make generate`.
rules:
- apiGroups:
  - networking.k8s.io
  apiVersions:
  - '*'
  resources:
  - ingresses
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - argoproj.io
  apiVersions:
  - v1alpha1
  resources:
  - applications
  - applicationsets
  - appprojects
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - cert-manager.io
  apiVersions:
  - v1
  resources:
  - certificates
  - certificaterequests
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - acme.cert-manager.io
  apiVersions:
  - v1
  resources:
  - orders
  - challenges
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - v1
  resources:
  - providers
  - providerrevisions
  - functions
  - functionrevisions
  - configurations
  - configurationrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - v1beta1
  resources:
  - imageconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apiextensions.crossplane.io
  apiVersions:
  - v1
  resources:
  - compositions
  - compositionrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - ops.crossplane.io
  apiVersions:
  - v1alpha1
  resources:
  - operations
  - cronoperations
  - watchoperations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - external-secrets.io
  apiVersions:
  - v1
  resources:
  - externalsecrets
  - clusterexternalsecrets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - external-secrets.io
  apiVersions:
  - v1alpha1
  resources:
  - pushsecrets
  - clusterpushsecrets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - kustomize.toolkit.fluxcd.io
  apiVersions:
  - v1
  resources:
  - kustomizations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.toolkit.fluxcd.io
  apiVersions:
  - v2
  resources:
  - helmreleases
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - notification.toolkit.fluxcd.io
  apiVersions:
  - v1beta3
  resources:
  - alerts
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - notification.toolkit.fluxcd.io
  apiVersions:
  - v1
  resources:
  - receivers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - image.toolkit.fluxcd.io
  apiVersions:
  - v1
  resources:
  - imagepolicies
  - imageupdateautomations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.k8s.io
  apiVersions:
  - v1
  resources:
  - gateways
  - listenersets
  - httproutes
  - grpcroutes
  - tlsroutes
  - tcproutes
  - udproutes
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - keda.sh
  apiVersions:
  - v1alpha1
  resources:
  - scaledobjects
  - scaledjobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - eventing.keda.sh
  apiVersions:
  - v1alpha1
  resources:
  - cloudeventsources
  - clustercloudeventsources
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - logging.banzaicloud.io
  apiVersions:
  - v1beta1
  resources:
  - flows
  - clusterflows
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - v1
  resources:
  - servicemonitors
  - podmonitors
  - probes
  - prometheuses
  - alertmanagers
  - thanosrulers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - v1alpha1
  resources:
  - scrapeconfigs
  - prometheusagents
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - tekton.dev
  apiVersions:
  - v1
  resources:
  - tasks
  - taskruns
  - pipelines
  - pipelineruns
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - tekton.dev
  apiVersions:
  - v1beta1
  resources:
  - stepactions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - v1
  resources:
  - backups
  - schedules
  - restores
  - podvolumebackups
  - podvolumerestores
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - v2alpha1
  resources:
  - datauploads
  - datadownloads
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - argoproj.io
  apiVersions:
  - '*'
  resources:
  - applications
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - argoproj.io
  apiVersions:
  - '*'
  resources:
  - applicationsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - argoproj.io
  apiVersions:
  - '*'
  resources:
  - appprojects
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - cert-manager.io
  apiVersions:
  - '*'
  resources:
  - certificates
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - cert-manager.io
  apiVersions:
  - '*'
  resources:
  - certificaterequests
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - acme.cert-manager.io
  apiVersions:
  - '*'
  resources:
  - orders
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - acme.cert-manager.io
  apiVersions:
  - '*'
  resources:
  - challenges
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - providers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - providerrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - functions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - functionrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - configurations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - configurationrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - pkg.crossplane.io
  apiVersions:
  - '*'
  resources:
  - imageconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apiextensions.crossplane.io
  apiVersions:
  - '*'
  resources:
  - compositions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apiextensions.crossplane.io
  apiVersions:
  - '*'
  resources:
  - compositionrevisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - ops.crossplane.io
  apiVersions:
  - '*'
  resources:
  - operations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - ops.crossplane.io
  apiVersions:
  - '*'
  resources:
  - cronoperations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - ops.crossplane.io
  apiVersions:
  - '*'
  resources:
  - watchoperations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - external-secrets.io
  apiVersions:
  - '*'
  resources:
  - externalsecrets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - external-secrets.io
  apiVersions:
  - '*'
  resources:
  - clusterexternalsecrets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - external-secrets.io
  apiVersions:
  - '*'
  resources:
  - pushsecrets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - external-secrets.io
  apiVersions:
  - '*'
  resources:
  - clusterpushsecrets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - kustomize.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - kustomizations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - helmreleases
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - notification.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - alerts
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - notification.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - receivers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - image.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - imagepolicies
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - image.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - imageupdateautomations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.k8s.io
  apiVersions:
  - '*'
  resources:
  - gateways
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.k8s.io
  apiVersions:
  - '*'
  resources:
  - listenersets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.k8s.io
  apiVersions:
  - '*'
  resources:
  - httproutes
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.k8s.io
  apiVersions:
  - '*'
  resources:
  - grpcroutes
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.k8s.io
  apiVersions:
  - '*'
  resources:
  - tlsroutes
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.k8s.io
  apiVersions:
  - '*'
  resources:
  - tcproutes
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.k8s.io
  apiVersions:
  - '*'
  resources:
  - udproutes
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - keda.sh
  apiVersions:
  - '*'
  resources:
  - scaledobjects
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - keda.sh
  apiVersions:
  - '*'
  resources:
  - scaledjobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - eventing.keda.sh
  apiVersions:
  - '*'
  resources:
  - cloudeventsources
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - eventing.keda.sh
  apiVersions:
  - '*'
  resources:
  - clustercloudeventsources
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - logging.banzaicloud.io
  apiVersions:
  - '*'
  resources:
  - flows
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - logging.banzaicloud.io
  apiVersions:
  - '*'
  resources:
  - clusterflows
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - servicemonitors
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - podmonitors
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - probes
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - scrapeconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - prometheuses
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - prometheusagents
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - alertmanagers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - monitoring.coreos.com
  apiVersions:
  - '*'
  resources:
  - thanosrulers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - backups
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - schedules
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - restores
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - podvolumebackups
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - podvolumerestores
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - datauploads
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - datadownloads
  operations:
  - CREATE
  - UPDATE
mutating: false
backgroundAudit: true
executionMode: kubewarden-wapc
contextAwareResources: []
hostCapabilities:
- kubernetes/can_i
minimumKubewardenVersion: 1.35.0
annotations:
  io.artifacthub.displayName: 'Deputy: reference-scope'
  io.artifacthub.keywords: kubewarden, operators, custom resources, least privilege
  io.artifacthub.resources: Alert, Alertmanager, AppProject, Application, ApplicationSet, Backup, Certificate, CertificateRequest, Challenge, CloudEventSource, ClusterCloudEventSource, ClusterExternalSecret, ClusterFlow, ClusterPushSecret, Composition, CompositionRevision, Configuration, ConfigurationRevision, CronOperation, DataDownload, DataUpload, ExternalSecret, Flow, Function, FunctionRevision, GRPCRoute, Gateway, HTTPRoute, HelmRelease, ImageConfig, ImagePolicy, ImageUpdateAutomation, Ingress, Kustomization, ListenerSet, Operation, Order, Pipeline, PipelineRun, PodMonitor, PodVolumeBackup, PodVolumeRestore, Probe, Prometheus, PrometheusAgent, Provider, ProviderRevision, PushSecret, Receiver, Restore, ScaledJob, ScaledObject, Schedule, ScrapeConfig, ServiceMonitor, StepAction, TCPRoute, TLSRoute, Task, TaskRun, ThanosRuler, UDPRoute, WatchOperation
  io.kubewarden.policy.title: reference-scope
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Keeps a resource from pointing its operator at other namespaces and shared objects
  io.kubewarden.policy.author: The Deputy authors <deputy@example.com>
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.url: https://example.com/deputy
  io.kubewarden.policy.source: https://example.com/deputy
  io.kubewarden.policy.ociUrl: registry.example.com/deputy/reference-scope
