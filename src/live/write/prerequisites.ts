import { groupOf, type Resource } from '../../krm/index.ts';
import { isCrd, type ObjectRef } from '../../kube/index.ts';
import { equal } from '../../value/index.ts';
import { hasCode } from '../api/errors.ts';

/** How long the server may go on using the old schema after a CRD has changed. */
const SCHEMA_DELAY_MS = 2000;
/** The ways in which a server refuses a kind, version or field that it does not know. */
const SCHEMA_REFUSALS = [400, 404, 422, 500];
const NO_RIGHT = /User "[^"]*" cannot \w+ resource/;

export interface PrerequisiteOptions {
  readonly dryRun?: boolean;
  /** Whether a user who may not write, and so may not ask for a dry run, gets a prediction. */
  readonly mayPredict?: boolean;
}

/**
 * Remembers the objects and CRDs that a run has written, to explain why the server refuses a later
 * object: a dry run has not stored its Namespace, or the server does not know its new schema yet.
 */
export class Prerequisites {
  readonly #options: PrerequisiteOptions;
  /** The names of the objects that exist only in this dry run. */
  readonly #unstored = new Set<string>();
  /** By `group/kind`, when its CRD was written. */
  readonly #redefined = new Map<string, number>();

  constructor(options: PrerequisiteOptions) {
    this.#options = options;
  }

  /** Takes note of an object as it was before this run's write, and after it. */
  note(before: Resource | undefined, object: Resource): void {
    if (this.#options.dryRun && before === undefined) this.#unstored.add(object.name);
    if (isCrd(object.value) && !equal(before?.value.spec, object.value.spec)) {
      const kind = `${object.text(['spec', 'group'])}/${object.text(['spec', 'names', 'kind'])}`;
      this.#redefined.set(kind, Date.now());
    }
  }

  /** Whether a refusal may only mean that the server has not caught up with a CRD yet. */
  mayBeEarly(ref: ObjectRef, problem: unknown): boolean {
    const since = Date.now() - (this.#redefinedAt(ref) ?? -Infinity);
    return !this.#options.dryRun && since < SCHEMA_DELAY_MS && hasCode(problem, ...SCHEMA_REFUSALS);
  }

  /** Why the refusal of a dry run says nothing about the real run, if that is so. */
  excuse(ref: ObjectRef, problem: unknown): string | undefined {
    if (!this.#options.dryRun) return undefined;
    if (this.#redefinedAt(ref) !== undefined && hasCode(problem, ...SCHEMA_REFUSALS)) {
      return 'its CRD is not stored yet';
    }
    if (!hasCode(problem, 403, 404, 500)) return undefined;
    if (this.#options.mayPredict && NO_RIGHT.test(problem.message)) return 'no right to write it';
    const missing = /"([^"]+)" not found/.exec(problem.message)?.[1] ?? '';
    return this.#unstored.has(missing) ? `${missing} does not exist yet` : undefined;
  }

  #redefinedAt({ apiVersion, kind }: ObjectRef): number | undefined {
    return this.#redefined.get(`${groupOf(apiVersion)}/${kind}`);
  }
}
