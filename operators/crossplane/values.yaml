controller: system:serviceaccount:crossplane-system:crossplane
# The packages that may be installed, besides allow.images.
packages: ["xpkg.crossplane.io/crossplane-contrib/*"]
