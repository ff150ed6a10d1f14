controller: "system:serviceaccount:velero:velero*"
