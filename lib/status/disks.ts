/** Finds full disks: from CrateDB's own figures while a node is in the cluster, and from its log once it is not. */
import { parseQuantity } from '../../sidecar/shared/quantity';
import {
  capacityOf,
  crateContainerOf,
  groupView,
  lastExit,
  mountOf,
  podsOf,
  type Claim,
  type Pod,
  type StatefulSet,
} from '../kube/reader';
import { formatSize, GiB } from '../spec/quantity';
import type { Disk, DiskLimits } from './database';
import type { Diagnosis, Note } from './findings';
import { nodeNameOf, nodeOf, type Observation } from './observe';

export const usageOf = ({ size, available }: Disk): string =>
  `${Math.round(100 * (1 - available / size))}% of ${(size / GiB).toFixed(1)}Gi`;

/** The bytes that a watermark keeps free. It is the share in use, as `95%` or `0.95`, or the free space, as `10gb`. */
export function reserved(watermark: string, size: number): number {
  const [, amount, unit = ''] = /^([\d.]+)\s*([%a-z]?)/.exec(watermark.trim().toLowerCase()) ?? [];
  if (unit === '%' || unit === '') return size * (1 - Number(amount) / (unit ? 100 : 1));
  return Number(amount) * 1024 ** 'bkmgtp'.indexOf(unit);
}

const isPast = (stage: keyof DiskLimits['watermark'], limits: DiskLimits, { size, available }: Disk): boolean =>
  limits.threshold_enabled && available < reserved(limits.watermark[stage], size);

/** The data claim that a path of the pod lies on, or all of them when there is no path to go by. */
function claimsAt({ claims }: Observation, set: StatefulSet, pod: Pod, path?: string): Claim[] {
  const container = crateContainerOf(pod);
  const names = groupView(set)
    .claims.filter(({ metadata }) => !path || (container && mountOf(path, container)?.name === metadata.name))
    .map(({ metadata }) => `${metadata.name}-${pod.metadata.name}`);
  return claims.filter(({ metadata }) => names.includes(metadata.name));
}

function nameOf(seen: Observation, pod: Pod, claims: readonly Claim[]): string {
  const names = claims.map(({ metadata }) => metadata.name).join(' or ');
  return `The disk of ${nodeNameOf(seen, pod)}${names && ` (claim ${names})`}`;
}

/** The edit that doubles a group's disks, unless a larger size is on its way already. */
function growth({ namespace }: Observation, set: StatefulSet, claims: readonly Claim[]): string {
  const { name, data, growTo, claims: templates } = groupView(set);
  const described = parseQuantity(growTo ?? templates[0]?.spec.resources.requests.storage ?? '0');
  const lagging = growTo && claims.find((claim) => parseQuantity(capacityOf(claim)) < described);
  if (lagging)
    return `growTo is ${growTo} already, and the claim still has ${capacityOf(lagging)}. See how it grows: kubectl -n ${namespace} describe pvc ${lagging.metadata.name}`;
  const size = Math.max(described, ...claims.map((claim) => parseQuantity(capacityOf(claim))));
  const place = data ? `the data group "${name}"` : 'spec.nodes.master';
  return `Set resources.disk.growTo: ${formatSize(Math.ceil((2 * size) / GiB) * GiB)} in ${place}, and apply it.`;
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
        next: `The node returns by itself once it has room${crashed ? ', at its next start within five minutes' : ''}. ${growth(seen, set, exhausted)}`,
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
