import type { KrmFunction } from '../../krm/index.ts';
import { entry, markdownForTerminal, wrap } from './terminal-text.ts';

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
    return entry(`${key}: ${option.type}${fallback}`, option.description);
  });
  const results = Object.entries(codes).map(([code, meaning]) => entry(code, meaning));
  const sections = [
    wrap(`${name}: ${summary}`),
    exampleOf(definition),
    description && markdownForTerminal(description),
    keys.length > 0 &&
      `Config keys, to give after -- or in a step's configMap:\n${keys.join('\n')}`,
    results.length > 0 && `Result codes:\n${results.join('\n')}`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function exampleOf(definition: KrmFunction): string {
  const { name, exampleFile } = definition;
  const command = `Example:\n  preapply eval ${name} my-package`;
  if (exampleFile === undefined) return command + exampleArguments(definition);
  const file = exampleFile.trimEnd().replace(/^/gm, '  ');
  return `${command} --fn-config config.yaml\n\nwith this in config.yaml:\n${file}`;
}
