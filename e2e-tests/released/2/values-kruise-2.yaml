{"presets": {"kruise": {"enabled": true}}, "action": "deny"}
