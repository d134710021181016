/** The one reader of manifests, shared by plan, status, import and the takeover. It does no I/O. */
export * from './cluster';
export * from './live';
export * from './objects';
export * from './pod';
export * from './stored';
