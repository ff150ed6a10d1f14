- id: deputy-check
  name: deputy check
  description: Refuses manifests that the cluster's policies would deny. It needs the deputy command on PATH.
  entry: deputy check
  args: [--policies, policies.yaml]
  language: system
  files: \.(ya?ml|json)$
  # One file's verdict can depend on another's objects.
  require_serial: true
