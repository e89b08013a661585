// CEL in built-in kinds. Its syntax and variables are checked here, but not its types.
import { CelError, CelUndecided } from '../../cel/errors.ts';
import { parse, type Expression } from '../../cel/parse.ts';
import { didYouMean } from '../../../../src/krm/suggest.ts';
import { show, type Rule } from '../vocabulary/index.ts';

/** Names that every expression knows: types, and the prefixes of library functions. */
const PREDECLARED =
  /^(bool|bytes|double|dyn|int|list|map|null_type|optional_type|string|type|uint|cel|format|google|ip|kubernetes|lists|net|optional|semver|sets|strings)$/;

/** Methods whose leading arguments declare variables for the others. */
const MACRO =
  /^\.(all|exists|exists_one|existsOne|map|filter|sortBy|optMap|optFlatMap|bind|transform\w+)$/;

/** The first name that an expression reads without its being declared. */
function undeclaredIn(
  expression: Expression | undefined,
  declared: readonly string[],
): string | undefined {
  const firstIn = (parts: readonly (Expression | undefined)[], names = declared) =>
    parts.map((part) => undeclaredIn(part, names)).find((name) => name !== undefined);
  switch (expression?.kind) {
    case 'name':
      return declared.includes(expression.name) || PREDECLARED.test(expression.name)
        ? undefined
        : expression.name;
    case 'select':
      return undeclaredIn(expression.operand, declared);
    case 'call': {
      const bound = MACRO.test(expression.name) ? expression.args.slice(1, -1) : [];
      return firstIn(
        expression.args,
        declared.concat(bound.flatMap((arg) => (arg.kind === 'name' ? arg.name : []))),
      );
    }
    case 'list':
    case 'map':
      return firstIn(expression.entries.flatMap(({ key, value }) => [key, value]));
    default:
      return undefined;
  }
}

export function celExpression(...variables: string[]): Rule {
  return (source, at) => {
    if (typeof source !== 'string') return;
    try {
      const name = undeclaredIn(parse(source), variables);
      if (name !== undefined)
        at.fail(
          'invalid',
          `there is no variable ${show(name)}${didYouMean(name, variables) || `; there are ${variables.join(', ')}`}`,
        );
    } catch (problem) {
      if (problem instanceof CelError)
        at.fail('invalid', `${show(source)} is not valid CEL: ${problem.message}`);
      else if (!(problem instanceof CelUndecided)) throw problem;
    }
  };
}
