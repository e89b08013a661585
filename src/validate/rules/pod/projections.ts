// Volumes whose files the kubelet writes: ConfigMaps, Secrets, the pod's own fields, certificates.
import { checkQualifiedName, must } from '../../../kube/index.ts';
import { mapOf, textOf, type ValueMap } from '../../../value/index.ts';
import {
  alike,
  all,
  anyCase,
  atLeastOne,
  atMostOne,
  condition,
  entries,
  exactlyOne,
  fields,
  forbidden,
  gated,
  has,
  isFilled,
  labelSelector,
  list,
  MAX_INT32,
  nonEmpty,
  oneOf,
  optional,
  projectedPath,
  range,
  required,
  show,
  signerName,
  text,
  trustBundleName,
  when,
  type Cursor,
  type Fields,
  type Relation,
} from '../vocabulary/index.ts';
import { resourceFieldRef, volumeFieldRef } from './downward-api.ts';
import { needs } from './storage-drivers.ts';

const mode = range(0, 0o777, ', which is 0777 in octal; write an octal mode with its leading zero');
const user = gated('AtomicWriteVolumeUserFields', range(0, MAX_INT32));
const file: Fields = { path: required(projectedPath), mode, user };
const fileDefaults: Fields = { defaultMode: mode, defaultUser: user };
const keysAsFiles = list(fields({ key: required(), ...file }));

const fieldsAsFiles = list(
  fields(
    {
      ...file,
      fieldRef: volumeFieldRef,
      resourceFieldRef: all(resourceFieldRef, needs('containerName')),
    },
    exactlyOne(['fieldRef', 'resourceFieldRef']),
  ),
);

export const tokenLifetime = range(600, 2 ** 32, ' seconds');

const projections: Fields = {
  secret: fields({ name: required(), items: keysAsFiles }),
  configMap: fields({ name: required(), items: keysAsFiles }),
  downwardAPI: fields({ items: fieldsAsFiles }),
  serviceAccountToken: fields({
    path: required(projectedPath),
    expirationSeconds: tokenLifetime,
    user,
  }),
};

const clusterTrustBundle = fields(
  {
    name: nonEmpty(trustBundleName),
    signerName: nonEmpty(signerName),
    labelSelector,
    path: required(projectedPath),
  },
  exactlyOne(['name', 'signerName']),
  when(has('name'), { labelSelector: forbidden() }),
);

const CERTIFICATE_FILES = ['credentialBundlePath', 'keyPath', 'certificateChainPath'];

/** The fields of a projection that name a file. */
export const FILE_KEYS = ['path', ...CERTIFICATE_FILES];

const podCertificate = fields(
  {
    signerName: required(signerName),
    keyType: required(
      oneOf('RSA3072', 'RSA4096', 'ECDSAP256', 'ECDSAP384', 'ECDSAP521', 'ED25519'),
    ),
    maxExpirationSeconds: range(3600, 91 * 24 * 3600),
    userAnnotations: entries(text(anyCase(checkQualifiedName), must('begin with a domain', /\//))),
    ...alike(CERTIFICATE_FILES, optional(projectedPath)),
  },
  atLeastOne(CERTIFICATE_FILES, isFilled),
  when(
    condition('the signer is built in', (source) =>
      /^([^/]*\.)?kubernetes\.io\//.test(textOf(source.signerName)),
    ),
    { maxExpirationSeconds: range(0, 24 * 3600) },
  ),
);

/** The projections that the server drops while their feature gates are off. */
const PROJECTION_GATES = new Map([
  ['clusterTrustBundle', 'ClusterTrustBundleProjection'],
  ['podCertificate', 'PodCertificateRequest'],
]);

export function keptProjections(source: ValueMap, at: Cursor): ValueMap {
  const isKept = (key: string): boolean => {
    const gate = PROJECTION_GATES.get(key);
    return gate === undefined || at.release.has(gate);
  };
  return Object.fromEntries(Object.entries(source).filter(([key]) => isKept(key)));
}

const anyProjection = fields(
  { ...projections, clusterTrustBundle, podCertificate },
  atMostOne([...Object.keys(projections), ...PROJECTION_GATES.keys()]),
);
const projection = fields({}, (source, at) => anyProjection(keptProjections(source, at), at));

const distinctFiles: Relation = (projected, at) => {
  const paths = new Set<string>();
  const checkPath =
    (key: string): Relation =>
    ({ [key]: path }) => {
      if (typeof path !== 'string' || path === '') return;
      if (paths.has(path)) at.fail('duplicate', `${show(path)} is projected more than once`, key);
      paths.add(path);
    };
  at.each(projected, 'sources', (source) => {
    for (const [kind, files] of Object.entries(keptProjections(source, at))) {
      // The server does not compare a token's path with the others.
      if (kind === 'serviceAccountToken') continue;
      at.visit(kind, mapOf(files), (map) => {
        at.each(map, 'items', checkPath('path'));
        for (const key of FILE_KEYS) checkPath(key)(map, at);
      });
    }
  });
};

export const FILE_SOURCES: Fields = {
  configMap: fields({ name: required(), items: keysAsFiles, ...fileDefaults }),
  secret: fields({ secretName: required(), items: keysAsFiles, ...fileDefaults }),
  downwardAPI: fields({ items: fieldsAsFiles, ...fileDefaults }),
  projected: fields({ sources: list(projection), ...fileDefaults }, distinctFiles),
};
