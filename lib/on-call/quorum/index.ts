/** `repair-quorum`: makes one surviving node a quorum of its own, and lets the other disks join it. */
import { counted } from '../../../sidecar/shared/text';
import { deleteClaims, inContext } from '../../kube/commands';
import { groupView, hasCondition, ofKind, type Claim } from '../../kube/reader';
import { Failure, type Call, type Outcome } from '../call';
import { findCluster, selectorOf, titleOf, type LiveCluster } from '../cluster';
import {
  candidates,
  chooseSurvivor,
  diskTable,
  hasQuorum,
  losses,
  parseDisk,
  shardsOn,
  tablesOn,
  type Disk,
  type Loss,
} from './disks';
import { claimsOf, complaintIn, REPAIR, runTool, type Node, type ToolCommand, type ToolOptions } from './tool';

export interface RepairOptions extends ToolOptions {
  readonly survivor?: string;
  readonly dryRun?: boolean;
  /** Gives the line that the user types. */
  readonly ask: (question: string) => Promise<string>;
}

async function findStopped(call: Call): Promise<LiveCluster> {
  const cluster = await findCluster(call);
  if (!cluster.suspended)
    throw new Error(
      `${titleOf(call)} is not suspended, and the disks of a running node cannot be repaired. Commit suspended: true, and wait until its pods are gone.`,
    );
  if (cluster.pods.length > 0)
    throw new Error(
      `${titleOf(call)} still has ${counted(cluster.pods.length, 'pod')}. Wait until it has stopped: ${call.commandLine('status', '--wait')}`,
    );
  const other = ofKind(await call.get('jobs', selectorOf(call, REPAIR)), 'Job').find(
    (job) => !hasCondition(job, 'Complete') && !hasCondition(job, 'Failed'),
  );
  if (other)
    throw new Error(`Another repair is running, in the Job ${other.metadata.name}. Wait for it, or delete it.`);
  return cluster;
}

/**
 * The nodes that the file describes. A claim that a scale-down has left behind is not among them, since its pod would
 * never start. Groups that were suspended by setting them to 0 say no size, so there every claim counts.
 */
function nodesOf({ statefulSets }: LiveCluster, claims: readonly Claim[]): Node[] {
  const sizeKnown = statefulSets.map((set) => groupView(set)).some(({ data, replicas }) => data && replicas > 0);
  return statefulSets.flatMap((set) => {
    const { replicas, statefulSet, claims: templates } = groupView(set);
    const prefix = `${templates[0]?.metadata.name}-${statefulSet}-`;
    const ordinals = claims.flatMap(({ metadata: { name } }) =>
      name.startsWith(prefix) && /^\d+$/.test(name.slice(prefix.length)) ? Number(name.slice(prefix.length)) : [],
    );
    const length = replicas || (sizeKnown ? 0 : Math.max(-1, ...ordinals) + 1);
    return Array.from({ length }, (_, ordinal) => ({ pod: `${statefulSet}-${ordinal}`, set }));
  });
}

/** The command that deletes those claims of a node that are there. */
function giveUp({ namespace, context }: Call, node: Node, claims: readonly Claim[]): string {
  const own = claimsOf(node).map(({ claim }) => claim);
  const present = own.filter((name) => claims.some(({ metadata }) => metadata.name === name));
  return inContext(deleteClaims(namespace, present), context);
}

async function readDisk(call: Call, node: Node, claims: readonly Claim[], options: ToolOptions): Promise<Disk> {
  const base = { pod: node.pod, masterEligible: groupView(node.set).masterEligible, voters: [], indices: [] };
  const wanted = claimsOf(node).map(({ claim }) => claim);
  const absent = wanted.filter(
    (name) =>
      !claims.some(
        ({ metadata: each, status }) => each.name === name && !each.deletionTimestamp && status.phase === 'Bound',
      ),
  );
  if (absent.length === wanted.length) return { ...base, holds: 'no claim' };
  if (absent.length > 0) return { ...base, holds: 'unreadable', detail: `it lacks the claim ${absent.join(', ')}` };
  call.progress(`Reading the disk of ${node.pod}.`);
  const { succeeded, log } = await runTool(call, node, 'inspect', options).catch((cause: Error) => {
    throw new Error(
      `The disk of ${node.pod} was not read. ${cause.message}\nIf its volume is gone for good: ${giveUp(call, node, claims)}`,
    );
  });
  return succeeded && log.includes('disk end')
    ? { ...base, ...parseDisk(log) }
    : { ...base, holds: 'unreadable', detail: complaintIn(log) };
}

function proposal(
  cluster: LiveCluster,
  disks: readonly Disk[],
  survivor: Disk,
  others: string[],
  lost: Loss[],
): string {
  const [best] = candidates(disks);
  const isBehind =
    best!.clusterId === survivor.clusterId && (best!.term! > survivor.term! || best!.version! > survivor.version!);
  return [
    `Survivor: ${survivor.pod}. Its tables, users and settings become those of the cluster.`,
    ...(isBehind ? [`Warning: ${best!.pod} has a newer state.`] : []),
    ...(others.length > 0
      ? [`Detached from the old cluster, so that they can join with their shards: ${others.join(', ')}.`]
      : []),
    ...(lost.length === 0 ? ['Every shard has a copy on these disks, though the last writes may be missing.'] : []),
    ...lost.map((each) => `Lost: ${each.lost} of ${counted(each.shards, 'shard')} of ${each.table}.`),
    ...(cluster.config?.restore
      ? ['Warning: The cluster gets a new id, so its restoreSnapshot would run again. Remove that before you resume.']
      : []),
  ].join('\n');
}

const diskData = (disk: Disk): object => {
  const { indices: _, voters: _voters, ...facts } = disk;
  return { ...facts, shards: shardsOn(disk), tables: tablesOn(disk) };
};

export async function repairQuorum(call: Call, options: RepairOptions): Promise<Outcome> {
  const cluster = await findStopped(call);
  // Not by label, since a claim that was put back by hand may have none.
  const claims = ofKind(await call.get('persistentvolumeclaims'), 'PersistentVolumeClaim');
  const nodes = nodesOf(cluster, claims);
  const disks: Disk[] = [];
  for (const node of nodes) disks.push(await readDisk(call, node, claims, options));
  const found = { repaired: false, disks: disks.map(diskData) };
  const table = diskTable(disks);
  if (hasQuorum(disks))
    return { text: `${table}\nThese disks hold a quorum, so nothing was changed. Remove suspended.`, data: found };

  let survivor: Disk;
  try {
    const unread = nodes.find((_, i) => disks[i]!.holds === 'unreadable');
    // It may hold the newest state, or complete the quorum, and it could not join afterwards.
    if (unread)
      throw new Error(
        `The disk of ${unread.pod} cannot be read. Mend it, or give it up: ${giveUp(call, unread, claims)}`,
      );
    survivor = chooseSurvivor(disks, options.survivor);
  } catch (cause) {
    call.progress(table);
    throw new Failure((cause as Error).message, found);
  }
  const others = disks.filter((disk) => disk !== survivor && disk.holds === 'data').map(({ pod }) => pod);
  const lost = losses(survivor, disks);
  const data = { ...found, survivor: survivor.pod, detached: others, lost };
  const plan = `${table}\n${proposal(cluster, disks, survivor, others, lost)}`;
  if (options.dryRun) return { text: `${plan}\nNothing was changed.`, data };

  call.progress(plan);
  if ((await options.ask(`This cannot be undone. To go on, type the cluster's name, ${call.name}: `)) !== call.name)
    throw new Failure("That is not the cluster's name, so nothing was changed.", data);

  const change = async (pod: string, command: ToolCommand, doing: string): Promise<void> => {
    // A commit may have resumed the cluster while the question was open.
    await findStopped(call);
    call.progress(doing);
    const { succeeded, log } = await runTool(
      call,
      nodes.find((node) => node.pod === pod)!,
      command,
      options,
    );
    if (!succeeded) throw new Failure(`CrateDB's ${command} failed on ${pod}: ${complaintIn(log)}`, data);
  };
  try {
    await change(survivor.pod, 'unsafe-bootstrap', `Making ${survivor.pod} a quorum of its own.`);
    for (const pod of others) await change(pod, 'detach-cluster', `Detaching ${pod}.`);
  } catch (cause) {
    call.progress(
      `warning: The repair is not complete. Keep the cluster suspended, and finish it: ${call.commandLine('repair-quorum', '--survivor', survivor.pod)}`,
    );
    throw cause;
  }
  return {
    text: `Repaired ${titleOf(call)} from ${survivor.pod}. Commit the removal of suspended, and the other nodes join it.`,
    data: { ...data, repaired: true },
  };
}
