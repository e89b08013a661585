import { diffParts } from '../../src/report/diff.ts';
import { unpainted } from '../../src/report/paint.ts';

export const unifiedDiff = (versions: Parameters<typeof diffParts>[0]): string =>
  [...diffParts(versions, unpainted)].join('');
