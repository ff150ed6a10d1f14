{"presets": {"kargo": {"enabled": true}}, "allow": {"images": ["registry.example.com/**"], "commands": [{"command": ["**"]}]}, "action": "deny"}
