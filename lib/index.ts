export { CrateDb, type CrateDbProps } from './constructs/crate-db';
export * from './constructs/parts';
export type { KubeObject } from './manifests/object';
export { SpecError, type Problem } from './spec/problem';
export type * from './spec/props.generated';
export * from './gitops';
