/** What the disks of a stopped cluster hold, and which of them to keep. */
import { manual } from '../../base/manual';
import { columns, someOf } from '../../base/text';

export interface Index {
  readonly id: string;
  readonly table: string;
  readonly shards: number;
  /** The numbers of the shards that this disk has a copy of. */
  readonly held: readonly number[];
}

export interface Disk {
  readonly pod: string;
  readonly masterEligible: boolean;
  /** `detached` is a disk with data that has left its cluster, and joins whichever it finds. */
  readonly holds: 'data' | 'detached' | 'blank' | 'no claim' | 'unreadable';
  readonly detail?: string;
  readonly nodeId?: string;
  readonly clusterId?: string;
  /** The election in which the last state was accepted, and that state's number. Both only ever grow. */
  readonly term?: number;
  readonly version?: number;
  /** The ids of the nodes of which an election needs more than half. */
  readonly voters: readonly string[];
  readonly indices: readonly Index[];
}

/** The name of an index is `[schema.]table`, or `[schema.].partitioned.table.ident`. */
function tableOf(index: string): string {
  const name = index.replace(/\.partitioned\.([^.]+)\.[^.]*$/, '$1');
  return name.includes('.') ? name : `doc.${name}`;
}

/** Reads the output of the tool's `inspect`. */
export function parseDisk(log: readonly string[]): Omit<Disk, 'pod' | 'masterEligible'> {
  const lines = (kind: string): string[][] =>
    log.filter((line) => line.startsWith(`disk ${kind} `)).map((line) => line.split(' ').slice(2));
  const [nodeId, clusterId] = ['node', 'cluster'].map((kind) => lines(kind)[0]?.[0]);
  const [term, version] = lines('state')[0]?.map(Number) ?? [];
  const voters = lines('voter').flat();
  const indices = lines('index').map(([id, shards, held, ...name]) => ({
    id: id!,
    table: tableOf(name.join(' ')),
    shards: Number(shards),
    held: JSON.parse(held!) as number[],
  }));
  if (voters.includes('_must_join_elected_master_')) return { holds: 'detached', nodeId, voters: [], indices };
  return clusterId
    ? { holds: 'data', nodeId, clusterId, term, version, voters, indices }
    : { holds: 'blank', voters: [], indices: [] };
}

export const shardsOn = ({ indices }: Disk): number => indices.reduce((sum, { held }) => sum + held.length, 0);

/** The disks that can become the master, best first. As in CrateDB's own elections, the newest state wins. */
export const candidates = (disks: readonly Disk[]): Disk[] =>
  disks
    .filter(({ holds, masterEligible }) => holds === 'data' && masterEligible)
    .sort((a, b) => b.term! - a.term! || b.version! - a.version! || shardsOn(b) - shardsOn(a));

/** Whether the disks can elect a master as they are, and all of them can join it. */
export function hasQuorum(disks: readonly Disk[]): boolean {
  const able = candidates(disks);
  const [best] = able;
  if (!best || disks.some(({ holds, clusterId }) => holds === 'data' && clusterId !== best.clusterId)) return false;
  return able.filter(({ nodeId }) => best.voters.includes(nodeId!)).length > best.voters.length / 2;
}

/**
 * Throws if the votes were on their way to another group, and the repair needs the old one. A node keeps the list of
 * voters only for as long as it is master-eligible, so one that is on its own list has not given up its vote.
 */
function checkFormerVoters(disks: readonly Disk[]): void {
  const former = disks.filter(({ masterEligible, nodeId, voters }) => !masterEligible && voters.includes(nodeId!));
  const isEnough = hasQuorum(disks.map((disk) => ({ ...disk, masterEligible: former.includes(disk) })));
  if (former.length > 0 && (isEnough || candidates(disks).length === 0))
    throw new Error(
      `The votes have not left ${someOf(former.map(({ pod }) => pod))}, whose group is no longer master-eligible. Give it that role back, and accept that plan refuses this in a suspended cluster: see ${manual('operations.md#replace-a-group')}. Then ${isEnough ? 'remove suspended, since these disks need no repair' : 'run this command again'}.`,
    );
}

export function chooseSurvivor(disks: readonly Disk[], wanted?: string): Disk {
  checkFormerVoters(disks);
  const able = candidates(disks);
  const choices = someOf(able.map(({ pod }) => pod));
  if (able.length === 0)
    throw new Error(
      `No master-eligible node has a disk with the state of the cluster, so there is nothing to repair it from. Start afresh, and restore a backup: see ${manual('recovery.md#start-afresh')}.`,
    );
  if (wanted !== undefined) {
    const disk = able.find(({ pod }) => pod === wanted);
    if (disk) return disk;
    throw new Error(
      `${wanted} cannot be the survivor, which has to be master-eligible and hold data. Give one of ${choices}.`,
    );
  }
  // Terms of different clusters say nothing about each other.
  if (new Set(able.map(({ clusterId }) => clusterId)).size > 1)
    throw new Error(
      `The disks belong to different clusters, as after a repair that was interrupted. Choose with --survivor, from ${choices}.`,
    );
  return able[0]!;
}

export interface Loss {
  readonly table: string;
  readonly lost: number;
  readonly shards: number;
}

/** The tables that the survivor knows, and that have shards on none of the disks. */
export function losses(survivor: Disk, disks: readonly Disk[]): Loss[] {
  const found = new Set(
    disks.flatMap(({ indices }) => indices.flatMap(({ id, held }) => held.map((n) => `${id} ${n}`))),
  );
  const tables = new Map<string, Loss>();
  for (const { id, table, shards } of survivor.indices) {
    const lost = Array.from({ length: shards }, (_, n) => `${id} ${n}`).filter((shard) => !found.has(shard)).length;
    const sum = tables.get(table) ?? { lost: 0, shards: 0 };
    tables.set(table, { table, lost: sum.lost + lost, shards: sum.shards + shards });
  }
  return [...tables.values()].filter(({ lost }) => lost > 0).sort((a, b) => (a.table < b.table ? -1 : 1));
}

export const tablesOn = ({ indices }: Disk): string[] =>
  [...new Set(indices.filter(({ held }) => held.length > 0).map(({ table }) => table))].sort();

export function diskTable(disks: readonly Disk[]): string {
  const rows = disks.map((disk) => [
    disk.pod,
    disk.masterEligible ? 'yes' : 'no',
    disk.holds,
    disk.clusterId ?? '-',
    String(disk.term ?? '-'),
    String(disk.version ?? '-'),
    String(shardsOn(disk)),
    someOf(tablesOn(disk), 3) || '-',
  ]);
  return [
    columns([['POD', 'ELIGIBLE', 'DISK', 'CLUSTER', 'TERM', 'VERSION', 'SHARDS', 'TABLES'], ...rows]),
    ...disks.flatMap(({ pod, detail }) => (detail ? `${pod}: ${detail}` : [])),
  ].join('\n');
}
