import { memoise } from '../../value/index.ts';

/** Kubernetes' rules for names. A check returns undefined, or a phrase that begins "must" or "has". */
export type NameCheck = (name: string) => string | undefined;

function rule(maxLength: number, pattern: RegExp, form: string): NameCheck {
  return (name) => {
    if (name.length > maxLength) return `must be at most ${maxLength} characters long`;
    return pattern.test(name) ? undefined : `must ${form}`;
  };
}

const ENDS = 'and begin and end with a letter or digit';

/** RFC 1123 label: a namespace's or container's name. */
export const checkDnsLabel = rule(
  63,
  /^[a-z\d]([-a-z\d]*[a-z\d])?$/,
  `consist of lower-case letters, digits and "-", ${ENDS}`,
);

/** RFC 1123 subdomain: the name of most objects. */
export const checkDnsSubdomain = rule(
  253,
  /^[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/,
  `consist of lower-case letters, digits, "-" and ".", ${ENDS}`,
);

const checkLabelWord = rule(
  63,
  /^[A-Za-z\d]([-\w.]*[A-Za-z\d])?$/,
  `consist of letters, digits, "-", "_" and ".", ${ENDS}`,
);

export const checkLabelValue: NameCheck = (value) =>
  value === '' ? undefined : checkLabelWord(value);

/** A label's key: a name with an optional DNS prefix, as in `example.com/name`. */
export const checkQualifiedName: NameCheck = (key) => qualifiedNameProblem(key) || undefined;

/** Most resources repeat the same few keys. */
const qualifiedNameProblem = memoise((key: string) => {
  const slash = key.indexOf('/');
  const prefixProblem = slash < 0 ? undefined : checkDnsSubdomain(key.slice(0, slash));
  if (prefixProblem !== undefined) return `has a prefix that ${prefixProblem}`;
  return checkLabelWord(key.slice(slash + 1)) ?? '';
});

/** A check that text has a form. `expectation` follows the word "must". */
export function must(expectation: string, form: RegExp | ((text: string) => boolean)): NameCheck {
  return (written) =>
    (typeof form === 'function' ? form(written) : form.test(written))
      ? undefined
      : `must ${expectation}`;
}

/** A check for the start of a name, which may therefore end in "-". */
export function asPrefix(check: NameCheck): NameCheck {
  return (name) => check(name.length > 1 && name.endsWith('-') ? `${name.slice(0, -2)}a` : name);
}

const startsWithLetter = must('begin with a letter', /^[a-z]/);

/** RFC 1035 label: a Service's name. */
export const checkServiceName: NameCheck = (name) => checkDnsLabel(name) ?? startsWithLetter(name);
