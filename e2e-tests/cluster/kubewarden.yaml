# What Kubewarden brings.
{apiVersion: v1, kind: Namespace, metadata: {name: kubewarden}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: policy-server, namespace: kubewarden}}
