export * from './read/index.ts';
export { column, LINE_BREAK, newlineOf } from './text.ts';
export * from './write/index.ts';
