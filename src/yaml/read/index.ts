export { anchorsOf } from './anchors.ts';
export { commentsOf, NO_COMMENTS, type Comments } from './comments.ts';
export { YamlDocument } from './document.ts';
export { duplicateKeys } from './duplicate-keys.ts';
export { decodeText, encodeText, encodingOf, type Encoding } from './encoding.ts';
export { asWritten } from './literal.ts';
export { resolvePlain } from './scalars/scalars.ts';
export { BOM, isJsonStream, readDocuments, readStream, type Section } from './stream.ts';
export { SyntaxNode } from './syntax.ts';
