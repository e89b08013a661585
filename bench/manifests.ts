// The manifests that generated packages are made of, written as people write them.
import type { Random } from '../test/support/random.ts';

export interface Identity {
  readonly name: string;
  readonly namespace: string;
  /** More lines for `metadata`, after its labels. */
  readonly extra: string;
}

const metadata = ({ name, namespace, extra }: Identity): string => `metadata:
  name: ${name}
  namespace: ${namespace}
  labels:
    app.kubernetes.io/name: ${name}
${extra}`;

function podTemplate({ name }: Identity, random: Random, restartPolicy: string): string {
  const env = random.some(
    1,
    6,
    (n) => `        - name: SETTING_${n}\n          value: "${random.below(9000)}"\n`,
  );
  const probe = `        readinessProbe:
          httpGet: {path: /healthz, port: http}
          periodSeconds: 5 # the load balancer polls as often
`;
  return `  template:
    metadata:
      labels:
        app: ${name}
    spec:
      restartPolicy: ${restartPolicy}
      containers:
      - name: main
        image: example.com/${name}:1.${random.below(40)}.0
        ports:
        - name: http
          containerPort: 8080
        env:
${env.join('')}${random.oneIn(2) ? probe : ''}        resources:
          requests:
            cpu: ${50 + random.below(400)}m
            memory: 128Mi
          limits:
            memory: 1Gi
`;
}

export const workload = (id: Identity, random: Random): string => `apiVersion: apps/v1
kind: ${random.pick(['Deployment', 'Deployment', 'StatefulSet'])}
${metadata(id)}spec:
  replicas: ${1 + random.below(5)}
  selector:
    matchLabels:
      app: ${id.name}
${podTemplate(id, random, 'Always')}`;

export const job = (id: Identity, random: Random): string => `apiVersion: batch/v1
kind: Job
${metadata(id)}spec:
  backoffLimit: 2
${podTemplate(id, random, 'Never')}`;

export const service = (id: Identity): string => `apiVersion: v1
kind: Service
${metadata(id)}spec:
  selector:
    app: ${id.name}
  ports:
  - name: http
    port: 80
    targetPort: http
`;

export const configMap = (id: Identity, random: Random): string => `# Settings for ${id.name}.
apiVersion: v1
kind: ConfigMap
${metadata(id)}data:
  level: ${random.pick(['debug', 'info', "'warn'"])}
  app.properties: |
${random.some(2, 12, (n) => `    option.${n}=${random.below(100_000)}\n`).join('')}`;

export const serviceAccount = (id: Identity): string => `apiVersion: v1
kind: ServiceAccount
${metadata(id)}`;

export const role = (id: Identity): string => `apiVersion: rbac.authorization.k8s.io/v1
kind: Role
${metadata(id)}rules:
- apiGroups: [""]
  resources: [configmaps, pods]
  verbs: [get, list, watch]
`;

export const namespace = (name: string): string => `apiVersion: v1
kind: Namespace
metadata:
  name: ${name}
`;

export const revision = (
  packageName: string,
  number: number,
): string => `apiVersion: porch.kpt.dev/v1alpha1
kind: PackageRevision
metadata:
  name: blueprints.${packageName}.v${number}
  namespace: porch
  annotations:
    config.kubernetes.io/local-config: "true"
spec:
  repository: blueprints
  packageName: ${packageName}
  workspaceName: v${number}
  revision: ${number}
  lifecycle: Published
`;

/** About 2,000 lines, as the CRDs of real operators are. */
export function largeCrd(number: number): string {
  const field = (n: number): string => `              field${n}:
                description: What field ${n} is for, at the length that API authors like to write.
                type: object
                properties:
                  name: {type: string, maxLength: 63}
                  size:
                    type: integer
                    minimum: 0
`;
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.group${number}.example.com
spec:
  group: group${number}.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
${Array.from({ length: 250 }, (_, n) => field(n)).join('')}`;
}

export const TTL_LABEL = '    cleanup.kyverno.io/ttl: "2099-01-01"\n';

export const replicateTo = (targets: string): string =>
  `  annotations:\n    preapply.dev/replicate-to: ${targets}\n`;

export const MANAGED_FIELDS = `  managedFields:
  - manager: kubectl-client-side-apply
    operation: Update
    apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:app.kubernetes.io/name: {}
`;
