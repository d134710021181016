/** Asks CrateDB how full its disks are, and works out how fast they fill. */
import { shardBytesOf } from '../../shared/growth/draining';
import { usedOf, type Disks, type Usage } from '../../shared/growth/policy';
import { log, messageOf } from '../../shared/log';
import { sqlOver, type Sql } from '../../shared/sql';
import { Waiting } from '../../shared/step-error';
import { MINUTE } from '../../shared/time';
import { lowReserve, type DiskLimits } from '../../shared/watermarks';
import type { Context } from '../runtime/context';
import { annotate, annotationOf } from '../runtime/records';

/** The annotation of the state ConfigMap with each node's last sample. */
export const SAMPLES_RECORD = 'cloud.crate.io/disk-samples';

interface Sample {
  /** In milliseconds. */
  readonly at: number;
  /** The bytes that its shards were copied with, from other nodes or from a snapshot. */
  readonly copied: number;
  /** These two have a number for each disk. */
  readonly used: readonly number[];
  readonly rates: readonly number[];
}

type Samples = Readonly<Record<string, Sample>>;

/** CrateDB waits three seconds for a node that does not answer. */
const ANSWER_SECONDS = 10;

const CLUSTER = `SELECT master_node AS master, settings['cluster']['routing']['allocation']['disk'] AS limits FROM sys.cluster`;
const NODES = `SELECT name, fs['disks'] AS disks FROM sys.nodes`;
const COPIED = `SELECT node['name'] AS name, sum(recovery['size']['recovered']) AS bytes FROM sys.shards GROUP BY 1`;

interface Reading extends Omit<Disks, 'claims'> {
  /** A node that has a master, if any has. */
  readonly member?: Sql;
}

/** A node whose disk is full to the last byte leaves the cluster, but still answers for itself. So this needs no master. */
async function read(context: Context): Promise<Reading> {
  const described = context.config.groups.flatMap(({ nodePrefix, replicas }) =>
    Array.from({ length: replicas }, (_, ordinal) => nodePrefix + ordinal),
  );
  const nodes = new Map<string, readonly Usage[]>();
  let reading: Reading | undefined;
  let detail = 'no pod is running';
  for await (const route of await context.routes(context)) {
    const sql = sqlOver((body) => route(body, ANSWER_SECONDS));
    try {
      const [cluster] = await sql<{ master: string | null; limits: DiskLimits }>(CLUSTER);
      for (const { name, disks } of await sql<{ name: string; disks: Usage[] | null }>(NODES))
        if (disks?.length && disks.every(({ size }) => size > 0)) nodes.set(name, disks);
      // One that has restarted and found no master knows only the default watermarks.
      if (!reading?.member)
        reading = { nodes, reserve: lowReserve(cluster!.limits), member: cluster!.master ? sql : undefined };
    } catch (cause) {
      detail = messageOf(cause);
    }
    if (reading && described.every((name) => nodes.has(name))) break;
  }
  if (!reading) throw new Waiting({ code: 'cluster-unreachable', detail });
  return reading;
}

/** Shards that are copied in fill a disk fast, but end soon and heed the watermarks, so they are no part of the rate. */
function nextSample(last: Sample | undefined, now: Omit<Sample, 'rates'>, shortestMinutes: number): Sample {
  if (!last) return { ...now, rates: [] };
  const minutes = (now.at - last.at) / MINUTE;
  if (Math.abs(minutes) < shortestMinutes) return last;
  const copied = now.copied - last.copied;
  // After a restart, or when a shard has left, what has arrived is not known.
  if (copied < 0 || minutes < 0) return { ...now, rates: last.rates };
  const rateOf = (used: number, disk: number): number => (used - (last.used[disk] ?? used) - copied) / minutes;
  return { ...now, rates: now.used.map((used, disk) => Math.max(0, Math.round(rateOf(used, disk)))) };
}

/** Stores and returns the new samples. */
async function sample(context: Context, nodes: Disks['nodes'], sql: Sql): Promise<Samples> {
  const { value: last = {} } = await annotationOf<Samples>(context, SAMPLES_RECORD);
  const copies = await sql<{ name: string | null; bytes: number | null }>(COPIED);
  const samples: Record<string, Sample> = {};
  for (const [name, disks] of nodes) {
    const group = context.config.groups.find(({ nodePrefix }) => nodePrefix === name.replace(/\d+$/, ''));
    if (!group?.autoGrow) continue;
    const now = {
      at: context.clock.now(),
      copied: copies.find((row) => row.name === name)?.bytes ?? 0,
      used: disks.map(usedOf),
    };
    // Over a few seconds, one merge of segments would pass for a flood.
    samples[name] = nextSample(last[name], now, Math.min(group.autoGrow.everyMinutes, 15) / 2);
  }
  if (Object.entries(samples).some(([name, each]) => each !== last[name]))
    await annotate(context, SAMPLES_RECORD, samples);
  return samples;
}

/** A disk that is nearly full grows even if its rate cannot be found. */
export async function survey(context: Context): Promise<Omit<Disks, 'claims'>> {
  const { nodes, reserve, member } = await read(context);
  const unknown =
    (what: string) =>
    (cause: unknown): undefined => {
      log.warn(`Cannot tell ${what}: ${messageOf(cause)}`);
    };
  const samples = member && (await sample(context, nodes, member).catch(unknown('how fast the disks fill')));
  const shardBytes =
    member && (await shardBytesOf(member, context.config.groups).catch(unknown('how much the drain will move')));
  const withRates = ([name, disks]: [string, readonly Usage[]]): [string, Usage[]] => [
    name,
    disks.map((disk, i) => ({ ...disk, rate: samples?.[name]?.rates[i] })),
  ];
  return { reserve, shardBytes, nodes: new Map([...nodes].map(withRates)) };
}
