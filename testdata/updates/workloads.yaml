base:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: a}
  spec:
    selector: {matchLabels: {app: a}}
    template: {metadata: {labels: {app: a, tier: b}}, spec: {containers: [{name: a, image: a}]}}
at: [spec]
cases:
- {after: {replicas: 3, selector: {matchExpressions: []}}}
- {after: {selector: {matchLabels: {tier: b}}}, fault: immutable selector.matchLabels.tier}
- {after: {strategy: {type: Recreate}}, fault: forbidden strategy.rollingUpdate}
- {after: {strategy: {type: RollingUpdate}}}
- {before: {strategy: {rollingUpdate: {maxSurge: 1}}}, after: {strategy: {type: Recreate}}}
- {before: {strategy: {type: Recreate}}}
- {after: {template: {spec: {containers: [{name: a, image: a, env: [{name: A}, {name: A}]}]}}}, fault: "duplicate template.spec.containers[0].env[1]"}
- before: {template: {spec: {containers: [{name: a, image: a, livenessProbe: {httpGet: {port: 1}}}]}}}
  after: {template: {spec: {containers: [{name: a, image: a, livenessProbe: {tcpSocket: {port: 1}}}]}}}
- before: {template: {spec: {volumes: [{name: a}]}}}
  after: {template: {spec: {volumes: [{name: a, secret: {secretName: a}}]}}}
  fault: "forbidden template.spec.volumes[0].secret"
---
base:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: a}
  spec:
    selector: {matchLabels: {app: a}}
    template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
    volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
at: [spec]
cases:
- {after: {podManagementPolicy: OrderedReady, minReadySeconds: 5, ordinals: {start: 1}}}
- {after: {revisionHistoryLimit: 1}, fault: immutable revisionHistoryLimit, until: 30}
- {after: {serviceName: a}, fault: immutable serviceName}
- {after: {updateStrategy: {type: OnDelete}}, fault: forbidden updateStrategy.rollingUpdate}
- {before: {updateStrategy: {type: RollingUpdate}}, after: {updateStrategy: {type: OnDelete}}}
- {after: {volumeClaimTemplates: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: "1073741824"}}}}]}}
- {after: {volumeClaimTemplates: [{metadata: {name: a, creationTimestamp: null}, status: {}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
- {after: {volumeClaimTemplates: [{metadata: {name: a}, status: {phase: Pending}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
- after: {volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}]}
  fault: immutable volumeClaimTemplates[0].spec.resources.requests.storage
---
base: {apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
at: [spec]
cases:
- {after: {parallelism: 3, backoffLimit: 1, completions: 1, suspend: true, template: {spec: {dnsPolicy: ClusterFirst, hostNetwork: false}}}}
- {after: {completions: 2}, fault: immutable completions}
- {before: {template: {metadata: {}}}, after: {template: {metadata: {labels: {job-name: a}}}}}
- {after: {template: {spec: {containers: [{name: a, image: "a:2"}]}}}, fault: "immutable template.spec.containers[0].image"}
- {after: {template: {spec: {nodeSelector: {a: b}}}}, fault: immutable template.spec.nodeSelector}
- {before: {suspend: true}, after: {template: {metadata: {labels: {a: b}}, spec: {nodeSelector: {a: b}, tolerations: [{operator: Exists}]}}}}
- before: {suspend: true}
  after: {suspend: true, template: {spec: {containers: [{name: a, image: a, resources: {limits: {cpu: 1}}}]}}}
  fault: immutable template.spec.containers[0].resources.limits
  until: 35
- {before: {completionMode: Indexed, completions: 2, parallelism: 2}, after: {completionMode: Indexed, completions: 3, parallelism: 3}}
- {before: {completionMode: Indexed, completions: 2, parallelism: 2}, after: {completionMode: Indexed, completions: 3, parallelism: 2}, fault: immutable completions}
---
base: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}]}}
at: [spec]
cases:
- {after: {containers: [{name: a, image: "a:2"}], activeDeadlineSeconds: 5, tolerations: [{key: a, operator: Exists}]}}
- {after: {containers: [{name: a, image: a, args: [a]}]}, fault: "immutable containers[0].args"}
- {before: {activeDeadlineSeconds: 5}, after: {activeDeadlineSeconds: 6}, fault: immutable activeDeadlineSeconds}
- {before: {tolerations: [{key: a, operator: Exists}]}, fault: immutable tolerations}
- {before: {schedulingGates: [{name: a}]}, after: {nodeSelector: {a: b}}}
- {after: {schedulingGates: [{name: a}]}, fault: immutable schedulingGates}
- {before: {containers: [{name: a, image: a, resources: {limits: {cpu: 0.5}}}]}, after: {containers: [{name: a, image: a, resources: {limits: {cpu: 500m}, requests: {cpu: 500m}}}]}}
---
base:
  apiVersion: v1
  kind: Pod
  metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/a: localhost/a}}
  spec: {containers: [{name: a, image: a}]}
at: [spec, containers, 0]
cases:
- {after: {securityContext: {appArmorProfile: {type: Localhost, localhostProfile: a}}}}
- {after: {image: b}}
