base: {apiVersion: v1, kind: Secret, metadata: {name: a}}
at: []
cases:
- {set: {type: Any Type, stringData: {.a: a, a..b: a}}}
- {set: {stringData: {..a: a}}, fault: "invalid stringData[..a]"}
- {set: {type: kubernetes.io/basic-auth, data: {password: null}}}
- {set: {type: kubernetes.io/ssh-auth, data: {ssh-privatekey: YQ==}, stringData: {ssh-privatekey: ""}}, fault: invalid stringData.ssh-privatekey}
- {set: {type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: e30=}}}
- {set: {type: kubernetes.io/dockercfg, stringData: {.dockercfg: "[]"}}, fault: "invalid stringData[.dockercfg]"}
---
base: {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}}
at: [spec]
cases:
- {set: {hard: {count/pods: 1, hugepages-2Mi: 1, gold.storageclass.storage.k8s.io/requests.storage: 1Gi, requests.example.com/gpu: 500m}}}
- {set: {hard: {pods: 1.5}}, fault: invalid hard.pods}
- {set: {hard: {storage: 1}}, fault: invalid hard.storage}
- {set: {hard: {cpu: 1}, scopes: [BestEffort]}, fault: invalid hard.cpu}
- {set: {scopes: [Terminating, NotTerminating]}, fault: invalid scopes}
- {set: {hard: {requests.storage: 1}, scopes: [VolumeAttributesClass]}, fault: "not-supported scopes[0]", until: 32}
---
base: {apiVersion: v1, kind: LimitRange, metadata: {}, spec: {limits: [{type: Container}]}}
at: [spec, limits, 0]
cases:
- {set: {min: {cpu: 100m}, max: {cpu: 300m}, maxLimitRequestRatio: {cpu: 3}}}
- {set: {min: {cpu: 100m}, max: {cpu: 300m}, maxLimitRequestRatio: {cpu: 3.1}}, fault: invalid maxLimitRequestRatio.cpu}
- {set: {defaultRequest: {cpu: 2}, max: {cpu: 1}}, fault: invalid defaultRequest.cpu}
- {set: {min: {example.com/gpu: 1}, max: {example.com/gpu: 2}}}
- {set: {type: Pod, default: {}, min: {cpu: -1}}}
- {set: {type: Pod, default: {cpu: 1}}, fault: forbidden default.cpu}
---
base: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, roleRef: {kind: Role, name: a}}
at: []
cases:
- {set: {subjects: [{kind: ServiceAccount, name: a, namespace: Any Name, apiGroup: ""}, {kind: Group, name: a/b, apiGroup: ""}]}}
- {set: {subjects: [{kind: ServiceAccount, name: a, apiGroup: rbac.authorization.k8s.io}]}, fault: "forbidden subjects[0].apiGroup"}
- {set: {roleRef: {apiGroup: rbac.authorization.k8s.io/v1, kind: Role, name: a}}, fault: not-supported roleRef.apiGroup}
