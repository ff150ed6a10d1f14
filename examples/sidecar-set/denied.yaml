# OpenKruise: a SidecarSet brings any identity into other people's pods
apiVersion: apps.kruise.io/v1alpha1
kind: SidecarSet
metadata: {name: log-agent}
spec:
  namespace: team-a
  selector:
    matchLabels: {app: web}
  # Only some builds of OpenKruise have this field.
  serviceAccountName: deployer
  containers:
    - name: agent
      image: registry.example.com/logging/agent:2.1
      volumeMounts: [{name: token, mountPath: /token}]
      shareVolumePolicy: {type: enabled}
  volumes:
    - name: token
      secret: {secretName: deployer-token}
