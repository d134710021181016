/**
 * What each rule last ran as, and on which table. It is a state role in the database, named
 * `<table>:<column and stated period>:<hours>:<archive or drop>:<witness>`, or by the table alone while no snapshot covers its drops.
 * Tables have no identity that all releases show, so the witness is the id of one partition. A partition keeps that
 * id when its table is renamed or swapped, and gets another when it is restored or created again.
 */
import { activeDrop, tableOf, type LifecycleRule } from '../../shared/lifecycle/contract';
import type { Sql } from '../../shared/sql';
import { StateRoles } from '../../shared/state-roles';
import { Stuck } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import type { Survey } from './survey';

const KIND = 'rule';

const keyOf = (rule: LifecycleRule): string => encodeURIComponent(tableOf(rule));

/** What the rule takes a partition's age from. */
const basisOf = ({ column, period, timeColumn }: LifecycleRule): string =>
  encodeURIComponent([column, period, timeColumn].filter(Boolean).join(' '));

const isOf = (rule: LifecycleRule, name: string): boolean => name.split(':')[0] === keyOf(rule);

/** A rule that comes back, or whose dry run ends, is a new one. */
export async function forgetRules({ sql, config }: Session): Promise<void> {
  const stateRoles = await StateRoles.read(sql, KIND);
  for (const name of stateRoles.names)
    if (!config.lifecycle?.some((rule) => !rule.dryRun && isOf(rule, name))) await stateRoles.remove(name);
}

/** Retention that has stopped because its table was renamed must not pass for a rule that waits for its migration. */
export async function checkNotGone({ sql }: Session, rule: LifecycleRule): Promise<void> {
  if ((await StateRoles.read(sql, KIND)).names.some((name) => isOf(rule, name)))
    throw new Stuck({ code: 'rule-table-gone', table: tableOf(rule) });
}

/** By `ident`, the id of each partition whose first shard has a node. */
export async function partitionIds(sql: Sql, path: readonly string[]): Promise<Map<string, string>> {
  const rows = await sql<{ ident: string; path: string | null }>(
    `SELECT partition_ident AS ident, path FROM sys.shards WHERE schema_name = ? AND table_name = ? AND id = 0
     AND "primary" AND routing_state IN ('STARTED', 'RELOCATING') ORDER BY 1`,
    path,
  );
  return new Map(rows.flatMap((row) => (row.path ? [[row.ident, row.path.split('/').at(-2)!]] : [])));
}

/** The witness of a state role under which the rule dropped as much as it does now, or more. */
function witnessOf(rule: LifecycleRule, name: string): string | undefined {
  const [, basis, hours, how, witness] = name.split(':');
  const { afterHours, archive } = activeDrop(rule)!;
  const isNoMore = basis === basisOf(rule) && afterHours >= Number(hours);
  return isNoMore && (archive || how === 'drop') ? witness : undefined;
}

/**
 * Brings the state role up to date, and returns whether the rule may drop without another snapshot. `saved` are the ids of
 * the partitions in a snapshot that has just been taken for it.
 */
export async function remember(
  { sql, config }: Session,
  rule: LifecycleRule,
  table: Survey,
  saved?: ReadonlySet<string>,
): Promise<boolean> {
  const stateRoles = await StateRoles.read(sql, KIND);
  const own = stateRoles.names.filter((name) => isOf(rule, name));
  const step = config.backup && activeDrop(rule);
  let next = keyOf(rule);
  if (step) {
    const ids = await partitionIds(sql, table.path);
    const due = table.aged.filter(({ wanted }) => wanted.drop).map(({ ident }) => ids.get(ident));
    const known = own.map((name) => witnessOf(rule, name)).find((id) => [...ids.values()].includes(id!));
    // A closed partition is in no such snapshot, and is dropped as soon as it has been opened.
    if (!known && !(saved && table.closed === 0 && due.every((id) => saved.has(id!)))) {
      if (own.length === 0) await stateRoles.add(next);
      return false;
    }
    const witness = known && !due.includes(known) ? known : (ids.get(table.newest ?? '') ?? known);
    next = [next, basisOf(rule), step.afterHours, step.archive ? 'archive' : 'drop', witness].join(':');
  }
  await stateRoles.add(next);
  for (const name of own) if (name !== next) await stateRoles.remove(name);
  return true;
}
