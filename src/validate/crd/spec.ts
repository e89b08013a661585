// What the server asks of a CustomResourceDefinition outside its schemas.
import { parseRequestUri } from '../../go/index.ts';
import { checkServiceName, must } from '../../kube/index.ts';
import { mapOf, mapsOf, textOf, type ValueMap } from '../../value/index.ts';
import { clientConfig, reviewVersions } from '../rules/kinds/api-server/webhooks.ts';
import {
  anyCase,
  domainOf,
  fields,
  forbidden,
  gated,
  isSet,
  list,
  maxBytes,
  maxItems,
  oneOf,
  optional,
  present,
  required,
  serviceName,
  show,
  text,
  unique,
  variants,
  type Relation,
  type Rule,
} from '../rules/vocabulary/index.ts';

const APPROVAL = 'api-approved.kubernetes.io';
const MAX_SELECTABLE_FIELDS = 8;

const kindName = text(anyCase(checkServiceName));
const pathUnder = (...roots: string[]): Rule =>
  text(
    must(`begin with ${roots.map(show).join(' or ')}`, (path) =>
      roots.some((root) => path.startsWith(root)),
    ),
  );

const names = fields(
  {
    plural: required(serviceName),
    singular: optional(serviceName),
    kind: required(kindName),
    listKind: optional(kindName),
    shortNames: list(serviceName),
    categories: list(serviceName),
  },
  ({ kind, listKind }, at) => {
    if (kind && kind === listKind) at.fail('invalid', 'listKind must differ from kind', 'listKind');
  },
);

const version = fields(
  {
    name: required(serviceName),
    schema: present(fields({ openAPIV3Schema: required() })),
    deprecationWarning: text(maxBytes(256), must('be printable text on one line', /^\P{C}+$/u)),
    subresources: fields({
      scale: fields({
        specReplicasPath: required(pathUnder('.spec.')),
        statusReplicasPath: required(pathUnder('.status.')),
        labelSelectorPath: optional(pathUnder('.spec.', '.status.')),
      }),
    }),
    additionalPrinterColumns: list(
      fields({
        name: required(),
        type: required(oneOf('integer', 'number', 'string', 'boolean', 'date')),
        format: optional(
          oneOf('int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password'),
        ),
        jsonPath: required(pathUnder('.')),
      }),
    ),
    selectableFields: gated(
      'CustomResourceFieldSelectors',
      list(fields({ jsonPath: required() }), unique('jsonPath'), maxItems(MAX_SELECTABLE_FIELDS)),
    ),
  },
  ({ deprecated, deprecationWarning }, at) => {
    if (isSet(deprecationWarning) && deprecated !== true) {
      at.fail('forbidden', 'deprecationWarning needs deprecated: true', 'deprecationWarning');
    }
  },
);

const oneStorageVersion: Rule = (versions, at) => {
  const count = mapsOf(versions).filter(({ storage }) => storage === true).length;
  if (count !== 1) {
    at.fail('invalid', `exactly one version must have storage: true, but ${count} do`);
  }
};

const conversion = fields(
  {},
  variants('strategy', {
    None: {
      webhook: fields({
        clientConfig: forbidden(),
        conversionReviewVersions: optional(forbidden()),
      }),
    },
    Webhook: {
      webhook: required(fields({ clientConfig, conversionReviewVersions: reviewVersions })),
    },
  }),
);

const spec = fields({
  group: required(text(domainOf(2))),
  scope: required(oneOf('Namespaced', 'Cluster')),
  names: required(names),
  versions: required(list(version, unique('name'), oneStorageVersion)),
  conversion,
  preserveUnknownFields: optional(
    forbidden('to true; use x-kubernetes-preserve-unknown-fields in the schema'),
  ),
});

const groupOf = (crd: ValueMap): string => textOf(mapOf(crd.spec).group);

const nameFollowsSpec: Relation = (crd, at) => {
  const [plural, group] = [textOf(mapOf(mapOf(crd.spec).names).plural), groupOf(crd)];
  if (plural === '' || group === '' || at.resource.name === `${plural}.${group}`) return;
  at.fail(
    'invalid',
    `the name must be the plural and the group: ${show(`${plural}.${group}`)}`,
    'metadata',
    'name',
  );
};

const protectedGroupIsApproved: Relation = (crd, at) => {
  const approval = at.resource.annotation(APPROVAL) ?? '';
  if (
    !/(^|\.)(k8s|kubernetes)\.io$/.test(groupOf(crd)) ||
    approval.startsWith('unapproved') ||
    parseRequestUri(approval)?.host
  ) {
    return;
  }
  const message = `a group in k8s.io or kubernetes.io needs the annotation ${APPROVAL}, with a URL or a reason that begins "unapproved"`;
  at.fail('required', message, 'metadata', 'annotations', APPROVAL);
};

export const definition = fields(
  { spec: required(spec) },
  nameFollowsSpec,
  protectedGroupIsApproved,
);
