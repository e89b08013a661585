// The fields in which one resource names another, as far as kustomize 4.2 knows them.
import { fieldSpec, type FieldSpec } from '../common/field-specs.ts';
import type { TypeSelector } from '../common/identity.ts';

export interface Reference {
  /** What is named. */
  readonly target: TypeSelector;
  /** Each holds a name, a map with `name` and perhaps `namespace`, or a list of either. */
  readonly fields: readonly FieldSpec[];
}

const RBAC = 'rbac.authorization.k8s.io';
const TEMPLATE = 'spec/template/spec';
const POD_SPECS = {
  Pod: 'spec',
  Deployment: TEMPLATE,
  DaemonSet: TEMPLATE,
  StatefulSet: TEMPLATE,
  Job: TEMPLATE,
  CronJob: 'spec/jobTemplate/spec/template/spec',
};

function fieldsIn(type: string | TypeSelector, ...paths: string[]): FieldSpec[] {
  return paths.map((path) => fieldSpec(typeof type === 'string' ? { kind: type } : type, path));
}

/** kustomize follows each reference in the six kinds above, and in one of these two. */
function inPodSpecs(
  other: 'ReplicaSet' | 'ReplicationController',
  ...paths: string[]
): FieldSpec[] {
  return Object.entries({ ...POD_SPECS, [other]: TEMPLATE }).flatMap(([kind, podSpec]) =>
    fieldsIn(kind, ...paths.map((path) => `${podSpec}/${path}`)),
  );
}

function inEnvironment(prefix: 'configMap' | 'secret'): string[] {
  return ['containers', 'initContainers'].flatMap((list) => [
    `${list}/env/valueFrom/${prefix}KeyRef/name`,
    `${list}/envFrom/${prefix}Ref/name`,
  ]);
}

const annotation = (key: string): string => `metadata/annotations/${key.replace('/', '\\/')}`;
const core = (kind: string): TypeSelector => ({ version: 'v1', kind });
const ROLE_RULES = ['Role', 'ClusterRole'].flatMap((kind) => fieldsIn(kind, 'rules/resourceNames'));
const inBindings = (path: string): FieldSpec[] =>
  ['RoleBinding', 'ClusterRoleBinding'].flatMap((kind) => fieldsIn({ group: RBAC, kind }, path));

export const REFERENCES: readonly Reference[] = [
  ...['Deployment', 'ReplicationController', 'ReplicaSet', 'StatefulSet'].map((kind) => ({
    target: { kind },
    fields: fieldsIn('HorizontalPodAutoscaler', 'spec/scaleTargetRef/name'),
  })),
  {
    target: core('ConfigMap'),
    fields: [
      ...inPodSpecs(
        'ReplicaSet',
        'volumes/configMap/name',
        'volumes/projected/sources/configMap/name',
        ...inEnvironment('configMap'),
      ),
      ...fieldsIn('PodTemplate', 'template/spec/volumes/configMap/name'),
      ...fieldsIn('Node', 'spec/configSource/configMap'),
      ...fieldsIn('Ingress', annotation('nginx.ingress.kubernetes.io/fastcgi-params-configmap')),
      ...ROLE_RULES,
    ],
  },
  {
    target: core('Secret'),
    fields: [
      ...inPodSpecs(
        'ReplicaSet',
        'volumes/secret/secretName',
        'volumes/projected/sources/secret/name',
        'imagePullSecrets/name',
        ...inEnvironment('secret'),
      ),
      ...fieldsIn(
        'Ingress',
        'spec/tls/secretName',
        annotation('ingress.kubernetes.io/auth-secret'),
        annotation('nginx.ingress.kubernetes.io/auth-secret'),
        annotation('nginx.ingress.kubernetes.io/auth-tls-secret'),
      ),
      ...fieldsIn('ServiceAccount', 'imagePullSecrets/name'),
      ...fieldsIn(
        'StorageClass',
        ...['secretName', 'adminSecretName', 'userSecretName', 'secretRef'].map(
          (key) => `parameters/${key}`,
        ),
      ),
      ...fieldsIn(
        { group: 'serving.knative.dev', version: 'v1', kind: 'Service' },
        `${TEMPLATE}/containers/env/valueFrom/secretKeyRef/name`,
      ),
      ...fieldsIn('PersistentVolume', 'spec/azureFile/secretName'),
      ...ROLE_RULES,
    ],
  },
  {
    target: core('Service'),
    fields: [
      ...fieldsIn({ group: 'apps', kind: 'StatefulSet' }, 'spec/serviceName'),
      ...fieldsIn(
        'Ingress',
        'spec/backend/serviceName',
        'spec/defaultBackend/service/name',
        'spec/rules/http/paths/backend/serviceName',
        'spec/rules/http/paths/backend/service/name',
      ),
      ...fieldsIn({ group: 'apiregistration.k8s.io', kind: 'APIService' }, 'spec/service/name'),
      ...['ValidatingWebhookConfiguration', 'MutatingWebhookConfiguration'].flatMap((kind) =>
        fieldsIn({ group: 'admissionregistration.k8s.io', kind }, 'webhooks/clientConfig/service'),
      ),
    ],
  },
  {
    target: { group: RBAC, kind: 'Role' },
    fields: fieldsIn({ group: RBAC, kind: 'RoleBinding' }, 'roleRef/name'),
  },
  { target: { group: RBAC, kind: 'ClusterRole' }, fields: inBindings('roleRef/name') },
  {
    target: core('ServiceAccount'),
    fields: [
      ...inBindings('subjects'),
      ...inPodSpecs('ReplicationController', 'serviceAccountName'),
    ],
  },
  {
    target: core('PersistentVolumeClaim'),
    fields: inPodSpecs('ReplicationController', 'volumes/persistentVolumeClaim/claimName'),
  },
  {
    target: core('PersistentVolume'),
    fields: [
      ...fieldsIn('PersistentVolumeClaim', 'spec/volumeName'),
      ...fieldsIn('ClusterRole', 'rules/resourceNames'),
    ],
  },
  {
    target: { group: 'storage.k8s.io', version: 'v1', kind: 'StorageClass' },
    fields: [
      ...['PersistentVolume', 'PersistentVolumeClaim'].flatMap((kind) =>
        fieldsIn(kind, 'spec/storageClassName'),
      ),
      ...fieldsIn('StatefulSet', 'spec/volumeClaimTemplates/spec/storageClassName'),
    ],
  },
  {
    target: { group: 'scheduling.k8s.io', version: 'v1', kind: 'PriorityClass' },
    fields: inPodSpecs('ReplicationController', 'priorityClassName'),
  },
];
