export { isContainer, isNamespace } from './kinds.ts';
export { ObjectGraph, ownerReferencesOf } from './object-graph.ts';
export { Protection, type Deletion, type KnownObjects, type Objection } from './protection.ts';
export { kindMatcher, type UnseenKind } from './unseen-kind.ts';
