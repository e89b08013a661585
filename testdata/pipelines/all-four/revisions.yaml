apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: releases.shop.v9
  namespace: shop
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  repository: releases
  packageName: shop
  workspaceName: v9
  revision: 9
  lifecycle: Published
---
apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: releases.shop.v10
  namespace: shop
  annotations:
    config.kubernetes.io/local-config: "true"
  labels:
    kpt.dev/latest-revision: "true"
spec:
  repository: releases
  packageName: shop
  workspaceName: v10
  revision: 10
  lifecycle: Published
