/** What a change has done, from the server's catalog before it and after it. */
import { admits } from '../../sidecar/shared/allocation';
import { tableOf } from '../../sidecar/shared/lifecycle/contract';
import { same } from '../base/json';
import { someOf } from '../base/text';
import { classify } from '../sql/classify';
import { ofKind, type Catalog, type Column, type Relation } from './catalog';
import { namesIn, type AllocationFilter } from './statements';
import { dataNodes, type DataGroup, type Finding, type Script } from './types';

const MOST_COLUMNS = 12;

const typeOf = ({ type, length }: Column): string => (length ? `${type}(${length})` : type);
const columnList = (columns: readonly Column[]): string =>
  someOf(
    columns.map((each) => `${each.name} ${typeOf(each)}`),
    MOST_COLUMNS,
  );

const limitsOf = ({ isClosed, blocks }: Relation): string[] => [
  ...(isClosed ? ['closed'] : []),
  ...blocks.map((block) => `blocks.${block}`),
];

const pinsOf = ({ pins }: Relation): string =>
  pins.map(({ kind, attribute, values }) => `${kind}.${attribute} = ${values}`).join(' and ') || 'none';

function differences(old: Relation, next: Relation): string[] {
  const only = (a: Relation, b: Relation): Column[] =>
    a.columns.filter(({ name }) => !b.columns.some((each) => each.name === name));
  const [added, gone] = [only(next, old), only(old, next)];
  const changed = (what: string, from: unknown, to: unknown): string[] =>
    from === to ? [] : [`${what} ${String(from)} → ${String(to)}`];
  if (next.kind === 'view' && next.columns.length === 0) return old.columns.length > 0 ? ['no longer works'] : [];
  return [
    ...(old.definition === next.definition ? [] : ['has another query']),
    ...(added.length > 0 ? [`gains ${columnList(added)}`] : []),
    ...(gone.length > 0 ? [`loses ${columnList(gone)}`] : []),
    ...next.columns.flatMap((column) => {
      const was = old.columns.find(({ name }) => name === column.name) ?? column;
      return [
        ...changed(column.name, typeOf(was), typeOf(column)),
        ...changed(`default of ${column.name}`, was.default ?? 'none', column.default ?? 'none'),
      ];
    }),
    ...changed('shards', old.shards, next.shards),
    ...changed('replicas', old.replicas, next.replicas),
    ...changed('allocation', pinsOf(old), pinsOf(next)),
    ...changed('state', limitsOf(old).join(' and ') || 'open', limitsOf(next).join(' and ') || 'open'),
  ];
}

/** The data groups that can hold the shards of a table. A filter on anything but their name or a fixed zone admits all. */
export function groupsFor({ pins, replicas }: Relation, groups: readonly DataGroup[]): DataGroup[] {
  return groups.filter(({ name, zone, nodes }) => {
    const traits = { node_name: name, zone };
    const known = pins.filter(({ attribute }) => attribute === 'node_name' || (attribute === 'zone' && zone));
    const filters: Record<AllocationFilter['kind'], Record<string, string>> = { require: {}, include: {}, exclude: {} };
    for (const { kind, attribute, values } of known) filters[kind][attribute] = values;
    return nodes > 0 && admits({ replicas, filters }, traits);
  });
}

export class Effect {
  /** For each name that holds another table now, what that is. */
  private readonly replaced = new Map<string, string>();
  private readonly touched = new Set<string>();
  readonly lines: string[] = [];

  /** `statements` are those that have run between the two. */
  constructor(
    private readonly before: Catalog,
    private readonly now: Catalog,
    statements: readonly string[],
  ) {
    // A table also gets other ids when it is resized, or loses its partitions.
    const freed = statements.flatMap((sql) => classify(sql).frees ?? []).map((path) => path.join('.'));
    const origins = new Map(ofKind(before, 'table').flatMap((table) => table.ids.map((id) => [id, table])));
    const moved = new Set<string>();
    for (const next of now.relations.values()) {
      const { name, kind, path } = next;
      const [old, origin] = [before.relations.get(name), next.ids.map((id) => origins.get(id)).find(Boolean)];
      const isNew = old?.kind !== kind || (kind === 'table' && (freed.includes(name) || freed.includes(path[0]!)));
      if (origin && origin !== old) {
        moved.add(origin.name);
        if (old) this.replaced.set(name, `the table that was ${origin.name}`);
        this.tell(next, [`is the table that was ${origin.name}`, ...differences(origin, next)]);
      } else if (!old) this.tell(next, [`is added${next.columns.length > 0 ? `: ${columnList(next.columns)}` : ''}`]);
      else if (!origin && (isNew || old.ids.some((id) => ofKind(now, 'table').some(({ ids }) => ids.includes(id))))) {
        this.replaced.set(name, `a new ${kind}`);
        this.tell(next, [`is replaced by a new ${kind}: ${columnList(next.columns)}`], old.kind);
      } else this.tell(next, differences(old, next));
    }
    for (const old of before.relations.values())
      if (moved.has(old.name)) this.touched.add(old.name);
      else if (!now.relations.has(old.name)) this.tell(old, ['is gone']);
    for (const name of new Set([...now.functions.keys(), ...before.functions.keys()])) {
      const [old, next] = [before.functions.get(name), now.functions.get(name)];
      if (old !== next)
        this.lines.push(`function ${name} ${!old ? 'is added' : next ? 'has another body' : 'is gone'}`);
    }
  }

  /** Whether the change can have altered what a statement on these tables and views does. */
  touches(names: Iterable<string>): boolean {
    return !same([...this.before.functions], [...this.now.functions]) || [...names].some((n) => this.touched.has(n));
  }

  /** The tables that the change leaves in a state that clients will notice. */
  *tableWarnings(script: Script, old: Script | undefined): Iterable<Finding> {
    for (const table of ofKind(this.now, 'table')) {
      const was = this.before.relations.get(table.name);
      const warning = (message: string): Finding => ({ level: 'warning', source: `table ${table.name}`, message });
      const limits = limitsOf(table).filter((limit) => !was || !limitsOf(was).includes(limit));
      if (limits.length > 0)
        yield warning(
          `it is left ${limits.map((each) => each.replace(/^blocks/, 'with $&')).join(' and ')}, so clients can no longer use it as before.`,
        );
      const hadPlace = !was || !old || groupsFor(was, old.groups).length > 0;
      if (hadPlace && script.groups.length > 0 && groupsFor(table, script.groups).length === 0)
        yield warning(
          `no node that stays meets its routing.allocation (${pinsOf(table)}), so its shards have no place.`,
        );
      if (
        was &&
        table.partitionedBy.length === 0 &&
        table.shards < was.shards &&
        dataNodes(script) > 1 &&
        !this.replaced.has(table.name)
      )
        yield warning(
          'CrateDB lowers its number of shards only if one node has a copy of each, as the one node here has.',
        );
    }
  }

  /** The grants, rules and schedules that now mean another table, and the grants that mean none. */
  *danglingNames(script: Script, mayExist: (name: string) => boolean): Iterable<Finding> {
    const users = script.principals.map(({ name, privileges }) => ({
      source: `grants of ${name}`,
      names: new Set(privileges.flatMap(({ path }) => (path.length === 2 ? path.join('.') : []))),
    }));
    for (const { source, names } of [
      ...users,
      ...(script.lifecycle ?? []).map(tableOf).map((name) => ({ source: `lifecycle rule for ${name}`, names: [name] })),
      ...script.schedules.map(({ name, statements }) => ({
        source: `schedule ${name}`,
        names: new Set(statements.flatMap(({ sql }) => [...namesIn(sql)])),
      })),
    ])
      for (const name of names)
        if (this.replaced.has(name))
          yield { level: 'warning', source, message: `${name} is now ${this.replaced.get(name)}.` };
    for (const { source, names } of users)
      for (const name of [...names].filter((each) => !this.now.relations.has(each))) {
        const why = this.before.relations.has(name) ? `${name} is gone` : `no migration creates ${name}`;
        const level = mayExist(name) ? 'untried' : 'warning';
        yield { level, source, message: `${why}. Converge grants nothing on it until it exists.` };
      }
  }

  private tell({ name, kind }: Relation, facts: readonly string[], as = kind): void {
    if (facts.length === 0) return;
    this.touched.add(name);
    this.lines.push(`${as} ${name} ${facts.join('; ')}`);
  }
}
