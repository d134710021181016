/**
 * Where tables may be. A restore brings each table's allocation rules along and cannot override them, and a shard
 * that no node may take fails for good. So the one node has to become the node that a rule asks for.
 */
import { quoted, type Sql } from '../../shared/sql';
import type { NodeSettings } from './node';

type Filter = Readonly<Record<string, string | null>>;

export interface Rules {
  readonly require?: Filter | null;
  readonly include?: Filter | null;
  readonly total_shards_per_node?: number | null;
}

/** A table without partitions, or one partition. Each has shards and rules of its own. */
export interface Part {
  readonly schema: string;
  readonly name: string;
  readonly ident: string | null;
  readonly values: Readonly<Record<string, unknown>> | null;
  readonly rules: Rules | null;
  readonly blocks: Readonly<Record<string, boolean | null>> | null;
}

const SETTINGS = "settings['routing']['allocation'] AS rules, settings['blocks'] AS blocks";

/** Two statements, since a UNION would have to merge the types of the objects. */
export const partsOf = async (sql: Sql): Promise<Part[]> => [
  ...(await sql<Part>(
    `SELECT table_schema AS "schema", table_name AS name, NULL AS ident, NULL AS "values", ${SETTINGS} FROM information_schema.tables
     WHERE table_type = 'BASE TABLE' AND number_of_shards IS NOT NULL AND partitioned_by IS NULL ORDER BY 1, 2`,
  )),
  ...(await sql<Part>(
    `SELECT table_schema AS "schema", table_name AS name, partition_ident AS ident, "values", ${SETTINGS}
     FROM information_schema.table_partitions ORDER BY 1, 2, 3`,
  )),
];

/** As ALTER TABLE and RESTORE SNAPSHOT name it, with its arguments. */
export function clauseOf({ schema, name, values }: Part): [string, unknown[]] {
  const columns = Object.keys(values ?? {}).map((column) => `${quoted(column)} = ?`);
  return [quoted(schema, name) + (values ? ` PARTITION (${columns.join(', ')})` : ''), Object.values(values ?? {})];
}

/** These blocks forbid any other change. */
async function unblock(sql: Sql, part: Part): Promise<void> {
  const [clause, args] = clauseOf(part);
  const blocks = ['read_only', 'read_only_allow_delete', 'metadata'].filter((block) => part.blocks?.[block]);
  if (blocks.length > 0)
    await sql(`ALTER TABLE ${clause} SET (${blocks.map((block) => `"blocks.${block}" = false`).join(', ')})`, args);
}

/** Lets one node hold all shards of each table. It has to come before the first of them is placed. */
export async function liftShardLimits(sql: Sql): Promise<void> {
  for (const part of (await partsOf(sql)).filter(({ rules }) => (rules?.total_shards_per_node ?? 0) > 0)) {
    const [clause, args] = clauseOf(part);
    await unblock(sql, part);
    await sql(`ALTER TABLE ${clause} SET ("routing.allocation.total_shards_per_node" = -1)`, args);
  }
}

export async function drop(sql: Sql, part: Part): Promise<void> {
  const { schema, name, values } = part;
  await unblock(sql, part);
  if (!values) {
    await sql(`DROP TABLE ${quoted(schema, name)}`);
    return;
  }
  const conditions = Object.entries(values).map(
    ([column, value]) => `${quoted(column)} ${value === null ? 'IS NULL' : '= ?'}`,
  );
  await sql(
    `DELETE FROM ${quoted(schema, name)} WHERE ${conditions.join(' AND ')}`,
    Object.values(values).filter((value) => value !== null),
  );
}

/** A node cannot choose these. */
const FIXED = /^_(id|ip|host|host_ip|publish_ip)$/;

/** For each attribute, a setting that gives it the first of the filter's values. A wildcard stands for any text. */
const meeting = (filter: Filter | null | undefined): [string, string][] =>
  Object.entries(filter ?? {})
    .filter(([attribute, values]) => values && !FIXED.test(attribute))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([attribute, values]) => [
      /^_?name$/.test(attribute) ? 'node.name' : `node.attr.${attribute}`,
      values!.split(',')[0]!.trim().replaceAll('*', 'x'),
    ]);

/** The settings of a node that meets the rules: all of `require`, and one of `include`. None if they ask for nothing. */
export const nodeFor = (rules: Rules | null): NodeSettings =>
  Object.fromEntries([...meeting(rules?.include).slice(0, 1), ...meeting(rules?.require)]);
