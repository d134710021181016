/** Shard allocation: awareness, and the replica counts and allocation filters of tables. */
import type { Filters } from './lifecycle/partition';
import type { Sql } from './sql';

export const AWARENESS = 'cluster.routing.allocation.awareness.attributes';

/** The node attributes that CrateDB keeps the copies of a shard apart by. */
export interface Awareness {
  /** Those that crate.yml names. */
  readonly always: readonly string[];
  /** Those that converge adds while they leave no copy without a place, the widest first. */
  readonly wherePossible: readonly string[];
}

export interface AllocationSettings {
  /** A number, or a range such as `0-1` or `0-all`. */
  readonly replicas: string;
  readonly filters?: Filters | null;
}

/** A table, or one partition of it. */
export interface Unit {
  readonly schema: string;
  readonly name: string;
  readonly part: string;
}

const demandsIn = (source: string, part: string): string =>
  `SELECT table_schema AS "schema", table_name AS name, ${part} AS part, number_of_replicas AS replicas,
    settings['routing']['allocation'] AS filters FROM information_schema.${source} WHERE number_of_replicas IS NOT NULL`;

export const allocationSettingsOf = async (sql: Sql): Promise<(Unit & AllocationSettings)[]> => [
  ...(await sql<Unit & AllocationSettings>(demandsIn('tables', "''"))),
  ...(await sql<Unit & AllocationSettings>(demandsIn('table_partitions', 'partition_ident'))),
];

/** The attributes of one kind of filter. One that was set to the empty text does not count. */
export const attributesOf = (filter: Filters[keyof Filters] | undefined): string[] =>
  Object.keys(filter ?? {}).filter((attribute) => filter![attribute] !== '');

/** What a filter can ask of a node: its name and its attributes. */
export type NodeAttributes = Readonly<Record<string, string | undefined>>;

/** Whether the node has one of the values, which may hold `*`. Unknown for a trait such as its address. */
function matches(node: NodeAttributes, attribute: string, values: string): boolean | undefined {
  const own = node[attribute];
  if (own === undefined) return attribute.startsWith('_') || !node._id ? undefined : false;
  const patterns = values.split(',').map((each) =>
    each
      .trim()
      .replace(/[^\w*]/g, '\\$&')
      .replaceAll('*', '.*'),
  );
  return RegExp(`^(${patterns.join('|')})$`).test(own);
}

/** Whether CrateDB may put a shard on the node despite the cluster's exclusions. It heeds the first kind that is set. */
export function overrides(filters: Filters | null, node: NodeAttributes): boolean {
  const [required, included, excluded] = [filters?.require, filters?.include, filters?.exclude].map((filter) =>
    attributesOf(filter).map((attribute) => matches(node, attribute, filter![attribute]!)),
  );
  if (required!.length > 0) return !required!.includes(false);
  if (included!.length > 0) return included!.some((match) => match !== false);
  return excluded!.length > 0 && !excluded!.includes(true);
}

/** Whether a table's own filters leave it that node. */
export const admits = ({ filters = null }: AllocationSettings, node: NodeAttributes): boolean =>
  [filters?.require, filters?.include, filters?.exclude].flatMap(attributesOf).length === 0 || overrides(filters, node);

/** How many copies of each shard a table has, when that many nodes may hold one. A range adapts to them. */
export function copiesOn(nodes: number, { replicas }: AllocationSettings): number {
  const [least, most = least] = replicas.split('-').map((each) => (each === 'all' ? Infinity : Number(each)));
  return 1 + Math.max(least!, Math.min(most!, nodes - 1));
}
