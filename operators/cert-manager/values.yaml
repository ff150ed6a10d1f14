# The controller's user. Empty means that of cert-manager's manifests and its Helm chart.
controller: ""
