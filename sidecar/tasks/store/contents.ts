/** What a snapshot can hold. CrateDB refuses all of one that names a closed table, or a shard that has no node. */
import { partitionClause, valuesInSql, type Values } from '../../shared/lifecycle/partition';
import { quoted, type Sql } from '../../shared/sql';

export interface Contents {
  /** What follows the snapshot's name in CREATE SNAPSHOT. */
  readonly clause: string;
  readonly args: readonly unknown[];
}

interface Table {
  readonly schema: string;
  readonly name: string;
  readonly closed: boolean;
  readonly columns: string[] | null;
}

export const nameOf = ({ schema, name }: Pick<Table, 'schema' | 'name'>): string => `${schema}.${name}`;

export interface Inventory {
  readonly tables: readonly Table[];
  readonly blobTables: readonly string[];
  /** The tables that hold rows, as far as their last refresh shows. */
  readonly filled: readonly string[];
  /** By table, the partitions that lack a primary shard. A table without partitions has the empty text. */
  readonly red: ReadonlyMap<string, readonly string[]>;
}

export async function inventory(sql: Sql): Promise<Inventory> {
  const all = await sql<Table>(
    `SELECT table_schema AS "schema", table_name AS name, closed, partitioned_by AS columns FROM information_schema.tables
     WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1, 2`,
  );
  const filled = await sql<Table>(
    'SELECT DISTINCT schema_name AS "schema", table_name AS name FROM sys.shards WHERE "primary" AND num_docs > 0 ORDER BY 1, 2',
  );
  const lost = await sql<Table & { ident: string | null }>(
    `SELECT DISTINCT table_schema AS "schema", table_name AS name, partition_ident AS ident FROM sys.allocations
     WHERE "primary" AND node_id IS NULL AND table_schema <> 'blob' ORDER BY 1, 2, 3`,
  );
  const red = new Map<string, string[]>();
  for (const row of lost) red.set(nameOf(row), [...(red.get(nameOf(row)) ?? []), row.ident ?? '']);
  return {
    tables: all.filter(({ schema }) => schema !== 'blob'),
    blobTables: all.filter(({ schema }) => schema === 'blob').map(nameOf),
    filled: filled.filter(({ schema }) => schema !== 'blob').map(nameOf),
    red,
  };
}

export const unreadableAmong = ({ red }: Inventory, tables: readonly Table[]): string[] =>
  tables.filter((table) => table.closed || red.has(nameOf(table))).map(nameOf);

/**
 * Names all that can be read of the tables, and gives those of which it leaves anything out. CrateDB takes a closed
 * partition only in a snapshot of ALL. Without a clause, nothing can be read.
 */
export async function readableOf(
  sql: Sql,
  { red }: Inventory,
  tables: readonly Table[],
): Promise<{ contents?: Contents; lacking: string[] }> {
  const closed = await sql<Table>(
    'SELECT DISTINCT table_schema AS "schema", table_name AS name FROM information_schema.table_partitions WHERE closed ORDER BY 1, 2',
  );
  const [clauses, args, lacking]: [string[], unknown[], string[]] = [[], [], []];
  for (const table of tables) {
    const [name, path, { columns }] = [nameOf(table), [table.schema, table.name], table];
    if (!table.closed && !red.has(name) && !closed.some((each) => nameOf(each) === name)) {
      clauses.push(quoted(...path));
      continue;
    }
    lacking.push(name);
    if (table.closed || !columns) continue;
    const partitions = await sql<{ values: Values }>(
      `SELECT ${valuesInSql(columns)} AS "values" FROM information_schema.table_partitions
       WHERE table_schema = ? AND table_name = ? AND NOT closed AND NOT partition_ident = ANY(?) ORDER BY partition_ident`,
      [...path, ['', ...(red.get(name) ?? [])]],
    );
    for (const { values } of partitions) {
      clauses.push(partitionClause({ path, columns }));
      args.push(...values);
    }
  }
  return { contents: clauses.length > 0 ? { clause: `TABLE ${clauses.join(', ')}`, args } : undefined, lacking };
}
