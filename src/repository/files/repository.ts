import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { resourcesOf, type Resource } from '../../krm/index.ts';
import { isFile, isWithin, readText } from '../../render/index.ts';
import { addTo, type InputError } from '../../value/index.ts';
import { readStream, type YamlDocument } from '../../yaml/index.ts';
import type { PathFilter } from './find-files.ts';
import { unlessRefused } from './read-if-possible.ts';
import { patternFilter } from './pattern-filter.ts';

/** The kind of a document, or of an item in a list. */
const KIND = /^(?:- |  )?"?kind"?: *["']?(\w+)/gm;

export interface Parsed {
  readonly documents: readonly YamlDocument[];
  readonly resources: readonly Resource[];
  /** The first reason why kubectl could not read it. */
  readonly refusal?: InputError;
}

/** A repository's files, by absolute path. Each is read and parsed once, on first use. */
export class Repository {
  readonly top: string;
  /** The YAML and JSON files in the folders that the user gave. */
  readonly files: readonly string[];
  readonly isExcluded: PathFilter;
  readonly #showsAbsolute: boolean;
  readonly #realTop: string;
  /** Paths that have been looked at, and whether each is a file. */
  readonly #areFiles: Map<string, boolean>;
  readonly #texts = new Map<string, string | undefined>();
  readonly #realPaths = new Map<string, string>();
  readonly #parsed = new Map<string, Parsed>();
  #filesByKind: ReadonlyMap<string, readonly string[]> | undefined;

  constructor(top: string, files: readonly string[], isExcluded: PathFilter = () => false) {
    this.top = top;
    this.files = files.map((file) => resolve(file));
    this.#areFiles = new Map(this.files.map((file) => [file, true]));
    this.isExcluded = isExcluded;
    this.#showsAbsolute = isAbsolute(files[0] ?? '');
    this.#realTop = realpathSync(top);
  }

  /** A path as messages show it: relative or absolute, as the user's own was. */
  shown(path: string): string {
    return this.#showsAbsolute ? path : relative('.', path) || '.';
  }

  /** A path from the top, which is the same in every checkout. */
  nameOf(path: string): string {
    return relative(this.top, path) || '.';
  }

  /** Whether a file that exists lies outside the repository and `folder`, once links are followed. */
  leadsOutside(file: string, folder = this.top): boolean {
    const real = this.#realPaths.get(file) ?? realpathSync.native(file);
    this.#realPaths.set(file, real);
    return !isWithin(real, this.#realTop) && !isWithin(real, realpathSync.native(folder));
  }

  isFile(path: string): boolean {
    const answer = this.#areFiles.get(path) ?? isFile(path);
    this.#areFiles.set(path, answer);
    return answer;
  }

  /** Undefined if there is no such file, or it holds no text. */
  text(file: string): string | undefined {
    if (!this.#texts.has(file) && this.isFile(file)) {
      this.#texts.set(
        file,
        unlessRefused(() => readText(file).text),
      );
    }
    return this.#texts.get(file);
  }

  parsed(file: string): Parsed {
    let parsed = this.#parsed.get(file);
    if (parsed === undefined) {
      const refusals: InputError[] = [];
      const documents = readStream(this.text(file) ?? '', this.shown(file), (refusal) => {
        refusals.push(refusal);
      })
        .map(({ document }) => document)
        .filter(({ value }) => value !== null);
      const resources = unlessRefused(() => resourcesOf(documents)) ?? [];
      parsed = { documents, resources, refusal: refusals[0] };
      this.#parsed.set(file, parsed);
    }
    return parsed;
  }

  /** The resources of these kinds as they are written, without parsing the files that have none. */
  find(...kinds: string[]): { file: string; resource: Resource }[] {
    this.#filesByKind ??= this.#index();
    return kinds.flatMap((kind) =>
      (this.#filesByKind?.get(kind) ?? []).flatMap((file) =>
        this.parsed(file).resources.flatMap((resource) =>
          resource.kind === kind ? { file, resource } : [],
        ),
      ),
    );
  }

  #index(): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const file of this.files) {
      const kinds = [...(this.text(file) ?? '').matchAll(KIND)].map(([, kind = '']) => kind);
      for (const kind of new Set(kinds)) addTo(index, kind, file);
    }
    return index;
  }

  /** The rules of a file such as `.gitignore`, or none if it is not there. */
  rules(file: string): PathFilter[] {
    const text = this.text(file);
    return text === undefined ? [] : [patternFilter(dirname(file), text)];
  }

  /** The URLs of git's remotes. */
  get remotes(): string[] {
    const config = this.text(join(this.top, '.git', 'config')) ?? '';
    return [...config.matchAll(/^\s*url\s*=\s*(\S+)/gm)].map(([, url = '']) => url);
  }
}
