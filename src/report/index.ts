export { refusalResult } from './codes.ts';
export { foldNotes } from './fold.ts';
export { exampleArguments, functionHelp } from './help/function-help.ts';
export { withKeysHidden } from './secrets/hidden-keys.ts';
export { paintFor } from './paint.ts';
export { count, printable } from './printable.ts';
export { Progress } from './progress.ts';
export { Redactor } from './secrets/redact.ts';
export type { Format, Report } from './report.ts';
export { DESCRIPTORS, STDIN, isTerminal, type Output } from './terminal.ts';
export { textReport } from './text.ts';
export { NOT_A_RESOURCE, verdictOf } from './verdict.ts';

// Few runs need these, so they are loaded on first use.
export const loadDiff = (): Promise<typeof import('./diff.ts')> => import('./diff.ts');
export const loadFormats = (): Promise<typeof import('./report.ts')> => import('./report.ts');
