import type { YamlDocument } from '../yaml/document.ts';
import { Splices } from '../yaml/splices.ts';
import type { SyntaxNode } from '../yaml/syntax.ts';
import { newlineOf } from '../yaml/text.ts';
import { child, isMap, type Value } from '../yaml/value.ts';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const OPEN_FIELDS = new Set(['apiVersion', 'kind', 'metadata', 'type', 'immutable']);
const MAY_HOLD_SECRET = /secret|stringData|^data\s*:/im;

/** Loose on purpose: a Secret with its kind mistyped is the very one that gets reported. */
function isSecret(value: Value, isRoot: boolean): boolean {
  if (!isMap(value)) return false;
  const kind = child(value, 'kind');
  if (typeof kind === 'string' && /^se[cr]{1,2}e?t?s?$/i.test(kind)) return true;
  return (isRoot && kind === undefined && 'data' in value) || 'stringData' in value;
}

/**
 * Hides Secrets' values in source text and keeps its line count. Equal values get equal stand-ins,
 * so that a diff still shows which of them changed.
 */
export class SecretMask {
  readonly #numbers = new Map<Value, number>();

  over({ text, root }: YamlDocument): string {
    if (!MAY_HOLD_SECRET.test(text)) return text;
    const splices = new Splices(text, newlineOf(text));
    const visit = (node: SyntaxNode, isHidden: boolean, inSecret: boolean): void => {
      if (isHidden && node.kind === 'scalar')
        splices.replace(node.contentStart, node.end, this.#standIn(node));
      const opensSecret = isSecret(node.value, node === root);
      for (const { key, node: inner } of node.entries) {
        const name = key?.keyName ?? '';
        const hides = opensSecret ? !OPEN_FIELDS.has(name) : inSecret && name === LAST_APPLIED;
        visit(inner, isHidden || hides, inSecret || opensSecret);
      }
    };
    visit(root, false, false);
    return splices.apply();
  }

  #standIn({ value, source }: SyntaxNode): string {
    const number = this.#numbers.get(value) ?? this.#numbers.size + 1;
    this.#numbers.set(value, number);
    return source.replace(/\r/g, '').replace(/^( *).+$/gm, `$1<hidden ${number}>`);
  }
}
