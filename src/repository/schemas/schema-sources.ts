import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readResources, warning, type Resource, type Result } from '../../krm/index.ts';
import { isCrd, isOpenApiDocument, type KindSchema } from '../../kube/index.ts';
import { isFolder, manifestPaths, readText } from '../../render/index.ts';
import { refusalResult } from '../../report/index.ts';
import {
  concurrently,
  groupBy,
  InputError,
  isMap,
  type Value,
  type ValueMap,
} from '../../value/index.ts';
import { textIfAny } from '../files/read-if-possible.ts';
import { schemaFromCatalog } from './catalog-schema.ts';
import { isTemplate, isUrl, LAYOUTS, locationsOf, patternOf, shownLocation } from './location.ts';

const DOWNLOADS_AT_ONCE = 8;
const CATALOG_FILE = /(^|[\\/])[a-z0-9]+[_-][^\\/]*v\d\w*\.json$/;

interface Catalog {
  readonly given: string;
  readonly templates: readonly string[];
  /** Values for `.NormalizedKubernetesVersion` that its folders have. */
  readonly releases?: readonly string[];
}

/** What `--schemas` names: CRDs and OpenAPI documents, read at once, and catalogs, asked by kind. */
export class SchemaSources {
  readonly documents: Value[] = [];
  readonly #catalogs: Catalog[] = [];
  /** Where each kind's schema came from, by API version and kind. */
  readonly #used = new Map<string, string>();

  /** Throws an `InputError` for a location that holds no schema. */
  static async read(locations: readonly string[]): Promise<SchemaSources> {
    const sources = new SchemaSources();
    for (const location of locations) {
      const before = sources.documents.length + sources.#catalogs.length;
      await sources.#add(location);
      if (sources.documents.length + sources.#catalogs.length > before) continue;
      const reason = '--schemas found no CRD, OpenAPI document or catalog of JSON schemas here';
      throw new InputError(reason, { file: shownLocation(location) });
    }
    return sources;
  }

  get hasCatalogs(): boolean {
    return this.#catalogs.length > 0;
  }

  /** The schemas that the catalogs have for these resources' kinds, and what went wrong. */
  async lookUp(wanted: readonly Resource[], minor: number): Promise<[KindSchema[], Result[]]> {
    const kinds: KindSchema[] = [];
    const results: Result[] = [];
    let missing = wanted;
    for (const { given, templates, releases = ['master', `v1.${minor}.0`] } of this.#catalogs) {
      const found = new Set<Resource>();
      const ask = async (resource: Resource): Promise<void> => {
        for (const location of templates.flatMap((one) => locationsOf(one, resource, releases))) {
          const root = await schemaAt(location);
          if (root === undefined) continue;
          const { apiVersion, kind } = resource;
          const schema = schemaFromCatalog(root);
          // A catalog gives no scope or subresources. These refuse the least.
          kinds.push({
            apiVersion,
            kind,
            plural: '',
            namespaced: true,
            hasStatus: true,
            isCustom: true,
            schema,
          });
          this.#used.set(`${apiVersion} ${kind}`, shownLocation(location));
          return void found.add(resource);
        }
      };
      try {
        await concurrently(missing, DOWNLOADS_AT_ONCE, ask);
        if (isUrl(given) && missing.length > 0 && kinds.length === 0) {
          const message = 'it has no schema for any kind that was asked for; is the URL right?';
          results.push({
            ...warning('unused-schemas', message),
            place: { file: shownLocation(given) },
          });
        }
      } catch (problem) {
        if (!(problem instanceof InputError)) throw problem;
        results.push(refusalResult(problem));
      }
      missing = missing.filter((resource) => !found.has(resource));
    }
    return [kinds, results];
  }

  /** The file or URL of a resource's schema, if a catalog gave it. */
  locationFor({ apiVersion, kind }: Resource): string | undefined {
    return this.#used.get(`${apiVersion} ${kind}`);
  }

  async #add(given: string): Promise<void> {
    if (isTemplate(given)) {
      // Refuses a variable that does not exist, even if no kind will need the catalog.
      locationsOf(given, { apiVersion: 'a/v1', group: 'a', version: 'v1', kind: 'A' }, ['']);
      const templates = given.endsWith('json') ? [given] : LAYOUTS.map((one) => `${given}/${one}`);
      if (isUrl(given) || templates.some(matchesSomeFile)) {
        this.#catalogs.push({ given, templates });
      }
    } else if (!isUrl(given)) await this.#addPath(given);
    else if (/\.(ya?ml|json)(\?|$)/.test(given)) {
      const text = await (
        await import('./download.ts')
      ).download(given, (body) => /CustomResourceDefinition|openapi/.test(body));
      this.#addDocuments(text ?? '', shownLocation(given));
    } else {
      const templates = LAYOUTS.map((layout) => `${given.replace(/\/$/, '')}/${layout}`);
      this.#catalogs.push({ given, templates });
    }
  }

  async #addPath(given: string): Promise<void> {
    const releases = new Set<string>();
    const named = join(given);
    let isCatalog = false;
    for (const [path, files] of groupBy(await manifestPaths([given]), dirname)) {
      const folder = basename(path);
      const release = /^(.*)-standalone/.exec(folder)?.[1];
      if (release !== undefined) {
        releases.add(release);
        isCatalog = true;
        continue;
      }
      for (const file of files) {
        const mayBeSchema = CATALOG_FILE.test(file) && file !== named;
        // A catalog is large, so once one file has shown what it is, the others wait until needed.
        if (mayBeSchema && isCatalog && folder.includes('.')) continue;
        const added = this.#addDocuments(readText(file).text, file);
        isCatalog ||= mayBeSchema && added === 0;
      }
    }
    const templates = LAYOUTS.map((layout) => join(given, layout));
    if (isCatalog) this.#catalogs.push({ given, templates, releases: [...releases, 'master'] });
  }

  #addDocuments(text: string, file: string): number {
    if (!/CustomResourceDefinition|openapi/.test(text)) return 0;
    const values = readResources(text, file).map(({ value }) => value);
    const schemas = values.filter((value) => isCrd(value) || isOpenApiDocument(value));
    for (const schema of schemas) this.documents.push(schema);
    return schemas.length;
  }
}

async function schemaAt(location: string): Promise<ValueMap | undefined> {
  if (!isUrl(location)) return asSchema(textIfAny(location));
  const { download } = await import('./download.ts');
  return asSchema(await download(location, (text) => asSchema(text) !== undefined));
}

/** As in kubeconform, what is no JSON Schema counts as absent. */
function asSchema(text = ''): ValueMap | undefined {
  try {
    const value = JSON.parse(text) as Value;
    return isMap(value) && ['properties', 'type', '$ref'].some((key) => key in value)
      ? value
      : undefined;
  } catch {
    return undefined;
  }
}

function matchesSomeFile(template: string): boolean {
  const folder = dirname(`${template.slice(0, template.indexOf('{{'))}x`);
  const pattern = patternOf(join(template));
  const paths = isFolder(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return paths.some((path) => pattern.test(join(folder, path)));
}
