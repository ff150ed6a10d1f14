# Prometheus: a ServiceMonitor has Prometheus send its own token to the author's Pod
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: web, namespace: search}
spec:
  selector: {matchLabels: {app: web}}
  endpoints:
    - port: metrics
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
