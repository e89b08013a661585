import { info, option, warning, type Resource } from '../../../src/krm/index.ts';
import { badConfig, dataOf, INVALID_CONFIG } from '../common/config.ts';
import { withEntries, WRONG_SHAPE } from '../common/field-specs.ts';
import { defineReleases } from '../stand-in.ts';

const ACTIONS = ['deny', 'warn', 'dryrun'];

const isConstraint = ({ apiVersion, name }: Resource): boolean =>
  apiVersion === 'constraints.gatekeeper.sh/v1beta1' && name !== '';

export const setEnforcementAction = defineReleases({
  releases: { 'v0.1.0': {} },
  define: () => ({
    name: 'set-enforcement-action',
    summary: 'Sets what Gatekeeper does when a constraint is violated.',
    example: { enforcementAction: 'warn' },
    options: {
      enforcementAction: option.text(`Set this action, which is one of ${ACTIONS.join(', ')}.`),
    },
    codes: {
      'action-set': 'A constraint got the action.',
      'no-match': 'There is no constraint in the input.',
      ...INVALID_CONFIG,
      ...WRONG_SHAPE,
    },
    run({ items, configResource }) {
      const { enforcementAction = '', ...others } = dataOf(configResource);
      if (!ACTIONS.includes(enforcementAction) || Object.keys(others).length > 0) {
        const message = `give only enforcementAction, as one of ${ACTIONS.join(', ')}`;
        throw badConfig(message, configResource, 'data');
      }
      const results = items
        .filter(isConstraint)
        .map((item) => info('action-set', `set enforcementAction to ${enforcementAction}`, item));
      return {
        items: items.map((item) =>
          isConstraint(item) ? withEntries(item, ['spec'], { enforcementAction }) : item,
        ),
        results: results.length > 0 ? results : [warning('no-match', 'found no constraint')],
      };
    },
  }),
});
