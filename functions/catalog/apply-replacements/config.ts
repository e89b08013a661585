// The `replacements` of an ApplyReplacements, which are those of a kustomization.
import { Settings, type Resource } from '../../../src/krm/index.ts';
import { holds, parseSelector, type LabelSelector } from '../../../src/kube/index.ts';
import { InputError, isList, isMap } from '../../../src/value/index.ts';
import { resolvePlain } from '../../../src/yaml/index.ts';
import { isOfType } from '../common/identity.ts';

type Test = (item: Resource) => boolean;

export interface FieldOptions {
  readonly delimiter: string | undefined;
  readonly index: number;
  readonly create: boolean;
}

export interface Source extends FieldOptions {
  readonly selects: Test;
  readonly fieldPath: string;
  readonly settings: Settings;
}

export interface Target extends FieldOptions {
  readonly selects: Test;
  readonly fieldPaths: readonly string[];
}

export interface Replacement {
  readonly source: Source;
  readonly targets: readonly Target[];
}

const DEFAULT_PATH = 'metadata.name';

export function readReplacements(config: Resource): Replacement[] {
  return at(new Settings(config), 'replacements')
    .list()
    .map((settings) => {
      const source = at(settings, 'source');
      const targets = at(settings, 'targets');
      if (source.value === undefined || !isList(targets.value)) {
        throw settings.refusal('give a source and a list of targets');
      }
      return { source: readSource(source), targets: targets.list().map(readTarget) };
    });
}

/** Upstream reads the config as Go reads JSON: unknown keys are ignored, and so is a key's case. */
function at(settings: Settings, key: string): Settings {
  const { value = {} } = settings;
  if (!isMap(value)) throw settings.refusal('expected a map');
  const written = Object.keys(value).findLast((name) => name.toLowerCase() === key.toLowerCase());
  return settings.at(written ?? key);
}

function readSource(settings: Settings): Source {
  return {
    ...readOptions(at(settings, 'options')),
    selects: identityTest(settings) ?? (() => true),
    fieldPath: at(settings, 'fieldPath').text() ?? DEFAULT_PATH,
    settings,
  };
}

function readTarget(settings: Settings): Target {
  const select = at(settings, 'select');
  if (select.value === undefined) throw settings.refusal('give a select');
  const testsOf = (selector: Settings): Test[] =>
    [identityTest(selector), metadataTest(selector)].filter((test) => test !== undefined);
  // An item must pass both tests of `select`, yet either test of a `reject` is enough to reject it.
  const wanted = testsOf(select);
  const rejected = at(settings, 'reject').list().flatMap(testsOf);
  const paths = at(settings, 'fieldPaths').list();
  return {
    ...readOptions(at(settings, 'options')),
    selects: (item) => wanted.every((test) => test(item)) && !rejected.some((test) => test(item)),
    fieldPaths: paths.length === 0 ? [DEFAULT_PATH] : paths.map((path) => path.text() ?? ''),
  };
}

function readOptions(settings: Settings): FieldOptions {
  const index = Number(at(settings, 'index').text() ?? 0);
  if (!Number.isInteger(index)) throw at(settings, 'index').refusal('expected a whole number');
  const create = resolvePlain(at(settings, 'create').text() ?? 'false');
  if (typeof create !== 'boolean') throw at(settings, 'create').refusal('expected true or false');
  return { delimiter: at(settings, 'delimiter').text(), index, create };
}

/** Undefined if the selector says nothing of an item's type, name or namespace. */
function identityTest(settings: Settings): Test | undefined {
  const parts = ['group', 'version', 'kind', 'name', 'namespace'].map((key) =>
    at(settings, key).text(),
  );
  if (parts.every((part) => part === undefined)) return undefined;
  const [group, version, kind, name, namespace] = parts;
  return (item) =>
    isOfType(item, { group, version, kind }) &&
    (name === undefined || name === item.name) &&
    (namespace === undefined || namespace === (item.namespace || 'default'));
}

/** Undefined if the selector says nothing of labels or annotations. */
function metadataTest(settings: Settings): Test | undefined {
  const labels = readSelector(at(settings, 'labelSelector'));
  const annotations = readSelector(at(settings, 'annotationSelector'));
  if (labels.length + annotations.length === 0) return undefined;
  return (item) =>
    labels.every((requirement) => holds(requirement, item.label(requirement.key))) &&
    annotations.every((requirement) => holds(requirement, item.annotation(requirement.key)));
}

function readSelector(settings: Settings): LabelSelector {
  const text = settings.text();
  try {
    return text === undefined ? [] : parseSelector(text);
  } catch (problem) {
    throw problem instanceof InputError ? settings.refusal(problem.reason) : problem;
  }
}
