base:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: a}
  webhooks: [{name: a.b.c, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: "https://a"}}]
at: [webhooks, 0]
cases:
- {set: {clientConfig: {url: "HTTPS://[2001:db8::1]:8443/a/b?"}}}
- {set: {clientConfig: {url: "http://a"}}, fault: invalid clientConfig.url}
- {set: {clientConfig: {url: "https://user@a"}}, fault: invalid clientConfig.url}
- {set: {clientConfig: {url: "https://a/?b=c"}}, fault: invalid clientConfig.url}
- {set: {clientConfig: {service: {name: A, namespace: B, path: /a.b/c/}}}}
- {set: {clientConfig: {service: {name: a, namespace: b, path: /a_b}}}, fault: invalid clientConfig.service.path}
- {set: {admissionReviewVersions: [v2]}, fault: invalid admissionReviewVersions}
- {set: {sideEffects: Some}, fault: not-supported sideEffects}
- {set: {rules: [&rule {operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods/log, pods/*, pods, "*"]}]}}
- {set: {rules: [{<<: *rule, resources: [pods/*, pods/log]}]}, fault: "invalid rules[0].resources[1]"}
- {set: {rules: [{<<: *rule, resources: ["*", pods]}]}, fault: "invalid rules[0].resources[0]"}
---
base: {apiVersion: flowcontrol.apiserver.k8s.io/v1, kind: PriorityLevelConfiguration, metadata: {name: a}, spec: {type: Limited, limited: {limitResponse: {type: Queue}}}}
at: [spec, limited, limitResponse]
cases:
- {set: {queuing: {}}}
- {set: {queuing: {queues: 4}}, fault: invalid queuing.handSize}
- {set: {queuing: {queues: 1024, handSize: 6}}}
- {set: {queuing: {queues: 1025, handSize: 6}}, fault: invalid queuing.handSize}
---
base:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: a}
  spec:
    matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
    validations: [{expression: "true"}]
at: [spec, validations, 0]
cases:
- {set: {expression: "object.spec.containers.all(c, c.?ports.orValue([]).exists(p, p.name == c.name)) // any"}}
- {set: {expression: "authorizer.requestResource.check('get').allowed() && sets.contains([1], [1]) && type(1) == int"}}
- {set: {expression: "optional.of(object).optMap(o, o.kind).hasValue() && {'a': [request.name]}.size() == 1"}}
- {set: {expression: "object.spec.all(k, v, k != v)"}, from: 33}
- {set: {expression: "object.spec.replicas = 1"}, fault: invalid expression}
- {set: {expression: "self.spec.replicas > 1"}, fault: invalid expression}
- {set: {expression: "object.items.all(a, a > 0) && a > 0"}, fault: invalid expression}
- {set: {expression: " "}, fault: invalid expression}
- {set: {expression: "object.metadata.name.startswith('a')"}, fault: invalid expression}
- {set: {expression: "object.spec.hostNetwork"}, fault: invalid expression}
- {set: {expression: "bool(object.spec.hostNetwork) && !object.spec.hostPID"}}
- {set: {expression: "params.limit > 1"}, fault: invalid expression}
- {set: {expression: "variables.limit > 1"}, fault: invalid expression}
- {set: {expression: "request.user == request.name"}, fault: invalid expression}
- {set: {expression: "request.name in request.userInfo.groups || request.dryRun"}}
- {set: {expression: "authorizer.group(request.name).resource(request.name).namespace(request.namespace).check(request.name).errored()"}}
- {set: {messageExpression: "namespaceObject.metadata.labels.team"}}
- {set: {messageExpression: "object.metadata.name"}, fault: invalid messageExpression}
- {set: {messageExpression: "authorizer.path(request.name).check(request.name).reason()"}, fault: invalid messageExpression}
- {set: {message: "a\nb"}, fault: invalid message}
---
base:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: a}
  spec:
    paramKind: {apiVersion: v1, kind: ConfigMap}
    matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
    variables: [{name: large, expression: "object.spec.replicas > params.limit"}]
    validations: [{expression: variables.large}]
at: [spec]
cases:
- {set: {auditAnnotations: [{key: a, valueExpression: "null"}, {key: b, valueExpression: string(variables.large)}]}}
- {set: {auditAnnotations: [{key: a, valueExpression: variables.large}]}, fault: "invalid auditAnnotations[0].valueExpression"}
- {set: {variables: [{name: large, expression: request.name}]}, fault: "invalid validations[0].expression"}
- {set: {variables: [{name: a, expression: "object.?a"}, {name: large, expression: variables.a.orValue(true)}]}}
- {set: {validations: [{expression: "object[?'a'] == true"}]}}
- {set: {variables: [{name: a, expression: variables.large}, {name: large, expression: "true"}]}, fault: "invalid variables[0].expression"}
- {set: {validations: [{expression: variables.small}]}, fault: "invalid validations[0].expression"}
- {set: {matchConditions: [{name: a, expression: params != null}]}}
- {set: {matchConditions: [{name: a, expression: variables.large}]}, fault: "invalid matchConditions[0].expression"}
---
base: {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: a}, spec: {selectors: [{cel: {}}]}}
at: [spec, selectors, 0, cel]
cases:
- {set: {expression: "device.attributes['a.io'].fast"}, from: 34}
- {set: {expression: "device.capacity['a.io'].memory.isLessThan(quantity('1Gi')) && device.attributes['a.io'].v.isLessThan(semver('1.0.0'))"}, from: 34}
- {set: {expression: "cel.bind(a, device.driver, a == 'a.io')"}, from: 34}
- {set: {expression: device.driver}, fault: invalid expression, from: 34}
- {set: {expression: "device.name == 'a'"}, fault: invalid expression, from: 34}
---
base: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a}}
at: [metadata]
cases:
- {set: {name: a.static.k8s.io}, fault: invalid name, since: 37}
