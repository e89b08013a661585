import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inlineConfig, writeResourceList } from '../../src/krm/index.ts';
import type { Contestant } from '../measure.ts';
import { itemsAsKptSends, STEPS, variedPackage } from '../packages.ts';
import { peer } from '../peers.ts';
import { repeatedPackage } from '../repeated-package.ts';
import { expectCount, expectedOf, PREAPPLY, type Suite } from '../suite.ts';

/** Each function on a ResourceList as kpt sends it, against the least that other toolkits can do. */
export const fnSuite: Suite = (bench) => {
  const [kustomize, goSdk] = [peer('kustomize'), peer('go-sdk-function')];
  for (const size of bench.sizes) {
    const files = bench.from ? repeatedPackage(bench.from, size) : variedPackage(size, bench.seed);
    const expected = bench.from ? {} : expectedOf(size);
    const items = itemsAsKptSends(files);
    const inputWith = (config: Record<string, string>): string => {
      const file = join(bench.folder(), 'input.yaml');
      writeFileSync(file, writeResourceList(items, inlineConfig(config)));
      return file;
    };
    const input = inputWith({});
    const annotating = (name: string, command: string[]): Contestant => ({
      name,
      command,
      input,
      check: (text) => expectCount(text, /example.com\/seen: /g, size),
    });
    const keepsAll = (text: string): void => expectCount(text, /^ +config.k8s.io\/id: /gm, size);

    const ours = Object.entries(STEPS).map(([name, config]): Contestant => ({
      name,
      command: [...PREAPPLY, 'fn', name],
      input: inputWith(config),
      check: (text) => [keepsAll, expected[name]].forEach((check) => check?.(text)),
    }));
    const editingAll: Contestant = {
      name: 'annotate-expiry, editing all',
      command: [...PREAPPLY, 'fn', 'annotate-expiry'],
      input: inputWith({
        ttl: '7d',
        includeLocalConfig: 'true',
        includeKinds: 'CustomResourceDefinition',
        // Otherwise a Namespace that holds something with a later TTL would be left out.
        overwrite: 'true',
      }),
      check: (text) => expectCount(text, /^ +cleanup.kyverno.io\/ttl: /gm, size),
    };
    bench.compare(`fn, ${size}`, bench.from ? ours : [...ours, editingAll], [
      { name: 'node -e 0', command: [process.execPath, '-e', '0'] },
      kustomize
        ? {
            name: 'kyaml pass',
            command: [kustomize, 'cfg', 'cat', '--include-local', '--wrap-kind', 'ResourceList'],
            input,
            check: (text) => expectCount(text, /^- (#|apiVersion)/gm, size),
          }
        : undefined,
      goSdk ? annotating('Go SDK', [goSdk]) : undefined,
      annotating('kpt-functions', [process.execPath, 'bench/peers/kpt-functions.cjs']),
    ]);
  }
};
