import { Resource } from '../../krm/index.ts';
import { checkServiceName, must, type Release } from '../../kube/index.ts';
import type { Path, ValueMap } from '../../value/index.ts';
import type { Findings } from '../findings.ts';
import { ANY_NAME, metadataRule } from '../rules/metadata.ts';
import { anyCase, Cursor, fields, required, text } from '../rules/vocabulary/index.ts';

const typeMeta = fields({
  apiVersion: required(text(must('be a version or a group and version', /^[^/]*\/?[^/]*$/))),
  kind: required(text(anyCase(checkServiceName))),
});

const metadata = metadataRule(
  { ...ANY_NAME, namesItself: true },
  { isNamespaced: true, finalizersNeedDomain: false },
);

/** Checks the `apiVersion`, `kind` and `metadata` of an embedded resource, which needs no name. */
export function checkEmbedded(
  findings: Findings,
  value: ValueMap,
  path: Path,
  release: Release,
): void {
  const at = new Cursor(new Resource(value), release);
  typeMeta(value, at);
  for (const key of ['apiVersion', 'kind']) {
    if (typeof (value[key] ?? '') !== 'string') at.fail('invalid', `${key} must be a string`, key);
  }

  metadata(value, at);
  findings.addAll(
    at.results.map((result) => ({
      ...result,
      resource: findings.resource,
      field: [...path, ...(result.field ?? [])],
    })),
  );
}
