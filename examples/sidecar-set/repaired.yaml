# Its own listed account and token, and none of the host pod's
apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata: {name: log-agent}
spec:
  namespace: team-a
  selector:
    matchLabels: {app: web}
  # Only some builds of OpenKruise have this field.
  serviceAccountName: log-reader
  containers:
    - name: agent
      image: registry.example.com/logging/agent:2.1
      volumeMounts: [{name: token, mountPath: /token}]
  volumes:
    - name: token
      secret: {secretName: log-reader-token}
