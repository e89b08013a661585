import { relative, sep } from 'node:path';
import { findBuiltin, isImage } from '../../functions/catalog/index.ts';
import { FUNCTIONS } from '../../functions/index.ts';
import { imageFor, withTag, type FunctionRef, type Resource } from '../krm/index.ts';
import { child, InputError, listOf, type Value } from '../value/index.ts';
import type { Evaluation } from './evaluate.ts';
import { KPTFILE } from './package/find-files.ts';

/** An edit that records an evaluation in the top Kptfile, in place of a step with the same function. */
export async function stepSaver(
  { ref, config, selectors, exclude }: Evaluation,
  directory: string,
  { type, fnConfig }: { readonly type?: 'mutator' | 'validator'; readonly fnConfig?: string },
): Promise<(items: readonly Resource[]) => Resource[]> {
  const role = type ?? (await findBuiltin(FUNCTIONS, ref)).definition?.role ?? 'mutator';
  const [key, name] = asSaved(ref);
  const configPath = fnConfig && relative(directory, fnConfig).replaceAll(sep, '/');
  if (configPath?.startsWith('../')) {
    throw new InputError('to save it, --fn-config must be in the package');
  }
  const configMap = config.map(['data']);
  const step: Value = {
    [key]: name,
    ...(configPath ? { configPath } : Object.keys(configMap).length > 0 && { configMap }),
    ...(selectors.length > 0 && { selectors: selectors.map((selector) => ({ ...selector })) }),
    ...(exclude.length > 0 && { exclude: exclude.map((selector) => ({ ...selector })) }),
  };

  return (items) => {
    const position = items.findIndex(({ origin }) => origin.location?.path === KPTFILE);
    const kptfile = items[position];
    if (kptfile === undefined) throw new InputError('--save needs a Kptfile', { file: directory });
    const path = ['pipeline', `${role}s`];
    const earlier = listOf(kptfile.get(path));
    const same = earlier.findIndex((other) => child(other, key) === name);
    return items.with(position, kptfile.with([...path, same < 0 ? earlier.length : same], step));
  };
}

/** How a Kptfile names the function. A tag goes into the image, as older kpt has no `tag` field. */
function asSaved(ref: FunctionRef): readonly [key: 'image' | 'exec', name: string] {
  const { by, text, tag } = ref;
  if (isImage(ref)) return ['image', tag ? withTag(text, tag) : text];
  if (by === 'exec') return ['exec', text];
  // The catalog's functions have no image that behaves as they do by name.
  return FUNCTIONS.has(text) ? ['image', imageFor(text)] : ['exec', `preapply fn ${text}`];
}
