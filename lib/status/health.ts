/** Which tables lack a shard, and which only a spare copy of one. */
import { manual } from '../base/manual';
import { someOf } from '../base/text';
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
    next: `Bring back the node that holds them. If its disk is lost, this replaces only what has lost a shard: cdk8s-cratedb restore ${seen.name} -n ${seen.namespace} --missing. See ${manual('recovery.md#recover-from-a-lost-disk')}.`,
  };
}
