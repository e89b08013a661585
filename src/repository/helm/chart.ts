import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { isFile, isFolder } from '../../render/index.ts';
import { listAt, textAt, type Place } from '../../value/index.ts';
import type { Repository } from '../files/repository.ts';

export interface Chart {
  readonly folder: string;
  readonly isLibrary: boolean;
  readonly place: Place;
  /** Its absolute files. A folder of examples or manifests beside the templates is no part of it. */
  readonly inputs: ReadonlySet<string>;
  /** The dependencies that its `charts` folder lacks. */
  readonly absent: readonly Dependency[];
}

export interface Dependency {
  readonly name: string;
  /** The absolute folder of one whose repository is a `file://` path. */
  readonly folder?: string;
  readonly place: Place;
}

const OTHER_FOLDER = /^(examples?|manifests|deploy|docs?|k8s|kubernetes|kustomize)[\\/]/;
const REMOTE_REFERENCE =
  /"\$(ref|dynamicRef|id|schema)"\s*:\s*"(?!#|https?:\/\/json-schema\.org\/)[^"]*[:\\]/g;
const MAX_ARCHIVE_BYTES = 256 * 2 ** 20;
const MAX_DEPTH = 20;

export function readChart(repository: Repository, folder: string): Chart | undefined {
  const file = join(folder, 'Chart.yaml');
  if (!isFile(file)) return undefined;
  const [chart] = repository.parsed(file).documents;
  const [requirements = chart] = repository.parsed(join(folder, 'requirements.yaml')).documents;
  const files = filesBelow(folder);
  const subcharts = files.flatMap((path) => {
    if (dirname(path) === join(folder, 'charts')) return basename(path).replace(/-v?\d+\.\d.*/, '');
    const isSubchart = basename(path) === 'Chart.yaml' && resolve(path, '../../..') === folder;
    return isSubchart ? textAt(repository.parsed(path).documents[0]?.value, 'name') : [];
  });
  const dependencies = listAt(requirements?.value, 'dependencies').map((entry, index) => {
    const path = /^file:\/\/(.*)/.exec(textAt(entry, 'repository'))?.[1];
    return {
      name: textAt(entry, 'name'),
      folder: path === undefined ? undefined : resolve(folder, path),
      place: requirements?.placeOf(['dependencies', index]) ?? {},
    };
  });
  return {
    folder,
    isLibrary: textAt(chart?.value, 'type') === 'library',
    place: { file: repository.shown(file) },
    inputs: new Set(files.filter((path) => !OTHER_FOLDER.test(relative(folder, path)))),
    absent: dependencies.filter(({ name }) => !subcharts.includes(name)),
  };
}

/** Through links, as Helm loads a chart. */
export function filesBelow(folder: string, depth = 0): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isFile()) return path;
    if (!isFolder(path)) return isFile(path) ? path : [];
    return entry.name === '.git' || depth === MAX_DEPTH ? [] : filesBelow(path, depth + 1);
  });
}

/** Whether Helm might download part of a `values.schema.json`, which no flag forbids. */
export function hasRemoteSchema(folder: string): boolean {
  return filesBelow(folder).some((file) => {
    // An archive is not unpacked, so any schema in it counts.
    if (file.endsWith('.tgz')) return mayHoldSchema(file);
    return basename(file) === 'values.schema.json' && refersOutside(readFileSync(file, 'utf8'));
  });
}

/** An `$id` is fetched only as the base of a reference that is relative. */
function refersOutside(schema: string): boolean {
  const keys = [...schema.matchAll(REMOTE_REFERENCE)].map(([, key]) => key);
  const hasRelative = /"\$ref"\s*:\s*"[^#]/.test(schema);
  return /\\u00[2-7]/.test(schema) || keys.some((key) => key !== 'id' || hasRelative);
}

function mayHoldSchema(archive: string): boolean {
  try {
    const tar = gunzipSync(readFileSync(archive), { maxOutputLength: MAX_ARCHIVE_BYTES });
    return tar.includes('values.schema.json') || tar.includes('.tgz\0');
  } catch {
    return true;
  }
}
