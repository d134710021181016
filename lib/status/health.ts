/** Which tables lack a shard, and which only a spare copy of one. */
import { tableNamed } from '../../sidecar/shared/restore/relations';
import { whySkipped } from '../../sidecar/shared/restore/skipped';
import { counted } from '../../sidecar/shared/text';
import { manual } from '../base/manual';
import { someOf } from '../base/text';
import { isReady } from '../kube/reader';
import { known } from './database';
import type { Diagnosis } from './findings';
import type { Observation } from './observe';

export interface RedTable {
  readonly table: string;
  /** The values of each red partition, by column. */
  readonly partitions: readonly Readonly<Record<string, unknown>>[];
}

export interface Health {
  readonly level: 'GREEN' | 'YELLOW' | 'RED' | 'unknown';
  /** Why it is unknown. */
  readonly error?: string;
  readonly red: readonly RedTable[];
  /** The tables that are yellow, and nowhere red. */
  readonly yellow: readonly string[];
}

export function healthOf({ unhealthy, redPartitions }: Observation): Health {
  if (typeof unhealthy === 'string') return { level: 'unknown', error: unhealthy, red: [], yellow: [] };
  const tablesThatAre = (level: string): string[] =>
    unhealthy.filter(({ health }) => health === level).map(({ table }) => table);
  const lacking = tablesThatAre('RED');
  const yellow = tablesThatAre('YELLOW').filter((table) => !lacking.includes(table));
  const red = lacking.map((table) => ({
    table,
    partitions: known(redPartitions).flatMap((each) => (each.table === table ? [each.values] : [])),
  }));
  return { level: red.length > 0 ? 'RED' : yellow.length > 0 ? 'YELLOW' : 'GREEN', red, yellow };
}

export function healthInWords({ level, error, red, yellow }: Health): string {
  if (error !== undefined) return `${level} (${error})`;
  const levels = Object.entries({ RED: red.map(({ table }) => table), YELLOW: yellow });
  return (
    levels.flatMap(([name, tables]) => (tables.length > 0 ? `${name} (${someOf(tables, 20)})` : [])).join(', ') || level
  );
}

/** As `restore --partition` takes the values. */
const partitionInWords = (values: RedTable['partitions'][number]): string =>
  `(${Object.entries(values)
    .map(([column, value]) => `${column}=${String(value)}`)
    .join(', ')})`;

/** Counted as `restore --missing` counts them, which refuses while one is away. */
function nodesAway({ statefulSets, database, pods }: Observation): number {
  const wanted = statefulSets.reduce((sum, { spec }) => sum + (spec.replicas ?? 1), 0);
  return wanted - (typeof database === 'string' ? pods.filter(isReady) : database.nodes).length;
}

/** What to do about these tables once their shards are gone for good. */
function repairs({ name, namespace, config }: Observation, red: readonly RedTable[]): string[] {
  const skipped = red.flatMap(({ table }) => {
    const reason = whySkipped(tableNamed(table), false);
    return reason ? `restore --missing skips ${table}: ${reason}.` : [];
  });
  if (skipped.length === red.length) return skipped;
  const command = `cdk8s-cratedb restore ${name} -n ${namespace} --missing`;
  const repair = config?.backup
    ? `this restores only what has lost a shard: ${command}.`
    : `with no backups, give up the lost rows, one table at a time: ${command} --table TABLE --snapshot none.`;
  return [`If the shards are still missing, ${repair}`, ...skipped];
}

function nextSteps(seen: Observation, red: readonly RedTable[]): string {
  const away = nodesAway(seen);
  const first =
    away > 0
      ? `The cluster lacks ${counted(away, 'node')}. Bring every node back. If a disk is lost, first replace it with a blank one, and wait until its node has joined: restore refuses while a node is away.`
      : 'Every node is in the cluster, so wait for any shard that is still recovering.';
  return [first, ...repairs(seen, red), `See ${manual('recovery.md#recover-from-a-lost-disk')}.`].join(' ');
}

export function* missingShards(seen: Observation): Iterable<Diagnosis> {
  const { red } = healthOf(seen);
  if (red.length === 0) return;
  const silences = red
    .filter(({ partitions }) => partitions.length > 0)
    .map(
      ({ table, partitions }) =>
        ` Queries of ${table} silently leave out what is missing of its partition(s) ${someOf(partitions.map(partitionInWords), 10)}.`,
    );
  yield {
    id: 'missing-shards',
    cause: `Shards of ${red.map(({ table }) => table).join(', ')} are on no running node.${silences.join('')}`,
    next: nextSteps(seen, red),
  };
}
