apiVersion: v1
kind: Pod
metadata:
  name: containers
  labels: {app: web, example.com/tier: front}
  annotations: {example.com/note: any text, controller.kubernetes.io/pod-deletion-cost: "10"}
spec:
  serviceAccountName: web
  restartPolicy: OnFailure
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  imagePullSecrets: [{name: registry}]
  initContainers:
  - {name: migrate, image: "migrate:1", command: [migrate], ports: [{containerPort: 80, hostPort: 8080}]}
  - name: proxy
    image: "proxy:1"
    restartPolicy: Always
    startupProbe: {grpc: {port: 9000, service: health}, failureThreshold: 30}
  containers:
  - name: app
    image: "web:1"
    imagePullPolicy: IfNotPresent
    terminationMessagePolicy: FallbackToLogsOnError
    workingDir: /srv
    ports:
    - {name: http, containerPort: 80, hostPort: 8080, protocol: TCP}
    - {name: dns, containerPort: 53, hostPort: 8053, hostIP: 10.0.0.1, protocol: UDP}
    livenessProbe:
      httpGet: {path: /live, port: http, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: live}]}
      initialDelaySeconds: 5
      periodSeconds: 10
      timeoutSeconds: 2
      successThreshold: 1
      terminationGracePeriodSeconds: 5
    readinessProbe: {tcpSocket: {port: 80}, successThreshold: 2}
    lifecycle:
      postStart: {exec: {command: [warm]}}
      preStop: {sleep: {seconds: 5}}
    resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}, {resourceName: memory, restartPolicy: RestartContainer}]
---
apiVersion: v1
kind: Pod
metadata: {name: environment}
spec:
  overhead: {}
  containers:
  - name: app
    image: "web:1"
    env:
    - {name: MODE, value: live}
    - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
    - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
    - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
    - {name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: level, optional: true}}}
    - {name: TOKEN, valueFrom: {secretKeyRef: {name: token, key: token}}}
    envFrom: [{prefix: APP_, configMapRef: {name: settings}}, {secretRef: {name: token}}]
    resources:
      requests: {cpu: 250m, memory: 64Mi, ephemeral-storage: 1Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
      limits: {cpu: 1, memory: 128Mi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
---
apiVersion: v1
kind: Pod
metadata: {name: mounts}
spec:
  serviceAccountName: web
  containers:
  - name: app
    image: "web:1"
    securityContext: {privileged: true}
    volumeMounts:
    - {name: settings, mountPath: /etc/app, subPath: app, readOnly: true, recursiveReadOnly: IfPossible}
    - {name: host, mountPath: /host, subPathExpr: $(NODE), mountPropagation: Bidirectional}
    volumeDevices: [{name: data, devicePath: /dev/data}]
  volumes:
  - {name: settings, configMap: {name: settings, defaultMode: 0644, items: [{key: level, path: conf/level, mode: 0400}]}}
  - {name: host, hostPath: {path: /var/log, type: Directory}}
  - {name: data, persistentVolumeClaim: {claimName: data, readOnly: true}}
  - {name: cache, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
  - {name: token, secret: {secretName: token, defaultMode: 0400, items: [{key: token, path: token}]}}
  - name: about
    downwardAPI:
      items:
      - {path: labels, fieldRef: {fieldPath: metadata.labels}}
      - {path: memory, resourceFieldRef: {containerName: app, resource: requests.memory, divisor: 1Mi}}
  - name: bundle
    projected:
      defaultMode: 0444
      sources:
      - serviceAccountToken: {path: account, audience: api, expirationSeconds: 3600}
      - configMap: {name: settings, items: [{key: level, path: level}]}
      - secret: {name: token, items: [{key: token, path: token}]}
      - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
  - name: scratch
    ephemeral:
      volumeClaimTemplate:
        metadata: {labels: {app: web}}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - {name: vault, csi: {driver: secrets.example.com, nodePublishSecretRef: {name: vault}}}
  - {name: share, nfs: {server: nfs.example.com, path: /exports}}
---
apiVersion: v1
kind: Pod
metadata: {name: storage-drivers}
spec:
  containers: [{name: app, image: "web:1"}]
  volumes:
  - name: iscsi
    iscsi:
      targetPortal: "10.0.0.2:3260"
      iqn: "iqn.2001-04.com.example:disk"
      initiatorName: eui.0123456789abcdef
      lun: 1
      chapAuthSession: true
      secretRef: {name: chap}
  - {name: fc, fc: {targetWWNs: ["500a0982991b8dc5"], lun: 2}}
  - {name: ebs, awsElasticBlockStore: {volumeID: vol-1, partition: 1}}
  - {name: gce, gcePersistentDisk: {pdName: disk}}
  - {name: azure-disk, azureDisk: {diskName: disk, diskURI: /subscriptions/1/disk, kind: Managed, cachingMode: ReadOnly}}
  - {name: azure-file, azureFile: {secretName: azure, shareName: share}}
  - {name: ceph, cephfs: {monitors: ["10.0.0.3:6789"]}}
  - {name: rbd, rbd: {monitors: ["10.0.0.3:6789"], image: disk}}
  - {name: cinder, cinder: {volumeID: vol-1, secretRef: {name: cinder}}}
  - {name: flex, flexVolume: {driver: example/lvm, options: {size: small}}}
  - {name: git, gitRepo: {repository: "https://example.com/site.git", directory: site}}
  - {name: quobyte, quobyte: {registry: "registry:7861", volume: data}}
  - {name: flocker, flocker: {datasetName: data}}
  - {name: photon, photonPersistentDisk: {pdID: disk}}
  - {name: portworx, portworxVolume: {volumeID: vol-1}}
  - {name: scaleio, scaleIO: {gateway: "https://gateway.example.com", system: a, volumeName: data, secretRef: {name: api}}}
  - {name: vsphere, vsphereVolume: {volumePath: "[store] data.vmdk"}}
---
apiVersion: v1
kind: Pod
metadata:
  name: security
  annotations:
    container.apparmor.security.beta.kubernetes.io/app: localhost/web
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
spec:
  os: {name: linux}
  hostUsers: false
  shareProcessNamespace: true
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    seccompProfile: {type: RuntimeDefault}
    sysctls: [{name: net.core.somaxconn, value: "1024"}, {name: kernel.shm_rmid_forced, value: "1"}]
  containers:
  - name: app
    image: "web:1"
    securityContext:
      allowPrivilegeEscalation: false
      privileged: false
      readOnlyRootFilesystem: true
      procMount: Unmasked
      capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
      seccompProfile: {type: Localhost, localhostProfile: profiles/web.json}
      appArmorProfile: {type: Localhost, localhostProfile: web}
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext:
    windowsOptions: {hostProcess: true, runAsUserName: NT AUTHORITY\SYSTEM, gmsaCredentialSpecName: web}
  containers:
  - {name: app, image: "web:1", securityContext: {windowsOptions: {hostProcess: true}}, ports: [{containerPort: 80}]}
---
apiVersion: v1
kind: Pod
metadata: {generateName: dns-}
spec:
  hostname: web
  subdomain: shop
  nodeName: node-1
  hostPID: true
  hostIPC: true
  hostAliases: [{ip: 10.0.0.4, hostnames: [db.internal]}]
  dnsPolicy: None
  dnsConfig: {nameservers: [10.0.0.53], searches: [shop.svc.cluster.local], options: [{name: ndots, value: "2"}]}
  readinessGates: [{conditionType: example.com/registered}]
  containers: [{name: app, image: "web:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: scheduling, labels: {app: web, release: stable}}
spec:
  containers: [{name: app, image: "web:1"}]
  priorityClassName: high
  preemptionPolicy: Never
  runtimeClassName: sandbox
  schedulerName: custom
  nodeSelector: {kubernetes.io/os: linux}
  schedulingGates: [{name: example.com/quota}]
  tolerations:
  - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
  - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: zone, operator: In, values: [east, west]}, {key: cores, operator: Gt, values: ["4"]}]
          matchFields: [{key: metadata.name, operator: NotIn, values: [node-9]}]
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 10, preference: {matchExpressions: [{key: spot, operator: DoesNotExist}]}}
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector: {matchLabels: {app: cache}}
        namespaces: [shop]
        topologyKey: zone
        matchLabelKeys: [release]
        mismatchLabelKeys: [tenant]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 100
        podAffinityTerm: {namespaceSelector: {matchLabels: {team: shop}}, topologyKey: kubernetes.io/hostname}
  topologySpreadConstraints:
  - maxSkew: 1
    minDomains: 2
    topologyKey: zone
    whenUnsatisfiable: DoNotSchedule
    nodeAffinityPolicy: Honor
    nodeTaintsPolicy: Ignore
    labelSelector: {matchLabels: {app: web}}
    matchLabelKeys: [release]
  - {maxSkew: 2, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}
---
apiVersion: v1
kind: Pod
metadata: {name: recent-fields}
spec:
  securityContext: {supplementalGroupsPolicy: Strict, seLinuxChangePolicy: Recursive}
  resources: {requests: {cpu: 1}, limits: {cpu: 2, memory: 1Gi}}
  resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}, {name: nic, resourceClaimName: nic}]
  containers:
  - name: app
    image: "web:1"
    resources: {requests: {cpu: 500m}, limits: {memory: 512Mi}, claims: [{name: gpu, request: first}, {name: nic}]}
