// Runs the expressions of one ValidatingAdmissionPolicy on one object and one parameter.
import {
  CelError,
  CelUndecided,
  compile,
  DYN,
  LazyMap,
  orProblem,
  unknownValue,
  type CelValue,
} from '../../cel/index.ts';
import { NEWEST_MINOR } from '../../kube/index.ts';
import { mapsOf, memoise, textOf, type Value, type ValueMap } from '../../value/index.ts';
import { isFilled } from '../rules/vocabulary/index.ts';
import type { Activation } from './activation.ts';

export interface Decision {
  /**
   * The policy's `failurePolicy` decides on both kinds of error. A fatal one, in an audit
   * annotation or in the binding's parameters, then denies the request whatever the binding's
   * actions are.
   */
  readonly outcome: 'violation' | 'error' | 'fatal-error' | 'undecided';
  readonly message: string;
  readonly expression: string;
}

/** The types matter only when a policy is created, and the policy's own rules check them. */
const VARIABLES = {
  object: DYN,
  oldObject: DYN,
  request: DYN,
  namespaceObject: DYN,
  params: DYN,
  variables: DYN,
  authorizer: DYN,
};

const programOf = memoise((source: string) =>
  orProblem(() => compile(source, VARIABLES, NEWEST_MINOR)),
);

/** Everything but what the policy allows. `isSecret` keeps computed text out of the messages. */
export function evaluate(
  policy: ValueMap,
  activation: Activation,
  params: CelValue,
  isSecret: boolean,
): Decision[] {
  const { object, oldObject, request, namespaceObject } = activation;
  const run = (source: Value | undefined, namespace = namespaceObject): CelValue => {
    const program = programOf(textOf(source));
    if (program instanceof Error) throw new CelUndecided(program.message);
    return program.evaluate(
      object,
      oldObject,
      request,
      namespace,
      params,
      variables,
      unknownValue('what its authorizer allows'),
    );
  };
  const variables = new LazyMap(
    mapsOf(policy.variables).map(({ name, expression }) => [textOf(name), () => run(expression)]),
  );
  const attempt = (source: Value | undefined, namespace?: CelValue) => ({
    expression: textOf(source).trim().replace(/\s+/g, ' '),
    value: orProblem(() => run(source, namespace)),
  });
  const problemOf = ({ expression, value }: ReturnType<typeof attempt>): Decision[] => {
    if (!(value instanceof Error)) return [];
    return value instanceof CelError
      ? [{ outcome: 'error', message: `\`${expression}\` fails: ${value.message}`, expression }]
      : [{ outcome: 'undecided', message: value.message, expression }];
  };

  // The server evaluates these before it looks up the Namespace.
  const conditions = mapsOf(policy.matchConditions).map(({ expression }) =>
    attempt(expression, null),
  );
  if (conditions.some(({ value }) => value === false)) return [];
  const obstacles = conditions.flatMap(problemOf);
  const doubt = obstacles.find(({ outcome }) => outcome === 'undecided');
  if (obstacles.some(({ outcome }) => outcome === 'error')) return doubt ? [doubt] : obstacles;

  const validations = mapsOf(policy.validations).flatMap((validation): Decision[] => {
    const attempted = attempt(validation.expression);
    const { expression, value } = attempted;
    if (value === true || value instanceof Error) return problemOf(attempted);
    const computed =
      isSecret || !isFilled(validation.messageExpression)
        ? ''
        : attempt(validation.messageExpression).value;
    const isUsable = typeof computed === 'string' && /^[^\n]+$/.test(computed.trim());
    const message = (isUsable ? computed : textOf(validation.message)).trim();
    return [
      { outcome: 'violation', message: message || `breaks the rule \`${expression}\``, expression },
    ];
  });
  const annotations = mapsOf(policy.auditAnnotations)
    .flatMap(({ valueExpression }) => problemOf(attempt(valueExpression)))
    .filter(({ outcome }) => outcome === 'error')
    .map((decision): Decision => ({ ...decision, outcome: 'fatal-error' }));
  const decisions = [...validations, ...annotations];
  // An object that passes needs no answer to whether the policy applies to it.
  return doubt && decisions.length > 0 ? [doubt] : decisions;
}
