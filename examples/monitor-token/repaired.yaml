# The token is one that was mounted for this team.
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: web, namespace: search}
spec:
  selector: {matchLabels: {app: web}}
  endpoints:
    - port: metrics
      bearerTokenFile: /etc/prometheus/secrets/search-metrics/token
