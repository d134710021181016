/**
 * On a live cluster a table is restored as a copy, whose name no application knows. So nobody sees a part of it, it
 * cannot merge into a table that somebody creates meanwhile, and dropping it cannot lose anybody's rows.
 */
import { shortHash } from '../naming';
import { quoted, type Sql } from '../sql';
import { Failed } from '../step-error';
import {
  clauseOf,
  covers,
  keyOf,
  livePartitions,
  partitionColumns,
  valuesOf,
  type Listed,
  type TableOrPartition,
} from './partitions';
import { COPY_PREFIX, definitionOf, plainName, relations, sqlName, tablesOf, type TableName } from './relations';

/** What the names of one restore's copies begin with. */
export async function newPrefix(sql: Sql): Promise<string> {
  return `${COPY_PREFIX}${shortHash(await sql('SELECT gen_random_text_uuid() AS id')).slice(0, 8)}_`;
}

export const copyOf = <Name extends TableName>(name: Name, prefix = ''): Name => ({
  ...name,
  table: prefix + name.table,
});

/** Throws unless each table and partition of the snapshot that `parts` cover is there, under the name that `as` gives. */
export async function checkArrived(
  sql: Sql,
  parts: readonly TableOrPartition[],
  partitions: readonly Listed[],
  as: (name: TableName) => TableName,
): Promise<void> {
  const there = new Set((await relations(sql)).map(plainName));
  const live = new Set((await livePartitions(sql)).map(keyOf));
  const wanted = partitions.filter((each) => parts.some((part) => covers(part, each)));
  const absent = [
    ...parts.filter((name) => !there.has(plainName(as(name)))),
    ...wanted.filter((each) => !live.has(keyOf({ ...as(each), values: each.values }))),
  ];
  if (absent.length > 0)
    throw new Failed({
      code: 'restore-incomplete',
      tables: tablesOf(absent).map(plainName),
      detail: 'what the snapshot lists has not arrived, or calls a function that neither it nor the cluster has',
    });
  // Without a live table, CrateDB takes a partition's values in the order given, whatever their columns are called.
  for (const part of parts.filter(({ partition }) => partition)) {
    const columns = (await partitionColumns(sql, as(part))) ?? [];
    if (columns.join() !== part.partition!.columns.join())
      throw new Failed({ code: 'restore-columns', table: plainName(part), columns });
  }
}

/** Dropping or renaming a table while a snapshot is being taken leaves that snapshot PARTIAL. */
export async function runningSnapshot(sql: Sql): Promise<string | undefined> {
  return (await sql<{ name: string }>("SELECT name FROM sys.snapshots WHERE state = 'IN_PROGRESS'"))[0]?.name;
}

export const blocksIn = (definition: string): string[] => definition.match(/"blocks\.\w+"(?= = true)/g) ?? [];

/** The partitions that refuse writes, as those do that were being archived when the snapshot was taken. */
export async function blockedPartitions(sql: Sql, { schema, table }: TableName): Promise<string[]> {
  const rows = await sql<{ ident: string }>(
    `SELECT partition_ident AS ident FROM information_schema.table_partitions
     WHERE table_schema = ? AND table_name = ? AND settings['blocks']['write'] ORDER BY 1`,
    [schema, table],
  );
  return rows.map(({ ident }) => ident);
}

/** On a partitioned table it leaves the partitions' own blocks alone. */
async function setBlocks(sql: Sql, name: TableName, blocks: readonly string[], value: boolean): Promise<void> {
  if (blocks.length === 0) return;
  const only = (await partitionColumns(sql, name))?.length ? 'ONLY ' : '';
  await sql(`ALTER TABLE ${only}${sqlName(name)} SET (${blocks.map((block) => `${block} = ${value}`).join(', ')})`);
}

/** Lifts the blocks that came back with the table and its partitions. */
export async function unblock(sql: Sql, name: TableName): Promise<void> {
  await setBlocks(sql, name, blocksIn(await definitionOf(sql, name)), false);
  for (const ident of await blockedPartitions(sql, name)) {
    const partition = { columns: (await partitionColumns(sql, name))!, values: valuesOf(ident) };
    const [clause, args] = clauseOf({ ...name, partition });
    await sql(`ALTER TABLE ${clause} SET ("blocks.write" = false)`, args);
  }
}

/** CrateDB renames no table that has a block, and none onto a name that is taken. */
export async function rename(sql: Sql, copy: TableName, table: string): Promise<void> {
  const blocks = blocksIn(await definitionOf(sql, copy));
  await setBlocks(sql, copy, blocks, false);
  await sql(`ALTER TABLE ${sqlName(copy)} RENAME TO ${quoted(table)}`);
  await setBlocks(sql, { ...copy, table }, blocks, true);
}

/** Dropping it also ends its restore. */
export async function dropCopy(sql: Sql, copy: TableName): Promise<void> {
  await setBlocks(sql, copy, blocksIn(await definitionOf(sql, copy).catch(() => '')), false);
  await sql(`DROP TABLE IF EXISTS ${sqlName(copy)}`);
}
