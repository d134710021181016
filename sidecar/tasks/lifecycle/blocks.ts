/**
 * The write blocks that keep partitions still while they are archived, or their rows' ages are read. Each is set together with a mark in the
 * partition's own settings, which follows it through a rename, a backup and a restore. A block without the mark is the
 * user's, and is never lifted.
 */
import { activeDrop, tableOf } from '../../shared/lifecycle/contract';
import {
  partitionClause,
  valuesInSql,
  type Partition,
  type Table,
  type Values,
} from '../../shared/lifecycle/partition';
import { log } from '../../shared/log';
import { CODES, unless, type Sql } from '../../shared/sql';
import type { Session } from '../runtime/context';
import { withLease } from '../runtime/lease';
import { annotate, annotationOf } from '../runtime/records';
import { dropIdleCopies, isCopy } from './copies';
import { forgetRules } from './memory';

/** An allocation filter with no value has no effect, and is the only setting that takes a name of ours. */
const ATTRIBUTE = 'cdk8s_archiving';
const MARK = `"routing.allocation.exclude.${ATTRIBUTE}"`;
const MARKED = `FROM information_schema.table_partitions WHERE '${ATTRIBUTE}' = ANY(object_keys(settings['routing']['allocation']['exclude']))`;
/** Where release 0.2.0 listed its blocks. */
const RECORD = 'cloud.crate.io/lifecycle-blocks';

const unlessGone = unless(CODES.partitionUnknown, CODES.relationUnknown, CODES.schemaUnknown);

async function markRecorded(session: Session): Promise<void> {
  const { value } = await annotationOf<Record<string, Table & { partitions: Values[] }>>(session, RECORD);
  if (!value) return;
  for (const table of Object.values(value))
    for (const values of table.partitions)
      await session.sql(`ALTER TABLE ${partitionClause(table)} SET (${MARK} = '')`, values).catch(unlessGone);
  await annotate(session, RECORD, null);
}

/** Each as `schema.table`. */
export async function blockedTables(session: Session): Promise<string[]> {
  await markRecorded(session);
  const rows = await session.sql<{ name: string }>(
    `SELECT DISTINCT table_schema || '.' || table_name AS name ${MARKED} ORDER BY 1`,
  );
  return rows.map(({ name }) => name).filter((name) => !isCopy(name));
}

export async function block(sql: Sql, table: Table, partitions: readonly Partition[]): Promise<void> {
  for (const { values } of partitions.filter(({ blocked }) => !blocked))
    await sql(`ALTER TABLE ${partitionClause(table)} SET ("blocks.write" = true, ${MARK} = '')`, values);
}

/** Lifts our blocks in a table, but for those of `kept`, and returns the `ident` of each. Call it with the lease. */
export async function unblock(sql: Sql, name: string, kept: readonly Partition[] = []): Promise<string[]> {
  const [path, named] = [name.split('.'), 'table_schema = ? AND table_name = ?'];
  const [table] = await sql<{ columns: string[] | null }>(
    `SELECT partitioned_by AS columns FROM information_schema.tables WHERE ${named}`,
    path,
  );
  const columns = table?.columns;
  if (!columns) return [];
  const marked = await sql<Pick<Partition, 'ident' | 'values'>>(
    `SELECT partition_ident AS ident, ${valuesInSql(columns)} AS "values" ${MARKED} AND ${named} ORDER BY 1`,
    path,
  );
  const lifted = marked.filter(({ ident }) => !kept.some((each) => each.ident === ident));
  for (const { values } of lifted)
    await sql(`ALTER TABLE ${partitionClause({ path, columns })} RESET ("blocks.write", ${MARK})`, values).catch(
      unlessGone,
    );
  if (lifted.length > 0) log.info(`Lifted the write block of ${lifted.length} partition(s) of ${name}.`);
  return lifted.map(({ ident }) => ident);
}

/** Clears away what no pass will come back for. Converge does it, since the CronJob may have gone with the rules. */
export async function unblockAbandoned(session: Session): Promise<void> {
  await forgetRules(session);
  await dropIdleCopies(session);
  const archiving = (session.config.lifecycle ?? []).filter((rule) => activeDrop(rule)?.archive).map(tableOf);
  const names = (await blockedTables(session)).filter((name) => !archiving.includes(name));
  if (names.length === 0) return;
  await withLease(session, 'lifecycle', async () => {
    for (const name of names) await unblock(session.sql, name);
  });
}
