import { info, type Resource } from '../../../src/krm/index.ts';
import { LOCAL_CONFIG, PACKAGE_CONTEXT } from '../common/config.ts';
import { generated, replacing } from '../common/files.ts';
import { defineReleases } from '../stand-in.ts';

const isContext = ({ apiVersion, kind, name }: Resource): boolean =>
  apiVersion === 'v1' && kind === 'ConfigMap' && name === PACKAGE_CONTEXT;

export const genPkgContext = defineReleases({
  releases: { 'v1.0.0': {} },
  define: () => ({
    name: 'gen-pkg-context',
    summary: "Writes each package's name to a package-context.yaml, for other functions to read.",
    description: `Beside each Kptfile it makes the ConfigMap \`${PACKAGE_CONTEXT}\`, and removes any other ConfigMap of that name.`,
    options: {},
    codes: { generated: 'A package context was written.' },
    run({ items }) {
      const earlier = items.filter(isContext);
      const contexts = items
        .filter(({ apiVersion, kind }) => apiVersion === 'kpt.dev/v1' && kind === 'Kptfile')
        .map((kptfile) => {
          const metadata = { name: PACKAGE_CONTEXT, annotations: { [LOCAL_CONFIG]: 'true' } };
          const value = {
            apiVersion: 'v1',
            kind: 'ConfigMap',
            metadata,
            data: { name: kptfile.name },
          };
          return generated(value, kptfile, 'package-context.yaml', earlier);
        });
      return {
        items: replacing(items, earlier, contexts),
        results: contexts.map((context) => info('generated', 'generated package context', context)),
      };
    },
  }),
});
