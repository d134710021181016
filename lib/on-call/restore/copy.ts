/** The copy of a table or a partition that a restore makes, from its start until it is whole or gone. */
import {
  checkArrived,
  copyOf,
  dropCopy,
  newPrefix,
  runningSnapshot,
  unblock,
} from '../../../sidecar/shared/restore/copies';
import { covers, type TableOrPartition } from '../../../sidecar/shared/restore/partitions';
import {
  COPY_PREFIX,
  definitionOf,
  plainName,
  relations,
  sqlName,
  tablesOf,
  type TableName,
} from '../../../sidecar/shared/restore/relations';
import { bringFunctions, restoreFrom } from '../../../sidecar/shared/restore/send';
import { bodyOf } from '../../../sidecar/shared/restore/transfer';
import { primaries, Watch } from '../../../sidecar/shared/restore/watch';
import { SqlError, type Sql } from '../../../sidecar/shared/sql';
import { Failed } from '../../../sidecar/shared/step-error';
import { poll, type Call } from '../call';
import type { Database } from '../database';
import type { Choice } from './choose';
import { copyBack } from './copy-back';
import { RESCUED_PREFIX } from './lost';

/** A replacement is one of Java's, where `$` and `\` have a meaning. */
const literally = (name: string): string => name.replace(/[$\\]/g, '\\$&');

/** Waits until every primary shard has started. */
export function whole(call: Call, sql: Sql, part: TableOrPartition, verb: string): Promise<true> {
  const watch = new Watch();
  return poll(call, async () => {
    const shards = await watch.look(sql, (each) => covers(part, each), call.now());
    if (shards.whole) return true;
    call.progress(`${verb} ${shards.started} of ${shards.total} shards.`);
    return undefined;
  });
}

export const awaitSnapshots = (call: Call, sql: Sql): Promise<true> =>
  poll(call, async () => {
    const snapshot = await runningSnapshot(sql);
    if (!snapshot) return true;
    call.progress(`Waiting for the snapshot ${snapshot} to end, which changing a table would spoil.`);
    return undefined;
  });

/** Only for a copy, all of whose rows are in its snapshot. */
const dropCommand = (call: Call, copy: TableName): string =>
  call.commandLine('sql', '-c', `DROP TABLE ${sqlName(copy)}`);

/** A table that lacks a shard would leave every backup incomplete from now on. */
export async function discard(call: Call, { uninterruptible: sql }: Database, copy: TableName): Promise<void> {
  try {
    // From `sys.allocations` too, since CrateDB hides a table whose function it lacks.
    const all = tablesOf([...(await relations(sql)), ...(await primaries(sql))]);
    const made = all.filter((each) => plainName(each).startsWith(plainName(copy)));
    const snapshot = made.length > 0 && (await runningSnapshot(sql));
    if (snapshot) throw new Error(`dropping it now would spoil the snapshot ${snapshot}`);
    for (const each of made) await dropCopy(sql, each);
  } catch (cause) {
    call.progress(
      `warning: The copy ${plainName(copy)} is left (${(cause as Error).message}). None of its rows is only there. To remove it: ${dropCommand(call, copy)}`,
    );
  }
}

/** The INSERT that refills the partition goes on after its command was killed, and a second one would double rows. */
async function rescueStep(call: Call, sql: Sql, rescued: TableName): Promise<string> {
  if ((await sql("SELECT id FROM sys.jobs WHERE replace(stmt, ?, '') <> stmt", [sqlName(rescued)])).length > 0)
    return 'They are still being copied. Run this command again later.';
  const live = { ...rescued, table: rescued.table.slice(rescued.table.indexOf('_', RESCUED_PREFIX.length) + 1) };
  const { missing } = await copyBack(sql, rescued, live).catch(() => ({ missing: null }));
  return missing
    ? `If that restore is not running any more, add those that ${plainName(live)} lacks:\n  ${call.commandLine('sql', '-c', missing)}`
    : `Compare it with ${plainName(live)}.`;
}

export async function warnOfLeftovers(call: Call, sql: Sql): Promise<void> {
  for (const each of await relations(sql))
    if (each.table.startsWith(COPY_PREFIX))
      call.progress(
        `warning: ${plainName(each)} is from another restore, and holds nothing but rows of its snapshot. If that is not running any more: ${dropCommand(call, each)}`,
      );
    else if (each.table.startsWith(RESCUED_PREFIX))
      call.progress(
        `warning: ${plainName(each)} has the rows of a partition that another restore began to fill, and some may be nowhere else. ${await rescueStep(call, sql, each)}`,
      );
}

/** Stands in for the copy of a table or partition that no snapshot gives back. */
export async function emptyCopy({ sql, uninterruptible }: Database, { schema, table }: TableName): Promise<TableName> {
  const copy = copyOf({ schema, table }, await newPrefix(sql));
  await uninterruptible(`CREATE TABLE ${sqlName(copy)}${bodyOf(await definitionOf(sql, { schema, table }))}`);
  return copy;
}

/** Restores the table or partition as a copy in `schema`, and gives its name once it is whole. */
export async function fill(call: Call, db: Database, choice: Choice, schema: string): Promise<TableName> {
  const { snapshot, part, partitions, global } = choice;
  const prefix = await newPrefix(db.sql);
  const copy = copyOf({ schema, table: part.table }, prefix);
  let started = false;
  try {
    await restoreFrom(db.uninterruptible, snapshot, [part], { schema: literally(schema), table: `${prefix}$1` });
    started = true;
    await bringFunctions(db.uninterruptible, snapshot, global, [copy]);
    await whole(call, db.sql, copy, 'Restored');
    await checkArrived(db.sql, [part], partitions, () => copy);
    // The block that kept the partitions still for their archive comes back with them.
    if (snapshot.kind === 'archive') await unblock(db.uninterruptible, copy);
    return copy;
  } catch (cause) {
    const isFinal = cause instanceof Failed || (cause instanceof SqlError && !started);
    if (isFinal || call.signal.aborted) await discard(call, db, copy);
    // Hours of work are not thrown away because the cluster, or the way to it, has failed for a while.
    else
      call.progress(
        `warning: CrateDB may still be restoring into ${plainName(copy)}. Rename that table once it is whole.`,
      );
    throw cause;
  }
}
