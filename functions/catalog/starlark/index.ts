import { INVALID_CONFIG } from '../common/config.ts';
import { defineReleases } from '../stand-in.ts';
import { lacks, run, type Behaviour } from './run.ts';

const V04: Behaviour = { hasKrmfn: true, isLegacy: true, matchesCoreGroupOnly: false };

export const starlark = defineReleases({
  releases: {
    'v0.3.0': { ...V04, hasKrmfn: false },
    'v0.4.3': V04,
    'v0.5.0': V04,
    'v0.5.1': { ...V04, isLegacy: false, matchesCoreGroupOnly: true },
  },
  lastOnGcr: 'v0.5.0',
  define: (behaviour) => ({
    name: 'starlark',
    summary: 'Runs a Starlark script that edits, adds, removes or checks resources.',
    description:
      "The script is the `source` of a StarlarkRun, or of a ConfigMap's `data`. It finds the " +
      'resources in `ctx.resource_list["items"]` and its config in ' +
      '`ctx.resource_list["functionConfig"]`. It can reach no file, network or environment.',
    example: {
      source:
        'for r in ctx.resource_list["items"]: r["metadata"].setdefault("labels", {})["team"] = "web"',
    },
    options: {},
    usesHostAnnotations: true,
    codes: {
      'script-failed': 'The script called `fail`.',
      'script-error': 'The script has a fault, or exceeded a limit.',
      'match-gvk-missed': "v0.5.1's `match_gvk` was false for a resource that v0.5.0's matches.",
      ...INVALID_CONFIG,
    },
    lacks,
    run: ({ items, configResource }) => run(behaviour, items, configResource),
  }),
});
