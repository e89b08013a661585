import { expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { foreign, kptfile, SET_TTL } from '../test/support/packages.ts';
import { Random } from '../test/support/random.ts';
import { withPreapply } from './support/kpt.ts';
import { resourcesIn } from './support/packages.ts';

const COUNT = Number(process.env.PREAPPLY_SEEDS ?? 30);
/** The last two depend on the order in which a function gets its items. */
const SEEDS = [...new Set([...Array(COUNT).keys(), 64, 70])];

/** Does what its config says to each resource whose number leaves `rest` when divided by `every`. */
const SCRIPTED = foreign(`
  const { action, every, rest, step, path } = list.functionConfig.data;
  const isChosen = ({ kind, metadata }) => kind !== 'Kptfile' && /\\d+/.exec(metadata.name)[0] % every == rest;
  const note = (item, key, value) => {
    for (const prefix of ['', 'internal.']) item.metadata.annotations[prefix + 'config.kubernetes.io/' + key] = value;
  };
  const made = ({ metadata }) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: metadata.name + '-' + step, namespace: metadata.namespace, annotations: {} },
  });
  const actions = {
    edit: (item) => ({ ...item, data: { ...item.data, [step]: 'x', old: undefined } }),
    rename: (item) => ({ ...item, metadata: { ...item.metadata, name: item.metadata.name + step, namespace: 'b' } }),
    relabel: (item) => ({ ...item, metadata: { ...item.metadata, labels: { tier: 'gold' } } }),
    delete: () => [],
    add: (item) => [item, made(item)],
    addToFile(item) {
      const added = made(item);
      note(added, 'path', step + path);
      note(added, 'index', String(list.items.indexOf(item)));
      return [added, item];
    },
    move: (item) => (move(item, step + '/' + item.metadata.name + '.yaml'), item),
    gather: (item) => (note(item, 'path', step + path), note(item, 'index', String(99 - list.items.indexOf(item))), item),
    collide: (item) => (note(item, 'path', 'same.yaml'), note(item, 'index', '0'), item),
    escape: (item) => (move(item, '../' + path), item),
    fail: (item) => ((process.exitCode = 1), item),
  };
  list.items = list.items.flatMap((item) => (isChosen(item) ? actions[action](item) : item))`);

function randomPackage(random: Random): Record<string, string> {
  let [resources, steps] = [0, 0];
  const resource = () => ({
    apiVersion: 'v1',
    kind: random.pick(['ConfigMap', 'Secret', 'Service']),
    metadata: {
      name: `r${resources++}`,
      namespace: random.pick([undefined, 'a', 'b']),
      labels: random.pick([undefined, { tier: 'gold' }, { tier: 'silver' }]),
      annotations: random.pick([undefined, { team: 'web' }]),
    },
    data: { old: 'x', text: 'one\ntwo\n', number: '010' },
  });
  const selector = () =>
    random.pick([
      { kind: 'ConfigMap' },
      { namespace: 'a' },
      { name: `r${random.below(6)}` },
      { labels: { tier: 'gold' } },
      { apiVersion: 'v1', annotations: { team: 'web' } },
    ]);
  // kpt checks the paths in a validator's output before it drops that; we only drop it.
  const step = (faults: string[]) => {
    const safe = ['edit', 'rename', 'relabel', 'delete', 'add', 'addToFile', 'move', 'gather'];
    const action = random.pick(random.oneIn(20) ? faults : safe);
    const every = 1 + random.below(3);
    const configMap = {
      action,
      every,
      rest: random.below(every),
      step: `s${steps++}`,
      path: '.yaml',
    };
    // kpt sends a resource once for each selector that it matches, and then fails.
    const selectors = random.pick([
      [],
      [],
      [selector()],
      [{ kind: 'Secret' }, { kind: 'Service' }],
    ]);
    const exclude = random.oneIn(4) ? [selector()] : [];
    return { ...(random.oneIn(6) ? SET_TTL : { exec: SCRIPTED, configMap }), selectors, exclude };
  };

  const files: Record<string, string> = {};
  const fill = (prefix: string, depth: number) => {
    files[`${prefix}Kptfile`] = kptfile(
      random.some(depth === 0 ? 1 : 0, 3, () => step(['collide', 'escape', 'fail'])),
      random.oneIn(5) ? [step(['fail'])] : [],
    );
    if (random.oneIn(4)) files[`${prefix}.krmignore`] = 'f0.*\n';
    random.some(1, 4, (index) => {
      const name = `${prefix}${random.pick(['', '', 'dir/'])}f${index}`;
      const documents = random.some(
        1,
        3,
        () => `# note\n${stringify(resource(), { indentSeq: random.oneIn(2) })}`,
      );
      if (random.oneIn(6)) files[`${name}.json`] = JSON.stringify(resource());
      else files[`${name}.${random.pick(['yaml', 'yml'])}`] = documents.join('---\n');
    });
    random.some(0, 2 - depth, (index) =>
      fill(`${prefix}${random.pick(['', 'dir/'])}sub${index}/`, depth + 1),
    );
  };
  fill('', 0);
  return files;
}

let changed = 0;

test.each(SEEDS)('kpt and our runner leave the same files and data (seed %d)', (seed) => {
  const files = randomPackage(new Random(seed));
  const [theirs, ours] = [folderWith(files), folderWith(files)];
  const kpt = withPreapply('kpt', ['fn', 'render', '--allow-exec', theirs]);
  const runner = withPreapply('preapply', ['render', '--allow-exec', ours]);
  const isAgreed = (kpt.status === 0) === (runner.status === 0);
  expect(isAgreed ? '' : kpt.stderr + runner.stderr).toBe('');
  expect(resourcesIn(ours)).toEqual(resourcesIn(theirs));
  if (Object.entries(filesIn(ours)).some(([path, text]) => files[path] !== text)) changed++;
});

test('most of those renders changed files, so that agreeing was no trivial matter', () => {
  expect(changed).toBeGreaterThan(SEEDS.length / 2);
});
