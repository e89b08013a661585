apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: blueprints.postgres.v1
  namespace: porch-catalog
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  repository: blueprints
  packageName: postgres
  workspaceName: v1
  revision: 1
  lifecycle: Published
---
apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: blueprints.postgres.v2
  namespace: porch-catalog
  annotations:
    config.kubernetes.io/local-config: "true"
  labels:
    kpt.dev/latest-revision: "true"
spec:
  repository: blueprints
  packageName: postgres
  workspaceName: v2
  revision: 2
  lifecycle: Published
---
apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: blueprints.postgres.backups
  namespace: porch-catalog
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  repository: blueprints
  packageName: postgres
  workspaceName: backups
  lifecycle: Proposed
