import { isMap, mapOf, textOf } from '../../../value/index.ts';
import { FILE_KEYS, keptProjections } from '../pod/projections.ts';
import { fields, list, show, type Relation } from '../vocabulary/index.ts';

/** Warns where one file of a volume would be written over another, or inside it. */
export const overlappingFiles: Relation = (volume, at) => {
  const earlier: string[] = [];
  const checkFile: Relation = (file) => {
    for (const key of FILE_KEYS) {
      const path = textOf(file[key]).replace(/\/+$/, '');
      if (path === '') continue;
      const other = earlier.find(
        (one) => `${one}/`.startsWith(`${path}/`) || path.startsWith(`${one}/`),
      );
      if (other !== undefined) {
        at.warn('doubtful', `the path ${show(path)} overlaps with ${show(other)}`, key);
      }
      earlier.push(path);
    }
  };
  const checkSource: Relation = (source) => {
    checkFile(source, at);
    at.each(source, 'items', checkFile);
  };
  let hasWarned = false;
  const checkProjection: Relation = (source) => {
    const given = Object.keys(keptProjections(source, at)).filter((key) => isMap(source[key]));
    if (given.length === 0 && !hasWarned) {
      hasWarned = true;
      at.warn('doubtful', 'this source of a projected volume is empty, or its feature gate is off');
    }
    for (const key of given) at.visit(key, mapOf(source[key]), checkSource);
  };
  for (const key of ['configMap', 'secret', 'downwardAPI']) {
    if (isMap(volume[key])) at.visit(key, volume[key], checkSource);
  }
  if (!isMap(volume.projected)) return;
  at.visit('projected', volume.projected, (projected) =>
    at.visit('sources', projected.sources ?? [], list(fields({}, checkProjection))),
  );
};
