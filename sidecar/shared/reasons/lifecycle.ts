/** The reason codes of the lifecycle task, and their sentences. */
import { ACTIONS, type Action, type Counts, type TableProgress } from '../lifecycle/contract';
import type { Values } from '../lifecycle/partition';
import type { Words } from '../text';

/** A partition, and the columns that tell the time of its rows. */
interface AtRows {
  table: string;
  partition: Values;
  columns: readonly string[];
}

export type LifecycleReason =
  | ({ code: 'table-tended' } & Omit<TableProgress, 'at' | 'last'> & { done: Counts })
  | { code: 'not-partitioned-by'; table: string; column: string; columns: readonly string[] }
  /** `detail` is what the column's definition lacks. */
  | { code: 'period-unknown'; table: string; column: string; detail: string }
  | { code: 'time-column-unknown'; table: string; column: string; columns: readonly string[] }
  /** `detail` is one of the values. */
  | { code: 'values-undated'; table: string; column: string; detail: string }
  | ({ code: 'period-contradicted'; time: string } & AtRows)
  | ({ code: 'rows-undated' } & AtRows)
  | { code: 'rule-tables-absent'; tables: readonly string[] }
  | { code: 'lifecycle-after-restore' }
  | { code: 'backup-first' }
  | { code: 'more-due'; table: string }
  | { code: 'archive-incomplete'; table: string; snapshot: string; detail: string }
  | { code: 'archive-reading'; snapshot?: string }
  | { code: 'archive-damaged'; table: string; snapshot: string; detail: string }
  /** The cluster has no place for the copy that is compared with the partition. */
  | { code: 'archive-unplaced'; table: string; snapshot: string; detail: string }
  | { code: 'archive-needs-upgrade'; node: string }
  | { code: 'archive-would-expire'; node: string }
  | { code: 'rule-table-gone'; table: string }
  | { code: 'roll-up-running'; schedule: string }
  | { code: 'archive-unsettled'; table: string }
  | { code: 'tier-absent'; table: string; group: string }
  | { code: 'partitions-moving'; table: string; partitions: number }
  | { code: 'move-stuck'; table: string; detail: string }
  /** The partitions require or include nodes by this attribute, and CrateDB then ignores what they exclude. */
  | { code: 'move-overridden'; table: string; attribute: string }
  | { code: 'optimizing'; table: string };

const VERBS: Readonly<Record<Action, readonly [due: string, done: string]>> = {
  move: ['to move', 'moved'],
  replicas: ['to get other replicas', 'given other replicas'],
  optimize: ['to optimize', 'optimized'],
  archive: ['to archive', 'archived'],
  drop: ['to drop', 'dropped'],
};

const counts = (numbers: Counts, tense: 0 | 1): string =>
  ACTIONS.flatMap((action) => (numbers[action] ? `${numbers[action]} ${VERBS[action][tense]}` : [])).join(', ');

export const doneInWords = (done: Counts): string => counts(done, 1);

export function standingInWords(progress: Omit<TableProgress, 'at' | 'last'>): string {
  const { partitions, dryRun, due, dropping, closed, ageless, misdated, unread, snapshot } = progress;
  const { undated, unfollowed, contradicted } = progress;
  if (partitions === undefined) return 'the table does not exist';
  const periods = dropping ? ` (the periods that begin from ${dropping[0]} to ${dropping[1]})` : '';
  return [
    `${partitions} partition(s)`,
    `${dryRun ? 'dry run, ' : ''}${counts(due, 0) || 'nothing due'}${periods}`,
    ...(closed ? [`${closed} left alone because closed`] : []),
    ...(ageless ? [`${ageless} left alone because NULL`] : []),
    ...(misdated ? [`${misdated} kept because dated before 1971`] : []),
    ...(undated ? [`${undated.partitions} left alone because not a date`] : []),
    ...(unfollowed ? [`${unfollowed} kept until a later partition is as old`] : []),
    ...(contradicted ? [`${contradicted} kept because of their rows' times`] : []),
    ...(unread ? [`${unread.partitions} kept for the schedule ${unread.schedules.join(' and ')}`] : []),
    ...(snapshot ? [`saved before its first drop in ${snapshot}`] : []),
  ].join(', ');
}

const keptFor = ({ table, partition, columns }: AtRows): string =>
  `the partition ${JSON.stringify(partition)} of ${table} is not dropped, because it has a row whose ${columns.join(' or ')}`;

export const LIFECYCLE_WORDS: Words<LifecycleReason> = {
  'table-tended': (progress) =>
    `${progress.table}: ${[doneInWords(progress.done), standingInWords(progress)].filter(Boolean).join(', now ')}`,
  'not-partitioned-by': ({ table, column, columns }) =>
    `${table} is left alone, because it is not partitioned by ${column}. ` +
    (columns.length > 0 ? `Its partition columns are ${columns.join(', ')}.` : 'It has no partitions.'),
  'period-unknown': ({ table, column, detail }) =>
    `${table} is left alone, because the period of ${column} cannot be told: ${detail}. Only date_trunc or date_bin of a timestamp proves one. State it in the rule, as in period: month.`,
  'time-column-unknown': ({ table, column, columns }) =>
    `${table} is left alone, because it has no timestamp or bigint column ${column}. Remove the rule's timeColumn${columns.length > 0 ? `, or write one of: ${columns.join(', ')}` : ''}.`,
  'values-undated': ({ table, column, detail }) =>
    `${table} is left alone, because no value of ${column} is a date from 1971 on. One is "${detail}". A value needs its year first, as in 2026-05-17, 202605 or 2026-W20, or has to be milliseconds. For other tables, use a schedule with DELETE.`,
  'period-contradicted': (rows) =>
    `${keptFor(rows)} is ${rows.time}, after the period that the rule states. Give the rule a longer period, or name the column with the rows' time as timeColumn. If that row is wrong, correct or delete it.`,
  'rows-undated': (rows) =>
    `${keptFor(rows)} is NULL or before 1971, and so tells no age. Correct or delete such rows, or name another column as timeColumn. If the partition column is the rows' only time, name that.`,
  'rule-tables-absent': ({ tables }) =>
    `there is no table ${tables.join(', ')} yet. If no migration or application is to create it, correct the rule's table, whose capitals count.`,
  'lifecycle-after-restore': () => 'no partition is touched until the restore has succeeded',
  'backup-first': () => 'a backup that is waiting goes first',
  'more-due': ({ table }) => `more partitions of ${table} are due`,
  'archive-incomplete': ({ table, snapshot, detail }) =>
    `the archive ${snapshot} is not whole, so its partitions of ${table} were not dropped: ${detail}`,
  'archive-reading': ({ snapshot }) => `${snapshot ?? 'an archive'} is being read back`,
  'archive-damaged': ({ table, snapshot, detail }) =>
    `the archive ${snapshot} cannot be restored, so its partitions of ${table} were not dropped. Files of the store are missing or damaged, and backups share them. Put them back, or give backups another basePath, where all is written afresh. The cause: ${detail}`,
  'archive-unplaced': ({ table, snapshot, detail }) =>
    `the archive ${snapshot} cannot be read back, so its partitions of ${table} were not dropped. That needs a place for a second copy of one partition. Grow the disks, raise cluster.max_shards_per_node, or reset the routing.allocation setting that no node meets. CrateDB says: ${detail}`,
  'archive-needs-upgrade': ({ node }) =>
    `nothing is archived until ${node} runs CrateDB 5.9.10, or 5.10.1 or later, which can read an archive back`,
  'archive-would-expire': ({ node }) =>
    `the partitions that are due stay until ${node} runs CrateDB 6.1, since no later release can restore an archive of 6.0`,
  'rule-table-gone': ({ table }) =>
    `${table} no longer exists, so its rule does nothing. If it was renamed, give the rule the new name. Otherwise remove the rule.`,
  'roll-up-running': ({ schedule }) => `the schedule ${schedule}, which is running, goes first`,
  'archive-unsettled': ({ table }) =>
    `a partition of ${table} is not dropped yet, because it is still being written to`,
  'tier-absent': ({ table, group }) =>
    `no partition of ${table} is sent to the group ${group}, because too few of its nodes can take shards`,
  'partitions-moving': ({ table, partitions }) => `${partitions} partition(s) of ${table} are moving`,
  'move-stuck': ({ table, detail }) =>
    `partitions of ${table} cannot move. Give their group more nodes or room, or lower replicas. CrateDB says: ${detail}`,
  'move-overridden': ({ table, attribute }) =>
    `partitions of ${table} do not move, because its routing.allocation.require or include of ${attribute} overrides the move. Reset that setting, or use exclude in its place.`,
  optimizing: ({ table }) => `${table} waits for a partition to be optimized`,
};
