import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Contestant } from '../measure.ts';
import { kptfile, variedPackage, withEachText, type Files } from '../packages.ts';
import { expectCount, PREAPPLY, type Suite } from '../suite.ts';
import { inPlace } from './render.ts';

export const MODULE = `import { defineFunction, type Resource } from 'preapply';
export default defineFunction({
  name: 'annotate',
  summary: 'Annotates every resource.',
  options: {},
  run: ({ items }) => ({ items: items.map((item: Resource) => item.withAnnotation('stage', 'bench')) }),
});
`;
export const SCRIPT = `for item in ctx.resource_list["items"]:
  item["metadata"].setdefault("annotations", {})["stage"] = "bench"
`;
const LIBRARY = `import { render } from '${pathToFileURL(resolve('dist/lib/index.js')).href}';
(await render(process.argv[2])).write();
`;
const ANNOTATE = { exec: 'preapply fn set-annotations', configMap: { stage: 'bench' } };

export const annotatesAll =
  (size: number) =>
  (text: string): void =>
    expectCount(text, /^ {4}stage: bench$/gm, size);

/** One edit of every resource through each way of asking for it, beside a plain render. */
export const interfacesSuite: Suite = (bench) => {
  const program = join(bench.folder(), 'render.mjs');
  writeFileSync(program, LIBRARY);
  for (const size of bench.sizes) {
    const resources = variedPackage(size, bench.seed, { applicable: true });
    const withStep = (step: Parameters<typeof kptfile>[0][0], files = resources): Files =>
      new Map([...files, ['Kptfile', kptfile([step])], ['annotate.ts', MODULE]]);
    const way = (name: string, command: string[], files: Files): Contestant =>
      inPlace(bench, name, command, files, annotatesAll(size));
    const render = [...PREAPPLY, 'render', '--allow-exec'];
    const evaluate = [
      'sh',
      '-c',
      '"$0" "$1" eval set-annotations "$2" -- stage=bench',
      ...PREAPPLY,
    ];
    const diff: Contestant = {
      ...way('render --diff', [...render, '--diff'], withStep(ANNOTATE)),
      // The Kptfile gets the annotation too.
      check: (text) => expectCount(text, /^\+ {4}stage: bench$/gm, size + 1),
    };
    bench.compare(
      `annotating every resource, ${size}`,
      [
        way('eval', evaluate, resources),
        diff,
        way('files with anchors', render, withStep(ANNOTATE, withAnchors(resources))),
        way(
          'a Starlark script',
          render,
          withStep({ exec: 'preapply fn starlark', configMap: { source: SCRIPT } }),
        ),
        way('a TypeScript module', render, withStep({ exec: 'preapply fn ./annotate.ts' })),
        way('the library', [process.execPath, program], withStep(ANNOTATE)),
      ],
      [way('render', render, withStep(ANNOTATE))],
    );
  }
};

/** Each resource gains an anchored map and an alias to it. */
function withAnchors(files: Files): Files {
  const anchored = 'defaults: &defaults {tier: web}\noverrides: *defaults\nmetadata:';
  return withEachText(files, (text) => text.replaceAll(/^metadata:/gm, anchored));
}
