import { error, type Result } from '../krm/result.ts';
import type { Format, Report } from '../report/report.ts';
import type { InputError } from '../yaml/input-error.ts';
import { print } from './streams.ts';

/** Input that could not be used, as a result for a report. */
export function refusalResult({ reason, place }: InputError): Result {
  return { ...error('bad-input', reason), place };
}

/** The formats' code is loaded only when one is asked for. */
export async function printReport(format: Format, report: Report): Promise<void> {
  print((await import('../report/report.ts')).formatReport(format, report));
}
