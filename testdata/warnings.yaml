# Manifests that the newest release accepts, each with the warnings that it gets there.
---
# expect: warning doubtful spec.containers[0].env[1].name
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, env: [{name: A, value: a}, {name: A, value: b}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, env: [{name: A, value: a}, {name: A, value: "$(A):b"}]}]}}
---
# expect: warning doubtful spec.containers[0].resources.limits.memory
# expect: warning doubtful spec.containers[0].resources.requests.memory
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, resources: {limits: {memory: 100m}, requests: {memory: 100m}}}]}}
---
# expect: warning doubtful spec.containers[0].resources.requests.memory
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, resources: {requests: {memory: 1.1Gi}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, resources: {requests: {cpu: 100M, memory: 100}}}]}}
---
# expect: warning doubtful spec.containers[0].ports[1]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, ports: [{containerPort: 80}, {containerPort: 80}]}]}}
---
# expect: warning doubtful spec.containers[0].ports[1]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, ports: [{containerPort: 80, name: a}, {containerPort: 80, name: b, hostPort: 80}]}]}}
---
# expect: warning doubtful spec.containers[0].ports[0].hostIP
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, ports: [{containerPort: 80, hostIP: 10.0.0.1}]}]}}
---
# expect: warning doubtful spec.containers[0].ports[1]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, ports: [{containerPort: 80, hostPort: 80}, {containerPort: 80, hostPort: 80, hostIP: 10.0.0.1}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, ports: [{containerPort: 80, hostPort: 80, hostIP: 010.0.0.1}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, ports: [{containerPort: 80}, {containerPort: 80, protocol: UDP}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, livenessProbe: {httpGet: {port: 80, host: a}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {volumes: [{name: v}], containers: [{name: a, image: a, securityContext: {capabilities: {add: [CAP_NET_ADMIN]}}}]}}
---
# expect: warning doubtful spec.initContainers[1].ports[0].name
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], initContainers: [{name: i, image: a, ports: [{containerPort: 80, name: a}]}, {name: j, image: a, ports: [{containerPort: 81, name: a}]}]}}
---
# expect: warning doubtful spec.initContainers[1].ports[0]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], initContainers: [{name: i, image: a, ports: [{containerPort: 80}]}, {name: j, image: a, ports: [{containerPort: 80}]}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], resources: {limits: {memory: 100m}}}}
---
# expect: warning deprecated spec.nodeSelector[beta.kubernetes.io/os]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], nodeSelector: {beta.kubernetes.io/os: linux}}}
---
# expect: warning deprecated spec.nodeSelector[node-role.kubernetes.io/master]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], nodeSelector: {node-role.kubernetes.io/master: ""}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], tolerations: [{key: node-role.kubernetes.io/master, operator: Exists}]}}
---
# expect: warning doubtful spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].preference.matchExpressions[0].values[0]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}]}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Gt, values: ["b"]}]}]}}}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: failure-domain.beta.kubernetes.io/zone, labelSelector: {}}]}}}}
---
# expect: warning deprecated spec.topologySpreadConstraints[0].topologyKey
# expect: warning doubtful spec.topologySpreadConstraints[0].labelSelector
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: failure-domain.beta.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}]}}
---
# expect: warning doubtful spec.imagePullSecrets[2].name
# expect: warning doubtful spec.imagePullSecrets[1].name
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], imagePullSecrets: [{name: a}, {name: a}, {name: ""}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], imagePullSecrets: [{name: " a"}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], serviceAccount: a}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], serviceAccount: a, serviceAccountName: b}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], terminationGracePeriodSeconds: -1}}
---
# expect: warning doubtful spec.template.spec.terminationGracePeriodSeconds
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}], terminationGracePeriodSeconds: -1}}}}
---
# expect: warning doubtful spec.hostAliases[0].ip
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], hostAliases: [{ip: "2001:DB8::1", hostnames: [a]}]}}
---
# expect: warning doubtful spec.dnsConfig.nameservers[0]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], dnsConfig: {nameservers: ["2001:db8:0::1"]}}}
---
# expect: warning doubtful spec.volumes[0].configMap.items[1].path
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], volumes: [{name: a, configMap: {name: a, items: [{key: a, path: a}, {key: b, path: a}]}}]}}
---
# expect: warning doubtful spec.volumes[0].secret.items[1].path
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], volumes: [{name: a, secret: {secretName: a, items: [{key: a, path: a}, {key: b, path: a/b}]}}]}}
---
# expect: warning doubtful spec.volumes[0].projected.sources[0]
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], volumes: [{name: a, projected: {sources: [{}]}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], volumes: [{name: a, emptyDir: {sizeLimit: 100m}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], volumes: [{name: a, awsElasticBlockStore: {volumeID: a}}, {name: b, portworxVolume: {volumeID: a}}, {name: c, flexVolume: {driver: a}}]}}
---
# expect: warning deprecated spec.volumes[0].gitRepo
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], volumes: [{name: a, gitRepo: {repository: a}}]}}
---
# expect: warning deprecated metadata.annotations[container.apparmor.security.beta.kubernetes.io/a]
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/a: runtime/default}}, spec: {containers: [{name: a, image: a}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/a: runtime/default}}, spec: {securityContext: {appArmorProfile: {type: RuntimeDefault}}, containers: [{name: a, image: a}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/a: runtime/default}}, spec: {containers: [{name: a, image: a, securityContext: {appArmorProfile: {type: RuntimeDefault}}}]}}
---
# expect: warning deprecated template.metadata.annotations[container.apparmor.security.beta.kubernetes.io/a]
{apiVersion: v1, kind: PodTemplate, metadata: {name: a}, template: {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/a: runtime/default}}, spec: {containers: [{name: a, image: a}]}}}
---
{apiVersion: v1, kind: PodTemplate, metadata: {name: a}, template: {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/a: runtime/default}}, spec: {securityContext: {appArmorProfile: {type: RuntimeDefault}}, containers: [{name: a, image: a}]}}}
---
# expect: warning deprecated template.metadata.annotations[container.seccomp.security.alpha.kubernetes.io/a]
{apiVersion: v1, kind: PodTemplate, metadata: {name: a}, template: {metadata: {annotations: {container.seccomp.security.alpha.kubernetes.io/a: runtime/default}}, spec: {securityContext: {seccompProfile: {type: RuntimeDefault}}, containers: [{name: a, image: a}]}}}
---
# expect: warning deprecated template.metadata.annotations[scheduler.alpha.kubernetes.io/critical-pod]
# expect: warning deprecated template.metadata.annotations[seccomp.security.alpha.kubernetes.io/pod]
{apiVersion: v1, kind: PodTemplate, metadata: {name: a}, template: {metadata: {annotations: {scheduler.alpha.kubernetes.io/critical-pod: "", seccomp.security.alpha.kubernetes.io/pod: runtime/default}}, spec: {containers: [{name: a, image: a}]}}}
---
# expect: warning doubtful metadata.name
{apiVersion: v1, kind: Pod, metadata: {name: a.b}, spec: {containers: [{name: a, image: a}]}}
---
# expect: warning doubtful metadata.name
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a.b}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: a.b}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
# expect: warning doubtful metadata.name
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a.b}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
# expect: warning doubtful metadata.name
{apiVersion: v1, kind: ReplicationController, metadata: {name: a.b}, spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
# expect: warning doubtful spec.revisionHistoryLimit
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {revisionHistoryLimit: -1, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {volumeClaimTemplates: [{metadata: {name: a, annotations: {volume.beta.kubernetes.io/storage-class: a}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
# expect: warning doubtful spec.volumeClaimTemplates[0].spec.resources.requests.storage
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1.1Gi}}}}], selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
# expect: warning doubtful metadata.name
{apiVersion: batch/v1, kind: Job, metadata: {name: a.b}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
---
# expect: warning doubtful spec.completions
{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {completionMode: Indexed, completions: 200000, parallelism: 20000, template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
---
# expect: warning doubtful metadata.name
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a.b}, spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {schedule: "0 0 31 2 *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}}
---
# expect: warning deprecated spec.externalIPs
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], externalIPs: [1.2.3.4]}}
---
# expect: warning doubtful spec.sessionAffinity
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], clusterIP: None, sessionAffinity: ClientIP}}
---
# expect: warning doubtful spec.loadBalancerIP
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], clusterIP: None, loadBalancerIP: 1.2.3.4}}
---
# expect: warning doubtful spec.externalIPs
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], clusterIP: None, externalIPs: [1.2.3.4]}}
---
# expect: warning doubtful spec.externalIPs
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], type: ExternalName, externalName: a.com, externalIPs: [1.2.3.4]}}
---
# expect: warning doubtful spec.externalName
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], externalName: a.com}}
---
# expect: warning deprecated spec.trafficDistribution
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], trafficDistribution: PreferClose}}
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], type: LoadBalancer, loadBalancerIP: 1.2.3.4}}
---
# expect: warning doubtful spec.loadBalancerIP
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], type: LoadBalancer, loadBalancerIP: 01.2.3.4}}
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], type: LoadBalancer, loadBalancerIP: abc}}
---
# expect: warning doubtful spec.loadBalancerSourceRanges[0]
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], type: LoadBalancer, loadBalancerSourceRanges: ["2001:DB8::/64"]}}
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}], type: LoadBalancer, loadBalancerSourceRanges: [" 10.0.0.0/8"]}}
---
# expect: warning deprecated metadata.annotations[service.kubernetes.io/topology-aware-hints]
{apiVersion: v1, kind: Service, metadata: {name: a, annotations: {service.kubernetes.io/topology-aware-hints: auto}}, spec: {ports: [{port: 80}]}}
---
# expect: warning deprecated kind
{apiVersion: v1, kind: Endpoints, metadata: {name: a}, subsets: []}
---
# expect: warning deprecated addressType
{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: a}, addressType: FQDN, endpoints: []}
---
# expect: warning deprecated metadata.annotations[kubernetes.io/ingress.class]
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: a}}, spec: {rules: [{}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: a}}, spec: {ingressClassName: a, rules: [{}]}}
---
# expect: warning deprecated metadata.annotations[volume.beta.kubernetes.io/storage-class]
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a, annotations: {volume.beta.kubernetes.io/storage-class: a}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
# expect: warning doubtful spec.resources.requests.storage
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 100m}}}}
---
# expect: warning deprecated metadata.annotations[volume.beta.kubernetes.io/storage-class]
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a, annotations: {volume.beta.kubernetes.io/storage-class: a}}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /a}}}
---
# expect: warning deprecated spec.persistentVolumeReclaimPolicy
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Recycle, hostPath: {path: /a}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {capacity: {storage: 100m}, accessModes: [ReadWriteOnce], hostPath: {path: /a}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], flocker: {datasetName: a}}}
---
# expect: warning deprecated spec.cephfs
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], cephfs: {monitors: [a]}}}
---
# expect: warning deprecated spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /a}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}]}}}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, provisioner: kubernetes.io/rbd}
---
# expect: warning deprecated allowedTopologies[0].matchLabelExpressions[0].key
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, provisioner: a, allowedTopologies: [{matchLabelExpressions: [{key: failure-domain.beta.kubernetes.io/zone, values: [a]}]}]}
---
# expect: warning doubtful spec.tokenRequests
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a}, spec: {tokenRequests: [{audience: a}]}}
---
# expect: warning deprecated nodeTopology.matchLabels[beta.kubernetes.io/os]
{apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: a}, storageClassName: a, nodeTopology: {matchLabels: {beta.kubernetes.io/os: a}}}
---
# expect: warning deprecated scheduling.nodeSelector[beta.kubernetes.io/os]
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: a}, handler: a, scheduling: {nodeSelector: {beta.kubernetes.io/os: a}}}
---
# expect: warning doubtful spec.externalID
{apiVersion: v1, kind: Node, metadata: {name: a}, spec: {externalID: a}}
---
# expect: warning doubtful spec.hard[requests.cpu]
# expect: warning doubtful spec.hard.memory
{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {hard: {requests.cpu: 2, limits.cpu: 1, memory: 2Gi, limits.memory: 1Gi}}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container, max: {memory: 100m}}]}}
---
# expect: warning doubtful stringData[tls.crt]
{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/tls, stringData: {tls.crt: a, tls.key: b}}
---
# expect: warning doubtful stringData[tls.crt]
{apiVersion: v1, kind: Secret, metadata: {name: a}, type: kubernetes.io/tls, stringData: {tls.crt: "", tls.key: ""}}
---
# expect: warning deprecated metadata.annotations[kubernetes.io/enforce-mountable-secrets]
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, annotations: {kubernetes.io/enforce-mountable-secrets: "true"}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}, secrets: [{name: a}]}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a, finalizers: [a]}, spec: {}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {pod-security.kubernetes.io/enforce-version: v1.20}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a}, rules: [{verbs: [foo], apiGroups: [extensions], resources: [podsecuritypolicies]}]}
---
{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}
---
{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: a}, spec: {strategy: example.com/a}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: a}, spec: {matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [authentication.k8s.io], apiVersions: [v1], resources: [tokenreviews]}]}, validations: [{expression: "true"}]}}
---
# expect: warning doubtful spec.driver
{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a}, spec: {driver: A.com, nodeName: a, pool: {name: a, resourceSliceCount: 1}}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: integer, format: int32}}}}}]}}
---
# expect: warning doubtful spec.versions[0].schema.openAPIV3Schema.properties.a.format
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: integer, format: uint32}}}}}]}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: number, format: double}}}}}]}}
---
# expect: warning doubtful spec.versions[0].schema.openAPIV3Schema.properties.a.format
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: string, format: url}}}}}]}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: string, format: k8s-short-name}}}}}]}}
---
# expect: warning doubtful spec.versions[0].schema.openAPIV3Schema.properties.a.format
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {x-kubernetes-int-or-string: true, format: int-or-string}}}}}]}}
---
# expect: warning doubtful spec.versions[0].schema.openAPIV3Schema.properties.a.x-kubernetes-list-type
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {a: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic}}}}}}]}}
---
# expect: warning deprecated metadata.annotations[volume.beta.kubernetes.io/mount-options]
{apiVersion: v1, kind: PersistentVolume, metadata: {name: a, annotations: {volume.beta.kubernetes.io/mount-options: ro}}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1}, nfs: {server: a, path: /a}}}
---
# expect: warning doubtful webhooks[0].rules[0].resources
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}, webhooks: [{name: a.b.c, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://a"}, rules: [{operations: [CREATE], apiGroups: [authentication.k8s.io], apiVersions: [v1], resources: [tokenreviews]}]}]}
