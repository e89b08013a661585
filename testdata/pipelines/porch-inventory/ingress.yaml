apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: blueprints.network.ingress.main
  namespace: porch-catalog
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  repository: blueprints
  packageName: network/ingress
  workspaceName: main
  revision: -1
  lifecycle: Published
---
apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: blueprints.network.ingress.v9
  namespace: porch-catalog
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  repository: blueprints
  packageName: network/ingress
  workspaceName: v9
  revision: 9
  lifecycle: Published
---
apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: blueprints.network.ingress.v10
  namespace: porch-catalog
  annotations:
    config.kubernetes.io/local-config: "true"
  labels:
    kpt.dev/latest-revision: "true"
spec:
  repository: blueprints
  packageName: network/ingress
  workspaceName: v10
  revision: 10
  lifecycle: Published
---
apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: blueprints.network.ingress.http3
  namespace: porch-catalog
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  repository: blueprints
  packageName: network/ingress
  workspaceName: http3
  lifecycle: Draft
