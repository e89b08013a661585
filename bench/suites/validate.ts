import { variedPackage, writeFiles } from '../packages.ts';
import { peer } from '../peers.ts';
import { repeatedPackage } from '../repeated-package.ts';
import { expectCount, PREAPPLY, type Suite } from '../suite.ts';

export const validateSuite: Suite = (bench) => {
  const schemas = process.env.KUBECONFORM_SCHEMAS;
  if (schemas === undefined) {
    console.log('MISSING: KUBECONFORM_SCHEMAS is not set, so kubeconform is left out');
  }
  const kubeconform = schemas && peer('kubeconform');
  for (const size of bench.sizes) {
    const folder = bench.folder();
    const files = bench.from
      ? repeatedPackage(bench.from, size)
      : variedPackage(size, bench.seed, { applicable: true });
    writeFiles(folder, files);
    const flags = [
      '-strict',
      '-summary',
      '-ignore-missing-schemas',
      '-kubernetes-version',
      '1.34.3',
    ];
    bench.compare(
      `validate, ${size}`,
      [
        {
          name: 'preapply',
          // The summary is on stderr.
          command: ['sh', '-c', 'exec "$@" 2>&1', 'sh', ...PREAPPLY, 'validate', folder],
          check: (text) => expectCount(text, new RegExp(`: ${size} valid`, 'g'), 1),
        },
      ],
      [
        kubeconform
          ? {
              name: 'kubeconform',
              command: [kubeconform, ...flags, '-schema-location', schemas, folder],
              check: (text) =>
                expectCount(
                  text,
                  new RegExp(`${size} resources .* Valid: [1-9].*Invalid: 0, Errors: 0`, 'g'),
                  1,
                ),
            }
          : undefined,
      ],
    );
  }
};
