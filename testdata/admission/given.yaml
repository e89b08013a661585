# What the cluster holds in the tests of admission. The policies for "watched" only warn, so that
# one request shows the verdict of each; those for "guarded" deny.
---
apiVersion: v1
kind: Namespace
metadata: {name: watched, labels: {watched: "true", tier: gold}}
---
apiVersion: v1
kind: Namespace
metadata: {name: guarded, labels: {guarded: "true"}}
---
apiVersion: v1
kind: Namespace
metadata: {name: limited, labels: {guarded: "true"}}
---
apiVersion: v1
kind: Namespace
metadata: {name: settings, labels: {}}
---
apiVersion: v1
kind: Namespace
metadata: {name: baseline, labels: {pod-security.kubernetes.io/enforce: baseline}}
---
apiVersion: v1
kind: Namespace
metadata: {name: restricted, labels: {pod-security.kubernetes.io/enforce: restricted}}
---
apiVersion: v1
kind: Namespace
metadata: {name: advised, labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/warn: restricted}}
---
apiVersion: v1
kind: Namespace
metadata: {name: silent, labels: {pod-security.kubernetes.io/enforce: restricted, pod-security.kubernetes.io/warn: privileged}}
---
apiVersion: v1
kind: Namespace
metadata: {name: baseline-18, labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/enforce-version: v1.18}}
---
apiVersion: v1
kind: Namespace
metadata: {name: baseline-33, labels: {pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/enforce-version: v1.33}}
---
apiVersion: v1
kind: Namespace
metadata: {name: restricted-7, labels: {pod-security.kubernetes.io/enforce: restricted, pod-security.kubernetes.io/enforce-version: v1.7}}
---
apiVersion: v1
kind: Namespace
metadata: {name: restricted-21, labels: {pod-security.kubernetes.io/enforce: restricted, pod-security.kubernetes.io/enforce-version: v1.21}}
---
apiVersion: v1
kind: Namespace
metadata: {name: restricted-24, labels: {pod-security.kubernetes.io/enforce: restricted, pod-security.kubernetes.io/enforce-version: v1.24}}
---
apiVersion: v1
kind: Namespace
metadata: {name: restricted-34, labels: {pod-security.kubernetes.io/enforce: restricted, pod-security.kubernetes.io/enforce-version: v1.34}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults, namespace: limited}
spec: {limits: [{type: Container, default: {memory: 1Gi}}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: limits, namespace: settings, labels: {use: limits}}
data: {replicas: "3"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: looser, namespace: settings, labels: {use: limits}}
data: {replicas: "100"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: replicas}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: ["apps"], apiVersions: ["*"], resources: [deployments, statefulsets]}]}
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations:
  - expression: >-
      object.spec.replicas <= int(params.data.replicas)
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: replicas}
spec:
  policyName: replicas
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
  paramRef: {selector: {matchLabels: {use: limits}}, namespace: settings, parameterNotFoundAction: Deny}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: rollout}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: ["apps"], apiVersions: ["*"], resources: [deployments]}]}
  validations:
  - expression: >-
      object.spec.strategy.type == 'RollingUpdate' && object.spec.strategy.rollingUpdate.maxSurge == '25%'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: rollout}
spec:
  policyName: rollout
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: pulls}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: ["apps"], apiVersions: ["*"], resources: [deployments, statefulsets, daemonsets]}]}
  variables:
  - {name: pod, expression: object.spec.template.spec}
  - {name: containers, expression: "variables.pod.containers + variables.pod.?initContainers.orValue([])"}
  - {name: unused, expression: object.absent}
  validations:
  - expression: >-
      variables.containers.all(c, c.imagePullPolicy == 'IfNotPresent' && c.image.matches('^[a-z]+:[0-9]+$'))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: pulls}
spec:
  policyName: pulls
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: cpu}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [pods]}]}
  validations:
  - expression: >-
      object.spec.containers.all(c, !has(c.resources.requests) || quantity(c.resources.requests.cpu).isLessThan(quantity('1')))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: cpu}
spec:
  policyName: cpu
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: host}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [pods]}]}
  validations:
  - expression: >-
      !has(object.spec.hostNetwork) && object.spec.?volumes.orValue([]).all(v, !has(v.hostPath))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: host}
spec:
  policyName: host
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: probes}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [pods]}]}
  failurePolicy: Ignore
  validations:
  - expression: >-
      object.spec.containers.all(c, c.livenessProbe.periodSeconds == 10)
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: probes}
spec:
  policyName: probes
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: tolerations}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [pods]}]}
  validations:
  - expression: >-
      size(object.spec.tolerations) == 2
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: tolerations}
spec:
  policyName: tolerations
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: tier}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [services]}]}
  validations:
  - expression: >-
      object.spec.type == 'ClusterIP' || namespaceObject.metadata.labels.tier == 'silver'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: tier}
spec:
  policyName: tier
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: ports}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [services]}]}
  matchConditions: [{name: has-ports, expression: has(object.spec.ports)}]
  validations:
  - expression: >-
      object.spec.ports.all(p, p.protocol == 'TCP' && p.targetPort == p.port)
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: ports}
spec:
  policyName: ports
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: jobs}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: ["batch"], apiVersions: ["*"], resources: [jobs]}]}
  validations:
  - expression: >-
      object.spec.backoffLimit <= 6 && object.spec.completions == 1
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: jobs}
spec:
  policyName: jobs
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: hosts}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: ["networking.k8s.io"], apiVersions: ["*"], resources: [ingresses]}]}
  validations:
  - expression: >-
      object.spec.rules.all(r, r.host.endsWith('.example.com'))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: hosts}
spec:
  policyName: hosts
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: secrets}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [secrets]}]}
  validations:
  - expression: >-
      object.type == 'Opaque' && !has(object.stringData) && object.data.size() < 3
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: secrets}
spec:
  policyName: secrets
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: labels}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: ["*"], apiVersions: ["*"], resources: ["*"]}]}
  validations:
  - expression: >-
      object.metadata.labels.exists(k, k.contains('/')) && request.namespace == object.metadata.namespace
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: labels}
spec:
  policyName: labels
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {watched: "true"}}, objectSelector: {matchExpressions: [{key: app, operator: Exists}]}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: owner}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: ["apps"], apiVersions: ["*"], resources: [deployments]}]}
  matchConditions: [{name: not-system, expression: "!request.name.startsWith('system-')"}]
  validations:
  - expression: >-
      has(object.metadata.labels) && 'owner' in object.metadata.labels
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: owner}
spec:
  policyName: owner
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-scale-down}
spec:
  matchConstraints: {resourceRules: [{operations: [UPDATE], apiGroups: ["apps"], apiVersions: ["*"], resources: [deployments]}]}
  validations:
  - expression: >-
      object.spec.replicas >= oldObject.spec.replicas
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-scale-down}
spec:
  policyName: no-scale-down
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: memory}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [pods]}]}
  validations:
  - expression: >-
      object.spec.containers.all(c, c.resources.limits.memory == '1Gi')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: memory}
spec:
  policyName: memory
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: local-settings}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [serviceaccounts]}]}
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations:
  - expression: >-
      true
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: local-settings}
spec:
  policyName: local-settings
  validationActions: [Warn]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
  paramRef: {name: settings, parameterNotFoundAction: Deny}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: optional-settings}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [secrets]}]}
  paramKind: {apiVersion: v1, kind: ConfigMap}
  validations:
  - expression: >-
      false
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: optional-settings}
spec:
  policyName: optional-settings
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
  paramRef: {name: settings, parameterNotFoundAction: Allow}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: admins}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [services]}]}
  validations:
  - expression: >-
      object.spec.type == 'ClusterIP' || 'system:masters' in request.userInfo.groups || authorizer.group('').resource('nodes').check('get').allowed()
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: admins}
spec:
  policyName: admins
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: audited}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: ["*"], resources: [configmaps]}]}
  validations:
  - expression: >-
      has(object.data)
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: audited}
spec:
  policyName: audited
  validationActions: [Audit]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: old-autoscalers}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: ["autoscaling"], apiVersions: [v1], resources: [horizontalpodautoscalers]}]}
  validations:
  - expression: >-
      object.spec.maxReplicas < 5
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: old-autoscalers}
spec:
  policyName: old-autoscalers
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: server-view}
spec:
  matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [coordination.k8s.io], apiVersions: [v1], resources: [leases]}]}
  matchConditions: [{name: before-the-namespace-is-read, expression: namespaceObject == null}]
  validations:
  - expression: >-
      'kubernetes' in namespaceObject.spec.finalizers && object.metadata.name != 'refused'
  - expression: >-
      object.metadata.name != 'new' || !has(object.metadata.resourceVersion)
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: server-view}
spec:
  policyName: server-view
  validationActions: [Deny]
  matchResources: {namespaceSelector: {matchLabels: {guarded: "true"}}}
