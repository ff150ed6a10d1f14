{"presets": {"argo": {"enabled": true, "ownEntrypoints": true}}, "allow": {"images": ["registry.example.com/*"]}, "action": "deny"}
