/** Who can read what through a view. A view reads with its owner's privileges, so its readers need none on its tables. */
import type { Principal } from '../../sidecar/shared/contract';
import { quoted, type Sql } from '../../sidecar/shared/sql';
import { planOf } from '../../sidecar/tasks/migrations/count-query';
import { beyond, heldBy } from '../plan/privileges';
import { mentions, ofKind, type Catalog, type Relation } from './catalog';
import type { Finding } from './types';

export interface Reading {
  readonly user: string;
  readonly view: Relation;
  readonly table: string;
  readonly columns: readonly string[];
  /** As CrateDB plans it. */
  readonly filter: string;
}

/** What each user can read only through a view. CrateDB's plan for the view tells the columns. */
export async function readingsIn(sql: Sql, catalog: Catalog, principals: readonly Principal[]): Promise<Reading[]> {
  const byName = new Map(principals.map((each) => [each.name, each]));
  const mayRead = (user: string, { path }: Pick<Relation, 'path'>): boolean =>
    beyond([{ type: 'DQL', on: 'TABLE', path }], heldBy(byName, user)).length === 0;
  const users = principals.flatMap(({ name, kind }) => (kind === 'user' && !mayRead(name, { path: [] }) ? name : []));
  const readings: Reading[] = [];
  for (const view of ofKind(catalog, 'view')) {
    const readers = users.filter((user) => mayRead(user, view));
    const { plan = '', tables = [] } =
      (readers.length > 0 && (await planOf(sql, `SELECT * FROM ${quoted(...view.path)}`))) || {};
    for (const table of tables.flatMap((path) => catalog.relations.get(path.join('.')) ?? [])) {
      const steps = plan.split('\n').flatMap((line) => {
        const [, outputs, ...filter] = line.split(' | ');
        return line.replaceAll('"', '').includes(`[${table.name} |`) ? { outputs, filter: filter.join() } : [];
      });
      const outputs = steps.map((step) => step.outputs?.replace(/ AS ("[^"]*"|\w+)/g, '')).join(' ');
      const columns = table.columns.filter((column) => mentions(outputs, column)).map(({ name }) => name);
      const filter = steps.map((step) => step.filter.replace(/\d{13}/g, 'now')).join();
      for (const user of readers.filter((each) => !mayRead(each, table)))
        readings.push({ user, view, table: table.name, columns, filter });
    }
  }
  return readings;
}

export function newReadings(before: readonly Reading[], after: readonly Reading[]): Finding[] {
  const users = new Map<string, { source: string; what: string; names: string[] }>();
  for (const { user, view, table, columns, filter } of after) {
    const old = before.filter((each) => each.user === user && each.table === table);
    const added = columns.filter((column) => !old.some((each) => each.columns.includes(column)));
    const was = old.find((each) => each.view.name === view.name);
    const hasOtherRows = was && was.view.definition !== view.definition && was.filter !== filter;
    if (added.length === 0 && !hasOtherRows) continue;
    const [source, what] = [`view ${view.name}`, `${added.join(', ') || 'other rows'} of ${table}`];
    const entry = users.get(source + what) ?? { source, what, names: [] };
    users.set(source + what, { ...entry, names: [...entry.names, user] });
  }
  return [...users.values()].map(({ source, what, names }) => ({
    level: 'warning',
    source,
    message: `through it, ${names.join(', ')} can now read ${what}.`,
  }));
}
