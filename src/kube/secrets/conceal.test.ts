import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { equal } from '../../value/index.ts';
import { conceal, holdsSecret } from './conceal.ts';

const KEYS = ['apiVersion', 'kind', 'metadata', 'spec', 'data', 'stringData', 'secretGenerator'];
const TEXTS = ['v1', 'Secret', 'secrets', 'ConfigMap', 'a b', 'kind: Secret\ndata: {a: b}'];

const { map } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...TEXTS),
    tie('map'),
    fc.array(tie('value'), { maxLength: 2 }),
  ),
  map: fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 3, noNullPrototype: true }),
}));

test('an object holds a Secret exactly if concealing changes it, wherever its parts were seen before', () => {
  fc.assert(
    fc.property(map, (part) => {
      for (const object of [
        part,
        ...KEYS.toReversed()
          .concat(KEYS)
          .map((key) => ({ [key]: part })),
      ]) {
        expect(holdsSecret(object)).toBe(!equal(conceal(object), object));
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
