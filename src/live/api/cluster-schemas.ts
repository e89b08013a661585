import { concurrently, child, isMap } from '../../value/index.ts';
import type { KubeClient } from './client.ts';
import { ApiError } from './errors.ts';

/** A group-version's path in the index. It also becomes a file name, so nothing else may match. */
const GROUP_VERSION = /^(api|apis\/[a-z\d][a-z\d.-]*)\/[a-z\d][a-z\d-]*$/;

/** Hands each OpenAPI v3 document over verbatim, and gives the reasons for any that are refused. */
export async function readClusterSchemas(
  { transport, concurrency }: KubeClient,
  save: (fileName: string, text: string) => void,
): Promise<string[]> {
  const index = child(await transport.json({ path: '/openapi/v3' }), 'paths');
  const paths = Object.keys(isMap(index) ? index : {}).filter((path) => GROUP_VERSION.test(path));
  const refusals: string[] = [];
  await concurrently(paths, concurrency, async (path) => {
    try {
      save(
        `${path.replaceAll('/', '_')}.json`,
        await transport.text({ path: `/openapi/v3/${path}` }),
      );
    } catch (problem) {
      if (!(problem instanceof ApiError)) throw problem;
      refusals.push(`${path}: ${problem.message}`);
    }
  });
  return refusals;
}
