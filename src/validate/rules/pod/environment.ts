import { asPrefix, checkDnsSubdomain, must } from '../../../kube/index.ts';
import { child, textOf, type Value, type ValueMap } from '../../../value/index.ts';
import {
  atMostOne,
  checkNoBackstep,
  dataKey,
  dnsLabel,
  dnsSubdomain,
  exactlyOne,
  fields,
  gated,
  isFilled,
  list,
  optional,
  required,
  show,
  text,
  type Cursor,
} from '../vocabulary/index.ts';
import { envFieldRef, resourceFieldRef } from './downward-api.ts';
import { volumeSourceOf } from './volumes.ts';

const variableName = gated(
  'RelaxedEnvironmentVariableValidation',
  text(must('consist of printable ASCII characters other than "="', /^[ -<>-~]+$/)),
  text(
    must(
      'consist of letters, digits, "_", "-" and ".", and not begin with a digit or ".."',
      /^(?!\.$|\.\.)[-._a-zA-Z][-.\w]*$/,
    ),
  ),
);

const keyRef = fields({ name: required(dnsSubdomain), key: required(dataKey) });

const SOURCES = {
  fieldRef: envFieldRef,
  resourceFieldRef,
  configMapKeyRef: keyRef,
  secretKeyRef: keyRef,
};

const fileKeyRef = fields({
  key: required(variableName),
  volumeName: required(dnsLabel),
  path: required(text(checkNoBackstep)),
});

const valueFrom = gated(
  'EnvFiles',
  fields({ ...SOURCES, fileKeyRef }, exactlyOne([...Object.keys(SOURCES), 'fileKeyRef'])),
  fields(SOURCES, exactlyOne(Object.keys(SOURCES))),
);

/** A variable can come from a file only in an emptyDir volume of the same pod. */
export function checkEnvFiles(
  container: ValueMap,
  volumes: ReadonlyMap<Value | undefined, ValueMap>,
  at: Cursor,
): void {
  at.each(container, 'env', ({ valueFrom: source }) => {
    if (source === undefined) return;
    const name = textOf(child(child(source, 'fileKeyRef'), 'volumeName'));
    if (name === '' || !at.release.has('EnvFiles')) return;
    const volume = volumes.get(name);
    const path = ['valueFrom', 'fileKeyRef', 'volumeName'];
    if (volume === undefined) {
      at.fail('not-found', `the pod has no volume named ${show(name)}`, ...path);
    } else if (volumeSourceOf(volume) !== 'emptyDir') {
      at.fail('invalid', `${show(name)} must be an emptyDir volume`, ...path);
    }
  });
}

export const env = list(
  fields({ name: required(variableName), valueFrom }, atMostOne(['value', 'valueFrom'], isFilled)),
);

const sourceRef = fields({ name: required(text(asPrefix(checkDnsSubdomain))) });

export const envFrom = list(
  fields(
    { prefix: optional(variableName), configMapRef: sourceRef, secretRef: sourceRef },
    exactlyOne(['configMapRef', 'secretRef']),
  ),
);
