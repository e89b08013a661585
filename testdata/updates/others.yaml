base: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}
at: [spec]
cases:
- {after: {type: LoadBalancer, loadBalancerClass: example.com/a}}
- {after: {type: ExternalName, externalName: example.com}}
- {after: {clusterIP: None}, fault: immutable clusterIP}
- {before: {clusterIP: None}}
- {before: {clusterIP: None}, after: {type: NodePort}, fault: invalid clusterIP}
- {before: {clusterIP: 10.96.9.1}, after: {clusterIP: 10.96.9.2}, fault: immutable clusterIP}
- {before: {clusterIP: 10.96.9.3}, after: {clusterIP: 10.96.9.3, type: ExternalName, externalName: example.com}}
- {before: {type: ExternalName, externalName: example.com}, after: {clusterIP: None}}
- {before: {type: NodePort, ports: [{port: 80, nodePort: 30901}]}, after: {ports: [{port: 80, nodePort: 30901}]}}
- {before: {type: LoadBalancer, externalTrafficPolicy: Local}, after: {externalTrafficPolicy: Local}}
- {before: {type: LoadBalancer}, after: {type: LoadBalancer, loadBalancerClass: example.com/a}, fault: immutable loadBalancerClass}
- {before: {type: LoadBalancer, loadBalancerClass: example.com/a}, after: {type: NodePort}}
- {before: {sessionAffinity: ClientIP}}
- {before: {ports: [{port: 80, name: a}]}, after: {ports: [{port: 81, name: a}]}}
- before: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 30902}
  after: {type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: 30903}
  fault: immutable healthCheckNodePort
---
base:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: a}
  spec: {storageClassName: growing, accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
at: [spec]
cases:
- {after: {resources: {requests: {storage: 3Gi}}, volumeMode: Filesystem}}
- {after: {resources: {requests: {storage: 1Gi}}}, fault: immutable resources.requests.storage}
- {before: {storageClassName: fixed}, after: {storageClassName: fixed, resources: {requests: {storage: 3Gi}}}, fault: immutable resources.requests.storage}
- {after: {storageClassName: fixed}, fault: immutable storageClassName}
- {before: {storageClassName: ""}, fault: immutable storageClassName}
- {before: {dataSource: {kind: PersistentVolumeClaim, name: a}}}
- {before: {dataSourceRef: {apiGroup: example.com, kind: Backup, name: a}}}
- {after: {accessModes: [ReadWriteMany]}, fault: "immutable accessModes[0]"}
---
base: {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: b}}
at: []
cases:
- {after: {type: Opaque, immutable: true, stringData: {a: c}}}
- {after: {type: example.com/a}, fault: immutable type}
- {before: {type: example.com/a}, fault: immutable type}
- {before: {immutable: true}, after: {immutable: true, stringData: null, data: {a: Yg==}}}
- {before: {immutable: true}, after: {immutable: true, stringData: {a: c}}, fault: immutable data.a}
- {before: {immutable: true, stringData: {b: c}}, after: {immutable: true}}
- {before: {immutable: true}, fault: immutable immutable}
---
base: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, roleRef: {kind: Role, name: a}}
at: [roleRef]
cases:
- {after: {apiGroup: rbac.authorization.k8s.io}}
- {after: {name: b}, fault: immutable name}
---
base:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: tools.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Tool, plural: tools}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
at: [spec]
cases:
- {after: {scope: Cluster}, fault: immutable scope}
- {after: {names: {kind: Tooling}}, fault: immutable names.kind}
- {after: {versions: [{name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}, fault: immutable versions}
- after:
    versions:
    - {name: v1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
    - {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
base:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: a}
  spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: example.com, volumeHandle: a}}
at: [spec]
cases:
- {after: {capacity: {storage: 2Gi}, persistentVolumeReclaimPolicy: Delete, csi: {controllerExpandSecretRef: {name: a, namespace: a}}}}
- {after: {csi: {volumeHandle: b}}, fault: immutable csi.volumeHandle}
- {after: {volumeMode: Block}, fault: immutable volumeMode}
- before: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}]}}}
  after: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: Exists}]}]}}}
---
base: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
at: [metadata]
cases:
- {after: {creationTimestamp: "2020-01-01T00:00:00Z"}}
- {after: {deletionTimestamp: "2020-01-01T00:00:00Z"}, fault: immutable deletionTimestamp}
