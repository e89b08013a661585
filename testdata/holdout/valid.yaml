# Model-written. With crds.yaml installed, kubectl create --dry-run=server --validate=strict
# accepts each of these on Kubernetes 1.34.
---
# case: resource-version-set | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: exported, resourceVersion: "12345"}
---
# case: nodeport-low | network
apiVersion: v1
kind: Service
metadata: {name: nodeport-low}
spec: {type: NodePort, ports: [{port: 80, nodePort: 8080}]}
---
# case: null-lists | schema
apiVersion: v1
kind: Pod
metadata: {name: null-lists}
spec: {containers: [{name: app, image: nginx, env: null, ports: null, args: ~}]}
---
# case: null-argument | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: null-argument}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, args: [a, null]}]}}}
---
# case: quantity-forms | schema
apiVersion: batch/v1
kind: Job
metadata: {name: quantity-forms}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, resources: {limits: {cpu: .5, memory: "+1.5Gi"}, requests: {cpu: 100u, memory: 1e3}}}]}}}
---
# case: quantity-spaces | schema
apiVersion: v1
kind: Pod
metadata: {name: quantity-spaces}
spec: {containers: [{name: app, image: nginx, resources: {limits: {memory: " 1Gi "}}}]}
---
# case: quantity-null | schema
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: quantity-null}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: null}}}]}}}
---
# case: empty-enums | schema
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: empty-enums}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, imagePullPolicy: "", terminationMessagePolicy: "", ports: [{containerPort: 80, protocol: "", hostPort: 0, name: ""}]}]}}}
---
# case: hex-port | schema
apiVersion: v1
kind: Pod
metadata: {name: hex-port}
spec: {containers: [{name: app, image: nginx, ports: [{containerPort: 0x50}]}]}
---
# case: underscore-number | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: underscore-number}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {terminationGracePeriodSeconds: 1_000, containers: [{name: app, image: nginx}]}}}
---
# case: on-off | schema
apiVersion: batch/v1
kind: Job
metadata: {name: on-off}
spec: {template: {spec: {restartPolicy: Never, hostNetwork: off, enableServiceLinks: On, containers: [{name: app, image: nginx}]}}}
---
# case: env-version-string | schema
apiVersion: v1
kind: Pod
metadata: {name: env-version-string}
spec: {containers: [{name: app, image: nginx, env: [{name: A, value: 1.2.3}]}]}
---
# case: exported-status | schema
apiVersion: v1
kind: Service
metadata: {name: exported-status}
spec: {ports: [{port: 80}]}
status: {loadBalancer: {ingress: [{ip: nonsense}]}}
---
# case: secret-wrapped | schema
apiVersion: v1
kind: Secret
metadata: {name: secret-wrapped}
data: {a: "aGVs\nbG8=\n"}
---
# case: secret-null | schema
apiVersion: v1
kind: Secret
metadata: {name: secret-null}
data: {a: null}
---
# case: integer-keys | schema
apiVersion: v1
kind: ConfigMap
metadata: {name: integer-keys}
data: {9000: "a/b:80", true: x}
---
# case: old-service-account | schema
apiVersion: batch/v1
kind: Job
metadata: {name: old-service-account}
spec: {template: {spec: {restartPolicy: Never, serviceAccount: a, containers: [{name: app, image: nginx}]}}}
---
# case: grpc-service-null | schema
apiVersion: v1
kind: Pod
metadata: {name: grpc-service-null}
spec: {containers: [{name: app, image: nginx, livenessProbe: {grpc: {port: 80, service: null}}}]}
---
# case: namespace-null-spec | schema
apiVersion: v1
kind: Namespace
metadata: {name: namespace-null-spec}
spec: null
---
# case: empty-lease | schema
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: empty-lease}
spec: {}
---
# case: netpol-no-selector | schema
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: netpol-no-selector}
spec: {policyTypes: [Ingress]}
---
# case: projected-no-sources | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: projected-no-sources}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, projected: {}}], containers: [{name: app, image: nginx}]}}}
---
# case: slice-no-endpoints | schema
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: slice-no-endpoints}
addressType: IPv4
---
# case: priority-no-value | schema
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: priority-no-value}
description: a
---
# case: driver-no-spec | schema
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: driver-no-spec}
---
# case: sysctl-no-value | schema
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: sysctl-no-value}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {securityContext: {sysctls: [{name: net/core/somaxconn}]}, containers: [{name: app, image: nginx}]}}}
---
# case: header-no-value | schema
apiVersion: v1
kind: Pod
metadata: {name: header-no-value}
spec: {containers: [{name: app, image: nginx, livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: A}]}}}]}
---
# case: pull-secret-empty | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: pull-secret-empty}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {imagePullSecrets: [{}, {name: ""}], containers: [{name: app, image: nginx}]}}}
---
# case: quota-numbers | schema
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota-numbers}
spec: {hard: {pods: 10, requests.cpu: 0.5}}
---
# case: surge-zero-percent | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: surge-zero-percent}
spec: {strategy: {rollingUpdate: {maxSurge: 0%, maxUnavailable: 1}}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: claim-template-typed | schema
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: claim-template-typed}
spec: {volumeClaimTemplates: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a, creationTimestamp: null}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}, status: {phase: Pending}}], selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: hpa-exported | schema
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-exported}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2}
status: {currentMetrics: null, conditions: [{}]}
---
# case: pdb-exported | schema
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: pdb-exported}
spec: {maxUnavailable: 0}
status: {}
---
# case: annotation-prefix-upper | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, annotations: {Example.COM/Key: b}}
---
# case: label-underscores | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, labels: {A_b.C: D_e.f}}
---
# case: label-null | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, labels: {a: null}}
---
# case: annotation-null | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, annotations: {a: null}}
---
# case: exported-identity | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, uid: abc, generation: 4, selfLink: /a, creationTimestamp: "2020-01-01T00:00:00Z"}
---
# case: role-name-spaces | metadata
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: Team Readers}
---
# case: name-digit-first | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: 1-a}
---
# case: namespace-digits | metadata
apiVersion: v1
kind: Namespace
metadata: {name: "123"}
---
# case: namespace-empty | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, namespace: ""}
---
# case: standard-finalizer | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, finalizers: [foregroundDeletion, a.io/b]}
---
# case: generate-name-long | metadata
apiVersion: v1
kind: Service
metadata: {generateName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-}
spec: {ports: [{port: 80}]}
---
# case: cluster-scoped-bad-namespace | metadata
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: a, namespace: NOT_USED}
---
# case: pdb-name-upper | metadata
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: My_Budget}
spec: {minAvailable: 1}
---
# case: cr-finalizer-bare | metadata
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: cr-finalizer-bare, finalizers: [cleanup]}
spec: {broker: kafka}
---
# case: env-name-odd | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: env-name-odd}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, env: [{name: "1 my:var"}]}]}}}
---
# case: env-empty-value-and-source | workload
apiVersion: batch/v1
kind: Job
metadata: {name: env-empty-value-and-source}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, env: [{name: A, value: "", valueFrom: {fieldRef: {fieldPath: "metadata.annotations['A.io/b']"}}}]}]}}}
---
# case: env-old-host | workload
apiVersion: v1
kind: Pod
metadata: {name: env-old-host}
spec: {containers: [{name: app, image: nginx, env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.host}}}]}]}
---
# case: env-zero-divisor | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: env-zero-divisor}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: "0"}}}]}]}}}
---
# case: gated-stop-signal | workload
apiVersion: v1
kind: Pod
metadata: {name: gated-stop-signal}
spec: {containers: [{name: app, image: nginx, lifecycle: {stopSignal: TERM}}]}
---
# case: gated-hostname | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: gated-hostname}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {hostnameOverride: Not_Valid, containers: [{name: app, image: nginx}]}}}
---
# case: gated-restart-rules | workload
apiVersion: batch/v1
kind: Job
metadata: {name: gated-restart-rules}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, restartPolicyRules: [{action: Nope}]}]}}}
---
# case: gated-tolerance | workload
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: gated-tolerance}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 5, behavior: {scaleUp: {tolerance: -1}}}
---
# case: gated-unavailable | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: gated-unavailable}
spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 0}}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: same-container-port | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: same-container-port}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, ports: [{containerPort: 80}, {containerPort: 80}]}]}}}
---
# case: probe-relative-path | workload
apiVersion: v1
kind: Pod
metadata: {name: probe-relative-path}
spec: {containers: [{name: app, image: nginx, livenessProbe: {httpGet: {port: nowhere, path: healthz}, successThreshold: 0, periodSeconds: 0}}]}
---
# case: sleep-zero | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: sleep-zero}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, lifecycle: {preStop: {sleep: {seconds: 0}}}}]}}}
---
# case: gpu-limit-only | workload
apiVersion: batch/v1
kind: Job
metadata: {name: gpu-limit-only}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, resources: {limits: {nvidia.com/gpu: 1000m}}}]}}}
---
# case: request-rounds-up | workload
apiVersion: v1
kind: Pod
metadata: {name: request-rounds-up}
spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 0.0001}, requests: {cpu: 0.0009}}}]}
---
# case: unknown-capability | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: unknown-capability}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN, whatever]}}}]}}}
---
# case: root-and-nonroot | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: root-and-nonroot}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, securityContext: {runAsUser: 0, runAsNonRoot: true}}]}}}
---
# case: subpath-dots | workload
apiVersion: v1
kind: Pod
metadata: {name: subpath-dots}
spec: {volumes: [{name: a, emptyDir: {}}], containers: [{name: app, image: nginx, volumeMounts: [{name: a, mountPath: /a, subPath: a..b/..c}]}]}
---
# case: emptydir-medium | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: emptydir-medium}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, emptyDir: {medium: memory}}], containers: [{name: app, image: nginx}]}}}
---
# case: hostpath-relative | workload
apiVersion: batch/v1
kind: Job
metadata: {name: hostpath-relative}
spec: {template: {spec: {restartPolicy: Never, volumes: [{name: a, hostPath: {path: data, type: ""}}], containers: [{name: app, image: nginx}]}}}
---
# case: configmap-volume-upper | workload
apiVersion: v1
kind: Pod
metadata: {name: configmap-volume-upper}
spec: {volumes: [{name: a, configMap: {name: My_Config}}], containers: [{name: app, image: nginx}]}
---
# case: search-underscore | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: search-underscore}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {dnsConfig: {searches: [_a.example.com., .]}, containers: [{name: app, image: nginx}]}}}
---
# case: spread-no-selector | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: spread-no-selector}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: "any thing", whenUnsatisfiable: DoNotSchedule}], containers: [{name: app, image: nginx}]}}}
---
# case: empty-node-term | workload
apiVersion: v1
kind: Pod
metadata: {name: empty-node-term}
spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}, containers: [{name: app, image: nginx}]}
---
# case: negative-grace | workload
apiVersion: v1
kind: Pod
metadata: {name: negative-grace}
spec: {terminationGracePeriodSeconds: -1, containers: [{name: a, image: a}]}
---
# case: pod-resources | workload
apiVersion: batch/v1
kind: Job
metadata: {name: pod-resources}
spec: {template: {spec: {restartPolicy: Never, resources: {limits: {cpu: 1}}, containers: [{name: app, image: nginx}]}}}
---
# case: daemonset-ondelete-rolling | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: daemonset-ondelete-rolling}
spec: {updateStrategy: {type: OnDelete, rollingUpdate: {maxUnavailable: 0}}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: surge-200 | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: surge-200}
spec: {strategy: {rollingUpdate: {maxSurge: 200%}}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: indexed-defaults | workload
apiVersion: batch/v1
kind: Job
metadata: {name: indexed-defaults}
spec: {completionMode: Indexed, template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}
---
# case: cron-every | workload
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-every}
spec: {schedule: "@every 1h30m", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}}
---
# case: cron-question | workload
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-question}
spec: {schedule: "5/10  1-5/2 ? JAN,feb sun", timeZone: Etc/GMT+5, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}}
---
# case: cron-february-31 | workload
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-february-31}
spec: {schedule: "0 0 31 2 *", timeZone: US/Eastern, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}}
---
# case: controller-defaults | workload
apiVersion: v1
kind: ReplicationController
metadata: {name: controller-defaults}
spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}
---
# case: targetport-zero | network
apiVersion: v1
kind: Service
metadata: {name: targetport-zero}
spec: {ports: [{port: 80, targetPort: 0, nodePort: 0}]}
---
# case: targetport-empty | network
apiVersion: v1
kind: Service
metadata: {name: targetport-empty}
spec: {clusterIP: "", type: "", ports: [{port: 80, targetPort: ""}]}
---
# case: service-port-name-long | network
apiVersion: v1
kind: Service
metadata: {name: service-port-name-long}
spec: {ports: [{name: prometheus-metrics-exporter, port: 80}]}
---
# case: local-with-external-ip | network
apiVersion: v1
kind: Service
metadata: {name: local-with-external-ip}
spec: {externalIPs: [192.0.2.1], externalTrafficPolicy: Local, ports: [{port: 80}]}
---
# case: ranges-padded | network
apiVersion: v1
kind: Service
metadata: {name: ranges-padded}
spec: {type: LoadBalancer, loadBalancerIP: later, loadBalancerSourceRanges: [" 10.0.0.0/8 "], ports: [{port: 80}]}
---
# case: affinity-config-unused | network
apiVersion: v1
kind: Service
metadata: {name: affinity-config-unused}
spec: {sessionAffinity: None, sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}, ports: [{port: 80}]}
---
# case: nodeport-two-protocols | network
apiVersion: v1
kind: Service
metadata: {name: nodeport-two-protocols}
spec: {type: NodePort, ports: [{name: a, port: 53, nodePort: 30053}, {name: b, port: 53, nodePort: 30053, protocol: UDP}]}
---
# case: externalname-ip | network
apiVersion: v1
kind: Service
metadata: {name: externalname-ip}
spec: {type: ExternalName, externalName: 10.0.0.1}
---
# case: ingress-empty-rule | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-empty-rule}
spec: {rules: [{}], tls: [{}]}
---
# case: ingress-no-path | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-no-path}
spec: {rules: [{http: {paths: [{pathType: ImplementationSpecific, backend: {resource: {kind: Bucket, name: a}}}]}}]}
---
# case: ingress-class-same | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-class-same, annotations: {kubernetes.io/ingress.class: a}}
spec: {ingressClassName: a, rules: [{host: a.com}]}
---
# case: cidr-host-bits | network
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: cidr-host-bits}
spec: {podSelector: {}, egress: [{to: [{ipBlock: {cidr: 10.0.0.1/8}}, {ipBlock: {cidr: "::/0"}}]}]}
---
# case: policy-types-twice | network
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: policy-types-twice}
spec: {podSelector: {}, policyTypes: [Egress, Egress]}
---
# case: endpoints-no-ports | network
apiVersion: v1
kind: Endpoints
metadata: {name: endpoints-no-ports}
subsets: [{addresses: [{ip: 010.0.0.1}]}]
---
# case: slice-fqdn | network
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: slice-fqdn}
addressType: FQDN
endpoints: [{addresses: [a.example.com.]}]
ports: [{}]
---
# case: basic-auth-password | config
apiVersion: v1
kind: Secret
metadata: {name: basic-auth-password}
type: kubernetes.io/basic-auth
stringData: {password: ""}
---
# case: stringdata-overrides | config
apiVersion: v1
kind: Secret
metadata: {name: stringdata-overrides}
type: kubernetes.io/dockerconfigjson
data: {.dockerconfigjson: eA==}
stringData: {.dockerconfigjson: "{}"}
---
# case: secret-own-type | config
apiVersion: v1
kind: Secret
metadata: {name: secret-own-type}
type: any thing
---
# case: claim-empty-class | config
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim-empty-class}
spec: {accessModes: [ReadWriteOnce, ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1}}}
---
# case: claim-source-dropped | config
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim-source-dropped}
spec: {accessModes: [ReadWriteOnce], dataSource: {kind: VolumeSnapshot, name: a}, resources: {requests: {storage: 1Gi}}}
---
# case: role-odd-verbs | config
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: role-odd-verbs}
rules: [{apiGroups: [apps/v1], resources: [Pod], verbs: [READ]}]
---
# case: binding-no-subjects | config
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: binding-no-subjects}
roleRef: {kind: ClusterRole, name: a, apiGroup: ""}
---
# case: subject-no-namespace | config
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: subject-no-namespace}
roleRef: {kind: Role, name: a}
subjects: [{kind: ServiceAccount, name: a}, {kind: User, name: "a/b c"}]
---
# case: hpa-target-mixed | config
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-target-mixed}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 5, metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageValue: 1Gi}}}]}
---
# case: hpa-disabled | config
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-disabled}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 5, behavior: {scaleDown: {selectPolicy: Disabled}}}
---
# case: pdb-empty | config
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: pdb-empty}
spec: {}
---
# case: quota-class | config
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota-class}
spec: {hard: {gold.storageclass.storage.k8s.io/requests.storage: 1Gi, requests.nvidia.com/gpu: 1, hugepages-2Mi: 2Mi}}
---
# case: priority-negative | config
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: priority-negative}
value: -10
---
# case: webhook-conditions | config
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: webhook-conditions}
webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: b, path: /a/}}, matchConditions: [{name: a, expression: "!authorizer.group('').resource('pods').check('get').allowed() && object.?spec.orValue({}) != null"}]}]
---
# case: q-integral-float | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-integral-float}
spec: {broker: kafka, partitions: 2.0}
---
# case: q-null-map-value | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-null-map-value}
spec: {broker: kafka, tags: {a: null}}
---
# case: q-default-key-differs | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-default-key-differs}
spec: {broker: kafka, consumers: [{name: a}, {name: a, group: b}]}
---
# case: q-uuid-plain | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-uuid-plain}
spec: {broker: kafka, id: 123E4567E89B12D3A456426614174000}
---
# case: q-unknown-format | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-unknown-format}
spec: {broker: kafka, note: anything}
---
# case: q-length-runes | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-length-runes}
spec: {broker: kafka, note: "😀😀😀😀😀😀😀😀"}
---
# case: q-embedded-free | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-embedded-free}
spec: {broker: kafka, template: {apiVersion: a.io/v1, kind: A, spec: {b: [null]}}}
---
# case: q-oneof-null | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-oneof-null}
spec: {broker: kafka, auth: {token: a, certificate: null}}
---
# case: q-bad-status | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-bad-status}
spec: {broker: kafka}
status: {replicas: many}
---
# case: q-days | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-days}
spec: {broker: kafka, retention: 2d}
---
# case: q-lower-time | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-lower-time}
spec: {broker: kafka, window: {from: "2030-01-01T00:00:00+02:00", to: "2030-01-01T00:00:00.5Z"}}
---
# case: q-ratio-integer | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-ratio-integer}
spec: {broker: kafka, ratio: 0, block: 1024}
---
# case: q-transition | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-transition}
spec: {broker: kafka, frozen: a}
---
# case: q-port-both | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-port-both}
spec: {broker: kafka, port: http}
---
# case: q-port-number | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-port-number}
spec: {broker: kafka, port: 80}
---
# case: q-libraries | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-libraries}
spec: {broker: kafka, version: 2.10.0, address: 10.1.1.1, network: 10.0.0.0/8, zones: [b, a], label: a-b, path: a/b}
---
# case: q-optional-default | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-optional-default}
spec: {broker: kafka, limits: {soft: 10}}
---
# case: q-quantity-int | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-quantity-int}
spec: {broker: kafka, memory: 1024}
---
# case: q-quantity-equal | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-quantity-equal}
spec: {broker: kafka, memory: 4096Mi}
---
# case: q-url | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-url}
spec: {broker: kafka, endpoint: "https://[::1]/a?b=c"}
---
# case: q-empty-lists | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-empty-lists}
spec: {broker: kafka, consumers: [], hosts: [], tags: {}}
---
# case: int-or-string-anyof | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.int-or-string-anyof.example.com}
spec: {group: int-or-string-anyof.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}}}}}]}
---
# case: untyped-preserve | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.untyped-preserve.example.com}
spec: {group: untyped-preserve.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {x-kubernetes-preserve-unknown-fields: true, default: [1]}}}}}]}
---
# case: additional-true | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.additional-true.example.com}
spec: {group: additional-true.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, additionalProperties: true, properties: {a: {type: string}}}}}}}]}
---
# case: required-undeclared | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.required-undeclared.example.com}
spec: {group: required-undeclared.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, required: [a]}}}}}]}
---
# case: posix-pattern | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.posix-pattern.example.com}
spec: {group: posix-pattern.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, pattern: '^(?P<a>[[:alpha:]]\pL+)\z'}}}}}]}
---
# case: set-of-atomic | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.set-of-atomic.example.com}
spec: {group: set-of-atomic.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic}}}}}}]}
---
# case: optional-old-self | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.optional-old-self.example.com}
spec: {group: optional-old-self.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: integer, x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || self >= oldSelf.value()", optionalOldSelf: true}]}}}}}]}
---
# case: rule-mixed-numbers | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.rule-mixed-numbers.example.com}
spec: {group: rule-mixed-numbers.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: number, x-kubernetes-validations: [{rule: self > 0, messageExpression: "'got %f'.format([self])"}]}}}}}]}
---
# case: rule-two-variables | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.rule-two-variables.example.com}
spec: {group: rule-two-variables.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, maxProperties: 5, additionalProperties: {type: integer}, x-kubernetes-validations: [{rule: "self.all(k, v, v > 0)"}]}}}}}]}
---
# case: column-filter | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.column-filter.example.com}
spec: {group: column-filter.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, additionalPrinterColumns: [{name: A, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}], schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]}
