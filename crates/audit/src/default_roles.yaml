# The roles that every cluster has, and that manifests bind without bringing them. Rules that lead nowhere are left out.
# A test holds them against the API server.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "cluster-admin"}
rules:
  - {apiGroups: ["*"], verbs: ["*"], resources: ["*"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "admin"}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {rbac.authorization.k8s.io/aggregate-to-admin: "true"}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "edit", labels: {rbac.authorization.k8s.io/aggregate-to-admin: "true"}}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {rbac.authorization.k8s.io/aggregate-to-edit: "true"}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "view", labels: {rbac.authorization.k8s.io/aggregate-to-edit: "true"}}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:aggregate-to-admin", labels: {rbac.authorization.k8s.io/aggregate-to-admin: "true"}}
rules:
  - {apiGroups: [authorization.k8s.io], verbs: [create], resources: [localsubjectaccessreviews]}
  - {apiGroups: [rbac.authorization.k8s.io], verbs: [get, list, watch, create, delete, deletecollection, patch, update], resources: [roles, rolebindings]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:aggregate-to-edit", labels: {rbac.authorization.k8s.io/aggregate-to-edit: "true"}}
rules:
  - {apiGroups: [""], verbs: [get, list, watch], resources: [pods/attach, pods/exec, pods/portforward, pods/proxy, secrets, services/proxy]}
  - {apiGroups: [""], verbs: [impersonate], resources: [serviceaccounts]}
  - {apiGroups: [""], verbs: [create], resources: [pods/eviction, serviceaccounts/token]}
  - {apiGroups: [""], verbs: [create, delete, deletecollection, patch, update], resources: [pods, pods/attach, pods/exec, pods/portforward, pods/proxy]}
  - {apiGroups: [""], verbs: [create, delete, deletecollection, patch, update], resources: [configmaps, events, persistentvolumeclaims, secrets, serviceaccounts]}
  - {apiGroups: [""], verbs: [create, delete, deletecollection, patch, update], resources: [replicationcontrollers, replicationcontrollers/scale, services, services/proxy]}
  - {apiGroups: [apps], verbs: [create, delete, deletecollection, patch, update], resources: [daemonsets, deployments, deployments/rollback, deployments/scale]}
  - {apiGroups: [apps], verbs: [create, delete, deletecollection, patch, update], resources: [replicasets, replicasets/scale, statefulsets, statefulsets/scale]}
  - {apiGroups: [autoscaling], verbs: [create, delete, deletecollection, patch, update], resources: [horizontalpodautoscalers]}
  - {apiGroups: [batch], verbs: [create, delete, deletecollection, patch, update], resources: [cronjobs, jobs]}
  - {apiGroups: [policy], verbs: [create, delete, deletecollection, patch, update], resources: [poddisruptionbudgets]}
  - {apiGroups: [networking.k8s.io], verbs: [create, delete, deletecollection, patch, update], resources: [ingresses, networkpolicies]}
  - {apiGroups: [coordination.k8s.io], verbs: [get, list, watch, create, delete, deletecollection, patch, update], resources: [leases]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:aggregate-to-view", labels: {rbac.authorization.k8s.io/aggregate-to-view: "true"}}
rules:
  - {apiGroups: [""], verbs: [get, list, watch], resources: [configmaps, endpoints, persistentvolumeclaims, pods, serviceaccounts, services]}
  - {apiGroups: [""], verbs: [get, list, watch], resources: [bindings, events, limitranges, namespaces, pods/log, replicationcontrollers, resourcequotas]}
  - {apiGroups: [discovery.k8s.io], verbs: [get, list, watch], resources: [endpointslices]}
  - {apiGroups: [apps], verbs: [get, list, watch], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets]}
  - {apiGroups: [autoscaling], verbs: [get, list, watch], resources: [horizontalpodautoscalers]}
  - {apiGroups: [batch], verbs: [get, list, watch], resources: [cronjobs, jobs]}
  - {apiGroups: [policy], verbs: [get, list, watch], resources: [poddisruptionbudgets]}
  - {apiGroups: [networking.k8s.io], verbs: [get, list, watch], resources: [ingresses, networkpolicies]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:auth-delegator"}
rules:
  - {apiGroups: [authentication.k8s.io], verbs: [create], resources: [tokenreviews]}
  - {apiGroups: [authorization.k8s.io], verbs: [create], resources: [subjectaccessreviews]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: "extension-apiserver-authentication-reader", namespace: kube-system}
rules:
  - {apiGroups: [""], verbs: [get, list, watch], resources: [configmaps], resourceNames: [extension-apiserver-authentication]}
