/** What a restore request means for a given store. */
import { latestBackup } from '../../shared/backups/latest';
import { isBackup, type Snapshot } from '../../shared/backups/snapshot';
import type { RestoreRequest } from '../../shared/contract';
import {
  contentsOf,
  heldAmong,
  inWords,
  readingsOf,
  type Contents,
  type TableOrPartition,
} from '../../shared/restore/partitions';
import { plainName, tableNamed, type TableName } from '../../shared/restore/relations';
import type { Sql } from '../../shared/sql';
import { Failed } from '../../shared/step-error';

export interface Plan extends Contents {
  readonly snapshot: Snapshot;
  /** What must be there afterwards, with all its shards. */
  readonly parts: readonly TableOrPartition[];
}

const nameOf = (path: readonly string[]): TableName => tableNamed(path.join('.'));

export const wantsAllTables = ({ type, sections }: RestoreRequest): boolean =>
  type === 'all' || sections.includes('tables');

/** `self` is the tag of the cluster that restores, and `listing` is for queries that read the store. */
export async function planFor(
  sql: Sql,
  listing: Sql,
  request: RestoreRequest,
  all: readonly Snapshot[],
  self: string,
): Promise<Plan> {
  const tables = request.tables.map(nameOf);
  const partitions: TableOrPartition[][] = [];
  for (const { table, columns } of request.partitions) partitions.push(await readingsOf(sql, nameOf(table), columns));
  const named = [...tables, ...partitions.flat()].map(plainName);
  const holdsTables = (each: Snapshot): boolean =>
    each.state === 'SUCCESS' && named.every((table) => each.tables.includes(table));
  const choose = (holds: (each: Snapshot) => boolean): Snapshot | undefined =>
    request.snapshot === 'latest'
      ? latestBackup(all, self, holds)
      : all.find((each) => each.name === request.snapshot && holds(each));

  const first = choose(holdsTables);
  const others = partitions.length > 0 ? all.filter((each) => holdsTables(each) && each.kind !== 'archive') : [];
  const contents = first && (await contentsOf(listing, [first, ...others]));
  const held = (each: Snapshot): (TableOrPartition | undefined)[] =>
    partitions.map((readings) => heldAmong(readings, contents!(each).partitions));
  const snapshot = first && choose((each) => holdsTables(each) && held(each).every(Boolean));
  if (!snapshot) {
    const listed = all.filter((each) => isBackup(each) || each.kind === 'other' || each.kind === 'safety');
    throw new Failed({
      code: 'snapshot-not-found',
      snapshot: request.snapshot,
      tables: [...tables, ...partitions.map(([reading]) => reading!)].map(inWords),
      newest: listed.slice(0, 5).map(({ name, state }) => ({ name, state })),
    });
  }
  const parts = wantsAllTables(request)
    ? snapshot.tables.map(tableNamed)
    : [...tables, ...(held(snapshot) as TableOrPartition[])];
  return { ...contents!(snapshot), snapshot, parts };
}
