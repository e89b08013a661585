// The CEL in built-in kinds, compiled as the server compiles it on creation.
import {
  CelError,
  CelUndecided,
  compile,
  describeType,
  DYN,
  typeOf,
  type CelType,
  type Field,
} from '../../../cel/index.ts';
import { textOf, type Value } from '../../../value/index.ts';
import {
  fields,
  isFilled,
  isSet,
  list,
  type Cursor,
  type Relation,
  type Rule,
} from '../vocabulary/index.ts';
import { ADMISSION, asVariable, deviceVariables, PATCHES, type Variables } from './variables.ts';

/**
 * A plain path into an untyped variable is `dyn` on the server too. Of other expressions it may
 * infer more.
 */
const UNTYPED_FIELD = /^(object|oldObject|params)(\.\??\w+|\[[^\]]*\])*(\.orValue\(\w+\))?$/;

/** The type of an expression that compiles. Any other is reported. */
function compiled(source: Value, variables: Variables, at: Cursor): CelType | undefined {
  if (typeof source !== 'string' || source === '') return undefined;
  try {
    const { type, newest } = compile(source, variables, at.minor);
    if (newest.minor <= at.minor) return type;
    at.fail('invalid', `${newest.feature} needs Kubernetes 1.${newest.minor}`);
  } catch (problem) {
    if (problem instanceof CelError) at.fail('invalid', `it does not compile: ${problem.message}`);
    else if (problem instanceof CelUndecided) at.skip(problem.message);
    else throw problem;
  }
  return undefined;
}

function giving(expected: readonly [string, ...string[]], variables: Variables): Rule {
  return (source, at) => {
    const type = compiled(source, variables, at);
    if (type === undefined || expected.includes(type.name)) return;
    if (type.name === 'dyn' && !UNTYPED_FIELD.test(textOf(source).trim())) {
      return at.skip(`it must give a ${expected[0]}, and its type cannot be told here`);
    }
    const advice = type.name === 'dyn' ? `; wrap it in ${expected[0]}()` : '';
    at.fail('invalid', `it must give a ${expected[0]}, but gives ${describeType(type)}${advice}`);
  };
}

/** A mutation, which gives an `Object` or a list of `JSONPatch` operations. */
function building(message: 'Object' | 'JSONPatch', variables: Variables): Rule {
  const expected = message === 'Object' ? message : `list(${message})`;
  return (source, at) => {
    const type = compiled(source, variables, at);
    if (type === undefined) return;
    const actual = describeType(type);
    if (actual === expected) return;
    if (actual.includes('dyn') && !UNTYPED_FIELD.test(textOf(source).trim())) {
      return at.skip(`it must give ${expected}, and its type cannot be told here`);
    }
    at.fail('invalid', `it must give ${expected}, but gives ${actual}`);
  };
}

const conditions = (variables: Variables): Rule =>
  list(fields({ expression: giving(['bool'], { ...variables, authorizer: DYN }) }));

const webhooks = fields({ webhooks: list(fields({ matchConditions: conditions(ADMISSION) })) });

/** Each of a policy's variables sees those before it. Its match conditions see none. */
const policy: Relation = (spec, at) => {
  const given = isSet(spec.paramKind) ? { ...ADMISSION, params: DYN } : ADMISSION;
  const declared = new Map<string, Field>();
  const variables = { ...typeOf('object'), fields: declared };
  const forMessages = isFilled(spec.variables) ? { ...given, variables } : given;
  const all = { ...forMessages, authorizer: DYN };
  at.each(spec, 'variables', ({ name, expression = null }) =>
    at.visit('expression', expression, (source) => {
      const type = asVariable(compiled(source, all, at) ?? DYN);
      declared.set(textOf(name), { property: textOf(name), type });
    }),
  );
  fields({
    matchConditions: conditions(given),
    validations: list(
      fields({
        expression: giving(['bool'], all),
        messageExpression: giving(['string'], forMessages),
      }),
    ),
    mutations: list(
      fields({
        applyConfiguration: fields({ expression: building('Object', { ...all, ...PATCHES }) }),
        jsonPatch: fields({
          expression: building('JSONPatch', { ...all, ...PATCHES }),
        }),
      }),
    ),
    auditAnnotations: list(fields({ valueExpression: giving(['string', 'null_type'], all) })),
  })(spec, at);
};

const selectsDevices: Rule = (source, at) =>
  giving(['bool', 'dyn'], deviceVariables(at.release))(source, at);
const devices = fields({
  selectors: list(fields({ cel: fields({ expression: selectsDevices }) })),
});
const claim = fields({
  spec: fields({
    devices: fields({
      requests: list(fields({ exactly: devices, firstAvailable: list(devices) })),
    }),
  }),
});

export const EXPRESSIONS: ReadonlyMap<string, Rule> = new Map([
  ['MutatingWebhookConfiguration', webhooks],
  ['ValidatingWebhookConfiguration', webhooks],
  ['ValidatingAdmissionPolicy', fields({ spec: fields({}, policy) })],
  ['MutatingAdmissionPolicy', fields({ spec: fields({}, policy) })],
  ['DeviceClass', fields({ spec: devices })],
  ['ResourceClaim', claim],
  ['ResourceClaimTemplate', fields({ spec: claim })],
]);
