# Written by `make generate`.
apiVersion: v2
name: deputy
description: Deputy's Kubewarden policies, with the least RBAC that they need
home: https://example.com/deputy
type: application
version: 0.1.0
appVersion: v0.1.0
annotations:
  artifacthub.io/license: Apache-2.0
