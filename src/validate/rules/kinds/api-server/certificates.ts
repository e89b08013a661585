import type { X509Certificate } from 'node:crypto';
import { checkDnsSubdomain, must, type NameCheck } from '../../../../kube/index.ts';
import { textAt } from '../../../../value/index.ts';
import { ANY_NAME, kind, type Kinds } from '../../metadata.ts';
import {
  fields,
  list,
  oneOf,
  optional,
  range,
  required,
  show,
  signerName,
  text,
  unique,
  type Relation,
  type Rule,
} from '../../vocabulary/index.ts';

const USAGES = [
  'signing',
  'digital signature',
  'content commitment',
  'key encipherment',
  'key agreement',
  'data encipherment',
  'cert sign',
  'crl sign',
  'encipher only',
  'decipher only',
  'any',
  'server auth',
  'client auth',
  'code signing',
  'email protection',
  's/mime',
  'timestamping',
  'ipsec end system',
  'ipsec tunnel',
  'ipsec user',
  'ocsp signing',
  'microsoft sgc',
  'netscape sgc',
];

const currentSigner = text(
  must('not be used in this API version', (signer) => signer !== 'kubernetes.io/legacy-unknown'),
);

/** Only the PEM header is checked. The value is not shown: it may be a key, pasted by mistake. */
const request: Rule = (encoded, at) => {
  if (
    typeof encoded !== 'string' ||
    Buffer.from(encoded, 'base64').includes('-----BEGIN CERTIFICATE REQUEST-----')
  ) {
    return;
  }
  at.fail('invalid', 'request must be a PEM block of type CERTIFICATE REQUEST, encoded in base64');
};

const spec = fields({
  request: required(request),
  signerName: required(signerName, currentSigner),
  usages: required(list(oneOf(...USAGES), unique())),
  expirationSeconds: range(600),
});

const PEM_BLOCK = /-----BEGIN ([^\n]*)-----\r?\n[^]*?-----END \1-----/g;

function parseCertificate(pem: string): X509Certificate | undefined {
  try {
    return new (process.getBuiltinModule('node:crypto').X509Certificate)(pem);
  } catch {
    return undefined;
  }
}

const trustBundle: Rule = (bundle, at) => {
  if (typeof bundle !== 'string') return;
  const certificates = (bundle.match(PEM_BLOCK) ?? []).map(parseCertificate);
  if (certificates.length === 0 || !certificates.every((one) => one?.ca)) {
    at.fail('invalid', 'trustBundle must hold CA certificates in PEM form, and no other blocks');
  } else if (new Set(certificates.map((one) => one?.fingerprint256)).size < certificates.length) {
    at.fail('duplicate', 'trustBundle holds the same certificate twice');
  }
};

const namedAfterSigner: Relation = (bundle, at) => {
  const signer = textAt(bundle, 'spec', 'signerName');
  const prefix = signer === '' ? '' : `${signer.replaceAll('/', ':')}:`;
  const checkName: NameCheck = (name) =>
    name.startsWith(prefix)
      ? checkDnsSubdomain(name.slice(prefix.length))
      : `must begin with ${show(prefix)}, after its signer`;
  const names = fields({
    name: optional(text(checkName)),
    generateName: optional(text((start) => checkName(`${start}x`))),
  });
  at.visit('metadata', bundle.metadata ?? null, names);
};

export const CERTIFICATES: Kinds = {
  ClusterTrustBundle: {
    ...ANY_NAME,
    ...kind(
      {
        spec: required(
          fields({ signerName: optional(signerName), trustBundle: required(trustBundle) }),
        ),
      },
      namedAfterSigner,
    ),
  },
  CertificateSigningRequest: { ...ANY_NAME, ...kind({ spec: required(spec) }) },
};
