import { styleText } from 'node:util';

export type Paint = (colour: Parameters<typeof styleText>[0], text: string) => string;

export const unpainted: Paint = (_colour, text) => text;

/** Colours for a stream, if it is a terminal and the environment does not forbid them. */
export function paintFor(stream: NodeJS.WriteStream): Paint {
  const isColoured = styleText('red', 'x', { stream }) !== 'x';
  return isColoured
    ? (colour, text) => styleText(colour, text, { validateStream: false })
    : unpainted;
}
