// The functions of kpt's catalog that run in process, and the images that they answer to.
import {
  builtinFor,
  loadFunction,
  type FunctionTable,
  type FunctionRef,
} from '../../src/krm/index.ts';
import { applySetters } from './apply-setters/index.ts';
import { isUpstream, parseImage, qualifiedImage, releaseOf } from './images.ts';
import { withoutFallback, type CatalogFunction, type Releases } from './stand-in.ts';

export { qualifiedImage } from './images.ts';
export { Unsupported, withoutFallback } from './stand-in.ts';

/** Each loads on first use, so that a run pays only for what it calls. */
export const RELEASES: ReadonlyMap<string, () => Promise<Releases>> = new Map([
  [
    'apply-replacements',
    async () => (await import('./apply-replacements/index.ts')).applyReplacements,
  ],
  // Most packages call this one, and it brings the code that the others share.
  ['apply-setters', async () => applySetters],
  ['create-setters', async () => (await import('./create-setters/index.ts')).createSetters],
  [
    'enable-gcp-services',
    async () => (await import('./enable-gcp-services/index.ts')).enableGcpServices,
  ],
  [
    'ensure-name-substring',
    async () => (await import('./ensure-name-substring/index.ts')).ensureNameSubstring,
  ],
  ['gen-pkg-context', async () => (await import('./gen-pkg-context/index.ts')).genPkgContext],
  ['kubeconform', async () => (await import('./kubeval/index.ts')).kubeconform],
  ['kubeval', async () => (await import('./kubeval/index.ts')).kubeval],
  ['list-setters', async () => (await import('./list-setters/index.ts')).listSetters],
  [
    'remove-local-config-resources',
    async () =>
      (await import('./remove-local-config-resources/index.ts')).removeLocalConfigResources,
  ],
  ['search-replace', async () => (await import('./search-replace/index.ts')).searchReplace],
  ['set-annotations', async () => (await import('./set-annotations/index.ts')).setAnnotations],
  [
    'set-enforcement-action',
    async () => (await import('./set-enforcement-action/index.ts')).setEnforcementAction,
  ],
  ['set-image', async () => (await import('./set-image/index.ts')).setImage],
  ['set-labels', async () => (await import('./set-labels/index.ts')).setLabels],
  ['set-namespace', async () => (await import('./set-namespace/index.ts')).setNamespace],
  ['set-project-id', async () => (await import('./set-project-id/index.ts')).setProjectId],
  ['starlark', async () => (await import('./starlark/index.ts')).starlark],
  ['upsert-resource', async () => (await import('./upsert-resource/index.ts')).upsertResource],
]);

/** The functions as they are called by name: `preapply fn set-labels`. */
export const CATALOG_FUNCTIONS: FunctionTable = new Map(
  [...RELEASES].map(([name, load]) => [name, async () => withoutFallback((await load()).get())]),
);

/** What can run in process for a step. */
export interface Builtin {
  /** Undefined if the step needs another program. */
  readonly definition?: CatalogFunction;
  /** The upstream release whose work `definition` does, such as `set-namespace v0.4.1`. */
  readonly standsInFor?: string;
  /** Why nothing stands in for an image of the catalog. */
  readonly obstacle?: string;
}

/**
 * Looks among `ours` and the catalog's functions. `imagePrefix` is where an image with a bare name
 * comes from. Throws an `InputError` for a name that no function has.
 */
export async function findBuiltin(
  ours: FunctionTable,
  ref: FunctionRef,
  imagePrefix?: string,
): Promise<Builtin> {
  // kpt has this one built in too, so it has no container to go to.
  if (ref.by === 'image' && ref.text === 'builtins/gen-pkg-context') {
    return { definition: await loadFunction(CATALOG_FUNCTIONS, 'gen-pkg-context') };
  }
  if (!isImage(ref)) {
    return { definition: await builtinFor(new Map([...ours, ...CATALOG_FUNCTIONS]), ref) };
  }
  const image = parseImage({ ...ref, text: qualifiedImage(ref.text, imagePrefix) });
  const load = RELEASES.get(image.name);
  if (load === undefined || !isUpstream(image)) {
    return { definition: await builtinFor(ours, { ...ref, by: 'image' }) };
  }
  if (image.hasDigest) return { obstacle: 'a digest does not say which release it is' };
  const releases = await load();
  const release = releaseOf(image, releases);
  if (release === undefined) return { obstacle: `preapply does not know the tag ${image.tag}` };
  return { definition: releases.get(release), standsInFor: `${image.name} ${release}` };
}

/** A catalog function's name with a tag or a registry, as in `eval set-labels:v0.1`, is one too. */
export function isImage(ref: FunctionRef): boolean {
  if (ref.by !== 'function') return ref.by === 'image';
  const { name } = parseImage(ref);
  return RELEASES.has(name) && (name !== ref.text || ref.tag !== undefined);
}
