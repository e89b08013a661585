// The entry point `preapply/sdk`, which joins our functions and the `kpt-functions` package.
export { fromKptFunc, type KptFuncOptions } from './from-kpt-func.ts';
export { serve } from './serve.ts';
export { toKptFunc } from './to-kpt-func.ts';
