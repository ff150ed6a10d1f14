# Where KServe is installed. The first tier leaves it alone.
namespace: kserve
controllers:
  - system:serviceaccount:kserve:*
  - system:serviceaccount:knative-serving:*
