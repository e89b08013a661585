import type { KrmFunction } from '../krm/index.ts';

const WIDTH = 80;

/** `key=value` words for a shell, from a function's example. */
export function exampleArguments({ example = {} }: KrmFunction): string {
  const words = Object.entries(example).map(([key, value]) =>
    /^[\w.,:/=-]+$/.test(value) ? `${key}=${value}` : `${key}='${value}'`,
  );
  return words.length === 0 ? '' : ` -- ${words.join(' ')}`;
}

/** What `--help` and `kpt fn doc` print for a function. */
export function functionHelp(definition: KrmFunction): string {
  const { name, summary, description, options, codes = {} } = definition;
  const keys = Object.entries(options).map(([key, option]) => {
    const fallback = option.default === undefined ? '' : ` (default: ${option.default})`;
    return `  ${key}: ${option.type}${fallback}\n${wrap(option.description, '      ')}`;
  });
  const results = Object.entries(codes).map(
    ([code, meaning]) => `  ${code}\n${wrap(meaning, '      ')}`,
  );
  const sections = [
    wrap(`${name}: ${summary}`),
    description && wrap(description),
    keys.length > 0 &&
      `Config, as a ConfigMap's data or any other kind's spec:\n${keys.join('\n')}`,
    results.length > 0 && `Result codes:\n${results.join('\n')}`,
    exampleOf(definition),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function exampleOf(definition: KrmFunction & { readonly exampleFile?: string }): string {
  const { name, exampleFile } = definition;
  const command = `Example:\n  preapply eval ${name} my-package`;
  if (exampleFile === undefined) return command + exampleArguments(definition);
  const file = exampleFile.trimEnd().replace(/^/gm, '  ');
  return `${command} --fn-config config.yaml\n\nwith this in config.yaml:\n${file}`;
}

function wrap(text: string, margin = ''): string {
  const line = new RegExp(`(\\S.{0,${WIDTH - margin.length - 1}}|\\S+)(?: +|$)`, 'g');
  const wrapLine = (long: string): string => {
    const indent = margin + (/^ */.exec(long)?.[0] ?? '');
    return [...long.matchAll(line)].map(([, part]) => indent + part).join('\n');
  };
  return text.split('\n').map(wrapLine).join('\n');
}
