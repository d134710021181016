/** Which claims the manifests have, and what is wrong with them. Claims are never pruned, so others can be there too. */
import { deleteClaims } from '../kube/commands';
import { isExtra, LABELS } from '../kube/names';
import { groupView, isReady, mountedClaims, type Claim, type GroupView } from '../kube/reader';
import { ordinals } from '../spec/cluster';
import type { Diagnosis, Note } from './findings';
import { healthOf } from './health';
import type { Observation } from './observe';
import { isSuspended } from './progress';

const SHARED = 'ReadWriteMany';

const isShared = ({ spec }: Claim): boolean => spec.accessModes?.includes(SHARED) ?? false;

/** An adopted disk has any name that ends in its pod's. The official operator's claims for heap dumps are left to the takeover. */
const isDisk = ({ metadata }: Claim): boolean =>
  metadata.labels?.[LABELS.component] === 'cratedb' && /^(?!debug-crate-).*-\d+$/.test(metadata.name);

/** The live claims of a group's nodes, each beside its template. */
export const claimsOf = (
  { claims }: Observation,
  { claims: templates, statefulSet, replicas }: GroupView,
): { claim: Claim; template: GroupView['claims'][number] }[] =>
  templates.flatMap((template) => {
    const names = ordinals(replicas).map((ordinal) => `${template.metadata.name}-${statefulSet}-${ordinal}`);
    return claims.filter(({ metadata }) => names.includes(metadata.name)).map((claim) => ({ claim, template }));
  });

export function wantedClaims(seen: Observation): Claim[] {
  const disks = new Set(seen.statefulSets.flatMap((set) => claimsOf(seen, groupView(set))).map(({ claim }) => claim));
  const mounted = mountedClaims(seen.statefulSets);
  return seen.claims.filter((claim) => disks.has(claim) || mounted.includes(claim.metadata.name));
}

export function* unboundClaims(seen: Observation): Iterable<Diagnosis> {
  const { events, namespace } = seen;
  // Many storage classes bind a claim only once a pod uses it.
  if (isSuspended(seen)) return;
  for (const claim of wantedClaims(seen).filter(({ status }) => status.phase !== 'Bound')) {
    const { metadata, spec } = claim;
    const detail = events.findLast((event) => event.involvedObject.name === metadata.name)?.message;
    const need = isShared(claim) ? ` It needs ${SHARED}, which most block storage does not offer.` : '';
    const otherwise =
      metadata.labels?.[LABELS.component] === 'backups'
        ? ' For another class, give backups.volume that storageClass and a new claimName, and accept the move.'
        : '';
    yield {
      id: 'unbound-claim',
      cause: `The claim ${metadata.name} is not bound.${need}${detail ? ` ${detail}` : ''}`,
      next: `Check that ${spec.storageClassName ? `the storage class "${spec.storageClassName}"` : 'a default storage class'} exists and can provide ${spec.resources.requests.storage}${need && ` as ${SHARED}`}.${otherwise} See: kubectl -n ${namespace} describe pvc ${metadata.name}`,
    };
  }
}

/** The disks of nodes that have gone, and any other claim that never got a volume. A bound one for backups is not to be deleted, nor one of the user's extra objects. */
function leftClaims(seen: Observation): string[] {
  const { claims, pods, statefulSets, config } = seen;
  // A group that has yet to be applied, or to be taken over, still needs its disks.
  if (!config?.groups.every((group) => statefulSets.some(({ metadata }) => metadata.name === group.statefulSet)))
    return [];
  const wanted = new Set(wantedClaims(seen));
  const hasPod = (name: string): boolean => pods.some(({ metadata }) => name.endsWith(`-${metadata.name}`));
  return claims
    .filter((claim) => !wanted.has(claim) && !claim.metadata.deletionTimestamp && !hasPod(claim.metadata.name))
    .filter((claim) => !isExtra(claim) && (isDisk(claim) || claim.status.phase === 'Pending'))
    .map(({ metadata }) => metadata.name);
}

export function* claimNotes(seen: Observation): Iterable<Note> {
  const { claims, pods, statefulSets, namespace } = seen;
  const mounted = mountedClaims(statefulSets);
  if (pods.length > 1 && !pods.every(isReady))
    for (const { metadata, spec } of claims.filter((claim) => mounted.includes(claim.metadata.name)))
      if (!spec.accessModes?.some((mode) => mode.endsWith('Many')))
        yield {
          id: 'claim-not-shared',
          text: `The claim ${metadata.name} is ${spec.accessModes?.join(' and ')}, so nodes on a second host cannot mount it. It needs ${SHARED}. Name another claim in the cluster file.`,
        };
  const left = leftClaims(seen);
  if (left.length === 0) return;
  const found = `The manifests no longer have ${left.length} claim(s), as after a scale-down, and Kubernetes keeps them.`;
  yield {
    id: 'claims-left',
    text: ['GREEN', 'YELLOW'].includes(healthOf(seen).level)
      ? `${found} If you need nothing on them: ${deleteClaims(namespace, left)}`
      : `${found} Keep them until CrateDB says that no table lacks a shard: ${left.join(', ')}`,
  };
}
