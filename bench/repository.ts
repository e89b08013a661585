import type { Files } from './packages.ts';

export const ENVIRONMENTS = ['dev', 'staging', 'prod'];
export const RESOURCES_PER_BUILD = 5;

/** Applications with a kustomize base and an overlay for each environment. */
export function overlaidRepository(apps: number): Files {
  return new Map(Array.from({ length: apps }, (_, n) => filesOfApp(`app-${n}`)).flat());
}

function filesOfApp(name: string): [path: string, text: string][] {
  const head = (apiVersion: string, kind: string): string =>
    `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n`;
  const base = [
    head('v1', 'ServiceAccount'),
    `${head('v1', 'Service')}spec:\n  selector: {app: ${name}}\n  ports: [{port: 80}]\n`,
    `${head('networking.k8s.io/v1', 'Ingress')}spec:\n  defaultBackend:\n    service: {name: ${name}, port: {number: 80}}\n`,
    `${head('apps/v1', 'Deployment')}spec:
  selector:
    matchLabels: {app: ${name}}
  template:
    metadata:
      labels: {app: ${name}}
    spec:
      containers:
        - name: main
          image: example.com/${name}
          envFrom: [{configMapRef: {name: ${name}}}]
`,
  ];
  const overlay = (environment: string): string => `resources: [../../base]
namespace: ${environment}
images: [{name: example.com/${name}, newTag: ${environment}}]
configMapGenerator: [{name: ${name}, literals: [ENVIRONMENT=${environment}]}]
patches: [{path: replicas.yaml}]
`;
  return [
    [`${name}/base/kustomization.yaml`, 'resources: [app.yaml]\n'],
    [`${name}/base/app.yaml`, base.join('---\n')],
    ...ENVIRONMENTS.flatMap((environment, index): [string, string][] => [
      [`${name}/overlays/${environment}/kustomization.yaml`, overlay(environment)],
      [
        `${name}/overlays/${environment}/replicas.yaml`,
        `${head('apps/v1', 'Deployment')}spec:\n  replicas: ${index + 1}\n`,
      ],
    ]),
  ];
}
