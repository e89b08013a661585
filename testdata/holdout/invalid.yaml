# Model-written. With crds.yaml installed, kubectl create --dry-run=server --validate=strict
# rejects each of these on Kubernetes 1.34.
---
# case: mounts-singular | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: mounts-singular}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, volumeMount: [{name: a, mountPath: /a}]}]}}}
---
# case: args-number | schema
apiVersion: batch/v1
kind: Job
metadata: {name: args-number}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, args: [--port, 8080]}]}}}
---
# case: port-quoted | schema
apiVersion: v1
kind: Pod
metadata: {name: port-quoted}
spec: {containers: [{name: app, image: nginx, ports: [{containerPort: "80"}]}]}
---
# case: ports-bare | schema
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: ports-bare}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, ports: [8080]}]}}}
---
# case: fsgroup-on-container | schema
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: fsgroup-on-container}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, securityContext: {fsGroup: 2000}}]}}}
---
# case: capabilities-on-pod | schema
apiVersion: v1
kind: Pod
metadata: {name: capabilities-on-pod}
spec: {securityContext: {capabilities: {drop: [ALL]}}, containers: [{name: app, image: nginx}]}
---
# case: runasuser-name | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: runasuser-name}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, securityContext: {runAsUser: nobody}}]}}}
---
# case: readonly-quoted | schema
apiVersion: batch/v1
kind: Job
metadata: {name: readonly-quoted}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, securityContext: {readOnlyRootFilesystem: "true"}}]}}}
---
# case: probe-delay-unit | schema
apiVersion: v1
kind: Pod
metadata: {name: probe-delay-unit}
spec: {containers: [{name: app, image: nginx, livenessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 30s}}]}
---
# case: probe-headers-map | schema
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: probe-headers-map}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, livenessProbe: {httpGet: {port: 80, httpHeaders: {Host: a}}}}]}}}
---
# case: grpc-port-name | schema
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: grpc-port-name}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, livenessProbe: {grpc: {port: grpc}}}]}}}
---
# case: cpu-cores | schema
apiVersion: v1
kind: Pod
metadata: {name: cpu-cores}
spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 2 cores}}}]}
---
# case: memory-lower-gi | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: memory-lower-gi}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, resources: {limits: {memory: 1gi}}}]}}}
---
# case: memory-capital-k | schema
apiVersion: batch/v1
kind: Job
metadata: {name: memory-capital-k}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, resources: {limits: {memory: 512K}}}]}}}
---
# case: resources-request | schema
apiVersion: v1
kind: Pod
metadata: {name: resources-request}
spec: {containers: [{name: app, image: nginx, resources: {request: {cpu: 1}}}]}
---
# case: envfrom-keyref | schema
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: envfrom-keyref}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, envFrom: [{secretKeyRef: {name: a}}]}]}}}
---
# case: nodeselector-bool | schema
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nodeselector-bool}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {nodeSelector: {gpu: true}, containers: [{name: app, image: nginx}]}}}
---
# case: nodeselector-list | schema
apiVersion: v1
kind: Pod
metadata: {name: nodeselector-list}
spec: {nodeSelector: [{disk: ssd}], containers: [{name: app, image: nginx}]}
---
# case: tolerations-map | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: tolerations-map}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {tolerations: {key: a, operator: Exists}, containers: [{name: app, image: nginx}]}}}
---
# case: secret-volume-name | schema
apiVersion: batch/v1
kind: Job
metadata: {name: secret-volume-name}
spec: {template: {spec: {restartPolicy: Never, volumes: [{name: a, secret: {name: a}}], containers: [{name: app, image: nginx}]}}}
---
# case: dns-option-number | schema
apiVersion: v1
kind: Pod
metadata: {name: dns-option-number}
spec: {dnsConfig: {options: [{name: ndots, value: 2}]}, containers: [{name: app, image: nginx}]}
---
# case: grace-float | schema
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: grace-float}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {terminationGracePeriodSeconds: 1.5, containers: [{name: app, image: nginx}]}}}
---
# case: emptydir-string | schema
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: emptydir-string}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, emptyDir: "{}"}], containers: [{name: app, image: nginx}]}}}
---
# case: statefulset-strategy | schema
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: statefulset-strategy}
spec: {strategy: {type: RollingUpdate}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: daemonset-replicas | schema
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: daemonset-replicas}
spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: surge-float | schema
apiVersion: apps/v1
kind: Deployment
metadata: {name: surge-float}
spec: {strategy: {rollingUpdate: {maxSurge: 0.25}}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: cron-without-jobtemplate | schema
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-without-jobtemplate}
spec: {schedule: "@daily", template: {spec: {containers: []}}}
---
# case: service-port-name | schema
apiVersion: v1
kind: Service
metadata: {name: service-port-name}
spec: {ports: [{port: http}]}
---
# case: service-ips-string | schema
apiVersion: v1
kind: Service
metadata: {name: service-ips-string}
spec: {ports: [{port: 80}], externalIPs: 1.2.3.4}
---
# case: tls-hosts-string | schema
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: tls-hosts-string}
spec: {defaultBackend: {service: {name: a, port: {number: 80}}}, tls: [{hosts: a.example.com}]}
---
# case: netpol-bare-labels | schema
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: netpol-bare-labels}
spec: {podSelector: {app: web}}
---
# case: stringdata-number | schema
apiVersion: v1
kind: Secret
metadata: {name: stringdata-number}
stringData: {port: 5432}
---
# case: binarydata-plain | schema
apiVersion: v1
kind: ConfigMap
metadata: {name: binarydata-plain}
binaryData: {a: "hello world"}
---
# case: configmap-nested | schema
apiVersion: v1
kind: ConfigMap
metadata: {name: configmap-nested}
data: {app: {debug: "1"}}
---
# case: verbs-string | schema
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: verbs-string}
rules: [{apiGroups: [""], resources: [pods], verbs: "*"}]
---
# case: class-parameter-bool | schema
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: class-parameter-bool}
provisioner: ebs.csi.aws.com
parameters: {encrypted: true}
---
# case: hpa-v1-field | schema
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-v1-field}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 3, targetCPUUtilizationPercentage: 80}
---
# case: lease-time-seconds | schema
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: lease-time-seconds}
spec: {renewTime: "2024-01-01T00:00:00Z"}
---
# case: annotation-bool | schema
apiVersion: v1
kind: Service
metadata: {name: annotation-bool, annotations: {prometheus.io/scrape: true}}
spec: {ports: [{port: 80}]}
---
# case: label-singular | schema
apiVersion: v1
kind: ConfigMap
metadata: {name: label-singular, label: {a: b}}
---
# case: label-norway | schema
apiVersion: v1
kind: ConfigMap
metadata: {name: label-norway, labels: {country: NO}}
---
# case: name-number | schema
apiVersion: v1
kind: ConfigMap
metadata: {name: 12345}
---
# case: cabundle-placeholder | schema
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: cabundle-placeholder}
webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: b}, caBundle: "${CA_BUNDLE}"}}]
---
# case: name-trailing-dash | metadata
apiVersion: v1
kind: Secret
metadata: {name: db-}
---
# case: name-placeholder | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: "${APP}-config"}
---
# case: name-double-dot | metadata
apiVersion: v1
kind: ServiceAccount
metadata: {name: a..b}
---
# case: service-name-dot | metadata
apiVersion: v1
kind: Service
metadata: {name: api.v2}
spec: {ports: [{port: 80}]}
---
# case: service-name-long | metadata
apiVersion: v1
kind: Service
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec: {ports: [{port: 80}]}
---
# case: role-name-slash | metadata
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: team/reader}
---
# case: role-name-percent | metadata
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: a%b}
---
# case: namespace-upper | metadata
apiVersion: v1
kind: Namespace
metadata: {name: Prod}
---
# case: namespace-field-underscore | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, namespace: my_team}
---
# case: generate-name-upper | metadata
apiVersion: v1
kind: ConfigMap
metadata: {generateName: Run-}
---
# case: label-key-prefix-upper | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, labels: {Example.com/a: b}}
---
# case: label-value-slash | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, labels: {branch: feature/x}}
---
# case: label-value-email | metadata
apiVersion: v1
kind: Secret
metadata: {name: a, labels: {owner: a@example.com}}
---
# case: label-value-trailing-dash | metadata
apiVersion: v1
kind: Secret
metadata: {name: a, labels: {version: v1-}}
---
# case: label-key-empty-name | metadata
apiVersion: v1
kind: Secret
metadata: {name: a, labels: {example.com/: b}}
---
# case: annotation-key-url | metadata
apiVersion: v1
kind: Secret
metadata: {name: a, annotations: {"https://example.com/a": b}}
---
# case: finalizer-unqualified | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, finalizers: [cleanup]}
---
# case: owner-without-uid | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: a}]}
---
# case: two-controllers | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, ownerReferences: [{apiVersion: v1, kind: Pod, name: a, uid: a, controller: true}, {apiVersion: v1, kind: Pod, name: b, uid: b, controller: true}]}
---
# case: statefulset-name-dot | metadata
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db.primary}
spec: {replicas: 1, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: job-name-64 | metadata
apiVersion: batch/v1
kind: Job
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec: {backoffLimit: 1, template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}
---
# case: priority-system-prefix | metadata
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-mine}
value: 10
---
# case: deletion-cost-word | metadata
apiVersion: v1
kind: Pod
metadata: {name: a, annotations: {controller.kubernetes.io/pod-deletion-cost: high}}
spec: {containers: [{name: app, image: nginx}]}
---
# case: apparmor-annotation-container | metadata
apiVersion: v1
kind: Pod
metadata: {name: a, annotations: {container.apparmor.security.beta.kubernetes.io/web: runtime/default}}
spec: {containers: [{name: app, image: nginx}]}
---
# case: pod-security-level | metadata
apiVersion: v1
kind: Namespace
metadata: {name: team-a, labels: {pod-security.kubernetes.io/enforce: strict}}
---
# case: cr-name-upper | metadata
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: Orders}
spec: {broker: kafka}
---
# case: env-name-equals | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: env-name-equals}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, env: [{name: A=b}]}]}}}
---
# case: env-no-name | workload
apiVersion: batch/v1
kind: Job
metadata: {name: env-no-name}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, env: [{value: b}]}]}}}
---
# case: env-secret-no-key | workload
apiVersion: v1
kind: Pod
metadata: {name: env-secret-no-key}
spec: {containers: [{name: app, image: nginx, env: [{name: A, valueFrom: {secretKeyRef: {name: a}}}]}]}
---
# case: env-two-sources | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: env-two-sources}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: b}, configMapKeyRef: {name: a, key: b}}}]}]}}}
---
# case: env-empty-source | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: env-empty-source}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, env: [{name: A, valueFrom: {}}]}]}}}
---
# case: env-whole-labels | workload
apiVersion: v1
kind: Pod
metadata: {name: env-whole-labels}
spec: {containers: [{name: app, image: nginx, env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]}]}
---
# case: env-resource-field | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: env-resource-field}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, env: [{name: A, valueFrom: {resourceFieldRef: {resource: limit.cpu}}}]}]}}}
---
# case: env-divisor | workload
apiVersion: batch/v1
kind: Job
metadata: {name: env-divisor}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1Mi}}}]}]}}}
---
# case: envfrom-both | workload
apiVersion: v1
kind: Pod
metadata: {name: envfrom-both}
spec: {containers: [{name: app, image: nginx, envFrom: [{secretRef: {name: a}, configMapRef: {name: a}}]}]}
---
# case: envfrom-name-upper | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: envfrom-name-upper}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, envFrom: [{configMapRef: {name: AppConfig}}]}]}}}
---
# case: port-name-upper | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: port-name-upper}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, ports: [{name: HTTP, containerPort: 80}]}]}}}
---
# case: port-name-twice | workload
apiVersion: v1
kind: Pod
metadata: {name: port-name-twice}
spec: {containers: [{name: app, image: nginx, ports: [{name: a, containerPort: 80}, {name: a, containerPort: 81}]}]}
---
# case: port-protocol-lower | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: port-protocol-lower}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, ports: [{containerPort: 80, protocol: tcp}]}]}}}
---
# case: hostport-twice | workload
apiVersion: batch/v1
kind: Job
metadata: {name: hostport-twice}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 80}]}]}}}
---
# case: probe-scheme-lower | workload
apiVersion: v1
kind: Pod
metadata: {name: probe-scheme-lower}
spec: {containers: [{name: app, image: nginx, readinessProbe: {httpGet: {port: 80, scheme: https}}}]}
---
# case: probe-no-port | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: probe-no-port}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, readinessProbe: {httpGet: {path: /}}}]}}}
---
# case: probe-empty-exec | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: probe-empty-exec}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, startupProbe: {exec: {command: []}}}]}}}
---
# case: readiness-grace | workload
apiVersion: v1
kind: Pod
metadata: {name: readiness-grace}
spec: {containers: [{name: app, image: nginx, readinessProbe: {tcpSocket: {port: 80}, terminationGracePeriodSeconds: 5}}]}
---
# case: probe-header-colon | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: probe-header-colon}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: "Host:", value: a}]}}}]}}}
---
# case: prestop-empty | workload
apiVersion: batch/v1
kind: Job
metadata: {name: prestop-empty}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, lifecycle: {preStop: {}}}]}}}
---
# case: prestop-sleep-long | workload
apiVersion: v1
kind: Pod
metadata: {name: prestop-sleep-long}
spec: {containers: [{name: app, image: nginx, lifecycle: {preStop: {sleep: {seconds: 60}}}}]}
---
# case: resource-gpu-bare | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: resource-gpu-bare}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, resources: {limits: {gpu: 1}}}]}}}
---
# case: resource-storage | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: resource-storage}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, resources: {requests: {storage: 1Gi}}}]}}}
---
# case: gpu-fraction | workload
apiVersion: v1
kind: Pod
metadata: {name: gpu-fraction}
spec: {containers: [{name: app, image: nginx, resources: {limits: {nvidia.com/gpu: 0.5}}}]}
---
# case: hugepages-alone | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: hugepages-alone}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, resources: {limits: {hugepages-2Mi: 100Mi}}}]}}}
---
# case: memory-milli-limit | workload
apiVersion: batch/v1
kind: Job
metadata: {name: memory-milli-limit}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, resources: {limits: {memory: 512m}, requests: {memory: 256Mi}}}]}}}
---
# case: claim-undeclared | workload
apiVersion: v1
kind: Pod
metadata: {name: claim-undeclared}
spec: {containers: [{name: app, image: nginx, resources: {claims: [{name: gpu}]}}]}
---
# case: seccomp-localhost | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: seccomp-localhost}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, securityContext: {seccompProfile: {type: Localhost}}}]}}}
---
# case: seccomp-old-name | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: seccomp-old-name}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {securityContext: {seccompProfile: {type: runtime/default}}, containers: [{name: app, image: nginx}]}}}
---
# case: sysadmin-no-escalation | workload
apiVersion: v1
kind: Pod
metadata: {name: sysadmin-no-escalation}
spec: {containers: [{name: app, image: nginx, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}}]}
---
# case: user-negative | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: user-negative}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, securityContext: {runAsUser: -1}}]}}}
---
# case: message-policy | workload
apiVersion: batch/v1
kind: Job
metadata: {name: message-policy}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx, terminationMessagePolicy: Logs}]}}}
---
# case: resize-policy | workload
apiVersion: v1
kind: Pod
metadata: {name: resize-policy}
spec: {containers: [{name: app, image: nginx, resizePolicy: [{resourceName: cpu, restartPolicy: Never}]}]}
---
# case: subpath-absolute | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: subpath-absolute}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, emptyDir: {}}], containers: [{name: app, image: nginx, volumeMounts: [{name: a, mountPath: /a, subPath: /conf}]}]}}}
---
# case: subpath-parent | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: subpath-parent}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, emptyDir: {}}], containers: [{name: app, image: nginx, volumeMounts: [{name: a, mountPath: /a, subPath: ../conf}]}]}}}
---
# case: subpath-and-expr | workload
apiVersion: v1
kind: Pod
metadata: {name: subpath-and-expr}
spec: {volumes: [{name: a, emptyDir: {}}], containers: [{name: app, image: nginx, volumeMounts: [{name: a, mountPath: /a, subPath: a, subPathExpr: $(A)}]}]}
---
# case: bidirectional-unprivileged | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: bidirectional-unprivileged}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, emptyDir: {}}], containers: [{name: app, image: nginx, volumeMounts: [{name: a, mountPath: /a, mountPropagation: Bidirectional}]}]}}}
---
# case: recursive-not-readonly | workload
apiVersion: batch/v1
kind: Job
metadata: {name: recursive-not-readonly}
spec: {template: {spec: {restartPolicy: Never, volumes: [{name: a, emptyDir: {}}], containers: [{name: app, image: nginx, volumeMounts: [{name: a, mountPath: /a, recursiveReadOnly: Enabled}]}]}}}
---
# case: volume-name-dot | workload
apiVersion: v1
kind: Pod
metadata: {name: volume-name-dot}
spec: {volumes: [{name: nginx.conf, emptyDir: {}}], containers: [{name: app, image: nginx}]}
---
# case: volume-twice | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: volume-twice}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, emptyDir: {}}, {name: a, emptyDir: {}}], containers: [{name: app, image: nginx}]}}}
---
# case: hostpath-type | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: hostpath-type}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, hostPath: {path: /a, type: Dir}}], containers: [{name: app, image: nginx}]}}}
---
# case: items-absolute | workload
apiVersion: v1
kind: Pod
metadata: {name: items-absolute}
spec: {volumes: [{name: a, configMap: {name: a, items: [{key: a, path: /etc/a}]}}], containers: [{name: app, image: nginx}]}
---
# case: token-short | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: token-short}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: t, expirationSeconds: 300}}]}}], containers: [{name: app, image: nginx}]}}}
---
# case: projected-same-path | workload
apiVersion: batch/v1
kind: Job
metadata: {name: projected-same-path}
spec: {template: {spec: {restartPolicy: Never, volumes: [{name: a, projected: {sources: [{secret: {name: a, items: [{key: a, path: a}]}}, {configMap: {name: a, items: [{key: a, path: a}]}}]}}], containers: [{name: app, image: nginx}]}}}
---
# case: downward-node-name | workload
apiVersion: v1
kind: Pod
metadata: {name: downward-node-name}
spec: {volumes: [{name: a, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: spec.nodeName}}]}}], containers: [{name: app, image: nginx}]}
---
# case: nfs-relative | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: nfs-relative}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, nfs: {server: a, path: exports}}], containers: [{name: app, image: nginx}]}}}
---
# case: ephemeral-no-modes | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ephemeral-no-modes}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {volumes: [{name: a, ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}}], containers: [{name: app, image: nginx}]}}}
---
# case: dns-none | workload
apiVersion: v1
kind: Pod
metadata: {name: dns-none}
spec: {dnsPolicy: None, containers: [{name: app, image: nginx}]}
---
# case: dns-four-servers | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: dns-four-servers}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {dnsConfig: {nameservers: [1.1.1.1, 1.0.0.1, 8.8.8.8, 8.8.4.4]}, containers: [{name: app, image: nginx}]}}}
---
# case: hostalias-name | workload
apiVersion: batch/v1
kind: Job
metadata: {name: hostalias-name}
spec: {template: {spec: {restartPolicy: Never, hostAliases: [{ip: db, hostnames: [a]}], containers: [{name: app, image: nginx}]}}}
---
# case: hostname-fqdn | workload
apiVersion: v1
kind: Pod
metadata: {name: hostname-fqdn}
spec: {hostname: a.example.com, containers: [{name: app, image: nginx}]}
---
# case: account-with-namespace | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: account-with-namespace}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {serviceAccountName: ci/deployer, containers: [{name: app, image: nginx}]}}}
---
# case: toleration-seconds | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: toleration-seconds}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {tolerations: [{key: a, operator: Exists, effect: NoSchedule, tolerationSeconds: 60}], containers: [{name: app, image: nginx}]}}}
---
# case: toleration-in | workload
apiVersion: v1
kind: Pod
metadata: {name: toleration-in}
spec: {tolerations: [{key: a, operator: In, value: b}], containers: [{name: app, image: nginx}]}
---
# case: anti-affinity-no-key | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: anti-affinity-no-key}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {a: b}}}]}}, containers: [{name: app, image: nginx}]}}}
---
# case: affinity-weight | workload
apiVersion: batch/v1
kind: Job
metadata: {name: affinity-weight}
spec: {template: {spec: {restartPolicy: Never, affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 200, preference: {}}]}}, containers: [{name: app, image: nginx}]}}}
---
# case: spread-no-action | workload
apiVersion: v1
kind: Pod
metadata: {name: spread-no-action}
spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone}], containers: [{name: app, image: nginx}]}
---
# case: spread-min-domains | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: spread-min-domains}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, minDomains: 2}], containers: [{name: app, image: nginx}]}}}
---
# case: share-and-hostpid | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: share-and-hostpid}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {hostPID: true, shareProcessNamespace: true, containers: [{name: app, image: nginx}]}}}
---
# case: sysctl-assignment | workload
apiVersion: v1
kind: Pod
metadata: {name: sysctl-assignment}
spec: {securityContext: {sysctls: [{name: net.core.somaxconn=1024, value: "1"}]}, containers: [{name: app, image: nginx}]}
---
# case: windows-with-user | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: windows-with-user}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {os: {name: windows}, securityContext: {runAsUser: 1000}, containers: [{name: app, image: nginx}]}}}
---
# case: init-same-name | workload
apiVersion: batch/v1
kind: Job
metadata: {name: init-same-name}
spec: {template: {spec: {restartPolicy: Never, initContainers: [{name: app, image: a}], containers: [{name: app, image: nginx}]}}}
---
# case: userns-hostnetwork | workload
apiVersion: v1
kind: Pod
metadata: {name: userns-hostnetwork}
spec: {hostUsers: false, hostNetwork: true, containers: [{name: app, image: nginx}]}
---
# case: deadline-below-ready | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: deadline-below-ready}
spec: {minReadySeconds: 600, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: unavailable-150 | workload
apiVersion: apps/v1
kind: Deployment
metadata: {name: unavailable-150}
spec: {strategy: {rollingUpdate: {maxUnavailable: 150%}}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: daemonset-surge-and-default | workload
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: daemonset-surge-and-default}
spec: {updateStrategy: {rollingUpdate: {maxSurge: 1}}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: ondelete-partition | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ondelete-partition}
spec: {updateStrategy: {type: OnDelete, rollingUpdate: {partition: 1}}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: retention-enum | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: retention-enum}
spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Keep}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: claim-template-no-size | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: claim-template-no-size}
spec: {volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [ReadWriteOnce]}}], selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx}]}}}
---
# case: indexed-no-completions | workload
apiVersion: batch/v1
kind: Job
metadata: {name: indexed-no-completions}
spec: {completionMode: Indexed, parallelism: 2, template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}
---
# case: per-index-not-indexed | workload
apiVersion: batch/v1
kind: Job
metadata: {name: per-index-not-indexed}
spec: {backoffLimitPerIndex: 1, template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}
---
# case: job-own-selector | workload
apiVersion: batch/v1
kind: Job
metadata: {name: job-own-selector}
spec: {selector: {matchLabels: {app: web}}, template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}
---
# case: failure-policy-zero | workload
apiVersion: batch/v1
kind: Job
metadata: {name: failure-policy-zero}
spec: {podFailurePolicy: {rules: [{action: FailJob, onExitCodes: {operator: In, values: [0]}}]}, template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}
---
# case: cron-zone | workload
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-zone}
spec: {schedule: "0 3 * * *", timeZone: Europe/Munich, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}}
---
# case: cron-tz-prefix | workload
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-tz-prefix}
spec: {schedule: "CRON_TZ=UTC 0 3 * * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}}
---
# case: cron-sunday-seven | workload
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-sunday-seven}
spec: {schedule: "0 3 * * 7", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}}
---
# case: cron-last-day | workload
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-last-day}
spec: {schedule: "0 3 L * *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}}
---
# case: cron-reboot | workload
apiVersion: batch/v1
kind: CronJob
metadata: {name: cron-reboot}
spec: {schedule: "@reboot", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: nginx}]}}}}}
---
# case: nodeport-twice | network
apiVersion: v1
kind: Service
metadata: {name: nodeport-twice}
spec: {type: NodePort, ports: [{name: a, port: 80, nodePort: 30080}, {name: b, port: 81, nodePort: 30080}]}
---
# case: same-port-twice | network
apiVersion: v1
kind: Service
metadata: {name: same-port-twice}
spec: {ports: [{name: a, port: 80}, {name: b, port: 80}]}
---
# case: targetport-quoted | network
apiVersion: v1
kind: Service
metadata: {name: targetport-quoted}
spec: {ports: [{port: 80, targetPort: "8080"}]}
---
# case: service-port-name-underscore | network
apiVersion: v1
kind: Service
metadata: {name: service-port-name-underscore}
spec: {ports: [{name: http_web, port: 80}]}
---
# case: clusterip-lower-none | network
apiVersion: v1
kind: Service
metadata: {name: clusterip-lower-none}
spec: {clusterIP: none, ports: [{port: 80}]}
---
# case: headless-nodeport | network
apiVersion: v1
kind: Service
metadata: {name: headless-nodeport}
spec: {type: NodePort, clusterIP: None, ports: [{port: 80}]}
---
# case: local-on-clusterip | network
apiVersion: v1
kind: Service
metadata: {name: local-on-clusterip}
spec: {externalTrafficPolicy: Local, ports: [{port: 80}]}
---
# case: ranges-on-clusterip | network
apiVersion: v1
kind: Service
metadata: {name: ranges-on-clusterip}
spec: {loadBalancerSourceRanges: [10.0.0.0/8], ports: [{port: 80}]}
---
# case: ranges-no-mask | network
apiVersion: v1
kind: Service
metadata: {name: ranges-no-mask}
spec: {type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.1], ports: [{port: 80}]}
---
# case: class-on-nodeport | network
apiVersion: v1
kind: Service
metadata: {name: class-on-nodeport}
spec: {type: NodePort, loadBalancerClass: a.io/b, ports: [{port: 80}]}
---
# case: health-port-cluster | network
apiVersion: v1
kind: Service
metadata: {name: health-port-cluster}
spec: {type: LoadBalancer, healthCheckNodePort: 30001, ports: [{port: 80}]}
---
# case: affinity-cookie | network
apiVersion: v1
kind: Service
metadata: {name: affinity-cookie}
spec: {sessionAffinity: Cookie, ports: [{port: 80}]}
---
# case: affinity-week | network
apiVersion: v1
kind: Service
metadata: {name: affinity-week}
spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 604800}}, ports: [{port: 80}]}
---
# case: external-loopback | network
apiVersion: v1
kind: Service
metadata: {name: external-loopback}
spec: {externalIPs: [127.0.0.1], ports: [{port: 80}]}
---
# case: externalname-port | network
apiVersion: v1
kind: Service
metadata: {name: externalname-port}
spec: {type: ExternalName, externalName: "db.example.com:5432"}
---
# case: externalname-clusterip | network
apiVersion: v1
kind: Service
metadata: {name: externalname-clusterip}
spec: {type: ExternalName, externalName: a.com, clusterIP: None}
---
# case: family-lower | network
apiVersion: v1
kind: Service
metadata: {name: family-lower}
spec: {ipFamilies: [ipv4], ports: [{port: 80}]}
---
# case: single-stack-two | network
apiVersion: v1
kind: Service
metadata: {name: single-stack-two}
spec: {ipFamilyPolicy: SingleStack, ipFamilies: [IPv4, IPv6], ports: [{port: 80}]}
---
# case: distribution-enum | network
apiVersion: v1
kind: Service
metadata: {name: distribution-enum}
spec: {trafficDistribution: Local, ports: [{port: 80}]}
---
# case: selector-value-space | network
apiVersion: v1
kind: Service
metadata: {name: selector-value-space}
spec: {selector: {app: my app}, ports: [{port: 80}]}
---
# case: app-protocol-space | network
apiVersion: v1
kind: Service
metadata: {name: app-protocol-space}
spec: {ports: [{port: 80, appProtocol: HTTP 2}]}
---
# case: ingress-host-ip | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-host-ip}
spec: {rules: [{host: 10.0.0.1}]}
---
# case: ingress-inner-wildcard | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-inner-wildcard}
spec: {rules: [{host: "api.*.example.com"}]}
---
# case: ingress-no-paths | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-no-paths}
spec: {rules: [{http: {paths: []}}]}
---
# case: ingress-double-slash | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-double-slash}
spec: {rules: [{http: {paths: [{path: /a//b, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}}]}
---
# case: ingress-regex-type | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-regex-type}
spec: {rules: [{http: {paths: [{path: /a, pathType: Regex, backend: {service: {name: a, port: {number: 80}}}}]}}]}
---
# case: ingress-no-port | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-no-port}
spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a}}}]}}]}
---
# case: ingress-service-fqdn | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-service-fqdn}
spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a.prod, port: {number: 80}}}}]}}]}
---
# case: ingress-tls-secret-namespace | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-tls-secret-namespace}
spec: {rules: [{host: a.com}], tls: [{secretName: prod/tls}]}
---
# case: ingress-class-both | network
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: ingress-class-both, annotations: {kubernetes.io/ingress.class: b}}
spec: {ingressClassName: a, rules: [{host: a.com}]}
---
# case: ingressclass-controller | network
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: ingressclass-controller}
spec: {controller: nginx}
---
# case: except-outside | network
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: except-outside}
spec: {podSelector: {}, egress: [{to: [{ipBlock: {cidr: 10.0.0.0/16, except: [192.168.0.0/24]}}]}]}
---
# case: endport-below | network
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: endport-below}
spec: {podSelector: {}, egress: [{ports: [{port: 90, endPort: 80}]}]}
---
# case: endport-named | network
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: endport-named}
spec: {podSelector: {}, egress: [{ports: [{port: http, endPort: 80}]}]}
---
# case: netpol-icmp | network
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: netpol-icmp}
spec: {podSelector: {}, ingress: [{ports: [{protocol: ICMP}]}]}
---
# case: netpol-empty-peer | network
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: netpol-empty-peer}
spec: {podSelector: {}, ingress: [{from: [{}]}]}
---
# case: endpoints-link-local | network
apiVersion: v1
kind: Endpoints
metadata: {name: endpoints-link-local}
subsets: [{addresses: [{ip: 169.254.1.1}], ports: [{port: 80}]}]
---
# case: slice-family | network
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: slice-family}
addressType: IPv4
endpoints: [{addresses: ["fd00::1"]}]
---
# case: slice-no-type | network
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: slice-no-type}
endpoints: [{addresses: [10.0.0.1]}]
---
# case: key-in-both | config
apiVersion: v1
kind: ConfigMap
metadata: {name: key-in-both}
data: {a: b}
binaryData: {a: Yg==}
---
# case: stringdata-key-space | config
apiVersion: v1
kind: Secret
metadata: {name: stringdata-key-space}
stringData: {api key: b}
---
# case: docker-not-json | config
apiVersion: v1
kind: Secret
metadata: {name: docker-not-json}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: "user:pass"}
---
# case: basic-auth-empty | config
apiVersion: v1
kind: Secret
metadata: {name: basic-auth-empty}
type: kubernetes.io/basic-auth
stringData: {user: a}
---
# case: ssh-wrong-key | config
apiVersion: v1
kind: Secret
metadata: {name: ssh-wrong-key}
type: kubernetes.io/ssh-auth
stringData: {id_rsa: a}
---
# case: token-no-account | config
apiVersion: v1
kind: Secret
metadata: {name: token-no-account}
type: kubernetes.io/service-account-token
---
# case: claim-zero | config
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim-zero}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 0}}}
---
# case: claim-oncepod-mixed | config
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim-oncepod-mixed}
spec: {accessModes: [ReadWriteOncePod, ReadOnlyMany], resources: {requests: {storage: 1Gi}}}
---
# case: claim-mode-case | config
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim-mode-case}
spec: {accessModes: [ReadWriteOnce], volumeMode: FileSystem, resources: {requests: {storage: 1Gi}}}
---
# case: claim-class-upper | config
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim-class-upper}
spec: {accessModes: [ReadWriteOnce], storageClassName: SSD, resources: {requests: {storage: 1Gi}}}
---
# case: claim-sources-differ | config
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: claim-sources-differ}
spec: {accessModes: [ReadWriteOnce], dataSource: {kind: PersistentVolumeClaim, name: a}, dataSourceRef: {kind: PersistentVolumeClaim, name: b}, resources: {requests: {storage: 1Gi}}}
---
# case: local-no-affinity | config
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-no-affinity}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, local: {path: /a}}
---
# case: volume-no-capacity | config
apiVersion: v1
kind: PersistentVolume
metadata: {name: volume-no-capacity}
spec: {accessModes: [ReadWriteOnce], hostPath: {path: /a}}
---
# case: csi-no-handle | config
apiVersion: v1
kind: PersistentVolume
metadata: {name: csi-no-handle}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: a.io}}
---
# case: class-binding | config
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: class-binding}
provisioner: a.io/b
volumeBindingMode: WaitForConsumer
---
# case: class-no-provisioner | config
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: class-no-provisioner}
reclaimPolicy: Retain
---
# case: driver-policy | config
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: driver-policy}
spec: {fsGroupPolicy: Always}
---
# case: role-urls | config
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: role-urls}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
# case: urls-and-resources | config
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: urls-and-resources}
rules: [{nonResourceURLs: [/metrics], apiGroups: [""], resources: [pods], verbs: [get]}]
---
# case: aggregation-empty | config
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: aggregation-empty}
aggregationRule: {}
---
# case: subject-account-group | config
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: subject-account-group}
roleRef: {kind: Role, name: a}
subjects: [{kind: ServiceAccount, name: a, apiGroup: rbac.authorization.k8s.io}]
---
# case: roleref-versioned | config
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: roleref-versioned}
roleRef: {kind: Role, name: a, apiGroup: rbac.authorization.k8s.io/v1}
---
# case: subject-kind-lower | config
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: subject-kind-lower}
roleRef: {kind: Role, name: a}
subjects: [{kind: user, name: a}]
---
# case: hpa-min-zero | config
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-min-zero}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 5, minReplicas: 0}
---
# case: hpa-type-mismatch | config
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-type-mismatch}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 5, metrics: [{type: Pods, resource: {name: cpu, target: {type: Utilization, averageUtilization: 5}}}]}
---
# case: hpa-both-targets | config
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-both-targets}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 5, metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 5, averageValue: 1}}}]}
---
# case: hpa-window | config
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-window}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 5, behavior: {scaleDown: {stabilizationWindowSeconds: 7200}}}
---
# case: hpa-policy-period | config
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-policy-period}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 5, behavior: {scaleUp: {policies: [{type: Pods, value: 1}]}}}
---
# case: hpa-no-apiversion | config
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: hpa-no-apiversion}
spec: {scaleTargetRef: {kind: Deployment, name: a}, maxReplicas: 3}
---
# case: pdb-eviction | config
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: pdb-eviction}
spec: {minAvailable: 1, unhealthyPodEvictionPolicy: Always}
---
# case: quota-scope-resource | config
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota-scope-resource}
spec: {hard: {cpu: 1}, scopes: [BestEffort]}
---
# case: quota-fraction | config
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota-fraction}
spec: {hard: {pods: 1.5}}
---
# case: limit-pod-default | config
apiVersion: v1
kind: LimitRange
metadata: {name: limit-pod-default}
spec: {limits: [{type: Pod, default: {cpu: 1}}]}
---
# case: limit-request-above | config
apiVersion: v1
kind: LimitRange
metadata: {name: limit-request-above}
spec: {limits: [{type: Container, default: {cpu: 1}, defaultRequest: {cpu: 2}}]}
---
# case: priority-too-high | config
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: priority-too-high}
value: 2000000000
---
# case: runtime-handler | config
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: runtime-handler}
handler: kata_qemu
---
# case: webhook-http | config
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: webhook-http}
webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "http://hook.example.com"}}]
---
# case: webhook-timeout | config
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: webhook-timeout}
webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: b}}, timeoutSeconds: 60}]
---
# case: webhook-star-mixed | config
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: webhook-star-mixed}
webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: a, namespace: b}}, rules: [{operations: ["*", CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}]
---
# case: policy-syntax | config
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: policy-syntax}
spec: {matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}, validations: [{expression: "object.spec.replicas <= 5 and true"}]}
---
# case: binding-deny-warn | config
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: binding-deny-warn}
spec: {policyName: a, validationActions: [Deny, Warn]}
---
# case: apiservice-name | config
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: apiservice-name}
spec: {group: metrics.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 100}
---
# case: flow-precedence | config
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: flow-precedence}
spec: {priorityLevelConfiguration: {name: a}, matchingPrecedence: 20000}
---
# case: pdb-beta | removed-api
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: pdb-beta}
spec: {minAvailable: 1}
---
# case: role-beta | removed-api
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: Role
metadata: {name: role-beta}
rules: []
---
# case: crd-beta | removed-api
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: crd-beta}
spec: {group: a.io}
---
# case: statefulset-beta | removed-api
apiVersion: apps/v1beta2
kind: StatefulSet
metadata: {name: statefulset-beta}
spec: {replicas: 1}
---
# case: flow-beta | removed-api
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: FlowSchema
metadata: {name: flow-beta}
spec: {matchingPrecedence: 5}
---
# case: slice-beta | removed-api
apiVersion: discovery.k8s.io/v1beta1
kind: EndpointSlice
metadata: {name: slice-beta}
addressType: IPv4
---
# case: priority-beta | removed-api
apiVersion: scheduling.k8s.io/v1beta1
kind: PriorityClass
metadata: {name: priority-beta}
value: 1
---
# case: deployment-core | removed-api
apiVersion: v1
kind: Deployment
metadata: {name: deployment-core}
spec: {replicas: 1}
---
# case: configmap-case | removed-api
apiVersion: v1
kind: Configmap
metadata: {name: configmap-case}
data: {}
---
# case: role-short-group | removed-api
apiVersion: rbac/v1
kind: Role
metadata: {name: role-short-group}
rules: []
---
# case: mutating-policy-off | removed-api
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: mutating-policy-off}
spec: {failurePolicy: Fail}
---
# case: q-broker-case | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-broker-case}
spec: {broker: Kafka}
---
# case: q-no-broker | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-no-broker}
spec: {partitions: 1}
---
# case: q-partitions-zero | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-partitions-zero}
spec: {broker: kafka, partitions: 0}
---
# case: q-partitions-fraction | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-partitions-fraction}
spec: {broker: kafka, partitions: 1.5}
---
# case: q-ratio-exclusive | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-ratio-exclusive}
spec: {broker: kafka, ratio: 1}
---
# case: q-block-multiple | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-block-multiple}
spec: {broker: kafka, block: 1000}
---
# case: q-topic-pattern | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-topic-pattern}
spec: {broker: kafka, topic: Orders}
---
# case: q-topic-long | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-topic-long}
spec: {broker: kafka, topic: abcdefghijklmnopqrstuvwxyz}
---
# case: q-uuid | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-uuid}
spec: {broker: kafka, id: 1234-5678}
---
# case: q-bytes | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-bytes}
spec: {broker: kafka, key: "not base64"}
---
# case: q-cidr | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-cidr}
spec: {broker: kafka, network: 10.0.0.0/33}
---
# case: q-map-value | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-map-value}
spec: {broker: kafka, tags: {a: 1}}
---
# case: q-map-size | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-map-size}
spec: {broker: kafka, tags: {a: a, b: b, c: c, d: d}}
---
# case: q-oneof-both | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-oneof-both}
spec: {broker: kafka, auth: {token: a, certificate: b}}
---
# case: q-oneof-none | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-oneof-none}
spec: {broker: kafka, auth: {}}
---
# case: q-port-bool | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-port-bool}
spec: {broker: kafka, port: true}
---
# case: q-nested-unknown | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-nested-unknown}
spec: {broker: kafka, consumers: [{name: a, wieght: 1}]}
---
# case: q-default-key-twice | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-default-key-twice}
spec: {broker: kafka, consumers: [{name: a}, {name: a, group: main}]}
---
# case: q-null-item | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-null-item}
spec: {broker: kafka, hosts: [a, null]}
---
# case: q-embedded-no-kind | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-embedded-no-kind}
spec: {broker: kafka, template: {apiVersion: v1, metadata: {name: a}}}
---
# case: q-embedded-label | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-embedded-label}
spec: {broker: kafka, template: {apiVersion: v1, kind: Pod, metadata: {labels: {a: b c}}}}
---
# case: q-top-level | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-top-level}
spec: {broker: kafka}
data: {}
---
# case: q-scale-negative | cr-schema
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-scale-negative}
spec: {broker: kafka, replicas: -1}
---
# case: q-weights | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-weights}
spec: {broker: kafka, consumers: [{name: a, weight: 70}, {name: b, weight: 40}]}
---
# case: q-nats-partitions | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-nats-partitions}
spec: {broker: nats, partitions: 3}
---
# case: q-tag-prefix | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-tag-prefix}
spec: {broker: kafka, tags: {sys-a: b}}
---
# case: q-port-string | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-port-string}
spec: {broker: kafka, port: "80"}
---
# case: q-hosts-case | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-hosts-case}
spec: {broker: kafka, hosts: [A, a]}
---
# case: q-window | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-window}
spec: {broker: kafka, window: {from: "2030-01-02T00:00:00Z", to: "2030-01-01T00:00:00Z"}}
---
# case: q-retention | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-retention}
spec: {broker: kafka, retention: 200h}
---
# case: q-version-old | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-version-old}
spec: {broker: kafka, version: 1.9.0}
---
# case: q-version-word | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-version-word}
spec: {broker: kafka, version: latest}
---
# case: q-address-loopback | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-address-loopback}
spec: {broker: kafka, address: 127.0.0.1}
---
# case: q-address-outside | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-address-outside}
spec: {broker: kafka, address: 192.168.0.1, network: 10.0.0.0/8}
---
# case: q-zones | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-zones}
spec: {broker: kafka, zones: [a, x]}
---
# case: q-label | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-label}
spec: {broker: kafka, label: a.b}
---
# case: q-path | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-path}
spec: {broker: kafka, path: a/../b}
---
# case: q-optional | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-optional}
spec: {broker: kafka, limits: {soft: 11}}
---
# case: q-memory | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-memory}
spec: {broker: kafka, memory: 5Gi}
---
# case: q-name-prefix | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: tmp-a}
spec: {broker: kafka, partitions: 1}
---
# case: q-endpoint-port | cr-cel
apiVersion: messaging.example.com/v1
kind: Queue
metadata: {name: q-endpoint-port}
spec: {broker: kafka, endpoint: "https://a.example.com:22"}
---
# case: array-no-items | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.array-no-items.example.com}
spec: {group: array-no-items.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: array}}}}}]}
---
# case: properties-and-additional | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.properties-and-additional.example.com}
spec: {group: properties-and-additional.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {a: {type: string}}, additionalProperties: {type: string}}}}}}]}
---
# case: type-int | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.type-int.example.com}
spec: {group: type-int.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: int}}}}}]}
---
# case: unique-items | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.unique-items.example.com}
spec: {group: unique-items.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: array, items: {type: string}, uniqueItems: true}}}}}]}
---
# case: with-ref | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.with-ref.example.com}
spec: {group: with-ref.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {$ref: "#/definitions/a"}}}}}]}
---
# case: required-bool | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.required-bool.example.com}
spec: {group: required-bool.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, required: true}}}}}]}
---
# case: type-in-oneof | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.type-in-oneof.example.com}
spec: {group: type-in-oneof.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, oneOf: [{type: object}]}}}}}]}
---
# case: default-outside-enum | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.default-outside-enum.example.com}
spec: {group: default-outside-enum.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, enum: [a], default: b}}}}}]}
---
# case: default-unknown-field | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.default-unknown-field.example.com}
spec: {group: default-unknown-field.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {a: {type: string}}, default: {b: c}}}}}}]}
---
# case: set-of-objects | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.set-of-objects.example.com}
spec: {group: set-of-objects.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: array, x-kubernetes-list-type: set, items: {type: object}}}}}}]}
---
# case: map-key-optional | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.map-key-optional.example.com}
spec: {group: map-key-optional.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: {type: object, properties: {a: {type: string}}}}}}}}]}
---
# case: rule-not-boolean | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.rule-not-boolean.example.com}
spec: {group: rule-not-boolean.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: string, x-kubernetes-validations: [{rule: self.size()}]}}}}}]}
---
# case: rule-type-mismatch | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.rule-type-mismatch.example.com}
spec: {group: rule-type-mismatch.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: integer, x-kubernetes-validations: [{rule: "self == 'a'"}]}}}}}]}
---
# case: rule-too-costly | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.rule-too-costly.example.com}
spec: {group: rule-too-costly.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: array, items: {type: string}, x-kubernetes-validations: [{rule: "self.all(a, self.all(b, a.contains(b)))"}]}}}}}]}
---
# case: old-self-in-list | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.old-self-in-list.example.com}
spec: {group: old-self-in-list.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: array, maxItems: 5, items: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}}}}]}
---
# case: preserve-false | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.preserve-false.example.com}
spec: {group: preserve-false.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, x-kubernetes-preserve-unknown-fields: false}}}}}]}
---
# case: column-type | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.column-type.example.com}
spec: {group: column-type.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, additionalPrinterColumns: [{name: A, type: int, jsonPath: .spec.a}], schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]}
---
# case: scale-path | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.scale-path.example.com}
spec: {group: scale-path.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, subresources: {scale: {specReplicasPath: spec.replicas, statusReplicasPath: .status.replicas}}, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]}
---
# case: selectable-missing | crd
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.selectable-missing.example.com}
spec: {group: selectable-missing.example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, selectableFields: [{jsonPath: .spec.colour}], schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]}
---
# case: generation-negative | metadata
apiVersion: v1
kind: ConfigMap
metadata: {name: a, generation: -1}
---
# case: driver-name-upper | metadata
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: Disk.Example.com}
spec: {attachRequired: false}
---
# case: gated-file-key | workload
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: gated-file-key}
spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: nginx, env: [{name: A, value: b, valueFrom: {fileKeyRef: {volumeName: Bad_, path: /a, key: ""}}}]}]}}}
