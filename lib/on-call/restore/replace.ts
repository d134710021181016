/** Puts a restored partition or table in the place of one that is lost, and keeps all else as it is. */
import { dropCopy, rename } from '../../../sidecar/shared/restore/copies';
import {
  clauseOf,
  inWords,
  rowsOf,
  valuesOf,
  covers,
  type TableOrPartition,
} from '../../../sidecar/shared/restore/partitions';
import { COPY_PREFIX, plainName, sqlName, type TableName } from '../../../sidecar/shared/restore/relations';
import { DAMAGED_PREFIX } from '../../../sidecar/shared/restore/skipped';
import { conform, countRows, insertion, transfer } from '../../../sidecar/shared/restore/transfer';
import { quoted, SqlError, type Sql } from '../../../sidecar/shared/sql';
import { Failure, type Call } from '../call';
import type { Database } from '../database';
import { labelOf } from '../snapshots';
import { NotHeld, type Choice } from './choose';
import { awaitSnapshots, discard, emptyCopy, fill, whole } from './copy';
import { RESCUED_PREFIX } from './lost';

export interface Replaced {
  readonly part: string;
  /** Null if the lost shards were given up. */
  readonly snapshot: string | null;
  /** The rows that the snapshot gave back. */
  readonly rows: number;
  /** The rows that were on the shards which were not lost, and are in the table still. */
  readonly kept: number;
  /** The old table, if its other shards have changed since the snapshot. */
  readonly damaged?: string;
}

/** The ids of one statement have to fit into a node's memory. */
const IDS_AT_ONCE = 400_000;

interface Shard {
  readonly id: number;
  readonly rows: number;
  /** It grows with each write, and a restore brings it along. */
  readonly writes: number;
}

async function startedShards(sql: Sql, part: TableOrPartition): Promise<Shard[]> {
  const rows = await sql<Shard & { ident: string | null }>(
    `SELECT id, partition_ident AS ident, num_docs AS "rows", seq_no_stats['max_seq_no'] AS writes FROM sys.shards
     WHERE schema_name = ? AND table_name = ? AND "primary" AND routing_state IN ('STARTED', 'RELOCATING') ORDER BY 2, 1`,
    [part.schema, part.table],
  );
  return rows.filter(({ ident }) => covers(part, { ...part, values: valuesOf(ident ?? '') }));
}

/**
 * The bytes in the segments of each primary. A table that was made again and loaded with the same keys has had as many
 * writes as the snapshot's, and CrateDB shows no id that would tell the two apart.
 */
async function segmentBytes(sql: Sql, { schema, table }: TableName): Promise<Map<number, number>> {
  const rows = await sql<{ id: number; bytes: number }>(
    `SELECT shard_id AS id, sum(size) AS bytes FROM sys.segments
     WHERE table_schema = ? AND table_name = ? AND "primary" GROUP BY 1 ORDER BY 1`,
    [schema, table],
  );
  return new Map(rows.map(({ id, bytes }) => [id, bytes]));
}

/** Takes the rows that the live partition still has out of the copy. A restored row has the `_id` that it had. */
async function subtract(
  sql: Sql,
  copy: TableOrPartition,
  live: TableOrPartition,
  survivors: readonly Shard[],
  rows: number,
): Promise<void> {
  const [where, args] = rowsOf(live);
  const stored = await startedShards(sql, copy);
  const before = await countRows(sql, copy);
  if (before === 0) return;
  // A shard that the snapshot's partition did not have has got its rows from the others.
  const expected = survivors.some((each) => each.rows > 0 && stored.find(({ id }) => id === each.id)?.rows !== 0);
  const digits = Math.max(0, Math.ceil(Math.log(rows / IDS_AT_ONCE) / Math.log(16)));
  for (let batch = 0; batch < 16 ** digits; batch++)
    await sql(
      `DELETE FROM ${sqlName(copy)} WHERE _id IN (SELECT _id FROM ${sqlName(live)} WHERE ${where} AND md5(_id) LIKE ?)`,
      [...args, `${digits > 0 ? batch.toString(16).padStart(digits, '0') : ''}%`],
    );
  if (expected && (await countRows(sql, copy)) === before)
    throw new NotHeld(
      `${inWords(live)} has been filled anew since this snapshot, so joining the two would double rows. Name a newer snapshot. Or go on as below, and then restore the partition with --as, which prints how to add the rows that it lacks.`,
    );
}

/** `check` throws if the table or partition is not lost after all. Without it, the partition is absent or empty. */
async function replacePartition(
  call: Call,
  db: Database,
  part: TableOrPartition,
  made: TableName,
  check?: () => Promise<void>,
): Promise<Pick<Replaced, 'rows' | 'kept'>> {
  const { sql, uninterruptible } = db;
  const [[clause, values], [where, args]] = [clauseOf(part), rowsOf(part)];
  let copy: TableOrPartition = { ...made, partition: part.partition };
  const block = (value: boolean): Promise<unknown> =>
    uninterruptible(`ALTER TABLE ${clause} SET ("blocks.write" = ${value})`, values);
  const survivors = check ? await startedShards(sql, part) : [];
  let [rows, kept, blocked] = [0, 0, false];
  try {
    if (survivors.length > 0) {
      // A row that came between the reading and the deleting would be lost.
      blocked = true;
      await block(true);
      call.progress('Reading the shards that are left. CrateDB first waits a minute for the lost one.');
      await sql(`REFRESH TABLE ${clause}`, values).catch((cause: unknown) => {
        if (!(cause instanceof SqlError)) throw cause;
      });
      kept = await countRows(sql, part, false);
      if (kept > 0) await subtract(sql, copy, part, survivors, kept);
    }
    await conform(sql, made, part, false);
    rows = await countRows(sql, copy);
    if (!check) return { rows: await transfer(uninterruptible, copy, part, false, part), kept };
    if (kept > 0) {
      await sql(...(await insertion(sql, part, made)));
      if ((await countRows(sql, copy)) !== rows + kept)
        throw new Error(`The rows that ${inWords(part)} still has could not all be read.`);
    }
    await awaitSnapshots(call, sql);
    await check();
    if (kept > 0) {
      // It is about to hold rows that are nowhere else, so it must not look like a copy that may be dropped.
      const table = made.table.replace(COPY_PREFIX, RESCUED_PREFIX);
      await rename(uninterruptible, made, table);
      copy = { ...copy, table };
      await whole(call, uninterruptible, copy, 'Opened');
    }
  } catch (cause) {
    if (blocked) await block(false);
    if (copy.table !== made.table) await discard(call, db, copy);
    throw cause;
  }
  try {
    await uninterruptible(`DELETE FROM ${sqlName(part)} WHERE ${where}`, args);
    await transfer(uninterruptible, copy, part, true, part);
  } catch (cause) {
    const rescued =
      kept > 0
        ? ` All its rows are in ${plainName(copy)}, and some of them nowhere else. Run this command again, which prints how to add them.`
        : ' Restore it with --partition and --as, which prints how to add the rest.';
    throw new Failure(`${inWords(part)} may be only partly filled: ${(cause as Error).message}${rescued}`);
  }
  if (kept > 0) await discard(call, db, copy);
  return { rows, kept };
}

async function replaceTable(
  call: Call,
  db: Database,
  live: TableOrPartition,
  copy: TableName,
  check: () => Promise<void>,
): Promise<Pick<Replaced, 'rows' | 'damaged'>> {
  const { sql, uninterruptible } = db;
  const [restored, restoredBytes] = [await startedShards(sql, copy), await segmentBytes(sql, copy)];
  await conform(sql, copy, live, true);
  await whole(call, sql, copy, 'Opened');
  const rows = await countRows(sql, copy);
  // Grants follow a table through a swap, so the copy gets them first.
  const grants = await sql<{ state: string; type: string; grantee: string }>(
    "SELECT state, type, grantee FROM sys.privileges WHERE class = 'TABLE' AND ident = ? ORDER BY 3, 2",
    [plainName(live)],
  );
  await awaitSnapshots(call, sql);
  await check();
  // The old table takes the copy's name, which must then not be that of a copy that may be dropped.
  const old = { ...copy, table: copy.table.replace(COPY_PREFIX, DAMAGED_PREFIX) };
  await rename(uninterruptible, copy, old.table);
  for (const { state, type, grantee } of grants)
    await uninterruptible(`${state} ${type} ON TABLE ${sqlName(old)} TO ${quoted(grantee)}`);
  call.progress('Putting it in place. CrateDB first waits half a minute for the lost shard.');
  await uninterruptible(`ALTER CLUSTER SWAP TABLE ${sqlName(old)} TO ${sqlName(live)}`);
  await whole(call, uninterruptible, live, 'Opened');
  // CrateDB cannot read a table without partitions that lacks a shard, so its newer rows cannot be moved over.
  const [left, bytes] = [await startedShards(uninterruptible, old), await segmentBytes(uninterruptible, old)];
  const hasNewer = left.some(
    ({ id, writes }) =>
      writes >= 0 &&
      (writes !== restored.find((each) => each.id === id)?.writes || bytes.get(id) !== restoredBytes.get(id)),
  );
  if (hasNewer) return { rows, damaged: plainName(old) };
  await dropCopy(uninterruptible, old);
  return { rows };
}

/**
 * Nothing of the live table changes until the snapshot has given the table or partition back whole, and its rows are known to fit.
 * Without a `choice`, the lost shards come back empty.
 */
export async function replace(
  call: Call,
  db: Database,
  part: TableOrPartition,
  choice: Choice | undefined,
  check?: () => Promise<void>,
): Promise<Replaced> {
  const snapshot = choice ? labelOf(choice.snapshot) : null;
  call.progress(snapshot ? `Restoring ${inWords(part)} from ${snapshot}.` : `Rebuilding ${inWords(part)}.`);
  const copy = await (choice ? fill(call, db, choice, part.schema) : emptyCopy(db, part));
  try {
    const outcome = part.partition
      ? await replacePartition(call, db, part, copy, check)
      : await replaceTable(call, db, part, copy, check!);
    return { part: inWords(part), snapshot, kept: 0, ...outcome };
  } finally {
    await discard(call, db, copy);
  }
}
