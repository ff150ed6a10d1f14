rules: []
mutating: false
hostCapabilities: [kubernetes/can_i]
