{"presets": {"argo": {"enabled": true}}, "waivers": [{"policies": ["command-allowlist"], "users": ["alice"], "until": "2999-01-31", "reason": "an incident"}], "action": "deny"}
