import { warning, type Resource, type Result, type RunOutput } from '../../../src/krm/index.ts';
import {
  decodeUtf8,
  LIBRARY,
  runThread,
  StarlarkError,
  type Exports,
} from '../../../src/starlark/index.ts';
import { Failure } from '../stand-in.ts';
import { Context, NO_OPEN_API } from './context.ts';
import { krmfn, type TypeMatcher } from './krmfn.ts';
import { ScriptConfig } from './script-config.ts';

export interface Behaviour {
  readonly hasKrmfn: boolean;
  /** Whether its go.starlark.net is from 2023 or earlier. */
  readonly isLegacy: boolean;
  /** Whether `match_gvk` takes its apiVersion as a version of the core group, and so misses others. */
  readonly matchesCoreGroupOnly: boolean;
}

/** The real function has these too. */
const CONTAINER_MODULES = /^(bsoup|encoding\/csv|geo|html|http|time|xlsx|zipfile)\.star$/;

/** Why only the real function can run this config, if so. A faulty one fails here as well as there. */
export function lacks(config: Resource | undefined): string | undefined {
  try {
    const source = new ScriptConfig(config);
    const module = source.parse().loads.find((name) => CONTAINER_MODULES.test(name));
    if (module) return `the script loads ${module}`;
    return /^[^#\n]*\bctx\.open_api\b/m.test(source.text) ? NO_OPEN_API : undefined;
  } catch (problem) {
    if (problem instanceof Failure || problem instanceof StarlarkError) return undefined;
    throw problem;
  }
}

export async function run(
  behaviour: Behaviour,
  items: readonly Resource[],
  config: Resource | undefined,
): Promise<RunOutput> {
  const source = new ScriptConfig(config);
  const results: Result[] = [];
  let stderr = '';
  try {
    const script = source.parse();
    const modules = new Map<string, Exports | undefined>();
    for (const name of script.loads) modules.set(name, await LIBRARY.get(name)?.());
    if (behaviour.hasKrmfn) modules.set('krmfn.star', krmfn(typeMatcher(behaviour, results)));
    const output = runThread(
      () => {
        const context = new Context(items, source.config);
        script.run({
          predeclared: new Map([['ctx', context]]),
          modules: (name) => modules.get(name),
        });
        return context.collectItems();
      },
      { isLegacy: behaviour.isLegacy, onPrinted: (text) => (stderr = decodeUtf8(text)) },
    );
    return { items: output, results, stderr };
  } catch (problem) {
    if (!(problem instanceof StarlarkError)) throw problem;
    return { items, results: [...results, source.resultOf(problem)], stderr };
  }
}

function typeMatcher({ matchesCoreGroupOnly }: Behaviour, results: Result[]): TypeMatcher {
  return (actual, { apiVersion, kind }) => {
    const isMatch =
      [actual.apiVersion, ''].includes(apiVersion) && [actual.kind, ''].includes(kind);
    if (!isMatch || !matchesCoreGroupOnly) return isMatch;
    if (apiVersion !== '' && kind !== '' && !apiVersion.includes('/')) return true;
    const message =
      `in this release, match_gvk is false for every "${decodeUtf8(apiVersion)}" ${decodeUtf8(kind)}; ` +
      'use the tag v0.5.0, or compare apiVersion and kind in the script';
    if (results.length === 0) results.push(warning('match-gvk-missed', message));
    return false;
  };
}
