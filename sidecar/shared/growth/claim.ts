/** Where the expansion of a PersistentVolumeClaim stands. */
import { parseQuantity } from '../quantity';

export interface ClaimFields {
  readonly spec: {
    readonly storageClassName?: string;
    readonly resources: { readonly requests: { readonly storage: string } };
  };
  readonly status?: {
    readonly phase?: string;
    readonly capacity?: { readonly storage: string };
    readonly conditions?: readonly { readonly type: string; readonly status: string; readonly message?: string }[];
    /** The size that the resizer works on. Kubernetes has these two, and the conditions for errors, from 1.32. */
    readonly allocatedResources?: { readonly storage?: string };
    readonly allocatedResourceStatuses?: { readonly storage?: string };
  };
}

export interface Resize {
  /** The provider enlarges the volume, and then the kubelet its file system. */
  readonly stage: 'volume' | 'file-system';
  /** Why the last try failed. Kubernetes tries again, but to no avail if the size is `infeasible`. */
  readonly error?: { readonly detail: string; readonly infeasible: boolean };
}

export const requestOf = ({ spec }: ClaimFields): number => parseQuantity(spec.resources.requests.storage);

/** A provider may give more than was asked for. */
export const volumeSizeOf = (claim: ClaimFields): number =>
  claim.status?.capacity ? parseQuantity(claim.status.capacity.storage) : requestOf(claim);

/** Undefined if the claim has all that it asks for. */
export function resizeOf(claim: ClaimFields): Resize | undefined {
  const { conditions = [], allocatedResources, allocatedResourceStatuses } = claim.status ?? {};
  const state = allocatedResourceStatuses?.storage ?? '';
  const holding = conditions.filter(({ type, status }) => status === 'True' && type.includes('Resiz'));
  const isUnderWay = state !== '' || holding.some(({ type }) => !type.endsWith('Error'));
  if (volumeSizeOf(claim) >= requestOf(claim) && !isUnderWay) return undefined;
  const isOnNode = state.startsWith('Node') || holding.some(({ type }) => /^(Node|FileSystem)/.test(type));
  const failure = holding.find(({ type }) => type === `${isOnNode ? 'Node' : 'Controller'}ResizeError`);
  // Before 1.31, "Infeasible" was spelt "Failed".
  const infeasible = /(Infeasible|Failed)$/.test(state);
  // The provider's answer to a size that is no longer asked for stays until the resizer has seen the new one.
  const isStale = !isOnNode && parseQuantity(allocatedResources?.storage ?? requestOf(claim)) !== requestOf(claim);
  return {
    stage: isOnNode ? 'file-system' : 'volume',
    error: (failure || infeasible) && !isStale ? { detail: failure?.message ?? state, infeasible } : undefined,
  };
}

/** The size that a group's claims have reached: the largest that one of them has both asked for and got. */
export const sizeReached = (claims: readonly ClaimFields[]): number =>
  Math.max(0, ...claims.map((claim) => Math.min(requestOf(claim), volumeSizeOf(claim))));
