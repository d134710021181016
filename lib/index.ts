export { CrateDb, type CrateDbProps } from './constructs/crate-db';
export * from './constructs/parts';
export type { KubeObject } from './manifests/object';
export { plan } from './plan';
export { formatPlan, type PlanFormat } from './plan/format';
export type * from './plan/types';
export { SpecError, type Problem } from './spec/problem';
export type * from './spec/props.generated';
export * from './gitops';
