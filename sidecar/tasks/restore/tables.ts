/** The tables of a request: what stands in their way, whether they came back, and how they get their place. */
import { RECORDS } from '../../shared/contract';
import { LEDGER_SCHEMA } from '../../shared/migrations';
import { shortHash } from '../../shared/naming';
import type { Reason } from '../../shared/reasons';
import { blockedPartitions, copyOf, dropCopy, rename, runningSnapshot, unblock } from '../../shared/restore/copies';
import { covers, inWords, type TableOrPartition } from '../../shared/restore/partitions';
import {
  anyOf,
  existingAmong,
  isSame,
  plainName,
  relations,
  sqlName,
  tablesOf,
  type TableName,
} from '../../shared/restore/relations';
import { conform, countRows, transfer } from '../../shared/restore/transfer';
import { isStarted, primaries } from '../../shared/restore/watch';
import type { Sql } from '../../shared/sql';
import { Failed, Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { annotationOf } from '../runtime/records';
import type { Plan } from './plan';
import { save, type Progress } from './progress';

/** Copying goes on in CrateDB after this, and a later pass finds it. */
const LONG_SECONDS = 900;

/** The snapshot's ledger takes the place of the live one. If that were renamed, every migration would run afresh. */
const isOurs = ({ schema }: TableName): boolean => schema === LEDGER_SCHEMA;

/** Under an older ledger, statements would run a second time on these, and could double their rows. */
async function migratedTables({ sql, config }: Session): Promise<TableName[]> {
  const texts = (config.migrations?.files ?? []).flatMap(({ statements }) => statements.map((each) => each.sql));
  const isNamed = ({ table }: TableName): boolean =>
    new RegExp(`(?<!\\w)(?:${anyOf([table.replaceAll('"', '""')])})(?!\\w)`, 'i').test(texts.join('\n'));
  return (await relations(sql)).filter((each) => each.type === 'BASE TABLE' && !isOurs(each) && isNamed(each));
}

/** Throws unless each table is absent, and each partition absent or empty. */
export async function checkRoom(session: Session, parts: readonly TableOrPartition[]): Promise<void> {
  const { sql } = session;
  const found = await existingAmong(sql, parts);
  const existing = found.filter((each) => !isOurs(each));
  const tables = tablesOf([
    ...existing.filter(({ partition }) => !partition),
    ...(found.some(isOurs) ? await migratedTables(session) : []),
  ]).map(plainName);
  if (tables.length > 0) throw new Failed({ code: 'restore-tables-exist', tables });
  const red = existing.length > 0 ? (await primaries(sql)).filter((each) => !isStarted(each)) : [];
  for (const part of existing)
    if (red.some((each) => covers(part, each)) || (await countRows(sql, part)) > 0)
      throw new Failed({ code: 'restore-has-rows', pieces: [inWords(part)] });
}

/** By table, how its primary shards came to be. A table that a client has created has EMPTY_STORE among them. */
export async function origins(sql: Sql): Promise<(name: TableName) => string[]> {
  const rows = await sql<TableName & { type: string }>(
    `SELECT DISTINCT schema_name AS "schema", table_name AS "table", recovery['type'] AS type FROM sys.shards
     WHERE "primary" AND coalesce(partition_ident, '') = '' OR "primary" AND recovery['type'] = 'SNAPSHOT' ORDER BY 1, 2, 3`,
  );
  return (name) => rows.filter((row) => plainName(row) === plainName(name)).map(({ type }) => type);
}

/** Throws unless a restore has made the tables, as opposed to a client that dropped one and created it again. */
export async function checkOrigin(sql: Sql, parts: readonly TableOrPartition[]): Promise<void> {
  const originOf = await origins(sql);
  const tables = tablesOf(parts).filter((name) => originOf(name).includes('EMPTY_STORE'));
  if (tables.length > 0) throw new Failed({ code: 'restore-tables-exist', tables: tables.map(plainName) });
}

async function awaitSnapshot({ sqlWithin }: Session): Promise<void> {
  const snapshot = await runningSnapshot(sqlWithin(LONG_SECONDS));
  if (snapshot) throw new Waiting({ code: 'snapshot-running', snapshot });
}

const copiesOf = async (sql: Sql, prefix: string): Promise<TableName[]> =>
  (await relations(sql)).filter(({ table }) => table.startsWith(prefix));

/** Renames each copy, or moves its partitions into the live table. Call it with the lease. A copy that is gone is in place. */
export async function place(session: Session, { parts }: Plan, prefix: string): Promise<void> {
  const { sql } = session;
  const long = session.sqlWithin(LONG_SECONDS);
  const isPartitions = parts.some(({ partition }) => partition);
  const names = isPartitions
    ? tablesOf(
        await existingAmong(
          sql,
          parts.map((part) => copyOf(part, prefix)),
        ),
      )
    : await copiesOf(sql, prefix);
  const targets = names.map(({ schema, table }) => ({ schema, table: table.slice(prefix.length) }));
  // First, since the tables that are in place would count as in its way after a kill.
  targets.sort((a, b) => Number(isOurs(b)) - Number(isOurs(a)));
  if (!isPartitions) await checkRoom(session, targets);
  const taken = await existingAmong(sql, targets);
  for (const target of targets) {
    const copy = copyOf(target, prefix);
    if (!taken.includes(target)) {
      await rename(long, copy, target.table);
      continue;
    }
    if (isOurs(target)) {
      await long(`ALTER CLUSTER SWAP TABLE ${sqlName(copy)} TO ${sqlName(target)} WITH (drop_source = true)`);
      continue;
    }
    await conform(long, copy, target, false);
    for (const part of parts.filter((each) => plainName(each) === plainName(target)))
      await transfer(long, copyOf(part, prefix), target, false, part);
    await dropCopy(sql, copy);
  }
}

/** An archive's blocks are ours. Those of a backup may be the user's, so they are only named. */
export async function settleBlocks(
  sql: Sql,
  { snapshot, parts, partitions }: Plan,
  prefix?: string,
): Promise<Reason[]> {
  const partitioned = new Set(partitions.map(plainName));
  const blocked: TableName[] = [];
  for (const table of tablesOf(parts).filter((each) => partitioned.has(plainName(each))))
    if ((await blockedPartitions(sql, copyOf(table, prefix))).length > 0) blocked.push(table);
  if (snapshot.kind !== 'archive')
    return blocked.length > 0 ? [{ code: 'restore-blocked', tables: blocked.map(plainName) }] : [];
  for (const table of blocked) await unblock(sql, copyOf(table, prefix));
  return [];
}

export const hashes = (names: readonly TableName[]): string[] =>
  tablesOf(names).map((name) => shortHash(plainName(name)));

/** Nothing tells which snapshot a restore read whose record is lost. So it counts as failed, and the next clears it away. */
export async function noteForgotten(session: Session): Promise<void> {
  const { value, version } = await annotationOf<Progress>(session, RECORDS.restore);
  if (value) return;
  const others = await session.sql<TableName>(
    `SELECT DISTINCT schema_name AS "schema", table_name AS "table" FROM sys.shards
     WHERE "primary" AND recovery['type'] <> 'SNAPSHOT' ORDER BY 1, 2`,
  );
  const made = (await relations(session.sql)).filter((name) => !others.some((each) => isSame(each, name)));
  await save(
    session,
    { id: '', phase: 'failed', snapshot: '', at: 0, earlier: [], blank: true, made: hashes(made) },
    version,
  );
}

/** Drops what an unfinished restore has made, none of which a client could reach. */
export async function clear(session: Session, { prefix, made, had = [] }: Progress): Promise<void> {
  const { sql } = session;
  const isIn = (list: readonly string[], name: TableName): boolean => list.includes(shortHash(plainName(name)));
  if (prefix) {
    // From `sys.allocations` too, since CrateDB hides a table whose function it lacks.
    const copies = tablesOf([...(await relations(sql)), ...(await primaries(sql))]).filter(({ table }) =>
      table.startsWith(prefix),
    );
    if (copies.length > 0) await awaitSnapshot(session);
    for (const copy of copies) await dropCopy(sql, copy);
  } else if (made) {
    const all = await relations(sql);
    const visible = new Set(all.map(plainName));
    for (const hidden of tablesOf(await primaries(sql)).filter((each) => !visible.has(plainName(each))))
      if (isIn(made, hidden)) await dropCopy(sql, hidden);
    const originOf = await origins(sql);
    for (const each of all.filter((name) => !isIn(had, name))) {
      if (each.type !== 'BASE TABLE')
        await sql(`DROP ${each.type === 'VIEW' ? 'VIEW' : 'FOREIGN TABLE'} ${sqlName(each)}`);
      else if (isIn(made, each) && !originOf(each).includes('EMPTY_STORE')) await dropCopy(sql, each);
    }
  }
}
