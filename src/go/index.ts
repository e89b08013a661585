export { isBase64 } from './base64.ts';
export {
  looseTermsOf,
  parseGoDuration,
  parseLooseDuration,
  SECOND,
  sumOfTerms,
} from './duration.ts';
export { contains, parseCidr, parseIp, spellIpv6, WIDTH, type Network } from './ip.ts';
export { compilePattern, patternProblem } from './regexp.ts';
export { parseDate, parseTime } from './time.ts';
export { parseRequestUri, type UrlParts } from './url.ts';

/** For code that seldom needs `compilePattern`, whose engine is slow to load. */
export const loadRegexp = (): Promise<typeof import('./regexp.ts')> => import('./regexp.ts');
