/** The tables, views and functions that the server has at one moment. */
import { LEDGER_SCHEMA } from '../../sidecar/shared/migrations';
import type { Sql } from '../../sidecar/shared/sql';
import { KEPT_SHARDS, allocationFiltersIn, type AllocationFilter } from './statements';
import { USER_SCHEMAS } from './wipe';

export interface Column {
  /** As in `o['a']`. */
  readonly name: string;
  readonly type: string;
  readonly isNullable: boolean;
  readonly expression: string | null;
  readonly default: string | null;
  readonly length: number | null;
  /** `name` is the column at the top, and `path` leads from there into its objects. Not every release tells the policy. */
  readonly details: { readonly name: string; readonly path: readonly string[] | null; readonly policy?: string };
}

export interface Relation {
  /** As `schema.name`. */
  readonly name: string;
  readonly path: readonly string[];
  readonly kind: 'table' | 'view';
  /** A view that no longer works has none. */
  readonly columns: readonly Column[];
  readonly definition?: string;
  readonly isDynamic: boolean;
  readonly isClosed: boolean;
  readonly blocks: readonly string[];
  readonly shards: number;
  readonly replicas: string;
  readonly partitionedBy: readonly string[];
  readonly pins: readonly AllocationFilter[];
  /** Those of its indices, which it keeps under another name. A partitioned table without rows has none. */
  readonly ids: readonly string[];
}

export interface Catalog {
  readonly relations: ReadonlyMap<string, Relation>;
  /** The body of each, by its name and arguments. */
  readonly functions: ReadonlyMap<string, string>;
}

export const BLANK: Catalog = { relations: new Map(), functions: new Map() };

interface Row {
  readonly path: string[];
  readonly type: string;
  readonly closed: boolean | null;
  readonly policy: string | null;
  readonly shards: number | null;
  readonly replicas: string | null;
  readonly partitionedBy: string[] | null;
  readonly blocks: Record<string, boolean> | null;
  readonly excluded: Record<string, string> | null;
}

const OURS = `table_schema ${USER_SCHEMAS} AND table_schema <> '${LEDGER_SCHEMA}'`;
const NAME = "table_schema || '.' || table_name";

function byRelation<Item extends { relation: string }>(rows: readonly Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const row of rows) groups.set(row.relation, [...(groups.get(row.relation) ?? []), row]);
  return groups;
}

export async function readCatalog(sql: Sql): Promise<Catalog> {
  const [tables, columns, views, shards, functions] = await Promise.all([
    sql<Row>(
      `SELECT [table_schema, table_name] AS path, table_type AS type, closed, column_policy AS policy, number_of_shards AS shards,
         number_of_replicas AS replicas, partitioned_by AS "partitionedBy", settings['blocks'] AS blocks,
         settings['routing']['allocation']['exclude'] AS excluded
       FROM information_schema.tables WHERE ${OURS} ORDER BY table_schema, table_name`,
    ),
    sql<Column & { relation: string }>(
      `SELECT ${NAME} AS relation, column_name AS name, data_type AS type, is_nullable::TEXT IN ('YES', 't', 'true') AS "isNullable",
         generation_expression AS "expression", column_default AS "default", character_maximum_length AS length, column_details AS details
       FROM information_schema.columns WHERE ${OURS} ORDER BY ordinal_position`,
    ).then(byRelation),
    sql<{ relation: string; query: string }>(
      `SELECT ${NAME} AS relation, view_definition AS query FROM information_schema.views`,
    ).then(byRelation),
    sql<{ relation: string; path: string | null }>(
      `SELECT schema_name || '.' || table_name AS relation, path FROM sys.shards WHERE id = 0 AND "primary"`,
    ).then(byRelation),
    sql<{ name: string; body: string }>(
      `SELECT routine_schema || '.' || specific_name AS name, routine_definition AS body FROM information_schema.routines
       WHERE routine_type = 'FUNCTION' ORDER BY 1`,
    ),
  ]);
  const relations = tables.map((row): Relation => {
    const name = row.path.join('.');
    return {
      name,
      path: row.path,
      kind: row.type === 'VIEW' ? 'view' : 'table',
      columns: columns.get(name) ?? [],
      definition: views.get(name)?.[0]?.query,
      isDynamic: row.policy === 'dynamic',
      isClosed: row.closed === true,
      blocks: Object.keys(row.blocks ?? {}).filter((block) => row.blocks![block]),
      shards: Number(row.excluded?.[KEPT_SHARDS] ?? row.shards ?? 0),
      replicas: row.replicas ?? '0',
      partitionedBy: row.partitionedBy ?? [],
      pins: allocationFiltersIn(row.excluded ?? {}),
      ids: (shards.get(name) ?? []).flatMap(({ path }) => path?.split('/').at(-2) ?? []),
    };
  });
  return {
    relations: new Map(relations.map((relation) => [relation.name, relation])),
    functions: new Map(functions.map(({ name, body }) => [name, body])),
  };
}

export const ofKind = ({ relations }: Catalog, kind: Relation['kind']): Relation[] =>
  [...relations.values()].filter((relation) => relation.kind === kind);

/** Whether SQL that CrateDB has printed names the column. */
export function mentions(text: string, { name, details }: Column): boolean {
  const pattern = (each: string): string => each.replace(/[^\w ]/g, '\\$&');
  const rest = name.slice(name.includes("['") ? name.indexOf("['") : name.length);
  return RegExp(`(?<![\\w'])"?${pattern(details.name)}"?${pattern(rest)}(?![\\w'([]|"\\[)`).test(text);
}
