import { isHostAnnotation, listNames, type Resource } from '../../../src/krm/index.ts';
import { holdsScalar, isList, isMap, type Path, type Value } from '../../../src/value/index.ts';
import { withAliasesFollowing } from '../common/aliases.ts';
import { badConfig, INVALID_CONFIG, requireKind } from '../common/config.ts';
import { findFields, INVALID_PATH, parseFieldPath, type ItemTest } from '../common/field-path.ts';
import { scalarAt, WRONG_SHAPE, wrongShape } from '../common/field-specs.ts';
import { withCommentsOf } from '../common/scalars.ts';
import { defineReleases, Failure } from '../stand-in.ts';
import { readReplacements, type Source, type Target } from './config.ts';

/** As kustomize 4.4 replaces. */
const V011 = {
  failsOnMissingTarget: false,
  /** Whether a target's path takes `*`, and a regular expression in `[key=value]`. */
  matchesMany: false,
  /** Whether a scalar target keeps its own type and comment, or gets the source's. */
  keepsTargetType: false,
};
/** As kustomize 5 replaces. */
const V012: typeof V011 = { failsOnMissingTarget: true, matchesMany: true, keepsTargetType: true };

const EXAMPLE = `apiVersion: fn.kpt.dev/v1alpha1
kind: ApplyReplacements
metadata:
  name: name-after-the-deployment
replacements:
  - source:
      kind: Deployment
      name: storefront
      fieldPath: metadata.name
    targets:
      - select:
          kind: ConfigMap
        fieldPaths:
          - metadata.labels.[app.kubernetes.io/part-of]
        options:
          create: true
      - select:
          name: storefront
        fieldPaths:
          - spec.template.spec.containers.[name=storefront].envFrom.0.configMapRef.name
        options:
          delimiter: "-"
          index: 0
`;

export const applyReplacements = defineReleases({
  releases: { 'v0.1.0': V011, 'v0.1.1': V011, 'v0.1.2': V012 },
  lastOnGcr: 'v0.1.1',
  define: (behaviour) => ({
    name: 'apply-replacements',
    summary: 'Copies values from one resource to fields of others.',
    description:
      'The config is an ApplyReplacements, whose `replacements` are written as in a kustomization. ' +
      'They run in order, and each one sees the changes of those before it.',
    exampleFile: EXAMPLE,
    options: {},
    codes: {
      'invalid-source':
        'A source selects no resource or several, or its field is missing or empty.',
      'missing-target': 'A selected resource lacks a target field. Releases before v0.1.2 skip it.',
      ...INVALID_CONFIG,
      ...INVALID_PATH,
      ...WRONG_SHAPE,
    },
    lacks: (config) =>
      holdsScalar(config?.get(['replacements']) ?? null, (text) =>
        namesHostAnnotation(String(text)),
      )
        ? "a replacement uses one of kpt's own annotations"
        : undefined,
    async run({ items, configResource }) {
      const replacements = readReplacements(requireKind(configResource, ['ApplyReplacements']));
      const matchesMany = behaviour.matchesMany ? await regularExpressionTest() : undefined;
      const rules = { ...behaviour, matchesMany };
      let current = items;
      for (const { source, targets } of replacements) {
        const copied = sourceValue(current, source);
        for (const target of targets) {
          current = current.map((item) =>
            target.selects(item)
              ? withAliasesFollowing(item, replaceIn(item, target, copied, rules))
              : item,
          );
        }
      }
      return { items: current };
    },
  }),
});

type Rules = Omit<typeof V011, 'matchesMany'> & { readonly matchesMany: ItemTest | undefined };

/** What a source gives: a field of an item, or one piece of that field's text. */
interface Copied {
  readonly item: Resource;
  readonly field: Path;
  readonly value: Value;
  /** Undefined for a map or a list. */
  readonly text: string | undefined;
}

/** In a path or an annotation selector. In process, items do not carry those annotations. */
function namesHostAnnotation(text: string): boolean {
  return text
    .replaceAll('\\', '')
    .replace('metadata.annotations.', '')
    .split(/[^\w./-]/)
    .some(isHostAnnotation);
}

async function regularExpressionTest(): Promise<ItemTest> {
  const { compilePattern } = await import('../../../src/go/index.ts');
  return (value, text) => {
    const pattern = compilePattern(value);
    if (pattern instanceof Error) {
      throw badConfig(`"${value}" is no regular expression: ${pattern.message}`);
    }
    return pattern.matcher(text).find();
  };
}

function sourceValue(items: readonly Resource[], source: Source): Copied {
  const { fieldPath, delimiter, index, settings } = source;
  const refusal = (message: string): Failure =>
    new Failure('invalid-source', message, settings.resource, settings.path);
  const selected = items.filter(source.selects);
  const [item, second] = selected;
  if (item === undefined) throw refusal('the source selects no item');
  if (second !== undefined) {
    throw refusal(`the source selects several items: ${listNames(selected)}`);
  }

  const [field] = findFields(item, parseFieldPath(fieldPath)).fields;
  const value = (field && item.get(field)) ?? null;
  if (!field || value === null || (typeof value === 'object' && Object.keys(value).length === 0)) {
    throw refusal(`${fieldPath} is missing or empty in ${String(item)}`);
  }
  if (delimiter === undefined) return { item, field, value, text: item.text(field) };
  const pieces = scalarAt(item, field).split(delimiter);
  const text = pieces[index];
  if (text !== undefined) return { item, field, value, text };
  throw refusal(
    `${fieldPath} in ${String(item)} has ${pieces.length} piece(s), so no index ${index}`,
  );
}

function replaceIn(original: Resource, target: Target, copied: Copied, rules: Rules): Resource {
  const options = { create: target.create, matchesMany: rules.matchesMany };
  return target.fieldPaths.reduce((current, fieldPath) => {
    const { item, fields } = findFields(current, parseFieldPath(fieldPath), options);
    if (fields.length === 0 && rules.failsOnMissingTarget) {
      const advice = target.create ? '' : '; set options.create to make it';
      throw new Failure('missing-target', `there is no field ${fieldPath}${advice}`, item);
    }
    return fields.reduce(
      (edited, field) => replaceField(edited, field, target, copied, rules),
      item,
    );
  }, original);
}

function replaceField(
  item: Resource,
  field: Path,
  { delimiter, index }: Target,
  copied: Copied,
  { keepsTargetType }: Rules,
): Resource {
  const old = item.get(field);
  if ((old ?? null) !== null && shapeOf(old) !== shapeOf(copied.value)) {
    throw wrongShape(item, field, `${shapeOf(copied.value)}, as its source is`);
  }
  let { text } = copied;
  if (delimiter !== undefined) {
    const pieces = scalarAt(item, field).split(delimiter);
    const piece = text ?? scalarAt(copied.item, copied.field);
    text = pieces.toSpliced(Math.max(index, 0), index < 0 ? 0 : 1, piece).join(delimiter);
  }
  if (keepsTargetType && text !== undefined) {
    return typeof old === 'string' ? item.with(field, text) : item.withPlain(field, text);
  }
  const edited =
    text === undefined || typeof copied.value === 'string'
      ? item.with(field, text ?? copied.value)
      : item.withPlain(field, text);
  // The comment on a map or a list is its key's, which is not copied.
  const commented = withCommentsOf(copied.item, copied.field, edited, field);
  return text === undefined ? commented.withLineComment(field, item.lineComment(field)) : commented;
}

function shapeOf(value: Value | undefined): string {
  if (isMap(value)) return 'a map';
  return isList(value) ? 'a list' : 'a single value';
}
