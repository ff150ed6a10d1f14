# EKS: an annotation asks for another team's cloud role
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  namespace: photos
  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/billing/exports
