/** The reason codes of growing disks, and their sentences. */
import type { Resize } from '../growth/claim';
import { list, type Words } from '../text';

export type DiskReason =
  | { code: 'claim-unbound'; claim: string }
  | { code: 'class-cannot-expand'; claim: string; size: string; storageClass: string }
  /** The API server has refused, as for a quota. */
  | { code: 'claim-refused'; claim: string; size: string; detail: string }
  | { code: 'claim-resizing'; claim: string; size: string; stage: Resize['stage'] }
  /** The provider or the kubelet has refused. */
  | { code: 'resize-failed'; claim: string; size: string; stage: Resize['stage']; detail: string }
  | { code: 'claim-not-disk'; claim: string; size: string }
  | { code: 'claims-at-cap'; claims: readonly string[] };

export const DISK_WORDS: Words<DiskReason> = {
  'claim-unbound': ({ claim }) => `the claim ${claim} is not bound`,
  'class-cannot-expand': ({ claim, size, storageClass }) =>
    `the claim ${claim} cannot grow to ${size}: its storage class "${storageClass}" cannot expand. Set allowVolumeExpansion on the class, or remove growTo and autoGrow.`,
  'claim-refused': ({ claim, size, detail }) =>
    `the claim ${claim} cannot grow to ${size}: ${detail}. Raise that limit, or lower growTo or autoGrow.upTo.`,
  'claim-resizing': ({ claim, size, stage }) =>
    stage === 'volume'
      ? `the claim ${claim} is growing to ${size}. If that takes long, its events say why.`
      : `the file system of the claim ${claim} is growing to ${size}. If that takes long, its driver needs a restart of the pod.`,
  'resize-failed': ({ claim, size, stage, detail }) =>
    `the claim ${claim} has not grown to ${size}: ${detail}. Kubernetes keeps trying.${stage === 'volume' ? ' If the provider has no such size, lower autoGrow.upTo to one that it has.' : ''}`,
  'claim-not-disk': ({ claim, size }) =>
    `the disk of the claim ${claim} is filling, but its file system does not have the claim's ${size}, so a larger claim would not help. Make room on that storage, or remove autoGrow.`,
  'claims-at-cap': ({ claims }) => `${list(claims)} should grow, but autoGrow.upTo allows no more`,
};
