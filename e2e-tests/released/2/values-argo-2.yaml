{"presets": {"argo": {"enabled": true}}, "allow": {"images": ["registry.example.com/*"], "commands": [{"command": ["deploy"], "groups": ["release"]}]}, "action": "deny"}
