/**
 * CrateDB ignores the cluster's exclusions for a table or partition that has an allocation filter of its own, as tiered
 * ones do. So a drain also writes its nodes into the `exclude` of those tables, and takes them out again at its end.
 */
import { attributesOf, overrides, type NodeAttributes } from '../../shared/allocation';
import type { Filters } from '../../shared/lifecycle/partition';
import { quoted, type Sql } from '../../shared/sql';

export const EXCLUDED_NAMES = 'routing.allocation.exclude._name';

/** A data node is named `data-<group>-<ordinal>`, and has its group's name in the attribute `node_name`. */
export const groupOf = (node: string): string | undefined => /^data-(.+)-\d*$/.exec(node)?.[1];

interface Row {
  readonly schema: string;
  readonly name: string;
  readonly filters: Filters | null;
}

const namesIn = ({ filters }: Row): string => filters?.exclude?._name ?? '';

/** A node that is away is known only by its name. */
async function nodeAttributesOf(sql: Sql, names: readonly string[]): Promise<NodeAttributes[]> {
  const live = await sql<{ id: string; name: string; attributes: NodeAttributes | null }>(
    'SELECT id, name, attributes FROM sys.nodes ORDER BY name',
  );
  return names.map((name) => {
    const node = live.find((each) => each.name === name);
    return { node_name: groupOf(name), ...node?.attributes, _name: name, _id: node?.attributes ? node.id : undefined };
  });
}

/** For each table, its own filters, which new partitions get, and those of its partitions. */
async function filtersByTable(sql: Sql): Promise<Map<string, Row[]>> {
  const tables = new Map<string, Row[]>();
  for (const source of ['tables', 'table_partitions']) {
    const rows = await sql<Row>(
      `SELECT table_schema AS "schema", table_name AS name, settings['routing']['allocation'] AS filters FROM information_schema.${source}
       WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`,
    );
    for (const row of rows) {
      const table = `${row.schema}.${row.name}`;
      if (!tables.has(table)) tables.set(table, []);
      tables.get(table)!.push(row);
    }
  }
  return tables;
}

/**
 * Makes the tables with filters exclude `nodes`, and no longer `lifted`. Returns those that can still get a shard there:
 * CrateDB reads `exclude` only where there is no `require` or `include`, and the user's own names are never overwritten.
 */
export async function excludeInTables(
  sql: Sql,
  nodes: readonly string[],
  lifted: readonly string[],
): Promise<string[]> {
  const ours = new Set(['', ...nodes, ...lifted]);
  const traits = await nodeAttributesOf(sql, nodes);
  const unaffected: string[] = [];
  for (const [table, rows] of await filtersByTable(sql)) {
    const hasOwnNames = rows.some((row) =>
      namesIn(row)
        .split(',')
        .some((name) => !ours.has(name)),
    );
    const heeded = rows.map(({ filters }) => (hasOwnNames || !filters ? filters : { ...filters, exclude: null }));
    if (heeded.some((filters) => traits.some((node) => overrides(filters, node)))) unaffected.push(table);
    if (hasOwnNames) continue;
    const excludes = rows.some(({ filters }) => attributesOf(filters?.exclude).some((each) => each !== '_name'));
    const wanted = excludes ? nodes.toSorted().join() : '';
    if (rows.some((row) => namesIn(row) !== wanted))
      await sql(`ALTER TABLE ${quoted(rows[0]!.schema, rows[0]!.name)} SET ("${EXCLUDED_NAMES}" = ?)`, [wanted]);
  }
  return unaffected;
}
