import {
  info,
  option,
  warning,
  type Resource,
  type Result,
  type RunOutput,
} from '../../../src/krm/index.ts';
import { badConfig, INVALID_CONFIG, PACKAGE_CONTEXT, requireKind } from '../common/config.ts';
import { dependencyOf, withDependency } from '../common/depends-on.ts';
import {
  fieldsOf,
  readFieldSpecs,
  scalarAt,
  WRONG_SHAPE,
  type FieldSpec,
} from '../common/field-specs.ts';
import { DUPLICATE_RESOURCE, firstDuplicate, refuseDuplicates } from '../common/identity.ts';
import { defineReleases, Failure } from '../stand-in.ts';
import { choose, type Occurrence } from './choice.ts';
import { followerOf } from './dependencies.ts';
import { isBinding, namespaceFields } from './fields.ts';
import { BY_NAME, RELEASES, type Behaviour } from './releases.ts';

interface Request {
  readonly namespace: string;
  readonly matcher: string | undefined;
  readonly specs: readonly FieldSpec[];
}

export const setNamespace = defineReleases({
  releases: RELEASES,
  lastOnGcr: 'v0.4.1',
  byName: BY_NAME,
  define: (behaviour) => ({
    name: 'set-namespace',
    summary: 'Moves resources to a namespace, with the references between them.',
    description:
      'It also renames Namespaces, and updates the subjects of role bindings, the Services of ' +
      'APIServices and conversion webhooks, and `depends-on`. The config is a ConfigMap or a ' +
      "SetNamespace. Given the ConfigMap `kptfile.kpt.dev`, it uses the package's name.",
    example: { namespace: 'staging' },
    options: {
      namespace: option.text('Move the resources to this namespace.'),
      namespaceMatcher: option.text('Replace only this namespace.'),
    },
    codes: {
      'namespace-set': 'This counts the fields that were changed.',
      'namespace-not-set': 'The release cannot use its config or its input, and changed nothing.',
      'matcher-ignored': 'The release has no namespaceMatcher, and replaced every namespace.',
      ...INVALID_CONFIG,
      ...DUPLICATE_RESOURCE,
      ...WRONG_SHAPE,
    },
    run({ items, config, configResource }) {
      let request: Request;
      try {
        request = readRequest(behaviour, config, configResource);
      } catch (problem) {
        if (behaviour.failsOnBadConfig || !(problem instanceof Failure)) throw problem;
        return { items, results: [warning('namespace-not-set', problem.message, configResource)] };
      }
      if (behaviour.isKustomize) refuseDuplicates(items);
      return move(behaviour, items, request);
    },
  }),
});

function readRequest(
  { isKustomize, replaces }: Behaviour,
  keys: { readonly namespace?: string; readonly namespaceMatcher?: string },
  given: Resource | undefined,
): Request {
  const formerKinds = isKustomize ? ['SetNamespaceConfig'] : [];
  const config = requireKind(given, ['ConfigMap', 'SetNamespace', ...formerKinds]);
  const isPackageContext = !isKustomize && config.name === PACKAGE_CONTEXT;
  const namespace = keys.namespace ?? (isPackageContext ? config.text(['data', 'name']) : '');
  if (!namespace) throw badConfig(`give a ${isPackageContext ? 'name' : 'namespace'}`, config);
  // v0.3 looks for it under `data` even in a SetNamespace.
  const isMatcherRead = replaces !== 'the-only-one' || config.kind === 'ConfigMap';
  return {
    namespace,
    matcher: isMatcherRead ? keys.namespaceMatcher : undefined,
    specs: isKustomize ? readFieldSpecs(config, 'additionalNamespaceFields') : [],
  };
}

function move(behaviour: Behaviour, items: readonly Resource[], request: Request): RunOutput {
  const { namespace, matcher, specs } = request;
  const visited = behaviour.isKustomize ? items : items.filter((item) => !item.isLocalConfig);
  const accounts = new Set(
    visited.filter(({ kind }) => kind === 'ServiceAccount').map(({ name }) => name),
  );
  const occurrences = visited.flatMap((item) =>
    [...namespaceFields(item, behaviour, accounts), ...fieldsOf(item, specs)].map(
      (field): Occurrence => ({ item, field, value: scalarAt(item, field) }),
    ),
  );
  const choice = choose(behaviour, occurrences, namespace, matcher);
  if (typeof choice === 'string') return { items, results: [warning('namespace-not-set', choice)] };

  const edits = new Map<Resource, Resource>();
  const replaced: string[] = [];
  for (const occurrence of occurrences) {
    const { item, field, value } = occurrence;
    const chosen = choice(occurrence);
    if (chosen === value) continue;
    edits.set(item, (edits.get(item) ?? item).with(field, chosen));
    if (chosen === namespace) replaced.push(value);
  }
  const oldNamespaces = new Set(replaced);
  const follows = followerOf(behaviour, { visited, occurrences, oldNamespaces, matcher });
  for (const item of visited) {
    const dependency = dependencyOf(item);
    if (dependency === undefined || !follows(item, dependency)) continue;
    edits.set(item, withDependency(edits.get(item) ?? item, { ...dependency, namespace }));
  }

  for (const item of behaviour.addsSubjects ? visited.filter(isBinding) : []) {
    if (item.value.subjects === undefined) {
      edits.set(item, (edits.get(item) ?? item).with(['subjects'], []));
    }
  }

  const moved = items.map((item) => edits.get(item) ?? item);
  const old = [...oldNamespaces].map((name) => `"${name}"`).join(',');
  const summary =
    replaced.length === 0
      ? `all namespaces are already "${namespace}". no value changed`
      : `namespace ${old} updated to "${namespace}", ${replaced.length} value(s) changed`;
  const results = [info('namespace-set', summary), ...warningsAbout(moved, behaviour, matcher)];
  return { items: moved, results };
}

function warningsAbout(
  moved: readonly Resource[],
  { replaces }: Behaviour,
  matcher: string | undefined,
): Result[] {
  const results: Result[] = [];
  if (replaces === 'all' && matcher !== undefined) {
    const message = 'this release ignores namespaceMatcher; v0.4.2 and later honour it';
    results.push(warning('matcher-ignored', message));
  }
  const duplicate = firstDuplicate(moved.filter((item) => !item.isLocalConfig));
  if (duplicate !== undefined) {
    const message = 'another resource now has the same type, namespace and name';
    results.push(warning('duplicate-resource', message, duplicate));
  }
  return results;
}
