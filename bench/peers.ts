import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const INSTALLED = resolve('node_modules/.cache/bench');

const go = (args: string[], cwd?: string): unknown =>
  spawnSync('go', args, {
    cwd,
    env: { ...process.env, GOBIN: INSTALLED },
    stdio: ['ignore', 2, 2],
  });
const fromConda = (): string =>
  spawnSync('scripts/apiserver', ['bin'], { encoding: 'utf8' }).stdout.trim();

/** How to get each peer that is not on the PATH. Each gives the folder that should then hold it. */
const INSTALLERS = {
  kpt: () => INSTALLED,
  kustomize: fromConda,
  kubeconform() {
    go(['install', 'github.com/yannh/kubeconform/cmd/kubeconform@v0.8.0']);
    return INSTALLED;
  },
  'go-sdk-function'() {
    go(['build', '-o', join(INSTALLED, 'go-sdk-function'), '.'], 'bench/peers/go-sdk');
    return INSTALLED;
  },
};

/** A peer's path, or undefined, with a line that says so, when it cannot be had. */
export function peer(name: keyof typeof INSTALLERS): string | undefined {
  const among = (folders: string[]): string | undefined =>
    folders.map((folder) => join(folder, name)).find(existsSync);
  const path =
    among([...(process.env.PATH ?? '').split(delimiter), INSTALLED]) ?? among([INSTALLERS[name]()]);
  if (path === undefined) console.log(`MISSING: ${name} is not installed, so it is left out`);
  return path;
}
