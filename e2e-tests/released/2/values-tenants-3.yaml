{"presets": {"tekton": {"enabled": true}, "kargo": {"enabled": true}}, "waivers": [{"images": ["vendor/tool:2"], "until": "2999-01-31", "reason": "until the mirror is up"}], "action": "deny"}
