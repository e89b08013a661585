import { posix } from 'node:path';
import { info, isHostAnnotation, Settings, type Resource } from '../../../src/krm/index.ts';
import { INVALID_CONFIG, LOCAL_CONFIG } from '../common/config.ts';
import { generated, replacing } from '../common/files.ts';
import { withCommentsOf } from '../common/scalars.ts';
import { defineReleases } from '../stand-in.ts';

const GROUP = 'blueprints.cloud.google.com';
const OWNER = `${GROUP}/ownerReference`;

const isSet = ({ apiVersion, kind }: Resource): boolean =>
  apiVersion === `${GROUP}/v1alpha1` && kind === 'ProjectServiceSet';
const referenceTo = (set: Resource): string => `${GROUP}/ProjectServiceSet/${set.name}`;

export const enableGcpServices = defineReleases({
  releases: { 'v0.1.0': {} },
  define: () => ({
    name: 'enable-gcp-services',
    summary: 'Makes a Config Connector Service for each API that a ProjectServiceSet lists.',
    description:
      'The Services get the namespace and annotations of their set, and files beside it. Those that ' +
      'the set no longer lists are removed, and the set itself is marked as local config.',
    options: {},
    codes: {
      generated: 'A Service was made, or made again.',
      removed: 'A Service that its set no longer lists was removed.',
      ...INVALID_CONFIG,
    },
    run({ items }) {
      const sets = items.filter(isSet);
      const owners = new Set<string | undefined>(sets.map(referenceTo));
      const earlier = items.filter((item) => owners.has(item.annotation(OWNER)));
      const services = sets.flatMap((set) => servicesOf(set, earlier));
      const names = new Set(services.map(String));
      const marked = items.map((item) =>
        isSet(item) ? item.withAnnotation(LOCAL_CONFIG, 'true') : item,
      );
      return {
        items: replacing(marked, earlier, services),
        results: [
          ...services.map((service) => info('generated', 'generated service', service)),
          ...earlier
            .filter((service) => !names.has(String(service)))
            .map((service) => info('removed', 'pruned service', service)),
        ],
      };
    },
  }),
});

function servicesOf(set: Resource, earlier: readonly Resource[]): Resource[] {
  const spec = new Settings(set, ['spec']);
  const apis = spec.at('services').list();
  if (apis.length === 0) throw spec.at('services').refusal('list at least one service');
  const project = spec.at('projectID').text();
  const inherited = Object.entries(new Settings(set, ['metadata', 'annotations']).textMap()).filter(
    ([key]) => key !== LOCAL_CONFIG && !isHostAnnotation(key),
  );
  const annotations = { ...Object.fromEntries(inherited), [OWNER]: referenceTo(set) };
  const { namespace } = set;

  const names = new Set<string>();
  return apis.map((api) => {
    const resourceID = api.text() ?? '';
    const labels = resourceID.split('.');
    if (labels.length < 3) {
      throw api.refusal(`"${resourceID}" is not a name such as redis.googleapis.com`);
    }
    const name = `${set.name}-${labels[0]}`;
    if (names.has(name)) throw api.refusal(`an earlier service also gives the name ${name}`);
    names.add(name);
    const value = {
      apiVersion: 'serviceusage.cnrm.cloud.google.com/v1beta1',
      kind: 'Service',
      metadata: { name, annotations, ...(namespace !== '' && { namespace }) },
      spec: { resourceID, ...(project !== undefined && { projectRef: { external: project } }) },
    };
    const service = generated(value, set, posix.join(namespace, `service_${name}.yaml`), earlier);
    // Under kpt the Services inherit the set's comments, and with them its setters.
    return withCommentsOf(set, ['metadata'], service, ['metadata']);
  });
}
