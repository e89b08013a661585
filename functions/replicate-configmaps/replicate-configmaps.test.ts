import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  expectIdempotentInAnyOrder,
  expectUntouched,
  resource,
} from '../../test/support/functions.ts';
import {
  call,
  copiesOf,
  idsOf,
  namespace,
  original,
  OWNER,
  propagation,
  pushed,
  ROLE,
} from '../../test/support/replication.ts';

describe('pull', () => {
  const [p, cm] = [propagation(), original()];

  test.each([
    {},
    { selector: null },
    { selector: {} },
    { selector: { matchLabels: { [ROLE]: '' } } },
  ])('copies every original with spec %j', async (spec) => {
    const { items, problems } = await call([propagation(spec), cm]);
    expect(problems).toEqual([]);
    expect(items[1]).toBe(cm);
    expect(items[2].origin).toEqual({ styledLike: cm });
    expect(items[2].value).toStrictEqual({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: {
        name: 'p-cm',
        namespace: 'b',
        labels: { [ROLE]: 'copy', 'knative.dev/config-original': 'a-cm' },
        annotations: {
          [OWNER]: 'ConfigMapPropagation/b/p',
          'preapply.dev/replicated-from': 'a/cm',
          'preapply.dev/replica-id': 'b/p-cm',
        },
      },
      data: { k: 'v' },
    });
  });

  test('needs the label and the namespace, and warns when nothing has them', async () => {
    const items = [p, cm.withLabel(ROLE, undefined), original('c/cm')];
    const outcome = await call(items);
    expectUntouched(outcome, items);
    expect(outcome.problems).toEqual(['warning nothing-selected']);
  });

  test.each([
    [{ matchLabels: { tier: 'x' } }, 'x'],
    [{ matchExpressions: [{ key: 'tier', operator: 'DoesNotExist' }] }, 'cm'],
    [{ matchLabels: { [ROLE]: 'shared' } }, 'y'],
  ])('selects by %j', async (selector, name) => {
    const originals = [cm, original('a/x', { tier: 'x' }), original('a/y', { [ROLE]: 'shared' })];
    expect(await idsOf([propagation({ selector }), ...originals])).toEqual([
      `ConfigMap/b/p-${name}`,
    ]);
  });

  test.each([
    propagation({ originalNamespace: null }),
    propagation({ originalNamespace: 'A' }),
    propagation({ selector: { matchLabels: { 'a b': 'c' } } }),
    propagation({ selector: { tier: 'x' } }),
    propagation({ selectors: {} }),
    propagation({ selector: { matchExpressions: [{ key: 'a', operator: 'Exists', value: 'b' }] } }),
    propagation({ selector: { matchLabels: { [ROLE]: 'copy' } } }),
    propagation({}, 'p'),
    p.with(['spec'], 'a'),
  ])('refuses bad propagation %#', async (bad) => {
    expect((await call([bad, cm])).problems).toEqual(['error invalid-propagation']);
  });

  test('takes a missing namespace, and the naming, from the config', async () => {
    const config = { namespace: 'c', naming: 'same' };
    expect(await idsOf([propagation({}, 'p'), cm], config)).toEqual(['ConfigMap/c/cm']);
  });

  test('copies within a namespace once', async () => {
    const { items, ids } = await call([propagation({}, 'a/p'), cm]);
    expect(ids[2]).toBe('ConfigMap/a/p-cm');
    expectUntouched(await call(items), items);
  });

  test('names both propagations that want one name', async () => {
    const { results } = await call([
      p,
      propagation({}, 'b/p-x'),
      original('a/x-y'),
      original('a/y'),
    ]);
    expect(results).toMatchObject([{ severity: 'error', code: 'conflict' }]);
    expect(results[0].message).toMatch(/b\/p \(for x-y\) and .*b\/p-x \(for y\)/);
  });

  test('shortens a long label, and refuses a long name', async () => {
    const long = 'n'.repeat(70);
    const copies = await copiesOf([p, original(`a/${long}1`), original(`a/${long}2`)]);
    const labels = copies.map((copy) => copy.label('knative.dev/config-original'));
    expect(labels[0]).toMatch(/^a-n{52}-[\da-f]{8}$/);
    expect(labels[1]).not.toBe(labels[0]);
    expect(copies[0].annotation('preapply.dev/replicated-from')).toBe(`a/${long}1`);
    expect((await call([p, original(`a/${'n'.repeat(252)}`)])).problems).toEqual([
      'error invalid-name',
    ]);
  });

  test('warns of a propagation that would be applied', async () => {
    const applied = p.with(['metadata', 'annotations'], undefined);
    expect((await call([applied, cm])).problems).toEqual(['warning not-local-config']);
  });
});

describe('push', () => {
  const namespaces = ['a', 'dev-2', 'team-x', 'team-y'].map((name) =>
    namespace(name, { tier: name.slice(0, 1) }),
  );

  test.each([
    [{ to: 'dev, team-*' }, {}, ['dev', 'team-x', 'team-y']],
    [{ to: '*' }, { excludeNamespaces: 'team-?' }, ['dev-2']],
    [{ to: 'team-*,team-x', except: 'team-y' }, {}, ['team-x']],
    [{ 'to-matching': 'tier=t', to: 'dev' }, {}, ['dev', 'team-x', 'team-y']],
    [{ 'to-matching': 'kubernetes.io/metadata.name in (a,dev-2)' }, {}, ['dev-2']],
  ])('%j with config %j', async (settings, config, expected) => {
    const ids = await idsOf([pushed(settings), ...namespaces], config);
    expect(ids).toEqual(expected.map((name) => `ConfigMap/${name}/cm`));
  });

  test('can rename its copies', async () => {
    expect(await idsOf([pushed({ to: 'b', as: 'shared' })])).toEqual(['ConfigMap/b/shared']);
  });

  test.each([
    [{ to: 'team-.*' }, 'write "team-*"'],
    [{ to: 'a b' }, 'commas'],
    [{ to: '../x' }, 'no namespace'],
    [{ to: ['a'] }, 'one string'],
    [{ 'to-matching': 'a: b' }, 'key=value'],
    [{ 'to-matching': '' }, 'empty'],
    [{ to: 'b', keys: '' }, 'empty'],
    [{ to: 'b', key: 'k' }, 'did you mean "preapply.dev/replicate-keys"'],
  ])('refuses %j', async (settings, text) => {
    const { problems, results } = await call([pushed(settings)]);
    expect(problems).toEqual(['error invalid-annotation']);
    expect(results[0].message).toContain(text);
  });

  test('warns when it finds no namespace', async () => {
    expect((await call([pushed({ to: 'team-*' })])).problems).toEqual(['warning nothing-selected']);
  });

  test("ignores the controllers' annotations", async () => {
    const items = [
      resource('ConfigMap/a/cm', {
        annotations: { 'replicator.v1.mittwald.de/replicate-to': 'b' },
      }),
    ];
    expectUntouched(await call(items), items);
  });

  test('summarises many copies, and refuses too many or too large ones', async () => {
    const many = (count, make) => Array.from({ length: count }, (_, n) => make(`n${n}`));
    const tenants = many(501, namespace);
    const fanOut = (count, rest) =>
      call([
        ...tenants,
        ...many(count, (name) => pushed({ to: '*' }, `ConfigMap/a/${name}`, rest)),
      ]);
    const { items, results } = await fanOut(2);
    expect([items.length, results.length]).toEqual([503 + 1002, 11]);
    expect((await fanOut(500)).problems).toEqual(['error too-many-copies']);
    expect((await fanOut(1, { data: { k: 'x'.repeat(1e6) } })).problems).toEqual([
      'error too-many-copies',
    ]);
  });
});

describe.each([
  ['pulled', [propagation(), original()]],
  ['pushed', [namespace('b'), pushed({ to: 'b' })]],
])('a %s copy', (_name, sources) => {
  const made = async () => (await copiesOf(sources))[0];

  test('follows its original in place, and keeps what others added', async () => {
    const copy = (await made())
      .withAnnotation('config.kubernetes.io/path', 'mine.yaml')
      .withAnnotation('internal.kpt.dev/upstream-identifier', '|ConfigMap|b|x')
      .withLabel('team', 'b');
    const edited = copy
      .with(['data'], { k: 'edited', extra: '1' })
      .with(['binaryData'], { b: 'AA==' });
    const { items } = await call([edited, ...sources]);
    expect(items.map(({ value }) => value)).toEqual([copy, ...sources].map(({ value }) => value));
    expect(items[0].origin).toBe(copy.origin);
  });

  test('is pruned with a result once nothing asks for it, unless that is turned off', async () => {
    const copy = await made();
    const unselected = sources[1].with(['metadata'], { name: 'cm', namespace: 'a' });
    for (const rest of [[], [sources[0]], [sources[0], unselected]]) {
      const { items, results } = await call([...rest, copy]);
      expect(items).toEqual(rest);
      expect(results.at(-1)).toMatchObject({ code: 'pruned', resource: copy });
    }
    expectUntouched(await call([copy], { prune: 'false' }), [copy]);
  });

  test('is abandoned without its label, and resumed with it', async () => {
    const copy = await made();
    const own = copy
      .withLabel(ROLE, undefined)
      .with(['data', 'k'], 'mine')
      .with(['metadata', 'ownerReferences'], [{ uid: '1' }]);
    const { items, problems } = await call([...sources, own]);
    const abandoned = items[2];
    expect([items.length, problems]).toEqual([3, []]);
    expect(abandoned.value).toEqual(own.withAnnotation(OWNER, undefined).value);
    expectUntouched(await call([abandoned]), [abandoned]);
    const resumed = (await call([...sources, abandoned.withLabel(ROLE, 'copy')])).items[2];
    expect([resumed.get(['data']), resumed.annotations]).toEqual([{ k: 'v' }, copy.annotations]);
  });

  test('never replaces an unrelated object, nor is one of another tool pruned', async () => {
    const items = [
      ...sources,
      resource(String(await made())),
      resource('ConfigMap/c/x', { labels: { [ROLE]: 'copy' } }),
    ];
    const outcome = await call(items);
    expectUntouched(outcome, items);
    expect(outcome.problems).toEqual(['warning name-taken']);
  });

  test('is not made again after a move', async () => {
    const items = [...sources, (await made()).with(['metadata', 'namespace'], 'c')];
    const outcome = await call(items);
    expectUntouched(outcome, items);
    expect(outcome.problems).toEqual(['warning moved']);
  });
});

test('is idempotent, in any order', async () => {
  const former = (id, role, madeAs) =>
    resource(`ConfigMap/${id}`, {
      labels: { [ROLE]: role },
      annotations: { [OWNER]: 'x', 'preapply.dev/replica-id': madeAs },
    });
  const items = fc.subarray([
    namespace('b', { tier: 'x' }),
    namespace('c'),
    propagation(),
    propagation({ originalNamespace: 'b' }, 'a/q'),
    original('a/cm', { tier: 'x' }),
    original('b/other'),
    pushed({ to: '*, d' }, 'ConfigMap/a/all'),
    pushed({ 'to-matching': 'tier' }, 'ConfigMap/c/some'),
    resource('ConfigMap/c/all'),
    former('b/p-cm', 'original', 'b/p-cm'),
    former('b/all', 'copy', 'd/all'),
    former('e/all', 'copy', 'd/all'),
    former('f/all', 'copy', 'd/all'),
  ]);
  const config = fc.record({
    prune: fc.boolean(),
    copyLabels: fc.constantFrom('', '*'),
    excludeNamespaces: fc.constantFrom('', 'b'),
  });
  await expectIdempotentInAnyOrder(call, items, config);
});
