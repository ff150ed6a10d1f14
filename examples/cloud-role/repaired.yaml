# The role is under the namespace's own path.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  namespace: photos
  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/photos/uploads
