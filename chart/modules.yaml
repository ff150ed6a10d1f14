# Written by `make generate`.
lists:
  images: imageAllowlist
  commands: commandAllowlist
  secrets: secretScope
  serviceAccounts: saInjectionWhitelist
  references: referenceScope
  addresses: addressAllowlist
  files: fileAllowlist
  identities: cloudIdentity
policies:
  imageAllowlist:
    taught:
    - podTemplates
    - podSpecs
    - containers
    - images
    - imageUrls
    - volumes
    - untyped
    - manifests
    - imageParts
    lookups: []
    labelSubresources: {}
  commandAllowlist:
    taught:
    - podTemplates
    - podSpecs
    - containers
    - commands
    - args
    - scripts
    - env
    - untyped
    - manifests
    - operatorScripts
    - templates
    - pastedText
    lookups: []
    labelSubresources: {}
  secretScope:
    taught:
    - podTemplates
    - podSpecs
    - containers
    - env
    - volumes
    - secrets
    - possibleSecrets
    - pullSecrets
    - untyped
    - manifests
    - references
    lookups: []
    labelSubresources: {}
  saInjectionWhitelist:
    taught:
    - podTemplates
    - podSpecs
    - serviceAccounts
    - untyped
    - manifests
    - references
    lookups:
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
      - list
      - watch
      judging:
      - apps.kruise.io/SidecarSet
      when:
        path: requireExisting
        is: 'false'
        negated: true
    - group: ''
      apiVersion: v1
      kind: ServiceAccount
      resource: serviceaccounts
      verbs:
      - get
      - list
      - watch
      judging:
      - apps.kruise.io/SidecarSet
      when:
        path: requireExisting
        is: 'false'
        negated: true
    - group: apps.kruise.io
      apiVersion: apps.kruise.io/v1alpha1
      kind: SidecarSet
      resource: sidecarsets
      verbs:
      - get
      - list
      - watch
      judging:
      - apps.kruise.io/SidecarSet
      when: null
    labelSubresources: {}
  namespaceInMesh:
    taught:
    - podTemplates
    - podSpecs
    lookups:
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
      judging: []
      when: null
    - group: maistra.io
      apiVersion: maistra.io/v1
      kind: ServiceMeshMemberRoll
      resource: servicemeshmemberrolls
      verbs:
      - get
      judging: []
      when:
        path: mesh
        is: maistra
    labelSubresources:
      core/Pod:
      - status
  executorRbac:
    taught: []
    lookups:
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      resource: roles
      verbs:
      - get
      - list
      - watch
      judging: []
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      resource: rolebindings
      verbs:
      - get
      - list
      - watch
      judging: []
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      resource: clusterroles
      verbs:
      - get
      - list
      - watch
      judging: []
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      resource: clusterrolebindings
      verbs:
      - get
      - list
      - watch
      judging: []
      when: null
    - group: argoproj.io
      apiVersion: argoproj.io/v1alpha1
      kind: WorkflowTemplate
      resource: workflowtemplates
      verbs:
      - get
      judging:
      - argoproj.io/Workflow
      - argoproj.io/CronWorkflow
      when: null
    - group: argoproj.io
      apiVersion: argoproj.io/v1alpha1
      kind: ClusterWorkflowTemplate
      resource: clusterworkflowtemplates
      verbs:
      - get
      judging:
      - argoproj.io/Workflow
      - argoproj.io/CronWorkflow
      when: null
    labelSubresources:
      core/Pod:
      - status
  controllerSecretAccess:
    taught: []
    lookups:
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      resource: roles
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      resource: rolebindings
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      resource: clusterroles
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: rbac.authorization.k8s.io
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      resource: clusterrolebindings
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: ''
      apiVersion: v1
      kind: Namespace
      resource: namespaces
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when: null
    - group: ''
      apiVersion: v1
      kind: ServiceAccount
      resource: serviceaccounts
      verbs:
      - get
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when:
        path: controllers[].selector
    - group: kargo.akuity.io
      apiVersion: kargo.akuity.io/v1alpha1
      kind: Project
      resource: projects
      verbs:
      - get
      - list
      - watch
      judging:
      - rbac.authorization.k8s.io/Role
      - rbac.authorization.k8s.io/ClusterRole
      - rbac.authorization.k8s.io/RoleBinding
      - rbac.authorization.k8s.io/ClusterRoleBinding
      when:
        path: requireProject
        is: 'true'
    labelSubresources:
      core/Namespace:
      - status
      - finalize
  referenceScope:
    taught:
    - untyped
    - namespaces
    - allNamespaces
    - shared
    - manifests
    - references
    lookups: []
    labelSubresources: {}
  addressAllowlist:
    taught:
    - podTemplates
    - untyped
    - manifests
    - addresses
    lookups: []
    labelSubresources: {}
  fileAllowlist:
    taught:
    - podTemplates
    - podSpecs
    - volumes
    - untyped
    - manifests
    - files
    - relativeFiles
    lookups: []
    labelSubresources: {}
  cloudIdentity:
    taught:
    - podTemplates
    - untyped
    - manifests
    - cloudIdentities
    - ambientCredentials
    lookups: []
    labelSubresources: {}
asksAuthorizer:
- path: exempt.permission
- path: allow[].ifRequesterMay
kinds:
  core/Pod:
    group: ''
    version: v1
    plural: pods
    scope: Namespaced
    subresources:
    - ephemeralcontainers
  core/PodTemplate:
    group: ''
    version: v1
    plural: podtemplates
    scope: Namespaced
  core/ReplicationController:
    group: ''
    version: v1
    plural: replicationcontrollers
    scope: Namespaced
  apps/Deployment:
    group: apps
    version: v1
    plural: deployments
    scope: Namespaced
  apps/ReplicaSet:
    group: apps
    version: v1
    plural: replicasets
    scope: Namespaced
  apps/StatefulSet:
    group: apps
    version: v1
    plural: statefulsets
    scope: Namespaced
  apps/DaemonSet:
    group: apps
    version: v1
    plural: daemonsets
    scope: Namespaced
  batch/Job:
    group: batch
    version: v1
    plural: jobs
    scope: Namespaced
  batch/CronJob:
    group: batch
    version: v1
    plural: cronjobs
    scope: Namespaced
  core/Namespace:
    group: ''
    version: v1
    plural: namespaces
    scope: Cluster
    apiServerWrites: true
  core/ServiceAccount:
    group: ''
    version: v1
    plural: serviceaccounts
    scope: Namespaced
    sentIf:
      name: serviceaccounts-with-a-judged-field
      otherKind: request.kind.kind != 'ServiceAccount' || request.kind.group != ''
      sections:
        cloudIdentity:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('eks.amazonaws.com/role-arn') || key.startsWith('iam.gke.io/gcp-service-account') || key.startsWith('azure.workload.identity/client-id'))
  core/Service:
    group: ''
    version: v1
    plural: services
    scope: Namespaced
    sentIf:
      name: services-with-a-judged-field
      otherKind: request.kind.kind != 'Service' || request.kind.group != ''
      sections:
        addressAllowlist:
        - object.?spec.?externalName.hasValue()
  core/ConfigMap:
    group: ''
    version: v1
    plural: configmaps
    scope: Namespaced
    sentIf:
      name: configmaps-with-a-judged-field
      otherKind: request.kind.kind != 'ConfigMap' || request.kind.group != ''
      sections:
        saInjectionWhitelist:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('vault.security.banzaicloud.io/vault-addr') || key.startsWith('vault.security.banzaicloud.io/vault-serviceaccount'))
        addressAllowlist:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('vault.security.banzaicloud.io/vault-addr') || key.startsWith('vault.security.banzaicloud.io/vault-serviceaccount'))
  networking.k8s.io/Ingress:
    group: networking.k8s.io
    version: v1
    plural: ingresses
    scope: Namespaced
    sentIf:
      name: ingresses-with-a-judged-field
      otherKind: request.kind.kind != 'Ingress' || request.kind.group != 'networking.k8s.io'
      sections:
        commandAllowlist:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('nginx.ingress.kubernetes.io/'))
        - object.?spec.?rules.orValue([]).exists(rule, rule.?http.?paths.orValue([]).exists(one, one.?path.orValue('').matches('[\\x22;\\r\\n]')))
        secretScope:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('nginx.ingress.kubernetes.io/'))
        referenceScope:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('cert-manager.io/cluster-issuer'))
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('nginx.ingress.kubernetes.io/'))
        addressAllowlist:
        - object.metadata.?annotations.orValue({}).exists(key, key.startsWith('nginx.ingress.kubernetes.io/'))
  core/PersistentVolume:
    group: ''
    version: v1
    plural: persistentvolumes
    scope: Cluster
  rbac.authorization.k8s.io/Role:
    group: rbac.authorization.k8s.io
    version: v1
    plural: roles
    scope: Namespaced
    apiServerWrites: true
  rbac.authorization.k8s.io/RoleBinding:
    group: rbac.authorization.k8s.io
    version: v1
    plural: rolebindings
    scope: Namespaced
    apiServerWrites: true
  rbac.authorization.k8s.io/ClusterRole:
    group: rbac.authorization.k8s.io
    version: v1
    plural: clusterroles
    scope: Cluster
    apiServerWrites: true
  rbac.authorization.k8s.io/ClusterRoleBinding:
    group: rbac.authorization.k8s.io
    version: v1
    plural: clusterrolebindings
    scope: Cluster
    apiServerWrites: true
  argoproj.io/Workflow:
    group: argoproj.io
    version: v1alpha1
    plural: workflows
    scope: Namespaced
  argoproj.io/CronWorkflow:
    group: argoproj.io
    version: v1alpha1
    plural: cronworkflows
    scope: Namespaced
  argoproj.io/WorkflowTemplate:
    group: argoproj.io
    version: v1alpha1
    plural: workflowtemplates
    scope: Namespaced
  argoproj.io/ClusterWorkflowTemplate:
    group: argoproj.io
    version: v1alpha1
    plural: clusterworkflowtemplates
    scope: Cluster
  argoproj.io/Application:
    group: argoproj.io
    version: v1alpha1
    plural: applications
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
    - addressAllowlist
    - fileAllowlist
  argoproj.io/ApplicationSet:
    group: argoproj.io
    version: v1alpha1
    plural: applicationsets
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  argoproj.io/AppProject:
    group: argoproj.io
    version: v1alpha1
    plural: appprojects
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  cert-manager.io/Issuer:
    group: cert-manager.io
    version: v1
    plural: issuers
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  cert-manager.io/ClusterIssuer:
    group: cert-manager.io
    version: v1
    plural: clusterissuers
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  cert-manager.io/Certificate:
    group: cert-manager.io
    version: v1
    plural: certificates
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  cert-manager.io/CertificateRequest:
    group: cert-manager.io
    version: v1
    plural: certificaterequests
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  acme.cert-manager.io/Order:
    group: acme.cert-manager.io
    version: v1
    plural: orders
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  acme.cert-manager.io/Challenge:
    group: acme.cert-manager.io
    version: v1
    plural: challenges
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - referenceScope
    - addressAllowlist
    - cloudIdentity
  pkg.crossplane.io/Provider:
    group: pkg.crossplane.io
    version: v1
    plural: providers
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - secretScope
    - referenceScope
  pkg.crossplane.io/ProviderRevision:
    group: pkg.crossplane.io
    version: v1
    plural: providerrevisions
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - secretScope
    - referenceScope
  pkg.crossplane.io/Function:
    group: pkg.crossplane.io
    version: v1
    plural: functions
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - secretScope
    - referenceScope
  pkg.crossplane.io/FunctionRevision:
    group: pkg.crossplane.io
    version: v1
    plural: functionrevisions
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - secretScope
    - referenceScope
  pkg.crossplane.io/Configuration:
    group: pkg.crossplane.io
    version: v1
    plural: configurations
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - secretScope
    - referenceScope
  pkg.crossplane.io/ConfigurationRevision:
    group: pkg.crossplane.io
    version: v1
    plural: configurationrevisions
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - secretScope
    - referenceScope
  pkg.crossplane.io/DeploymentRuntimeConfig:
    group: pkg.crossplane.io
    version: v1beta1
    plural: deploymentruntimeconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  pkg.crossplane.io/ImageConfig:
    group: pkg.crossplane.io
    version: v1beta1
    plural: imageconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - secretScope
    - referenceScope
  apiextensions.crossplane.io/Composition:
    group: apiextensions.crossplane.io
    version: v1
    plural: compositions
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  apiextensions.crossplane.io/CompositionRevision:
    group: apiextensions.crossplane.io
    version: v1
    plural: compositionrevisions
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  ops.crossplane.io/Operation:
    group: ops.crossplane.io
    version: v1alpha1
    plural: operations
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  ops.crossplane.io/CronOperation:
    group: ops.crossplane.io
    version: v1alpha1
    plural: cronoperations
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  ops.crossplane.io/WatchOperation:
    group: ops.crossplane.io
    version: v1alpha1
    plural: watchoperations
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  aws.upbound.io/ProviderConfig:
    group: aws.upbound.io
    version: v1beta1
    plural: providerconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  aws.m.upbound.io/ProviderConfig:
    group: aws.m.upbound.io
    version: v1beta1
    plural: providerconfigs
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  aws.m.upbound.io/ClusterProviderConfig:
    group: aws.m.upbound.io
    version: v1beta1
    plural: clusterproviderconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  azure.upbound.io/ProviderConfig:
    group: azure.upbound.io
    version: v1beta1
    plural: providerconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  azure.m.upbound.io/ProviderConfig:
    group: azure.m.upbound.io
    version: v1beta1
    plural: providerconfigs
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  azure.m.upbound.io/ClusterProviderConfig:
    group: azure.m.upbound.io
    version: v1beta1
    plural: clusterproviderconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  gcp.upbound.io/ProviderConfig:
    group: gcp.upbound.io
    version: v1beta1
    plural: providerconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  gcp.m.upbound.io/ProviderConfig:
    group: gcp.m.upbound.io
    version: v1beta1
    plural: providerconfigs
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  gcp.m.upbound.io/ClusterProviderConfig:
    group: gcp.m.upbound.io
    version: v1beta1
    plural: clusterproviderconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  helm.crossplane.io/ProviderConfig:
    group: helm.crossplane.io
    version: v1beta1
    plural: providerconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  helm.m.crossplane.io/ProviderConfig:
    group: helm.m.crossplane.io
    version: v1beta1
    plural: providerconfigs
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  helm.m.crossplane.io/ClusterProviderConfig:
    group: helm.m.crossplane.io
    version: v1beta1
    plural: clusterproviderconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  kubernetes.crossplane.io/ProviderConfig:
    group: kubernetes.crossplane.io
    version: v1alpha1
    plural: providerconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  kubernetes.m.crossplane.io/ProviderConfig:
    group: kubernetes.m.crossplane.io
    version: v1alpha1
    plural: providerconfigs
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  kubernetes.m.crossplane.io/ClusterProviderConfig:
    group: kubernetes.m.crossplane.io
    version: v1alpha1
    plural: clusterproviderconfigs
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  external-secrets.io/ExternalSecret:
    group: external-secrets.io
    version: v1
    plural: externalsecrets
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
  external-secrets.io/ClusterExternalSecret:
    group: external-secrets.io
    version: v1
    plural: clusterexternalsecrets
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
  external-secrets.io/PushSecret:
    group: external-secrets.io
    version: v1alpha1
    plural: pushsecrets
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
  external-secrets.io/ClusterPushSecret:
    group: external-secrets.io
    version: v1alpha1
    plural: clusterpushsecrets
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
  external-secrets.io/SecretStore:
    group: external-secrets.io
    version: v1
    plural: secretstores
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  external-secrets.io/ClusterSecretStore:
    group: external-secrets.io
    version: v1
    plural: clustersecretstores
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  generators.external-secrets.io/ClusterGenerator:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: clustergenerators
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  generators.external-secrets.io/ACRAccessToken:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: acraccesstokens
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  generators.external-secrets.io/BeyondtrustWorkloadCredentialsDynamicSecret:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: beyondtrustworkloadcredentialsdynamicsecrets
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
  generators.external-secrets.io/CloudsmithAccessToken:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: cloudsmithaccesstokens
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - saInjectionWhitelist
    - addressAllowlist
  generators.external-secrets.io/ECRAuthorizationToken:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: ecrauthorizationtokens
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - cloudIdentity
  generators.external-secrets.io/GCRAccessToken:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: gcraccesstokens
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  generators.external-secrets.io/GithubAccessToken:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: githubaccesstokens
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
  generators.external-secrets.io/GitlabDeployToken:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: gitlabdeploytokens
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
  generators.external-secrets.io/Grafana:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: grafanas
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
  generators.external-secrets.io/MFA:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: mfas
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
  generators.external-secrets.io/QuayAccessToken:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: quayaccesstokens
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - saInjectionWhitelist
    - addressAllowlist
  generators.external-secrets.io/STSSessionToken:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: stssessiontokens
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - cloudIdentity
  generators.external-secrets.io/VaultDynamicSecret:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: vaultdynamicsecrets
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  generators.external-secrets.io/Webhook:
    group: generators.external-secrets.io
    version: v1alpha1
    plural: webhooks
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - addressAllowlist
  data.fluid.io/Dataset:
    group: data.fluid.io
    version: v1alpha1
    plural: datasets
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - addressAllowlist
    - fileAllowlist
  kustomize.toolkit.fluxcd.io/Kustomization:
    group: kustomize.toolkit.fluxcd.io
    version: v1
    plural: kustomizations
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - referenceScope
    - fileAllowlist
    - cloudIdentity
  helm.toolkit.fluxcd.io/HelmRelease:
    group: helm.toolkit.fluxcd.io
    version: v2
    plural: helmreleases
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
    - fileAllowlist
    - cloudIdentity
  source.toolkit.fluxcd.io/GitRepository:
    group: source.toolkit.fluxcd.io
    version: v1
    plural: gitrepositories
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  source.toolkit.fluxcd.io/OCIRepository:
    group: source.toolkit.fluxcd.io
    version: v1
    plural: ocirepositories
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  source.toolkit.fluxcd.io/HelmRepository:
    group: source.toolkit.fluxcd.io
    version: v1
    plural: helmrepositories
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  source.toolkit.fluxcd.io/Bucket:
    group: source.toolkit.fluxcd.io
    version: v1
    plural: buckets
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  source.toolkit.fluxcd.io/HelmChart:
    group: source.toolkit.fluxcd.io
    version: v1
    plural: helmcharts
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
  notification.toolkit.fluxcd.io/Provider:
    group: notification.toolkit.fluxcd.io
    version: v1beta3
    plural: providers
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  notification.toolkit.fluxcd.io/Alert:
    group: notification.toolkit.fluxcd.io
    version: v1beta3
    plural: alerts
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  notification.toolkit.fluxcd.io/Receiver:
    group: notification.toolkit.fluxcd.io
    version: v1
    plural: receivers
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
    - addressAllowlist
  image.toolkit.fluxcd.io/ImageRepository:
    group: image.toolkit.fluxcd.io
    version: v1
    plural: imagerepositories
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - cloudIdentity
  image.toolkit.fluxcd.io/ImagePolicy:
    group: image.toolkit.fluxcd.io
    version: v1
    plural: imagepolicies
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  image.toolkit.fluxcd.io/ImageUpdateAutomation:
    group: image.toolkit.fluxcd.io
    version: v1
    plural: imageupdateautomations
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  gateway.networking.k8s.io/Gateway:
    group: gateway.networking.k8s.io
    version: v1
    plural: gateways
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  gateway.networking.k8s.io/ListenerSet:
    group: gateway.networking.k8s.io
    version: v1
    plural: listenersets
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
  gateway.networking.k8s.io/HTTPRoute:
    group: gateway.networking.k8s.io
    version: v1
    plural: httproutes
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  gateway.networking.k8s.io/GRPCRoute:
    group: gateway.networking.k8s.io
    version: v1
    plural: grpcroutes
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  gateway.networking.k8s.io/TLSRoute:
    group: gateway.networking.k8s.io
    version: v1
    plural: tlsroutes
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  gateway.networking.k8s.io/TCPRoute:
    group: gateway.networking.k8s.io
    version: v1
    plural: tcproutes
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  gateway.networking.k8s.io/UDPRoute:
    group: gateway.networking.k8s.io
    version: v1
    plural: udproutes
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  gateway.networking.x-k8s.io/XBackend:
    group: gateway.networking.x-k8s.io
    version: v1alpha1
    plural: xbackends
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
  keda.sh/ScaledObject:
    group: keda.sh
    version: v1alpha1
    plural: scaledobjects
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
    - addressAllowlist
    - cloudIdentity
  keda.sh/ScaledJob:
    group: keda.sh
    version: v1alpha1
    plural: scaledjobs
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  keda.sh/TriggerAuthentication:
    group: keda.sh
    version: v1alpha1
    plural: triggerauthentications
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  keda.sh/ClusterTriggerAuthentication:
    group: keda.sh
    version: v1alpha1
    plural: clustertriggerauthentications
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - saInjectionWhitelist
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  eventing.keda.sh/CloudEventSource:
    group: eventing.keda.sh
    version: v1alpha1
    plural: cloudeventsources
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
    - addressAllowlist
  eventing.keda.sh/ClusterCloudEventSource:
    group: eventing.keda.sh
    version: v1alpha1
    plural: clustercloudeventsources
    scope: Cluster
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
    - addressAllowlist
  serving.knative.dev/Service:
    group: serving.knative.dev
    version: v1
    plural: services
    scope: Namespaced
  serving.knative.dev/Configuration:
    group: serving.knative.dev
    version: v1
    plural: configurations
    scope: Namespaced
  serving.knative.dev/Revision:
    group: serving.knative.dev
    version: v1
    plural: revisions
    scope: Namespaced
  apps.kruise.io/SidecarSet:
    group: apps.kruise.io
    version: v1alpha1
    plural: sidecarsets
    scope: Cluster
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/CloneSet:
    group: apps.kruise.io
    version: v1alpha1
    plural: clonesets
    scope: Namespaced
  apps.kruise.io/StatefulSet:
    group: apps.kruise.io
    version: v1alpha1
    plural: statefulsets
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/DaemonSet:
    group: apps.kruise.io
    version: v1alpha1
    plural: daemonsets
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/BroadcastJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: broadcastjobs
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/AdvancedCronJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: advancedcronjobs
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/UnitedDeployment:
    group: apps.kruise.io
    version: v1alpha1
    plural: uniteddeployments
    scope: Namespaced
  apps.kruise.io/WorkloadSpread:
    group: apps.kruise.io
    version: v1alpha1
    plural: workloadspreads
    scope: Namespaced
  apps.kruise.io/EphemeralJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: ephemeraljobs
    scope: Namespaced
  apps.kruise.io/ImagePullJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: imagepulljobs
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/ImageListPullJob:
    group: apps.kruise.io
    version: v1alpha1
    plural: imagelistpulljobs
    scope: Namespaced
    newerVersion: v1beta1
    furtherVersions:
    - '*'
  apps.kruise.io/PodProbeMarker:
    group: apps.kruise.io
    version: v1alpha1
    plural: podprobemarkers
    scope: Namespaced
  apps.kruise.io/ContainerRecreateRequest:
    group: apps.kruise.io
    version: v1alpha1
    plural: containerrecreaterequests
    scope: Namespaced
  serving.kserve.io/InferenceService:
    group: serving.kserve.io
    version: v1beta1
    plural: inferenceservices
    scope: Namespaced
  serving.kserve.io/ServingRuntime:
    group: serving.kserve.io
    version: v1alpha1
    plural: servingruntimes
    scope: Namespaced
  serving.kserve.io/ClusterServingRuntime:
    group: serving.kserve.io
    version: v1alpha1
    plural: clusterservingruntimes
    scope: Cluster
  serving.kserve.io/ClusterStorageContainer:
    group: serving.kserve.io
    version: v1alpha1
    plural: clusterstoragecontainers
    scope: Cluster
  serving.kserve.io/InferenceGraph:
    group: serving.kserve.io
    version: v1alpha1
    plural: inferencegraphs
    scope: Namespaced
  serving.kserve.io/LLMInferenceService:
    group: serving.kserve.io
    version: v1alpha1
    plural: llminferenceservices
    scope: Namespaced
    newerVersion: v1alpha2
    furtherVersions:
    - '*'
  serving.kserve.io/LLMInferenceServiceConfig:
    group: serving.kserve.io
    version: v1alpha1
    plural: llminferenceserviceconfigs
    scope: Namespaced
    newerVersion: v1alpha2
    furtherVersions:
    - '*'
  trainer.kubeflow.org/TrainJob:
    group: trainer.kubeflow.org
    version: v1alpha1
    plural: trainjobs
    scope: Namespaced
  trainer.kubeflow.org/OptimizationJob:
    group: trainer.kubeflow.org
    version: v1alpha1
    plural: optimizationjobs
    scope: Namespaced
  trainer.kubeflow.org/TrainingRuntime:
    group: trainer.kubeflow.org
    version: v1alpha1
    plural: trainingruntimes
    scope: Namespaced
  trainer.kubeflow.org/ClusterTrainingRuntime:
    group: trainer.kubeflow.org
    version: v1alpha1
    plural: clustertrainingruntimes
    scope: Cluster
  logging.banzaicloud.io/Flow:
    group: logging.banzaicloud.io
    version: v1beta1
    plural: flows
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - referenceScope
    - fileAllowlist
  logging.banzaicloud.io/ClusterFlow:
    group: logging.banzaicloud.io
    version: v1beta1
    plural: clusterflows
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - secretScope
    - referenceScope
    - fileAllowlist
  llm.nebari.dev/LLMModel:
    group: llm.nebari.dev
    version: v1alpha1
    plural: llmmodels
    scope: Namespaced
  llm.nebari.dev/PassthroughModel:
    group: llm.nebari.dev
    version: v1alpha1
    plural: passthroughmodels
    scope: Namespaced
  monitoring.coreos.com/ServiceMonitor:
    group: monitoring.coreos.com
    version: v1
    plural: servicemonitors
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  monitoring.coreos.com/PodMonitor:
    group: monitoring.coreos.com
    version: v1
    plural: podmonitors
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  monitoring.coreos.com/Probe:
    group: monitoring.coreos.com
    version: v1
    plural: probes
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  monitoring.coreos.com/ScrapeConfig:
    group: monitoring.coreos.com
    version: v1alpha1
    plural: scrapeconfigs
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  monitoring.coreos.com/AlertmanagerConfig:
    group: monitoring.coreos.com
    version: v1alpha1
    plural: alertmanagerconfigs
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  monitoring.coreos.com/Prometheus:
    group: monitoring.coreos.com
    version: v1
    plural: prometheuses
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  monitoring.coreos.com/PrometheusAgent:
    group: monitoring.coreos.com
    version: v1alpha1
    plural: prometheusagents
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  monitoring.coreos.com/Alertmanager:
    group: monitoring.coreos.com
    version: v1
    plural: alertmanagers
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  monitoring.coreos.com/ThanosRuler:
    group: monitoring.coreos.com
    version: v1
    plural: thanosrulers
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - commandAllowlist
    - secretScope
    - saInjectionWhitelist
    - referenceScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  ray.io/RayCluster:
    group: ray.io
    version: v1
    plural: rayclusters
    scope: Namespaced
  ray.io/RayJob:
    group: ray.io
    version: v1
    plural: rayjobs
    scope: Namespaced
  ray.io/RayCronJob:
    group: ray.io
    version: v1
    plural: raycronjobs
    scope: Namespaced
  ray.io/RayService:
    group: ray.io
    version: v1
    plural: rayservices
    scope: Namespaced
  sparkoperator.k8s.io/SparkApplication:
    group: sparkoperator.k8s.io
    version: v1beta2
    plural: sparkapplications
    scope: Namespaced
  sparkoperator.k8s.io/ScheduledSparkApplication:
    group: sparkoperator.k8s.io
    version: v1beta2
    plural: scheduledsparkapplications
    scope: Namespaced
  tekton.dev/Task:
    group: tekton.dev
    version: v1
    plural: tasks
    scope: Namespaced
  tekton.dev/TaskRun:
    group: tekton.dev
    version: v1
    plural: taskruns
    scope: Namespaced
  tekton.dev/Pipeline:
    group: tekton.dev
    version: v1
    plural: pipelines
    scope: Namespaced
  tekton.dev/PipelineRun:
    group: tekton.dev
    version: v1
    plural: pipelineruns
    scope: Namespaced
  tekton.dev/StepAction:
    group: tekton.dev
    version: v1beta1
    plural: stepactions
    scope: Namespaced
  velero.io/Backup:
    group: velero.io
    version: v1
    plural: backups
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - referenceScope
  velero.io/Schedule:
    group: velero.io
    version: v1
    plural: schedules
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - commandAllowlist
    - referenceScope
  velero.io/Restore:
    group: velero.io
    version: v1
    plural: restores
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - imageAllowlist
    - commandAllowlist
    - secretScope
    - referenceScope
  velero.io/BackupStorageLocation:
    group: velero.io
    version: v1
    plural: backupstoragelocations
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  velero.io/VolumeSnapshotLocation:
    group: velero.io
    version: v1
    plural: volumesnapshotlocations
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - secretScope
    - addressAllowlist
    - fileAllowlist
    - cloudIdentity
  velero.io/PodVolumeBackup:
    group: velero.io
    version: v1
    plural: podvolumebackups
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  velero.io/PodVolumeRestore:
    group: velero.io
    version: v1
    plural: podvolumerestores
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  velero.io/DataUpload:
    group: velero.io
    version: v2alpha1
    plural: datauploads
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
  velero.io/DataDownload:
    group: velero.io
    version: v2alpha1
    plural: datadownloads
    scope: Namespaced
    furtherVersions:
    - '*'
    judgedBy:
    - referenceScope
