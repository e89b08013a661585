base:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: a}
  spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: " a"}]}}}
at: [spec]
cases:
- {set: {replicas: 0, strategy: {type: "", rollingUpdate: {maxSurge: 200%, maxUnavailable: 0}}}}
- {set: {strategy: {rollingUpdate: {maxSurge: 0}}}}
- {set: {strategy: {type: Recreate, rollingUpdate: null}}}
- {set: {strategy: {rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}}, fault: invalid strategy.rollingUpdate.maxUnavailable}
- {set: {strategy: {rollingUpdate: {maxUnavailable: 101%}}}, fault: invalid strategy.rollingUpdate.maxUnavailable}
- {set: {minReadySeconds: 600}, fault: invalid progressDeadlineSeconds}
- {set: {selector: {matchExpressions: [{key: b, operator: NotIn, values: [a]}]}}}
- {set: {selector: {matchExpressions: [{key: constructor, operator: Exists}]}}, fault: invalid template.metadata.labels}
---
base:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: a}
  spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}}
at: [spec, updateStrategy]
cases:
- {set: {type: OnDelete, rollingUpdate: {maxSurge: -1}}}
- {set: {rollingUpdate: {maxSurge: 1}}, fault: invalid rollingUpdate.maxSurge}
- {set: {rollingUpdate: {maxUnavailable: 0}}, fault: invalid rollingUpdate.maxUnavailable}
---
base:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: a}
  spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}}
at: [spec]
cases:
- {set: {serviceName: a.b}, fault: invalid serviceName, since: 33}
- {set: {template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a}]}}}, fault: "required template.spec.containers[0].image", since: 34}
- {set: {volumeClaimTemplates: [{metadata: {name: a}, spec: {resources: {requests: {storage: 1}}}}]}, fault: "required volumeClaimTemplates[0].spec.accessModes", since: 34}
- set:
    template: {metadata: {labels: {app: a}}, spec: {subdomain: Any Name, volumes: [{name: a, nfs: {}}], containers: [{name: a, image: a, volumeDevices: [{name: a, devicePath: /a}]}]}}
    volumeClaimTemplates: [&claim {metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}}}, *claim]
- {set: {updateStrategy: {rollingUpdate: {maxUnavailable: 0}}}, fault: invalid updateStrategy.rollingUpdate.maxUnavailable, since: 37}
---
base: {apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
at: [spec]
cases:
- {set: {completionMode: Indexed, activeDeadlineSeconds: 0, selector: {}}}
- {set: {completionMode: Indexed, parallelism: 2}, fault: required completions}
- {set: {selector: {matchLabels: {job-name: a}}}}
- {set: {selector: {matchLabels: {app: a}}}, fault: invalid selector}
- {set: {manualSelector: true, selector: {}}}
- {set: {backoffLimitPerIndex: 1}, fault: forbidden backoffLimitPerIndex}
- {set: {completionMode: Indexed, completions: 3, successPolicy: {rules: [{succeededIndexes: "1,0"}]}}, fault: "invalid successPolicy.rules[0].succeededIndexes", since: 31}
- {set: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}}
- {set: {podFailurePolicy: {rules: [{action: Count, onExitCodes: {operator: NotIn, values: [2, 0]}}]}}, fault: "invalid podFailurePolicy.rules[0].onExitCodes.values"}
---
base:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: a}
  spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}
at: [spec]
cases:
- {set: {schedule: "@every 1h30m"}}
- {set: {schedule: " 5/15  */100 ? 1,,2 SUN-sat "}}
- {set: {schedule: "0 0 31 2 *"}}
- {set: {schedule: "@every 1d"}, fault: invalid schedule}
- {set: {schedule: "@reboot"}, fault: invalid schedule}
- {set: {schedule: "0 0 * * 7"}, fault: invalid schedule}
- {set: {schedule: "0 0 L * *"}, fault: invalid schedule}
- {set: {schedule: "0 22-2 * * *"}, fault: invalid schedule}
- {set: {schedule: "*/0 * * * *"}, fault: invalid schedule}
- {set: {schedule: "CRON_TZ=UTC 0 0 * * *"}, fault: invalid schedule}
- {set: {timeZone: UTC}}
- {set: {timeZone: Asia/Kolkata}}
- {set: {timeZone: Europe/Kyiv}}
- {set: {timeZone: US/Eastern}}
- {set: {timeZone: Etc/GMT+5}}
- {set: {timeZone: EST5EDT}}
- {set: {timeZone: America/Argentina/Buenos_Aires}}
- {set: {timeZone: PST}, fault: invalid timeZone}
- {set: {timeZone: Local}, fault: invalid timeZone}
- {set: {timeZone: "+01:00"}, fault: invalid timeZone}
- {set: {timeZone: Europe/PARIS}, fault: invalid timeZone}
- {set: {timeZone: Europe/Munich}, fault: invalid timeZone}
- {set: {timeZone: ""}, fault: invalid timeZone}
---
base: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: A, name: a}}}
at: [spec]
cases:
- {set: {minReplicas: 0}, fault: forbidden metrics, from: 37}
- {set: {behavior: {scaleUp: {tolerance: -1}}}, fault: invalid behavior.scaleUp.tolerance, from: 33, since: 35}
- {set: {behavior: {scaleUp: {selectPolicy: Disabled}}}}
- {set: {behavior: {scaleUp: {policies: []}}}, fault: required behavior.scaleUp.policies}
- {set: {minReplicas: 0}, fault: invalid minReplicas, to: 36}
- {set: {scaleTargetRef: {kind: Deployment, name: a}}, fault: required scaleTargetRef.apiVersion, since: 34}
- {set: {metrics: [{type: Resource, resource: {name: cpu, target: {type: Value, averageUtilization: 500}}}]}}
---
base: {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: a}}
at: []
cases:
- {set: {data: text}, fault: invalid data, since: 31}
---
base: {apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}}}
at: [spec]
cases:
- {set: {timeZone: localtime}}
- {set: {timeZone: posixrules}}
---
base:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: a}
  template: {spec: {containers: [{name: a, image: a, resources: &pages {limits: {memory: 1Mi, hugepages-2Mi: 2Mi}}}, {name: b, image: a, resources: *pages}]}}
at: [template, spec]
cases:
- {set: {resources: {limits: {memory: 1Mi, hugepages-2Mi: 4Mi}}}, from: 34}
- {set: {resources: {limits: {memory: 1Mi, hugepages-2Mi: 2Mi}}}, fault: invalid resources.limits.hugepages-2Mi, from: 34}
