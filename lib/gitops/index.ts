export type { ArgoCdApplicationProps, ArgoCdApplicationSetProps, ArgoCdOptions } from './argo-cd';
export { ArgoCdApplication, ArgoCdApplicationSet, CrateDbGuard, FluxKustomization } from './constructs';
export type { GitOpsMetadata } from './fields';
export type { FluxKustomizationProps, FluxRepository, FluxSourceRef } from './flux';
