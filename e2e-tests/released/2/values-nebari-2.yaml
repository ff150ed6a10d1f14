{"presets": {"nebari": {"enabled": true, "settings": {"commandAllowlist": {"allowFlags": ["--dtype"], "allowEnv": [], "denyArgs": null, "denyEnv": null}}}}, "action": "deny"}
