import { execFile, type ChildProcess } from 'node:child_process';
import { accessSync, constants, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { Resource, resourcesOf } from '../krm/index.ts';
import type { Path, Place } from '../value/index.ts';
import { YamlDocument } from '../yaml/index.ts';
import type { Repository } from './files/repository.ts';
import { TemporaryFolder } from './files/temporary-folder.ts';
import type { BuildSettings } from './settings.ts';

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

/** A build is short, so it is quicker if Go seldom collects garbage. */
const GO_SETTINGS = { GOGC: '800', GOMEMLIMIT: '1GiB' };

export interface Finished {
  /** Undefined unless it succeeded. */
  readonly stdout?: string;
  readonly stderr: string;
  /** What it had printed on stdout when it failed. */
  readonly partial?: string;
  /** Why it did not come to its own end, with the remedy. */
  readonly interruption?: string;
}

/** What the builds of one repository share: programs, a temporary folder, and parsed output. */
export class Builders {
  readonly repository: Repository;
  readonly settings: BuildSettings;
  readonly #environment = { ...GO_SETTINGS, ...process.env, GIT_TERMINAL_PROMPT: '0' };
  readonly #programs = new Map<string, string | undefined>();
  readonly #documents = new Map<string, YamlDocument>();
  readonly #runs = new Map<string, Promise<Finished>>();
  readonly #files = new Map<string, string>();
  readonly #children = new Set<ChildProcess>();
  #scratch: TemporaryFolder | undefined;
  #folders = 0;

  constructor(repository: Repository, settings: BuildSettings) {
    this.repository = repository;
    this.settings = settings;
  }

  /** A program on the PATH. A relative entry there could lead into the repository, and is ignored. */
  find(name: string): string | undefined {
    if (!this.#programs.has(name)) {
      const file = process.platform === 'win32' ? `${name}.exe` : name;
      const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
      this.#programs.set(name, folders.map((folder) => join(folder, file)).find(isExecutable));
    }
    return this.#programs.get(name);
  }

  run(program: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Finished> {
    const seconds = this.settings.buildTimeout;
    const options = {
      // What a builder clones or downloads goes under TMPDIR, and so is removed even if it is killed.
      env: { ...this.#environment, TMPDIR: this.#scratchPath(), ...env },
      timeout: Math.ceil(seconds * 1000),
      killSignal: 'SIGKILL',
      maxBuffer: MAX_OUTPUT_BYTES,
    } as const;
    return new Promise((resolve) => {
      const child = execFile(program, args, options, (failure, stdout, stderr) => {
        this.#children.delete(child);
        if (failure === null) return resolve({ stdout, stderr });
        if (typeof failure.code === 'number') return resolve({ stderr, partial: stdout });
        const interruption = failure.killed
          ? `it did not finish in ${seconds} s; raise --build-timeout`
          : `${program} was stopped (${failure.signal ?? failure.code})`;
        resolve({ stderr, interruption });
      });
      child.stdin?.end();
      this.#children.add(child);
    });
  }

  /** Several clusters often deploy one folder in the same way, and one run serves them all. */
  once(key: string, start: () => Promise<Finished>): Promise<Finished> {
    const run = this.#runs.get(key) ?? start();
    this.#runs.set(key, run);
    return run;
  }

  /** A new, empty folder that lasts until `close`. */
  temporaryFolder(): string {
    const folder = join(this.#scratchPath(), String(this.#folders++));
    mkdirSync(folder);
    return folder;
  }

  /** A file with this text that lasts until `close`. */
  temporaryFile(text: string): string {
    const file = this.#files.get(text) ?? join(this.temporaryFolder(), 'file.json');
    if (!this.#files.has(text)) writeFileSync(file, text);
    this.#files.set(text, file);
    return file;
  }

  /**
   * A builder's output as resources. Overlays of one base print mostly the same documents, and each
   * is parsed once. Throws an `InputError` for one that kubectl would refuse.
   */
  parse(output: string): Resource[] {
    const documents = documentsIn(output).map((text) => {
      const document = this.#documents.get(text) ?? new YamlDocument(text);
      this.#documents.set(text, document);
      return document;
    });
    return resourcesOf(documents);
  }

  /** Removes the temporary files. */
  async close(): Promise<void> {
    await this.#scratch?.remove();
  }

  #scratchPath(): string {
    this.#scratch ??= new TemporaryFolder(() => {
      for (const child of this.#children) child.kill('SIGKILL');
    });
    return this.#scratch.path;
  }
}

/** The texts of the documents that a builder printed. */
export function documentsIn(output: string): string[] {
  return output.split(/^---(?:[ \t].*)?\r?\n/m);
}

/** A built resource whose fields are found in the source files, when a finding asks for them. */
export function placed(resource: Resource, placeOf: (field: Path) => Place): Resource {
  return new Resource(resource.value, { source: resource.origin.source, placeOf });
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
