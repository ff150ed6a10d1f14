# Written by `make generate`.
rules:
- apiGroups:
  - ''
  apiVersions:
  - v1
  resources:
  - pods
  - podtemplates
  - replicationcontrollers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps
  apiVersions:
  - v1
  resources:
  - deployments
  - replicasets
  - statefulsets
  - daemonsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - batch
  apiVersions:
  - v1
  resources:
  - jobs
  - cronjobs
  operations:
  - CREATE
  - UPDATE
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
  - workflows
  - cronworkflows
  - workflowtemplates
  - clusterworkflowtemplates
  - applicationsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - cert-manager.io
  apiVersions:
  - v1
  resources:
  - issuers
  - clusterissuers
  - certificates
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - acme.cert-manager.io
  apiVersions:
  - v1
  resources:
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
  - deploymentruntimeconfigs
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
  - aws.upbound.io
  apiVersions:
  - v1beta1
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - aws.m.upbound.io
  apiVersions:
  - v1beta1
  resources:
  - providerconfigs
  - clusterproviderconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - azure.upbound.io
  apiVersions:
  - v1beta1
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - azure.m.upbound.io
  apiVersions:
  - v1beta1
  resources:
  - providerconfigs
  - clusterproviderconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gcp.upbound.io
  apiVersions:
  - v1beta1
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gcp.m.upbound.io
  apiVersions:
  - v1beta1
  resources:
  - providerconfigs
  - clusterproviderconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.crossplane.io
  apiVersions:
  - v1beta1
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.m.crossplane.io
  apiVersions:
  - v1beta1
  resources:
  - providerconfigs
  - clusterproviderconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - kubernetes.crossplane.io
  apiVersions:
  - v1alpha1
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - kubernetes.m.crossplane.io
  apiVersions:
  - v1alpha1
  resources:
  - providerconfigs
  - clusterproviderconfigs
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
  - secretstores
  - clustersecretstores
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
  - generators.external-secrets.io
  apiVersions:
  - v1alpha1
  resources:
  - clustergenerators
  - acraccesstokens
  - beyondtrustworkloadcredentialsdynamicsecrets
  - ecrauthorizationtokens
  - gcraccesstokens
  - githubaccesstokens
  - gitlabdeploytokens
  - grafanas
  - mfas
  - stssessiontokens
  - vaultdynamicsecrets
  - webhooks
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - data.fluid.io
  apiVersions:
  - v1alpha1
  resources:
  - datasets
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
  - source.toolkit.fluxcd.io
  apiVersions:
  - v1
  resources:
  - gitrepositories
  - ocirepositories
  - helmrepositories
  - buckets
  - helmcharts
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - notification.toolkit.fluxcd.io
  apiVersions:
  - v1beta3
  resources:
  - providers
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
  - imagerepositories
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
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gateway.networking.x-k8s.io
  apiVersions:
  - v1alpha1
  resources:
  - xbackends
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - keda.sh
  apiVersions:
  - v1alpha1
  resources:
  - scaledjobs
  - triggerauthentications
  - clustertriggerauthentications
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.knative.dev
  apiVersions:
  - v1
  resources:
  - services
  - configurations
  - revisions
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - v1beta1
  resources:
  - sidecarsets
  - statefulsets
  - daemonsets
  - broadcastjobs
  - advancedcronjobs
  - imagepulljobs
  - imagelistpulljobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - v1alpha1
  resources:
  - clonesets
  - uniteddeployments
  - workloadspreads
  - ephemeraljobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - v1beta1
  resources:
  - inferenceservices
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - v1alpha1
  resources:
  - servingruntimes
  - clusterservingruntimes
  - clusterstoragecontainers
  - inferencegraphs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - v1alpha2
  resources:
  - llminferenceservices
  - llminferenceserviceconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - trainer.kubeflow.org
  apiVersions:
  - v1alpha1
  resources:
  - trainjobs
  - optimizationjobs
  - trainingruntimes
  - clustertrainingruntimes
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
  - llm.nebari.dev
  apiVersions:
  - v1alpha1
  resources:
  - llmmodels
  - passthroughmodels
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
  - alertmanagerconfigs
  - prometheusagents
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - ray.io
  apiVersions:
  - v1
  resources:
  - rayclusters
  - rayjobs
  - raycronjobs
  - rayservices
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - sparkoperator.k8s.io
  apiVersions:
  - v1beta2
  resources:
  - sparkapplications
  - scheduledsparkapplications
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
  - restores
  - backupstoragelocations
  - volumesnapshotlocations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - ''
  apiVersions:
  - v1
  resources:
  - pods/ephemeralcontainers
  operations:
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
  - cert-manager.io
  apiVersions:
  - '*'
  resources:
  - issuers
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - cert-manager.io
  apiVersions:
  - '*'
  resources:
  - clusterissuers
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
  - deploymentruntimeconfigs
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
  - aws.upbound.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - aws.m.upbound.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - aws.m.upbound.io
  apiVersions:
  - '*'
  resources:
  - clusterproviderconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - azure.upbound.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - azure.m.upbound.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - azure.m.upbound.io
  apiVersions:
  - '*'
  resources:
  - clusterproviderconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gcp.upbound.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gcp.m.upbound.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - gcp.m.upbound.io
  apiVersions:
  - '*'
  resources:
  - clusterproviderconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.crossplane.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.m.crossplane.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - helm.m.crossplane.io
  apiVersions:
  - '*'
  resources:
  - clusterproviderconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - kubernetes.crossplane.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - kubernetes.m.crossplane.io
  apiVersions:
  - '*'
  resources:
  - providerconfigs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - kubernetes.m.crossplane.io
  apiVersions:
  - '*'
  resources:
  - clusterproviderconfigs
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
  - external-secrets.io
  apiVersions:
  - '*'
  resources:
  - secretstores
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - external-secrets.io
  apiVersions:
  - '*'
  resources:
  - clustersecretstores
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - clustergenerators
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - acraccesstokens
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - beyondtrustworkloadcredentialsdynamicsecrets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - ecrauthorizationtokens
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - gcraccesstokens
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - githubaccesstokens
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - gitlabdeploytokens
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - grafanas
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - mfas
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - stssessiontokens
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - vaultdynamicsecrets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - generators.external-secrets.io
  apiVersions:
  - '*'
  resources:
  - webhooks
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - data.fluid.io
  apiVersions:
  - '*'
  resources:
  - datasets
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
  - source.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - gitrepositories
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - source.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - ocirepositories
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - source.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - helmrepositories
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - source.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - buckets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - source.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - helmcharts
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - notification.toolkit.fluxcd.io
  apiVersions:
  - '*'
  resources:
  - providers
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
  - imagerepositories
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
  - gateway.networking.x-k8s.io
  apiVersions:
  - '*'
  resources:
  - xbackends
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
  - keda.sh
  apiVersions:
  - '*'
  resources:
  - triggerauthentications
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - keda.sh
  apiVersions:
  - '*'
  resources:
  - clustertriggerauthentications
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - sidecarsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - statefulsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - daemonsets
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - broadcastjobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - advancedcronjobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - imagepulljobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - apps.kruise.io
  apiVersions:
  - '*'
  resources:
  - imagelistpulljobs
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - '*'
  resources:
  - llminferenceservices
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - serving.kserve.io
  apiVersions:
  - '*'
  resources:
  - llminferenceserviceconfigs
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
  - alertmanagerconfigs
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
  - restores
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - backupstoragelocations
  operations:
  - CREATE
  - UPDATE
- apiGroups:
  - velero.io
  apiVersions:
  - '*'
  resources:
  - volumesnapshotlocations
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
  io.artifacthub.displayName: 'Deputy: secret-scope'
  io.artifacthub.keywords: kubewarden, operators, custom resources, least privilege
  io.artifacthub.resources: ACRAccessToken, AdvancedCronJob, Alertmanager, AlertmanagerConfig, ApplicationSet, BackupStorageLocation, BeyondtrustWorkloadCredentialsDynamicSecret, BroadcastJob, Bucket, Certificate, Challenge, CloneSet, ClusterExternalSecret, ClusterFlow, ClusterGenerator, ClusterIssuer, ClusterProviderConfig, ClusterPushSecret, ClusterSecretStore, ClusterServingRuntime, ClusterStorageContainer, ClusterTrainingRuntime, ClusterTriggerAuthentication, ClusterWorkflowTemplate, Composition, CompositionRevision, Configuration, ConfigurationRevision, CronJob, CronOperation, CronWorkflow, DaemonSet, Dataset, Deployment, DeploymentRuntimeConfig, ECRAuthorizationToken, EphemeralJob, ExternalSecret, Flow, Function, FunctionRevision, GCRAccessToken, Gateway, GitRepository, GithubAccessToken, GitlabDeployToken, Grafana, HelmChart, HelmRelease, HelmRepository, ImageConfig, ImageListPullJob, ImagePullJob, ImageRepository, ImageUpdateAutomation, InferenceGraph, InferenceService, Ingress, Issuer, Job, Kustomization, LLMInferenceService, LLMInferenceServiceConfig, LLMModel, ListenerSet, MFA, OCIRepository, Operation, OptimizationJob, PassthroughModel, Pipeline, PipelineRun, Pod, PodMonitor, PodTemplate, Probe, Prometheus, PrometheusAgent, Provider, ProviderConfig, ProviderRevision, PushSecret, RayCluster, RayCronJob, RayJob, RayService, Receiver, ReplicaSet, ReplicationController, Restore, Revision, STSSessionToken, ScaledJob, ScheduledSparkApplication, ScrapeConfig, SecretStore, Service, ServiceMonitor, ServingRuntime, SidecarSet, SparkApplication, StatefulSet, StepAction, Task, TaskRun, ThanosRuler, TrainJob, TrainingRuntime, TriggerAuthentication, UnitedDeployment, VaultDynamicSecret, VolumeSnapshotLocation, WatchOperation, Webhook, Workflow, WorkflowTemplate, WorkloadSpread, XBackend
  io.kubewarden.policy.title: secret-scope
  io.kubewarden.policy.version: 0.1.0
  io.kubewarden.policy.description: Allows a workload only listed Secrets, and only in the images that are trusted with them
  io.kubewarden.policy.author: The Deputy authors <deputy@example.com>
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.url: https://example.com/deputy
  io.kubewarden.policy.source: https://example.com/deputy
  io.kubewarden.policy.ociUrl: registry.example.com/deputy/secret-scope
