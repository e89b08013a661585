# Each is created on the newest release, in a cluster that holds given.yaml.
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: restricted}, spec: {securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, containers: [{name: a, image: a, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}
---
# expect: error pod-security spec.containers[0].securityContext.allowPrivilegeEscalation
# expect: error pod-security spec.containers[0].securityContext.capabilities.drop
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: restricted}, spec: {securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, containers: [{name: a, image: a}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: restricted}, spec: {os: {name: windows}, securityContext: {runAsNonRoot: true}, containers: [{name: a, image: a}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: restricted}, spec: {hostUsers: false, securityContext: {runAsUser: 0, seccompProfile: {type: RuntimeDefault}}, containers: [{name: a, image: a, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}
---
# expect: error pod-security spec.containers[0].securityContext.runAsNonRoot
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: restricted-34}, spec: {hostUsers: false, securityContext: {seccompProfile: {type: RuntimeDefault}}, containers: [{name: a, image: a, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: restricted-7}, spec: {securityContext: {runAsNonRoot: true}, containers: [{name: a, image: a}]}}
---
# expect: error pod-security spec.hostNetwork
# expect: error pod-security spec.containers[0].ports[0].hostPort
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: baseline}, spec: {hostNetwork: true, containers: [{name: a, image: a, ports: [{containerPort: 80}]}]}}
---
# expect: error pod-security spec.containers[0].livenessProbe.tcpSocket.host
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: baseline}, spec: {containers: [{name: a, image: a, livenessProbe: {tcpSocket: {host: a, port: 1}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: baseline-33}, spec: {containers: [{name: a, image: a, livenessProbe: {tcpSocket: {host: a, port: 1}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: baseline-18}, spec: {securityContext: {seccompProfile: {type: Unconfined}}, containers: [{name: a, image: a}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: baseline}, spec: {securityContext: {sysctls: [{name: net.ipv4.tcp_notsent_lowat, value: "1"}]}, containers: [{name: a, image: a}]}}
---
# expect: error pod-security spec.securityContext.sysctls[0].name
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: baseline-33}, spec: {securityContext: {sysctls: [{name: net.ipv4.tcp_notsent_lowat, value: "1"}]}, containers: [{name: a, image: a}]}}
---
# expect: warning pod-security spec.volumes[0].nfs
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: advised}, spec: {securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, volumes: [{name: a, nfs: {server: a, path: /a}}], containers: [{name: a, image: a, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}}
---
# expect: warning pod-security spec.template.spec.hostPID
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: baseline}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {hostPID: true, containers: [{name: a, image: a}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: silent}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
# expect: error policy-violation metadata
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: guarded}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: guarded, labels: {owner: a}}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: system-a, namespace: guarded}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
# expect: warning policy-violation
{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: watched}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}
---
# expect: error policy-violation spec.containers
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: guarded}, spec: {containers: [{name: a, image: a}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: guarded}, spec: {containers: [{name: a, image: a, resources: {limits: {memory: 1024Mi}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: limited}, spec: {containers: [{name: a, image: a}]}}
---
# expect: error policy-violation
{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: guarded}}
---
{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: guarded}}
---
# expect: info policy-violation
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: guarded}}
---
{apiVersion: v1, kind: Service, metadata: {name: a, namespace: guarded}, spec: {ports: [{port: 80}]}}
---
# expect: info skipped-policy
{apiVersion: v1, kind: Service, metadata: {name: a, namespace: guarded}, spec: {type: NodePort, ports: [{port: 80}]}}
---
# expect: info skipped-policy
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a, namespace: guarded}, spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: A, name: a}}}
---
{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: a, namespace: guarded}}
---
# expect: error policy-violation metadata.name
{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: refused, namespace: guarded}}
---
# expect: info skipped-policy
{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: new, namespace: guarded}}
