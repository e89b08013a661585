import { expect, test } from '@jest/globals';
import { withEachFieldBroken } from '../../../test/support/functions.ts';
import { readResources } from '../../krm/index.ts';
import { conceal, isConcealed, REDACTED, REDACTED_CHANGED } from '../../kube/index.ts';
import { validateResources } from '../../validate/index.ts';
import { toJson } from '../../value/index.ts';
import { emitDocument } from '../../yaml/index.ts';
import { unifiedDiff } from '../../../test/support/diff.ts';
import { formatReport } from '../report.ts';
import { maskFile } from './mask.ts';
import { textReport } from '../text.ts';

const HEAD = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: shown\n';
const JSON_SECRET =
  '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"shown"},"data":{"a":"VALUE"}}';
const STORED = 'apiVersion: fn.preapply.dev/v1alpha1\nmetadata: {name: shown}\n';

const SHAPES = {
  data: `${HEAD}data:\n  a: VALUE\n`,
  'a block scalar and CRLF': `${HEAD}stringData:\n  a: |\n    VALUE\n\n    VALUE\n`.replaceAll(
    '\n',
    '\r\n',
  ),
  'a folded plain scalar': `${HEAD}stringData:\n  a: VALUE\n    VALUE\n`,
  'a mistyped kind': `${HEAD.replace('Secret', 'Sekret')}data: {a: VALUE}\n`,
  'a wholly wrong kind': `${HEAD.replace('Secret', 'Password')}data: {a: VALUE}\n`,
  'a mistyped key for kind': `${HEAD.replace('kind', 'Kind')}data: {a: VALUE}\n`,
  'a mistyped field': `${HEAD}strngDta: {a: VALUE}\n`,
  'a misindented field': `${HEAD}  data: {a: VALUE}\n  password: VALUE\n  labels:\n    data: {a: VALUE}\n`,
  'no space after the colon': `${HEAD}data: {a:VALUE}\nstringData:\n  a:VALUE\n`,
  'a stray separator': `${HEAD}---\ndata:\n  a: VALUE\n`,
  'a duplicate key': `${HEAD}data:\n  a: VALUE\n  a: VALUE\ndata: {}\n`,
  comments: `${HEAD}data: # VALUE\n  # a: VALUE\n  a: x # VALUE\n  b: {c: x, # VALUE\n    d: x}\n  # VALUE\n`,
  'a commented-out block': `${HEAD}# stringData:\n#   a: VALUE\ntype: Opaque\n`,
  'a comment above the Secret': `# was VALUE\n${HEAD}--- # VALUE\n# a: VALUE\n`,
  'a commented-out Secret': `kind: ConfigMap\nmetadata: {name: shown}\n# kind: Secret\n# data:\n#   a: VALUE\n`,
  "a setter's pattern": `${HEAD}stringData:\n  a: x # kpt-set: VALUE@\${host}\n`,
  'what is read as a tag or an anchor': `${HEAD}stringData:\n  a: !VALUE\n  b: &VALUE\n  c: &VALUE2 x\n  d: *VALUE2\n`,
  'a key': `${HEAD}stringData:\n  a VALUE: x\n  b=VALUE: x\n  VALUE:\n  c: {VALUE: x}\nVALUE:\n`,
  'a key in flow style': `${HEAD}stringData: {a: x, VALUE}\n`,
  'entries that became labels': `${HEAD}  labels:\n    stringData:\n    a: VALUE\n`,
  'the same under a mistyped key': `${HEAD}  labels:\n    strngData:\n    a: VALUE\n`,
  'an unknown annotation': `${HEAD}  annotations: {openshift.io/token-secret.value: VALUE}\n`,
  'a line that continues the type': `${HEAD}type: Opaque\n  VALUE\n`,
  'a piece after a stray separator': `${HEAD}stringData: {a: x}\n---\nb: VALUE\n`,
  'JSON on one line': JSON_SECRET,
  'a List': `kind: List\nitems:\n- ${JSON_SECRET}\n`,
  "the API's own list": 'kind: SecretList\nitems:\n- metadata: {name: shown}\n  data: {a: VALUE}\n',
  'last-applied': `${HEAD}  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |\n      ${JSON_SECRET}\n`,
  'an alias to an annotation': `${HEAD}  annotations: {a: &v VALUE}\ndata: {a: *v}\n`,
  'an alias to another item': `kind: List\nitems:\n- {kind: ConfigMap, metadata: {name: shown}, data: &v {a: VALUE}}\n- {kind: Secret, data: {<<: *v}}\n`,
  'a ClusterSnapshot': `${STORED}kind: ClusterSnapshot\nobjects:\n- ${JSON_SECRET}\n`,
  'an ApplyPlan': `${STORED}kind: ApplyPlan\nsteps:\n- create: ${JSON_SECRET}\n- target: {kind: Secret}\n  patch:\n    data: {a: VALUE}\n    metadata: {resourceVersion: "1"}\n`,
  'text inside a ConfigMap': `kind: ConfigMap\nmetadata: {name: shown}\ndata:\n  a: |\n    kind: Secret\n    data: {a: VALUE}\n`,
  "kustomize's generator": 'secretGenerator:\n- name: shown\n  literals: [a=VALUE]\n',
};

test.each(Object.entries(SHAPES))('a value is hidden in %s', (_shape, text) => {
  const masked = maskFile(text);
  expect(masked).not.toContain('VALUE');
  expect(masked).toContain('shown');
  expect(masked.match(/\r?\n/g)).toEqual(text.match(/\r?\n/g));

  const diff = unifiedDiff({
    path: 'a.yaml',
    before: text,
    after: text.replaceAll('VALUE', 'VALUE2'),
  });
  expect(diff).not.toContain('VALUE');
  expect(diff).toMatch(/^-.*<hidden>[^]*^\+.*<hidden>/m);
});

// Among values an alias is a copy, so nothing ties its source to the Secret.
test.each(Object.entries(SHAPES).filter(([shape]) => !shape.includes('alias')))(
  'a value is concealed in %s',
  (_shape, text) => {
    const [first] = readResources(text);
    expect(toJson(conceal(first.value))).not.toContain('VALUE');
  },
);

test.each([
  'apiVersion: v1\nkind: ConfigMap\ndata: {a: b} # secret\n',
  'kind: Gateway\nspec:\n  certificateRefs: [{kind: Secret, group: "", name: tls}]\n',
  'apiVersion: example.com/v1\nkind: Widget\ndata: {a: b}\n',
  'kind: CustomResourceDefinition\nproperties: {kind: {type: string}, metadata: {}, data: {type: object}}\n',
  `${HEAD}  namespace: a # kpt-set: \${team}-\${env}\n  annotations: {preapply.dev/replicate-to: "a, b"}\n`,
  `${HEAD.replace('metadata:', 'metadata: # kpt-merge: /shown')}  labels: {a: b}\ntype: Opaque\n`,
])('nothing is hidden in %j', (text) => {
  expect(maskFile(text)).toBe(text);
});

test("no value is in validate's findings, whichever field of a Secret is broken", async () => {
  const valid = readResources(
    `${HEAD}type: kubernetes.io/tls\ndata: {tls.crt: VALUE!}\nstringData: {tls.key: VALUE}\n`,
  );
  const variants = [valid, valid.map((secret) => secret.with(['stringData'], undefined))];
  for (const [{ value }] of variants.flatMap((items) => [...withEachFieldBroken(items)])) {
    for (const text of [emitDocument(value), toJson(value)]) {
      const results = await validateResources(readResources(text, 'a.yaml'));
      expect(textReport(results)).not.toContain('VALUE');
    }
  }
});

test('a line is hidden in a diff if either version hides it', () => {
  const before = `${HEAD}data: {a: VALUE}\n`;
  const after = before.replace('Secret', 'ConfigMap');
  expect(unifiedDiff({ path: 'a', before, after })).not.toContain('VALUE');
  expect(unifiedDiff({ path: 'a', before: after, after: before })).not.toContain('VALUE');
});

test('a finding does not name a key that may be a value', async () => {
  const results = await validateResources(
    readResources(`${HEAD}data:\n  a=VALUE: eA==\n`, 'a.yaml'),
  );
  expect(textReport(results)).toMatch(/^a.yaml:6: error: .*data\[<hidden>\]/);
  for (const format of ['text', 'json', 'sarif', 'junit', 'github'] as const) {
    expect(formatReport(format, { results })).not.toContain('VALUE');
  }
});

test('two concealed versions differ just where the real ones do', () => {
  const secret = (data) => ({ apiVersion: 'v1', kind: 'Secret', type: 'Opaque', data });
  const [before, after] = [secret({ a: 'MQ==', b: 'Mg==' }), secret({ a: 'MQ==', b: 'MQ==' })];
  expect(conceal(before)).toEqual(secret({ a: REDACTED, b: REDACTED }));
  expect(conceal(after, before)).toEqual(secret({ a: REDACTED, b: REDACTED_CHANGED }));
  expect(
    [['type'], ['data', 'a'], ['data', 'new']].map((path) => isConcealed(before, path)),
  ).toEqual([false, true, true]);
});
