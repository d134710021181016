/** Finds full disks: from CrateDB's own figures while a node is in the cluster, and from its log once it is not. */
import { roundedUp } from '../../sidecar/shared/growth/policy';
import { parseQuantity } from '../../sidecar/shared/quantity';
import { reserveOf, roomIn, type DiskLimits } from '../../sidecar/shared/watermarks';
import {
  capacityOf,
  crateContainerOf,
  groupView,
  lastExit,
  mountOf,
  podsOf,
  startingSizeOf,
  type Claim,
  type GroupView,
  type Pod,
  type StatefulSet,
} from '../kube/reader';
import { formatSize, GiB } from '../spec/quantity';
import type { Disk } from './database';
import type { Diagnosis, Note } from './findings';
import { nodeNameOf, nodeOf, type Observation } from './observe';

export const usageOf = ({ size, available }: Disk): string =>
  `${Math.round(100 * (1 - available / size))}% of ${(size / GiB).toFixed(1)}Gi`;

const isPast = (stage: keyof DiskLimits['watermark'], limits: DiskLimits, { size, available }: Disk): boolean =>
  limits.threshold_enabled && size - available > roomIn(size, reserveOf(limits.watermark[stage]));

/** The data claim that a path of the pod lies on, or all of them when there is no path to go by. */
function claimsAt({ claims }: Observation, set: StatefulSet, pod: Pod, path?: string): Claim[] {
  const container = crateContainerOf(pod);
  const wanted = groupView(set)
    .claims.filter(({ metadata }) => !path || (container && mountOf(path, container)?.name === metadata.name))
    .map(({ metadata }) => `${metadata.name}-${pod.metadata.name}`);
  return claims.filter(({ metadata }) => wanted.includes(metadata.name));
}

function nameOf(seen: Observation, pod: Pod, claims: readonly Claim[]): string {
  const which = claims.map(({ metadata }) => metadata.name).join(' or ');
  return `The disk of ${nodeNameOf(seen, pod)}${which && ` (claim ${which})`}`;
}

export const doubled = (bytes: number): string => formatSize(roundedUp(2 * bytes));

export const placeOf = ({ data, name }: GroupView): string => (data ? `the data group "${name}"` : 'spec.nodes.master');

/** The edit that doubles a group's disks, unless a larger size is on its way already. `autoGrow` cannot see a node that is down. */
function growth(seen: Observation, set: StatefulSet, claims: readonly Claim[], isDown = false): string {
  const group = groupView(set);
  const { growTo, upTo } = group;
  const described = parseQuantity(startingSizeOf(group) ?? '0');
  const size = Math.max(described, ...claims.map((claim) => parseQuantity(capacityOf(claim))));
  const isBelowCap = size < parseQuantity(upTo);
  for (const claim of claims) {
    const [asked, has] = [claim.spec.resources.requests.storage, capacityOf(claim)];
    const rest = `already, and the claim still has ${has}. See how it grows: kubectl -n ${seen.namespace} describe pvc ${claim.metadata.name}`;
    if (growTo && parseQuantity(has) < described) return `growTo is ${growTo} ${rest}`;
    if (isBelowCap && parseQuantity(has) < parseQuantity(asked)) return `Converge has asked for ${asked} ${rest}`;
  }
  if (isBelowCap && !isDown)
    return `The next converge raises the claim, or says why it cannot. To run one now: cdk8s-cratedb converge ${seen.name} -n ${seen.namespace}`;
  const next = isBelowCap && 2 * size > parseQuantity(upTo) ? upTo : doubled(size);
  const fields = [...(!upTo || isDown ? ['growTo'] : []), ...(upTo && !isBelowCap ? ['autoGrow.upTo'] : [])];
  return `Set ${fields.map((field) => `resources.disk.${field}: ${next}`).join(' and ')} in ${placeOf(group)}, and apply it.`;
}

const NO_SPACE = /No space left on device|Disk quota exceeded/;
const FAILED_CHECK = new RegExp(`health check of \\[(.+)\\] failed\\r?\\n.*(?:${NO_SPACE.source})`, 'g');

/**
 * Whether the log shows a disk without any space, and the path if it names one. The stop hook fails the same check on
 * purpose, but with a DirectoryNotEmptyException, so only the error's text tells the two apart.
 */
function outOfSpace(log: string, crashed: boolean): { path?: string } | undefined {
  const sinceJoining = log.split(/master node changed .*current \[\{/).at(-1)!;
  const path = [...sinceJoining.matchAll(FAILED_CHECK)].at(-1)?.[1];
  if (path) return { path };
  const line = crashed && sinceJoining.split('\n').findLast((each) => NO_SPACE.test(each));
  return line ? { path: /\s(\/[^\s:]+)/.exec(line)?.[1] } : undefined;
}

export function fullDisks(seen: Observation, set: StatefulSet, pod: Pod): Diagnosis[] {
  const { database, logs } = seen;
  const crashed = lastExit(pod) !== undefined;
  const logged = outOfSpace(logs.get(pod.metadata.name) ?? '', crashed);
  const exhausted = logged ? claimsAt(seen, set, pod, logged.path) : [];
  if (exhausted.length > 0)
    return [
      {
        id: 'disk-full',
        cause: `${nameOf(seen, pod, exhausted)} is 100% of ${capacityOf(exhausted[0]!)} full: No space left on device. ${crashed ? 'CrateDB has stopped.' : 'The node fails its disk check, and cannot be in the cluster.'}`,
        next: `The node returns by itself once it has room${crashed ? ', at its next start within five minutes' : ''}. ${growth(seen, set, exhausted, crashed)}`,
      },
    ];
  if (typeof database === 'string') return [];
  const { limits } = database;
  const { flood_stage: flood, high } = limits.watermark;
  return (nodeOf(seen, pod)?.disks ?? []).flatMap((disk): Diagnosis[] => {
    // A node without shards makes no table read-only.
    const flooded = groupView(set).data && isPast('flood_stage', limits, disk);
    if (!flooded && disk.available > 0) return [];
    const claims = claimsAt(seen, set, pod, disk.path);
    const effect = `, past the flood-stage watermark of ${flood}. Every table with a shard there is read-only`;
    const recovery = `Writes resume by themselves once it is back within the high watermark of ${high}. `;
    return [
      {
        id: 'disk-full',
        cause: `${nameOf(seen, pod, claims)} is ${usageOf(disk)} full${flooded ? effect : ''}.`,
        next: `${flooded ? recovery : ''}${growth(seen, set, claims)}`,
      },
    ];
  });
}

/** CrateDB lifts a block only at the high watermark, and 6.4 does not show the block of an unpartitioned table in SQL. */
export function* fillingDisks(seen: Observation): Iterable<Note> {
  if (typeof seen.database === 'string') return;
  const { limits } = seen.database;
  for (const set of seen.statefulSets.filter((each) => groupView(each).data))
    for (const pod of podsOf(set, seen.pods))
      for (const disk of nodeOf(seen, pod)?.disks ?? []) {
        if (!isPast('high', limits, disk) || isPast('flood_stage', limits, disk)) continue;
        const claims = claimsAt(seen, set, pod, disk.path);
        yield {
          id: 'disk-filling',
          caveat: 'a disk is nearly full',
          text: `${nameOf(seen, pod, claims)} is ${usageOf(disk)} full, past the high watermark of ${limits.watermark.high}. Tables that it made read-only stay so. ${growth(seen, set, claims)}`,
        };
      }
}
