import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { qualifiedImage } from '../../../functions/catalog/index.ts';
import { withTag, type FunctionRef } from '../../krm/index.ts';
import { InputError } from '../../value/index.ts';
import type { Command } from './subprocess.ts';

const RUNTIMES = ['docker', 'podman', 'nerdctl'];
export const RUNTIME_ADVICE = `; install it, or set KRM_FN_RUNTIME to one of ${RUNTIMES.join(', ')}`;

export interface ContainerOptions {
  readonly pullPolicy?: 'always' | 'missing' | 'never';
  readonly network?: boolean;
  readonly asCurrentUser?: boolean;
  /** `KEY=value`, or `KEY` to pass on this process's value. */
  readonly env?: readonly string[];
  /** As for `docker run --mount`, but read-only unless they say `rw=true`. */
  readonly mounts?: readonly string[];
}

/** The container runtime's command, chosen by the same variables as in kpt. */
export function containerRuntime(): string {
  const runtime = (
    process.env.KRM_FN_RUNTIME ||
    process.env.KPT_FN_RUNTIME ||
    'docker'
  ).toLowerCase();
  if (RUNTIMES.includes(runtime)) return runtime;
  throw new InputError(`KRM_FN_RUNTIME is "${runtime}"; it must be one of ${RUNTIMES.join(', ')}`);
}

export function isOnPath(program: string): boolean {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, file)));
}

/** The full name of a step's image. `barePrefix` comes before a name that has no slash. */
export function imageOf({ text, tag }: FunctionRef, barePrefix?: string): string {
  const image = qualifiedImage(text, barePrefix);
  const faulty = [text, image].find((name) => !/^\w[\w./:@-]*$/.test(name));
  if (faulty !== undefined) throw new InputError(`"${faulty}" is not an image's name`);
  if (tag === undefined) return image;
  if (!/^\w[\w.-]*$/.test(tag) || /\.x$/i.test(tag)) {
    throw new InputError(`the range "${tag}" would need a registry's list of tags; give one tag`);
  }
  return withTag(image, tag);
}

export function containerCommand(image: string, options: ContainerOptions): Command {
  const { pullPolicy = 'missing', network, asCurrentUser, env = [], mounts = [] } = options;
  const program = containerRuntime();
  const name = `preapply-${randomUUID()}`;
  const user = asCurrentUser ? `${process.getuid?.()}:${process.getgid?.()}` : 'nobody';
  const args = [
    ['run', '--rm', '-i', '--name', name, '--pull', pullPolicy],
    ['--network', network ? 'host' : 'none', '--user', user, '--security-opt=no-new-privileges'],
    mounts.flatMap((mount) => ['--mount', mountFlag(mount)]),
    env.flatMap((variable) => ['-e', variable]),
    image,
  ].flat();
  const cleanUp = (): void => {
    for (const removal of [['kill'], ['rm', '--force']]) {
      spawnSync(program, [...removal, name], { stdio: 'ignore', timeout: 15_000 });
    }
  };
  return { program, args, advice: RUNTIME_ADVICE, cleanUp };
}

function mountFlag(mount: string): string {
  const fields = mount.split(',');
  const isBind = fields.includes('type=bind');
  const passed = fields
    .filter((field) => !field.startsWith('rw='))
    .map((field) =>
      field.replace(/(?<=^(?:src|source)=).*/, (path) => (isBind ? resolve(path) : path)),
    );
  return [...passed, ...(fields.includes('rw=true') ? [] : ['readonly'])].join(',');
}
