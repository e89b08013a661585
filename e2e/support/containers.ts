import { output } from '../../test/support/process.ts';

/** Made from the installed Node, so that images build and run with no registry. */
export const STAND_IN_IMAGE = 'localhost/node-base';

/** Sets up podman, and gives the environment in which kpt and our runner use it. */
export function containerEnvironment(variables: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const env = { ...process.env, ...variables };
  const settings = output('scripts/containers', [], { env }).matchAll(/(\w+)='?([^'\s]+)/g);
  return {
    ...env,
    ...Object.fromEntries([...settings].map(([, key = '', value]) => [key, value])),
  };
}
