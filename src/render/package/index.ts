export type { FileChange } from './changes.ts';
export { readToEnd, whenReady, type FileText } from './descriptor.ts';
export { attempt } from './file-errors.ts';
export { fileText } from './file-text.ts';
export { KPTFILE, manifestPaths, NEVER_ENTERED } from './find-files.ts';
export { ancestorsOf, commonFolder, entriesOf, isFile, isFolder, isWithin } from './paths.ts';
export { DEFAULT_FUNCTION_TIMEOUT_SECONDS } from './limits.ts';
export { parseManifest, readText } from './manifest-file.ts';
