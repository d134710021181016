/** Restores a table, or one partition of it, under a name that is free. */
import type { LifecycleRule } from '../../../sidecar/shared/lifecycle/contract';
import { explain } from '../../../sidecar/shared/reasons/words';
import { blockedPartitions, rename } from '../../../sidecar/shared/restore/copies';
import { inWords } from '../../../sidecar/shared/restore/partitions';
import { existingAmong, isSame, plainName, type TableName } from '../../../sidecar/shared/restore/relations';
import { countRows } from '../../../sidecar/shared/restore/transfer';
import type { Sql } from '../../../sidecar/shared/sql';
import { counted } from '../../../sidecar/shared/text';
import { someOf } from '../../base/text';
import { Failure, type Call, type Outcome } from '../call';
import type { Database } from '../database';
import { labelOf, type Snapshot } from '../snapshots';
import type { Choice, SnapshotCatalog } from './choose';
import { awaitSnapshots, fill, whole } from './copy';
import { copyBack, NO_COPY_BACK } from './copy-back';
import { lostParts } from './lost';
import { dropWarnings } from './names';

export async function firstFree(sql: Sql, names: readonly TableName[]): Promise<TableName> {
  const taken = await existingAmong(sql, names);
  const free = names.find((name) => !taken.includes(name));
  if (free) return free;
  throw new Error(
    `${names.map(plainName).join(' and ')} ${names.length > 1 ? 'exist' : 'exists'}, and a restore never overwrites. Give another name with --as.`,
  );
}

/** The name is chosen again, since an application may have created its table during the restore. */
async function putInPlace(call: Call, db: Database, copy: TableName, names: readonly TableName[]): Promise<TableName> {
  try {
    await awaitSnapshots(call, db.sql);
    const target = await firstFree(db.sql, names);
    await rename(db.uninterruptible, copy, target.table);
    return target;
  } catch (cause) {
    call.progress(`warning: The table is restored whole as ${plainName(copy)}, but has not been renamed.`);
    throw new Failure((cause as Error).message, { restoredAs: plainName(copy) });
  }
}

/** The newest snapshot may be from after the harm, as when an application has created its dropped table again. */
function olderWarnings(older: readonly Snapshot[], isEmpty: boolean): string[] {
  const safety = older.filter(({ kind }) => kind === 'safety').map(labelOf);
  const advice = older[0] ? ` If it had been dropped by then, try --snapshot ${older[0].name} with --as.` : '';
  return [
    ...(isEmpty ? [`The table is empty in this snapshot.${advice}`] : []),
    ...(safety.length > 0
      ? [
          `A migration or a rule has removed data from the table before this snapshot. To get it as it was until then, give --snapshot ${someOf(safety, 3)}`,
        ]
      : []),
  ];
}

export async function restoreBeside(
  call: Call,
  db: Database,
  catalog: SnapshotCatalog,
  choice: Choice,
  names: readonly TableName[],
  rules: readonly LifecycleRule[],
): Promise<Outcome> {
  const { sql } = db;
  const { snapshot, part } = choice;
  const [source, table] = [{ schema: part.schema, table: part.table }, plainName(part)];
  const planned = await firstFree(sql, names);
  call.progress(`Restoring ${inWords(part)} from ${labelOf(snapshot)} as ${plainName(planned)}.`);
  const copy = await fill(call, db, choice, planned.schema);
  const rows = await countRows(sql, copy, false);
  const target = await putInPlace(call, db, copy, names);
  const restoredAs = plainName(target);
  // A rename reopens the shards.
  await whole(call, sql, target, 'Opened');

  const [archive, isOwnName] = [snapshot.kind === 'archive', isSame(target, source)];
  const isBeside = !archive && !isOwnName && rows > 0 && (await existingAmong(sql, [source])).length > 0;
  const isLost = isBeside && (await lostParts(sql)).some((each) => isSame(each, source));
  const back = isBeside && !isLost ? await copyBack(sql, target, source) : NO_COPY_BACK;
  const isBlocked = (await blockedPartitions(sql, target)).length > 0;
  const warnings = [
    ...(archive ? [] : olderWarnings(catalog.before(snapshot, table), rows === 0)),
    ...(snapshot.lacks === 'tables' && !part.partition
      ? ['The backup is incomplete. It lacks any partition that was closed or had lost a shard.']
      : []),
    ...(isBlocked ? [explain({ code: 'restore-blocked', tables: [restoredAs] }).replace(/^w/, 'W')] : []),
    ...(isLost
      ? [`${table} has lost a shard. To replace only what is lost: ${call.commandLine('restore', '--missing')}`]
      : []),
    ...back.warnings,
    ...dropWarnings(rules, back.missing ? source : target),
  ];
  const step = (words: string, script: string | null): string[] =>
    script ? [`${words}:\n  ${call.commandLine('sql', '-c', script)}`] : [];
  return {
    text: [
      `Restored ${counted(rows, 'row')} of ${inWords(part)} from ${labelOf(snapshot)} as ${restoredAs}.`,
      ...warnings.map((warning) => `Warning: ${warning}`),
      ...step(`To add the rows that ${table} lacks`, back.missing),
      ...step(`To do that, and also undo every change to the other rows since the snapshot`, back.changed),
      isOwnName
        ? `Grants on the table itself return with the next converge. To run it now:\n  ${call.commandLine('converge')}`
        : `Nothing removes ${restoredAs} by itself. It takes up room here and in every backup.`,
    ].join('\n'),
    data: {
      table,
      restoredAs,
      snapshot: labelOf(snapshot),
      rows,
      next: back.missing,
      overwrite: back.changed,
      warnings,
    },
  };
}
