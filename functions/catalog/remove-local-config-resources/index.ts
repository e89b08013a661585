import { info, warning, type Resource } from '../../../src/krm/index.ts';
import { LOCAL_CONFIG } from '../common/config.ts';
import { defineReleases } from '../stand-in.ts';

/** Stricter than the other functions, for which anything but `false` marks an item. */
const isMarked = (item: Resource): boolean =>
  item.annotation(LOCAL_CONFIG)?.toLowerCase() === 'true';

export const removeLocalConfigResources = defineReleases({
  releases: { 'v0.1.0': {} },
  define: () => ({
    name: 'remove-local-config-resources',
    summary: 'Removes the resources that are marked as local config.',
    description:
      `It removes each resource annotated \`${LOCAL_CONFIG}: "true"\`, and that includes a Kptfile. ` +
      'Send its output elsewhere with `-o`, unless you mean to delete those files.',
    options: {},
    codes: { removed: 'A resource was removed.', 'no-match': 'No resource is marked.' },
    run({ items }) {
      const results = items.filter(isMarked).map((item) => info('removed', 'removed', item));
      return {
        items: items.filter((item) => !isMarked(item)),
        results: results.length > 0 ? results : [warning('no-match', 'found no local config')],
      };
    },
  }),
});
