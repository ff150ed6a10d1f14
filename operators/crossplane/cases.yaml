values: {presets: {crossplane: {enabled: true}}}
cases:
- name: a community provider
  object: {apiVersion: pkg.crossplane.io/v1, kind: Provider, spec: {package: "xpkg.crossplane.io/crossplane-contrib/provider-helm:v1", runtimeConfigRef: {name: default}}}
- name: another package
  object: {apiVersion: pkg.crossplane.io/v1beta1, kind: Function, spec: {package: other.example/fn}}
  denied: other.example/fn
- name: a mirror for all packages
  object: {apiVersion: pkg.crossplane.io/v1beta1, kind: ImageConfig, spec: {rewriteImage: {prefix: other.example}}}
  denied: unresolved
- name: its own Secret
  object: {apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfig, spec: {credentials: {source: Secret, secretRef: {name: aws, namespace: team-a}}}}
- name: the platform's Secret
  object: {apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfig, spec: {credentials: {source: Secret, secretRef: {name: aws, namespace: crossplane-system}}}}
  denied: crossplane-system/aws
- name: the provider's own identity
  object: {apiVersion: kubernetes.m.crossplane.io/v1alpha1, kind: ProviderConfig, spec: {credentials: {source: InjectedIdentity}}}
  denied: ambient
