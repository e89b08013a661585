import { compilePattern } from '../../../src/go/index.ts';
import {
  hostFact,
  info,
  option,
  Settings,
  type ConfigOf,
  type Resource,
  type Result,
} from '../../../src/krm/index.ts';
import { isList, isMap, type Path } from '../../../src/value/index.ts';
import { withAliasesFollowing } from '../common/aliases.ts';
import { badConfig, INVALID_CONFIG } from '../common/config.ts';
import { findFields, INVALID_PATH } from '../common/field-path.ts';
import { WRONG_SHAPE } from '../common/field-specs.ts';
import { pathOf } from '../common/files.ts';
import { allFields, mentionOf, withText } from '../common/scalars.ts';
import { defineReleases, type CatalogFunction } from '../stand-in.ts';
import { matchesFieldPath, matchesFilePath } from './patterns.ts';

const options = {
  'by-value': option.text('Match the fields that have this value.'),
  'by-value-regex': option.text('Match the fields in whose value this expression is found.'),
  'by-path': option.text('Match the fields at this path, which may hold `*`, `**` and `[*]`.'),
  'by-file-path': option.text('Look only in the files that fit this glob.'),
  'put-value': option.text(
    'Set each matching field to this value, in which `${1}` is a group of by-value-regex.',
  ),
  'put-comment': option.text(
    'Give each matching field this line comment, which may name groups too.',
  ),
};
type Query = ConfigOf<typeof options>;

/** A field that matched, with the groups of `by-value-regex`. */
interface Match {
  readonly path: Path;
  readonly groups?: readonly string[];
}

export const searchReplace = defineReleases({
  releases: { 'v0.1.1': { searchesByFile: false }, 'v0.2.0': { searchesByFile: true } },
  define: ({ searchesByFile }): CatalogFunction<typeof options> => ({
    name: 'search-replace',
    summary: 'Finds fields by value or by path, and changes their values or comments.',
    description:
      'A field must meet every condition, and its whole value is replaced. A quoted field stays a ' +
      'string. With only a plain path and put-value, the field is created in every resource.',
    example: { 'by-path': 'spec.replicas', 'by-value': '1', 'put-value': '3' },
    options,
    codes: {
      matched: 'A field matched.',
      'no-match': 'No field matched.',
      ...INVALID_CONFIG,
      ...INVALID_PATH,
      ...WRONG_SHAPE,
    },
    lacks: (config) =>
      /[[{\\]/.test(config?.text(['data', 'by-file-path']) ?? '')
        ? 'by-file-path has brackets, braces or an escape'
        : undefined,
    // In a render, by-file-path is matched against each file's path within its own package.
    usesHostAnnotations: true,
    run({ items, config: query, configResource }) {
      const keys = Object.keys(options).filter((key) => searchesByFile || key !== 'by-file-path');
      if (configResource) new Settings(configResource, ['data']).only(keys);
      if (!searchesByFile && !hasCondition(query)) {
        throw badConfig('give by-value, by-value-regex or by-path', configResource);
      }
      const find = finderFor(query, configResource);
      const { 'by-file-path': files, 'put-value': value, 'put-comment': comment } = query;
      const verb =
        value === undefined && comment === undefined
          ? 'Matched field value'
          : 'Mutated field value';
      const results: Result[] = [];
      const edited = items.map((original) => {
        if (
          files !== undefined &&
          !matchesFilePath(files, hostFact(original.value, 'path') ?? pathOf(original))
        ) {
          return original;
        }
        let item = original;
        for (const match of find(original)) {
          item = put(item, match, query, configResource);
          const shown = mentionOf(
            item,
            match.path,
            value === undefined ? '' : ' to',
            item.text(match.path) ?? '[…]',
          );
          results.push(info('matched', verb + shown, original, match.path));
        }
        return withAliasesFollowing(original, item);
      });
      return {
        items: edited,
        results: results.length > 0 ? results : [info('no-match', 'no matches')],
      };
    },
  }),
});

function hasCondition(query: Query): boolean {
  return (query['by-value'] ?? query['by-value-regex'] ?? query['by-path']) !== undefined;
}

function createsField(query: Query): boolean {
  const isPlainPath = /^[^.*[]+(\.[^.*[]+)*$/.test(query['by-path'] ?? '');
  const asksForValue = (query['by-value'] ?? query['by-value-regex']) !== undefined;
  return isPlainPath && !asksForValue && query['put-value'] !== undefined;
}

function finderFor(query: Query, config: Resource | undefined): (item: Resource) => Match[] {
  const { 'by-value': wanted, 'by-value-regex': expression, 'by-path': byPath } = query;
  if (wanted !== undefined && expression !== undefined) {
    throw badConfig('give by-value or by-value-regex, and not both', config);
  }
  if (createsField(query)) {
    const steps = byPath?.split('.') ?? [];
    return (item) => findFields(item, steps, { create: true }).fields.map((path) => ({ path }));
  }
  const pattern = expression === undefined ? undefined : compilePattern(expression);
  if (pattern instanceof Error) throw badConfig(pattern.message, config, 'data', 'by-value-regex');
  if (!hasCondition(query)) return () => [];

  return (item) =>
    allFields(item).flatMap(({ path, value }): Match | [] => {
      if (isMap(value) || (byPath !== undefined && !matchesFieldPath(byPath, path))) return [];
      if (isList(value)) {
        // A list takes a comment by its path alone, which is how a list's setter is made.
        const isMarkable =
          byPath !== undefined && value.length > 0 && typeof path.at(-1) === 'string';
        return isMarkable && query['put-comment'] !== undefined ? { path } : [];
      }
      // Upstream compares the text, which for a null is `null`, `~` or nothing.
      const text = (value === null ? item.syntaxAt(path)?.source : item.text(path)) ?? '';
      if (pattern === undefined) return wanted === undefined || wanted === text ? { path } : [];
      const matcher = pattern.matcher(text);
      if (!matcher.find()) return [];
      return {
        path,
        groups: Array.from(
          { length: matcher.groupCount() },
          (_, index) => matcher.group(index + 1) ?? '',
        ),
      };
    });
}

function put(
  original: Resource,
  { path, groups }: Match,
  query: Query,
  config: Resource | undefined,
): Resource {
  const { 'put-value': value, 'put-comment': comment } = query;
  const expand = (template: string): string =>
    template.replace(/\$\{(\d+)\}/g, (reference, number: string) => {
      const group = groups === undefined ? reference : groups[Number(number) - 1];
      if (group === undefined) throw badConfig(`by-value-regex has no group ${number}`, config);
      return group;
    });
  if (createsField(query)) return withText(original, path, value ?? '');
  const item =
    value === undefined || isList(original.get(path))
      ? original
      : withText(original, path, expand(value));
  if (comment === undefined) return item;
  const text = expand(comment);
  if (/[\r\n]/.test(text)) {
    throw badConfig('put-comment must be one line', config, 'data', 'put-comment');
  }
  return item.withLineComment(path, text.startsWith('#') ? text : `# ${text}`);
}
