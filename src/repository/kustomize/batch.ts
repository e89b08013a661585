// Starting kustomize takes longer than most builds of a Flux repository do. So small builds share one
// run: each becomes a base of one kustomization, with a tag on its objects to tell them apart by.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import {
  child,
  getIn,
  distinctBy,
  groupBy,
  setIn,
  textOf,
  toJson,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { documentsIn, type Builders } from '../builders.ts';
import type { Repository } from '../files/repository.ts';
import {
  fieldsMatching,
  isInline,
  isRemote,
  referencesOf,
  type Kustomization,
} from './kustomization.ts';
import { patchesOf } from './patches.ts';
import { findKustomize, runKustomize } from './run.ts';
import { emptySchema } from './stand-in.ts';
import type { Survey } from './survey.ts';

/** kustomize's time grows with the square of a run's objects, which these limits keep down. */
const MAX_MEMBERS = 16;
const MAX_MEMBER_CHARACTERS = 64_000;

/** Fewer are not worth spreading over two cores. */
const MIN_MEMBERS = 4;

/** The fields of a kustomization whose effect is complete when its own folder has been built. */
const SELF_CONTAINED =
  /^(apiVersion|kind|metadata|resources|bases|components|namespace|patches\w*|labels|commonLabels|commonAnnotations|images|replicas|generatorOptions|(configMap|secret)Generator)$/;

/** The kinds whose references follow an object into another namespace. */
const FOLLOWS_NAMESPACE = /RoleBinding|WebhookConfiguration/;

const TAG = /(?<=^apiVersion: \S+)@(\d+)$/m;

/** A kustomization that can share one run of kustomize with others. */
export interface BatchMember {
  /** What `Builders.once` knows its run by. */
  readonly key: string;
  readonly kustomization: Kustomization;
  /** Its content with the edits of Flux or Argo CD, if they make any. */
  readonly edited?: ValueMap;
  readonly needsBuiltInSchemas: boolean;
}

/**
 * Whether a build is small, and gives the same objects in a batch as by itself. Only at the very end
 * of a run does kustomize add hashes to names and bring references up to date, and that step would
 * mix up the members of a batch. So a member must give it nothing to do, by renaming nothing.
 */
export function fitsInBatch(repository: Repository, survey: Survey): boolean {
  const { kustomizations, inputs } = survey;
  if (!kustomizations.every((one) => isSelfContained(repository, one))) return false;
  const texts = [...inputs].map((file) => repository.text(file) ?? '');
  const setsNamespace = kustomizations.some(({ value }) => value.namespace !== undefined);
  return (
    texts.reduce((sum, { length }) => sum + length, 0) <= MAX_MEMBER_CHARACTERS &&
    !(setsNamespace && texts.some((text) => FOLLOWS_NAMESPACE.test(text)))
  );
}

function isSelfContained(repository: Repository, kustomization: Kustomization): boolean {
  const { value } = kustomization;
  const hasPlainName = (options: Value | undefined): boolean =>
    child(options, 'disableNameSuffixHash') === true;
  const generators = ['configMapGenerator.*', 'secretGenerator.*']
    .flatMap((pattern) => fieldsMatching(value, pattern))
    .map((field) => getIn(value, field));
  return (
    Object.keys(value).every((key) => SELF_CONTAINED.test(key)) &&
    referencesOf(kustomization).every(({ target }) => !isRemote(target)) &&
    (hasPlainName(value.generatorOptions) ||
      generators.every((generator) => hasPlainName(child(generator, 'options')))) &&
    // These options allow a patch to change a name or a kind.
    fieldsMatching(value, 'patches.*.options').length === 0 &&
    patchesOf(repository, kustomization).every(
      ({ at }) => !/^(kind|metadata(\/name(space)?)?)$/.test(at.join('/')),
    )
  );
}

/** Divides members into batches, of which there are enough to keep this many cores at work. */
export function inBatches(members: readonly BatchMember[], cores: number): BatchMember[][] {
  const distinct = distinctBy(members, ({ key }) => key);
  return [...groupBy(distinct, (one) => one.needsBuiltInSchemas).values()].flatMap((alike) => {
    const size = Math.min(MAX_MEMBERS, Math.max(MIN_MEMBERS, Math.ceil(alike.length / cores)));
    const count = Math.ceil(alike.length / size);
    return Array.from({ length: count }, (_, batch) =>
      alike.filter((_, index) => index % count === batch),
    );
  });
}

/**
 * Builds the members in one run, and leaves each one's output with `builders`, where its recipe finds
 * it. If anything goes wrong nothing is left there, so that each is built by itself and shows its fault.
 */
export async function buildBatch(
  builders: Builders,
  members: readonly BatchMember[],
): Promise<void> {
  const program = findKustomize(builders);
  if (program === undefined || members.length < 2) return;
  const top = builders.temporaryFolder();
  const resources = members.map((member, index) => {
    const folder = join(top, String(index));
    mkdirSync(folder);
    writeKustomization(folder, { ...seenFrom(folder, member), replacements: [tagging(index)] });
    return String(index);
  });
  const needsSchemas = members.some((one) => one.needsBuiltInSchemas);
  writeKustomization(top, { resources, ...(!needsSchemas && emptySchema(builders)) });

  const { stdout } = await runKustomize(builders, program, top);
  if (stdout === undefined) return;
  const byTag = groupBy(documentsIn(stdout), (text) => TAG.exec(text)?.[1]);
  if (byTag.has(undefined)) return;
  for (const [index, { key }] of members.entries()) {
    const own = byTag.get(String(index))?.map((text) => text.replace(TAG, ''));
    if (own === undefined) continue;
    void builders.once(key, () => Promise.resolve({ stdout: own.join('---\n'), stderr: '' }));
  }
}

/** A kustomization for `folder` that builds the same objects as the member. */
function seenFrom(folder: string, { kustomization, edited }: BatchMember): ValueMap {
  const wayTo = (path: string): string => relative(folder, resolve(kustomization.folder, path));
  if (edited === undefined) return { resources: [wayTo('.')] };
  const references = referencesOf({ ...kustomization, value: edited });
  return references.reduce((value, { role, target, field }) => {
    if (role === 'patch' && isInline(target)) return value;
    const key = textOf(getIn(value, field)).slice(0, -target.length);
    return setIn(value, field, key + wayTo(target));
  }, edited);
}

/** Appends `@INDEX` to each `apiVersion`, so that two members may hold objects of the same name. */
function tagging(index: number): ValueMap {
  const target = { select: {}, fieldPaths: ['apiVersion'], options: { delimiter: '@', index: 1 } };
  return { sourceValue: String(index), targets: [target] };
}

function writeKustomization(folder: string, value: ValueMap): void {
  writeFileSync(join(folder, 'kustomization.yaml'), toJson(value));
}
