import { compilePattern } from '../../../src/go/index.ts';
import { info, option, Settings, type Resource, type Result } from '../../../src/krm/index.ts';
import { badConfig, INVALID_CONFIG, requireKind } from '../common/config.ts';
import {
  fieldsOf,
  fieldSpec,
  readFieldSpecs,
  scalarAt,
  WRONG_SHAPE,
} from '../common/field-specs.ts';
import { defineReleases, HEAD } from '../stand-in.ts';

const KEYS = ['name', 'newName', 'newTag', 'digest'];
const TAG = '[a-zA-Z0-9_.{}-]*';

const V011 = {
  fields: ['spec', 'spec/template/spec'].flatMap((pod) =>
    ['containers', 'initContainers'].map((list) => fieldSpec({}, `${pod}/${list}/image`)),
  ),
  /** What may follow the name in an image that matches. */
  suffix: `(@sha256)?(:${TAG})?`,
  refusesTagWithDigest: true,
  refusesOtherKeys: false,
};

const MAIN: typeof V011 = {
  fields: [
    fieldSpec({ kind: 'Pod' }, 'spec/containers/image'),
    ...['Deployment', 'StatefulSet', 'ReplicaSet', 'DaemonSet'].map((kind) =>
      fieldSpec({ kind }, 'spec/template/spec/containers/image'),
    ),
  ],
  suffix: `(:${TAG})?(@sha256:${TAG})?`,
  refusesTagWithDigest: false,
  refusesOtherKeys: true,
};

export const setImage = defineReleases({
  releases: { 'v0.1.0': V011, 'v0.1.1': V011, [HEAD]: MAIN },
  lastOnGcr: 'v0.1.1',
  define: (behaviour) => ({
    name: 'set-image',
    summary: "Changes the name, tag or digest of containers' images.",
    description:
      'The keys are in a ConfigMap, or under the `image` of a SetImage, which may also list ' +
      '`additionalImageFields`. CronJobs are changed only through those.',
    example: { name: 'nginx', newTag: '1.27' },
    options: {
      name: option.text(
        'Change the images whose name, without the tag, matches this regular expression.',
      ),
      newName: option.text('Give them this name.'),
      newTag: option.text('Give them this tag.'),
      digest: option.text('Give them this digest instead of a tag.'),
    },
    codes: {
      'image-set': 'An image was changed.',
      'no-match': 'No image has that name.',
      ...INVALID_CONFIG,
      ...WRONG_SHAPE,
    },
    run({ items, configResource }) {
      const config = requireKind(configResource, ['ConfigMap', 'SetImage']);
      const replace = readReplacer(behaviour, config);
      const added = readFieldSpecs(config, 'additionalImageFields');
      // No field is created, as an image that is missing has no name to match.
      const specs = [
        ...added.map((spec) => ({ ...spec, required: spec.keys.length })),
        ...behaviour.fields,
      ];
      const results: Result[] = [];
      const edited = items.map((item) =>
        (item.kind === 'CustomResourceDefinition' ? [] : fieldsOf(item, specs)).reduce(
          (current, field) => {
            const old = scalarAt(current, field);
            const image = replace(old);
            if (image === undefined) return current;
            results.push(info('image-set', `set image from ${old} to ${image}`, item, field));
            return current.with(field, image);
          },
          item,
        ),
      );
      return {
        items: edited,
        results: results.length > 0 ? results : [info('no-match', 'no images changed')],
      };
    },
  }),
});

/** Gives the image that replaces one, or undefined if its name does not match. */
function readReplacer(
  behaviour: typeof V011,
  config: Resource,
): (image: string) => string | undefined {
  const isConfigMap = config.kind === 'ConfigMap';
  const settings = new Settings(config, [isConfigMap ? 'data' : 'image']);
  if (isConfigMap && behaviour.refusesOtherKeys) settings.only(KEYS);
  const [name, newName, newTag, digest] = KEYS.map((key) => settings.at(key).text());
  if (name === undefined) throw badConfig('give the name of the image to change', config);
  if (!newName && !newTag && !digest) {
    throw badConfig('give a newName, a newTag or a digest', config);
  }
  if (newTag && digest && behaviour.refusesTagWithDigest) {
    throw badConfig('give a newTag or a digest, and not both', config);
  }
  const pattern = compilePattern(`^${name}${behaviour.suffix}$`);
  if (pattern instanceof Error) throw settings.at('name').refusal('expected a regular expression');
  const version = (digest && `@${digest}`) ?? (newTag && `:${newTag}`);

  return (image) => {
    if (!pattern.matcher(image).find()) return undefined;
    // A colon before the last slash is a registry's port.
    const folder = image.lastIndexOf('/') + 1;
    const end = folder + image.slice(folder).search(/[:@]|$/);
    return (newName ?? image.slice(0, end)) + (version ?? image.slice(end));
  };
}
