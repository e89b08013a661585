import { output } from '../../test/support/process.ts';

/** Made from the installed Node, so that images build and run with no registry. */
export const STAND_IN_IMAGE = 'localhost/node-base';

/** Sets up podman, and gives the environment in which kpt and our runner use it. */
export function containerEnvironment(): NodeJS.ProcessEnv {
  const settings = output('scripts/containers', []).matchAll(/(\w+)='?([^'\s]+)/g);
  return {
    ...process.env,
    ...Object.fromEntries([...settings].map(([, key = '', value]) => [key, value])),
  };
}
