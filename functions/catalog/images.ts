import type { FunctionRef } from '../../src/krm/index.ts';
import { HEAD, type Releases } from './stand-in.ts';

/** The catalog's first registry. */
export const GCR = 'gcr.io/kpt-fn/';
const GHCR = 'ghcr.io/kptdev/krm-functions-catalog/';

export interface Image {
  /** The registry and folders with their last slash, or empty for a bare name. */
  readonly prefix: string;
  readonly name: string;
  readonly tag: string;
  readonly hasDigest: boolean;
}

/** The parts of a step's image. As in kpt, a `tag` beside it replaces its own tag and digest. */
export function parseImage({ text, tag }: FunctionRef): Image {
  const [path = '', digest] = text.split('@');
  const prefix = path.slice(0, path.lastIndexOf('/') + 1);
  const [name = '', ownTag = 'latest'] = path.slice(prefix.length).split(':');
  return { prefix, name, tag: tag ?? ownTag, hasDigest: digest !== undefined && tag === undefined };
}

/** An image's full name. As in kpt, one with no slash is from `prefix`, or else from the catalog. */
export function qualifiedImage(image: string, prefix = GHCR): string {
  return image.includes('/') ? image : prefix.replace(/\/?$/, '/') + image;
}

export function isUpstream({ prefix }: Image): boolean {
  return prefix === GCR || prefix === GHCR;
}

/** The release that an upstream image's tag stands for, if it is one of `releases`. */
export function releaseOf({ prefix, tag }: Image, releases: Releases): string | undefined {
  const { onGcr, onGhcr } = releases;
  if (tag === 'latest' || tag === 'unstable') return onGhcr.at(-1);
  if (!/^v\d+\.\d+$/.test(tag)) return tag !== HEAD && onGhcr.includes(tag) ? tag : undefined;
  // `v0.4` floats to the newest patch in its registry. Head continues the newest series.
  const published = prefix === GCR ? onGcr : onGhcr;
  const newest = published.findLastIndex((release) => release.startsWith(`${tag}.`));
  return newest >= 0 && published[newest + 1] === HEAD ? HEAD : published[newest];
}
