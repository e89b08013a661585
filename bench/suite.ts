import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Comparison } from './chart.ts';
import type { Contestant } from './measure.ts';

export const PREAPPLY = [process.execPath, resolve('dist/bin/preapply.cjs')];

export interface Bench {
  readonly sizes: readonly number[];
  readonly seed: number;
  /** Folders of real manifests, which `fn` and `validate` then use in place of generated ones. */
  readonly from?: readonly string[];
  /** A new, empty folder. */
  folder(): string;
  /** Measures them all in turn and prints a table. A peer that is missing is undefined. */
  compare(
    work: string,
    ours: readonly Contestant[],
    peers: readonly (Contestant | undefined)[],
    mostRounds?: number,
  ): Comparison;
}

export type Suite = (bench: Bench) => void;

/** Throws unless `pattern`, which is global, occurs this often. */
export function expectCount(text: string, pattern: RegExp, expected: number): void {
  const found = text.match(pattern)?.length ?? 0;
  if (found !== expected) throw new Error(`expected ${expected} of ${pattern}, and found ${found}`);
}

/** The YAML files under a folder, each after a comment with its path. */
export function textIn(folder: string): string {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths
    .filter((path) => path.endsWith('.yaml'))
    .map((path) => `# ${path}\n${readFileSync(join(folder, path), 'utf8')}`)
    .join('\n');
}

/** What each function must leave in the output of a varied package of `size` resources. */
export function expectedOf(size: number): Record<string, (text: string) => void> {
  const numbers = Array.from({ length: size }, (_, n) => n).slice(
    Math.max(2, Math.floor(size / 100)),
  );
  const having = (period: number, phase: number): number[] =>
    numbers.filter((n) => n % period === phase);
  const packages = new Set(having(20, 5).map((n) => Math.floor(n / 200))).size;
  return {
    'rewrite-managed-fields': (text) => expectCount(text, /^ +managedFields:/gm, 0),
    'mark-latest-revision': (text) =>
      expectCount(text, /^ +kpt.dev\/latest-revision: /gm, packages),
    'annotate-expiry': (text) =>
      expectCount(text, /^ +preapply.dev\/expires-at: /gm, having(20, 13).length),
    'replicate-configmaps': (text) =>
      expectCount(text, /^ +preapply.dev\/replicated-from: /gm, 2 * having(100, 17).length),
    validate: (text) => expectCount(text, /severity: error/g, 0),
  };
}
