import { RE2JS, RE2JSException, RE2Set } from 're2js';
import { memoise } from '../value/index.ts';

const MAX_CACHED = 10_000;
const cache = new Map<string, RE2JS | RE2JSException>();

/** A pattern as Go reads it, which matches in linear time, or the reason why Go refuses it. */
export function compilePattern(pattern: string): RE2JS | Error {
  let compiled = cache.get(pattern);
  if (compiled === undefined) {
    try {
      compiled = RE2JS.compile(pattern);
    } catch (problem) {
      if (!(problem instanceof RE2JSException)) throw problem;
      compiled = problem;
    }
    if (cache.size < MAX_CACHED) cache.set(pattern, compiled);
  }
  return compiled;
}

/** Why Go refuses a pattern, or "". This only parses it, which is much faster than compiling. */
export const patternProblem = memoise((pattern: string) => {
  try {
    new RE2Set().add(pattern);
    return '';
  } catch (problem) {
    if (problem instanceof RE2JSException) return problem.message;
    throw problem;
  }
});
