/** When `autoGrow` raises a claim, and how far. Converge acts on this, and `plan --live` foretells it. */
import type { AutoGrow, GroupConfig } from '../contract';
import { GiB, MiB, parseQuantity } from '../quantity';
import { roomIn, type Reserve } from '../watermarks';
import { requestOf, resizeOf, sizeReached, volumeSizeOf, type ClaimFields } from './claim';

/** A file system as CrateDB sees it, in bytes. */
export interface Usage {
  readonly size: number;
  readonly available: number;
  /** How many bytes a minute writes add to it. */
  readonly rate?: number;
}

export interface Disks {
  readonly claims: ReadonlyMap<string, ClaimFields>;
  /** The disks of each node that has answered, by its name. */
  readonly nodes: ReadonlyMap<string, readonly Usage[]>;
  /** The size of each node's shards, during a drain. */
  readonly shardBytes?: ReadonlyMap<string, number>;
  /** The nodes on which a restore has run out of room. How much more it needs is not known, so they get the largest step. */
  readonly cramped?: ReadonlySet<string>;
  /** That of the low watermark. */
  readonly reserve: Reserve;
}

export interface Verdict {
  readonly name: string;
  readonly claim: ClaimFields;
  /** The group's `upTo`, in bytes. */
  readonly cap: number;
  /** The size to raise it to now. */
  readonly raiseTo?: number;
  /** Why it does not get the room that it needs: it is at the cap, or its file system is not of the claim's size. */
  readonly obstacle?: 'cap' | 'file-system';
}

/** A disk grows when it has used this much of its room below the low watermark. By default it is then 76.5% full. */
const DUE = 0.9;

/** From this much of the room that the cap allows, `status` and an alert warn. It comes before the last step is used up. */
export const NEAR_CAP = 0.8;

/** Amazon EBS refuses to change a volume again for six hours, so a step should last as long. */
const COOLDOWN_MINUTES = 360;

/** A claim at least doubles. A burst looks like a steady rate and a disk never shrinks, so the rate alone at most quadruples it. */
const STEP = { least: 2, most: 4 };

/** A file system takes a few percent for itself. Far from that, as on NFS or a host's folder, a larger claim gives no room. */
const fillsClaim = (ratio: number): boolean => ratio > 0.8 && ratio < 1.25;

export const usedOf = ({ size, available }: Usage): number => size - available;

const stayingIn = ({ replicas, drain }: Pick<GroupConfig, 'replicas' | 'drain'>): number => replicas - drain;

/** Providers sell whole gibibytes. */
export function roundedUp(bytes: number): number {
  const unit = bytes > GiB ? GiB : MiB;
  return Math.ceil(bytes / unit) * unit;
}

/** The group that is taken to get the shards of this one's drained nodes. Among several others, the tables' rules decide. */
export function heirOf<Group extends Pick<GroupConfig, 'data' | 'replicas' | 'drain'>>(
  groups: readonly Group[],
  drained: Group,
): Group | undefined {
  if (stayingIn(drained) > 0) return drained;
  const others = groups.filter((group) => group.data && stayingIn(group) > 0);
  return others.length === 1 ? others[0] : undefined;
}

/** The bytes that drains have yet to move into this group. */
function incoming(groups: readonly GroupConfig[], heir: GroupConfig, { shardBytes }: Disks): number {
  return groups
    .filter((group) => heirOf(groups, group) === heir)
    .flatMap((group) => Array.from({ length: group.drain }, (_, i) => `${group.nodePrefix}${stayingIn(group) + i}`))
    .reduce((sum, node) => sum + (shardBytes?.get(node) ?? 0), 0);
}

/** The size that a volume should get, or 0 while it has room until the next converge and half as long again. */
function sizeNeeded(volume: number, disk: Usage, coming: number, reserve: Reserve, { everyMinutes }: AutoGrow): number {
  const [used, room, { rate = 0 }] = [usedOf(disk) + coming, roomIn(disk.size, reserve), disk];
  const lead = 1.5 * everyMinutes;
  if (used < DUE * room && used + rate * lead < room) return 0;
  const toHold = (bytes: number): number => ((bytes + reserve.bytes) / (1 - reserve.share)) * (volume / disk.size);
  const lasting = toHold(used + rate * (COOLDOWN_MINUTES + lead));
  return roundedUp(Math.max(STEP.least * volume, Math.min(STEP.most * volume, lasting), toHold(used / NEAR_CAP)));
}

/**
 * CrateDB gives each node as many shards as the next, whatever its disks. So the claims of a group keep one size, which
 * is also how that of a new node catches up. One that is being drained grows only for its own sake.
 */
function judgeGroup(groups: readonly GroupConfig[], group: GroupConfig, autoGrow: AutoGrow, disks: Disks): Verdict[] {
  const cap = parseQuantity(autoGrow.upTo);
  const perNode = autoGrow.claims.length / group.replicas;
  const staying = stayingIn(group) * perNode;
  const share = incoming(groups, group, disks) / staying;
  const found = autoGrow.claims.flatMap((name, i) => {
    const claim = disks.claims.get(name);
    if (!claim) return [];
    const [stays, isResizing, volume] = [i < staying, resizeOf(claim) !== undefined, volumeSizeOf(claim)];
    const node = `${group.nodePrefix}${Math.floor(i / perNode)}`;
    const disk = disks.nodes.get(node)?.[i % perNode];
    const least = disks.cramped?.has(node) ? STEP.most * volume : 0;
    const needed =
      disk && !isResizing ? Math.max(least, sizeNeeded(volume, disk, stays ? share : 0, disks.reserve, autoGrow)) : 0;
    const obstacle: Verdict['obstacle'] =
      needed === 0 ? undefined : volume >= cap ? 'cap' : fillsClaim(disk!.size / volume) ? undefined : 'file-system';
    return { name, claim, stays, isResizing, obstacle, needed: obstacle ? 0 : needed };
  });
  const common = Math.max(
    sizeReached(found.map(({ claim }) => claim)),
    ...found.map(({ stays, needed }) => (stays ? needed : 0)),
  );
  // A quota may have room for only some of them, so those in need come first.
  return found
    .toSorted((a, b) => b.needed - a.needed)
    .map(({ name, claim, stays, isResizing, obstacle, needed }) => {
      const size = Math.min(cap, stays ? common : needed);
      const isShort = !isResizing && size > Math.max(requestOf(claim), volumeSizeOf(claim));
      return { name, claim, cap, obstacle, raiseTo: isShort ? size : undefined };
    });
}

/** A verdict for each existing claim of the groups that have `autoGrow`. */
export const judgeDisks = (groups: readonly GroupConfig[], disks: Disks): Verdict[] =>
  groups.flatMap((group) => (group.autoGrow ? judgeGroup(groups, group, group.autoGrow, disks) : []));
