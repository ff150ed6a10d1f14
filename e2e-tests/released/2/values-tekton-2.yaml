{"presets": {"tekton": {"enabled": true, "accountSecrets": true}}, "action": "deny"}
