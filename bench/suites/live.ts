import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { kubernetesTool, startApiServer, type ApiServer } from '../../e2e/support/api-server.ts';
import { output } from '../../test/support/process.ts';
import type { Contestant } from '../measure.ts';
import { variedPackage, writeFiles } from '../packages.ts';
import { expectCount, PREAPPLY, type Suite } from '../suite.ts';

const SIZE = 1000;

/** Applies to a real API server on loopback: to a new one, and to one that has it all already. */
export const liveSuite: Suite = (bench) => {
  // The server's own release: another on the PATH can be several times slower.
  const kubectl = kubernetesTool('kubectl');
  const folder = bench.folder();
  // In one file, so that kubectl sets up its validation only once.
  const texts = variedPackage(SIZE, bench.seed, { applicable: true }).values();
  writeFiles(folder, [['all.yaml', [...texts].join('---\n')]]);
  const kubeconfig = join(bench.folder(), 'kubeconfig');
  let server: ApiServer | undefined;

  const applying = (name: string, command: string[], isFirstRun: boolean): Contestant => {
    const [program = '', ...given] = command;
    const args = [...given, '--kubeconfig', kubeconfig];
    return {
      name,
      command: [program, ...args],
      prepare() {
        server?.stop();
        server = startApiServer();
        copyFileSync(server.kubeconfig, kubeconfig);
        if (!isFirstRun) output(program, args);
      },
      check: (text) =>
        expectCount(
          text,
          isFirstRun
            ? / (created|serverside-applied)$/gm
            : / (unchanged|configured|serverside-applied)$/gm,
          SIZE,
        ),
    };
  };
  const apply = [kubectl, 'apply', '-f', folder, '--cache-dir', bench.folder()];
  try {
    for (const isFirstRun of [true, false]) {
      bench.compare(
        `live apply, ${SIZE}, ${isFirstRun ? 'first run' : 'no change'}`,
        [applying('preapply', [...PREAPPLY, 'live', 'apply', folder], isFirstRun)],
        [
          applying('kubectl', apply, isFirstRun),
          applying('kubectl --server-side', [...apply, '--server-side'], isFirstRun),
        ],
        5,
      );
    }
  } finally {
    server?.stop();
  }
};
