base: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}}}
at: [spec]
cases:
- {set: {storageClassName: "", dataSource: {kind: Dropped, name: ""}}}
- {set: {dataSourceRef: {kind: Dropped, name: a, namespace: other}}}
- {set: {dataSourceRef: {kind: Backup, name: a}}, fault: not-supported dataSourceRef.kind}
- {set: {accessModes: [ReadWriteOncePod, ReadWriteOnce]}, fault: forbidden accessModes}
- {set: {resources: {requests: {storage: 0}}}, fault: invalid resources.requests.storage}
---
base: {apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1}}}
at: [spec]
cases:
- {set: {hostPath: {path: /}, flexVolume: {driver: a}}}
- {set: {hostPath: {path: //.}, persistentVolumeReclaimPolicy: Recycle}, fault: not-supported persistentVolumeReclaimPolicy}
- {set: {local: {path: /a}}, fault: required nodeAffinity}
- {set: {csi: {driver: Example.com, volumeHandle: a, nodeExpandSecretRef: {name: a}}}, fault: required csi.nodeExpandSecretRef.namespace}
- {set: {rbd: {monitors: [a], image: a, secretRef: {}}}}
- {set: {azureDisk: {diskName: a, diskURI: /subscriptions/a}}, fault: invalid azureDisk.diskURI}
---
base:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: a, annotations: {volume.beta.kubernetes.io/mount-options: ro}}
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1}}
at: []
cases:
- {set: {spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1}, nfs: {server: a, path: /a}}}}
- set: {spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1}, csi: {driver: a, volumeHandle: a}}}
  fault: "forbidden metadata.annotations[volume.beta.kubernetes.io/mount-options]"
