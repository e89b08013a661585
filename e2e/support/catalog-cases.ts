// Runs of kpt with the real catalog functions, as recorded in catalog-cases.tar.xz, and ours of the same.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { inlineConfig } from '../../src/krm/index.ts';
import {
  evaluate,
  folderInput,
  NeedsProgram,
  readConfigFile,
  render,
  type Rendering,
} from '../../src/render/index.ts';
import { InputError, toJson } from '../../src/value/index.ts';
import { readDocuments } from '../../src/yaml/index.ts';

/** What a run left behind. A failed one has only `ok`. */
export interface Outcome {
  readonly ok: boolean;
  /** The documents of each manifest, as Kubernetes reads them. */
  readonly files?: Record<string, unknown>;
  /** The `# kpt-set:` patterns of each file that has some, sorted. */
  readonly setterComments?: Record<string, string[]>;
}

interface Recording extends Outcome {
  readonly command: readonly string[];
  /** The files whose data kpt changed. */
  readonly changed?: readonly string[];
}

const OPTIONS = { inProcessOnly: true };

/** Unpacks the cases into a folder, and gives their names. */
export function unpackCases(folder: string): string[] {
  const data = process.env.PREAPPLY_SHARED_DATA;
  if (data === undefined) throw new Error('set PREAPPLY_SHARED_DATA: see docs/development.md');
  execFileSync('tar', ['-xf', join(data, 'catalog-cases.tar.xz'), '-C', folder]);
  return readdirSync(folder).filter((name) => name.includes('--'));
}

export function recordedOutcome(folder: string): Outcome {
  const { ok, files, setterComments } = recordingIn(folder);
  return ok ? { ok, files, setterComments } : { ok };
}

/** Our run of a case, in memory. */
export async function ourOutcome(folder: string): Promise<Outcome | 'needs a container'> {
  const input = join(folder, 'input');
  const recording = recordingIn(folder);
  let rendering: Rendering;
  let texts: Map<string, string | undefined>;
  try {
    rendering = await run(input, recording.command);
    texts = new Map([
      ...manifestsIn(input),
      ...rendering.changes.map(({ path, after }) => [path, after] as const),
    ]);
  } catch (problem) {
    if (!(problem instanceof InputError)) throw problem;
    return problem instanceof NeedsProgram ? 'needs a container' : { ok: false };
  }
  if (!rendering.passed) return { ok: false };

  const files: Record<string, unknown> = {};
  const setterComments: Record<string, string[]> = {};
  for (const [path, text] of texts) {
    if (text === undefined) continue;
    const documents = readDocuments(text).flatMap(({ value }) => (value === null ? [] : [value]));
    // The recording reads a block scalar that ends a file with no line break as kpt does, and we as
    // kubectl does. That is no difference in a file that neither run changed.
    const isLeftAlone =
      !text.endsWith('\n') &&
      !recording.changed?.includes(path) &&
      !rendering.changes.some((change) => change.path === path);
    files[path] = isLeftAlone ? recording.files?.[path] : JSON.parse(toJson(documents));
    const patterns = [...text.matchAll(/# kpt-set: (.*)/g)].map(([, pattern = '']) =>
      pattern.trim(),
    );
    if (patterns.length > 0) setterComments[path] = patterns.sort();
  }
  return { ok: true, files, setterComments };
}

/** Each field in which two outcomes differ, such as `files/app.yaml/0/spec/replicas`, or just `ok`. */
export function differingFields(recorded: Outcome, ours: Outcome): string[] {
  const compare = (a: unknown, b: unknown, path: readonly string[]): string[] => {
    if (!isCollection(a) || !isCollection(b) || Array.isArray(a) !== Array.isArray(b)) {
      return a === b ? [] : [path.join('/')];
    }
    const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
    return [...keys].flatMap((key) => compare(a[key], b[key], [...path, key]));
  };
  return recorded.ok === ours.ok ? compare(recorded, ours, []) : ['ok'];
}

function isCollection(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

export function recordingIn(folder: string): Recording {
  return JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')) as Recording;
}

/** The commands are `render`, `eval IMAGE --fn-config FILE` and `eval IMAGE -- KEY=VALUE...`. */
function run(
  input: string,
  [verb, image = '', flag, ...words]: readonly string[],
): Promise<Rendering> {
  if (verb === 'render') return render(input, OPTIONS);
  const pairs = words.map((word) => word.split(/=(.*)/s) as [string, string]);
  const config =
    flag === '--fn-config'
      ? readConfigFile(join(input, words[0] ?? ''))
      : inlineConfig(Object.fromEntries(pairs));
  const step = { ref: { by: 'image', text: image }, config, selectors: [], exclude: [] } as const;
  return evaluate(() => folderInput(input), step, OPTIONS);
}

function manifestsIn(folder: string): [path: string, text: string][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /(\.ya?ml|\.json|^Kptfile)$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => [relative(folder, file), readFileSync(file, 'utf8')]);
}
