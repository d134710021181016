/** The cluster file of a history, and the SQL of its application. */
import { dayOf, idOf, tableOf } from './content';
import type { Setup, Step, Table } from './steps';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
/** In the past, because a lifecycle pass goes by the earlier of its own clock and CrateDB's. */
export const START = Date.UTC(2024, 0, 10);
export const RULE_DAYS = 30;

export interface Migration extends Pick<Extract<Step, { do: 'migrate' }>, 'change' | 'table'> {
  /** The row that an insert writes, and which no other migration has. A delete takes the even rows below it. */
  readonly row: string;
}

/** `part` is a table or a partition, as a path. Without it, the request is for everything. */
export interface Request {
  readonly snapshot: string;
  readonly part?: string;
}

export interface File extends Setup {
  basePath: string;
  migrations: Migration[];
  resolve: { id: string; as: 'done' | 'retry' }[];
  rule?: 'drop' | 'archive';
  request?: Request;
}

export const firstFile = (setup: Setup): File => ({
  ...setup,
  basePath: 'first',
  migrations: [
    { change: 'create', table: 'notes', row: '' },
    { change: 'create', table: 'events', row: '' },
  ],
  resolve: [],
});

/** There is no primary key, so that a row which is written twice shows. */
export const createTable = (table: Table) =>
  table === 'notes'
    ? 'CREATE TABLE IF NOT EXISTS doc.notes (id INT) CLUSTERED INTO 1 SHARDS'
    : "CREATE TABLE IF NOT EXISTS doc.events (id INT, ts TIMESTAMPTZ, day TIMESTAMPTZ AS date_trunc('day', ts)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)";

export const insertRows = (...rows: string[]) =>
  tableOf(rows[0]!) === 'notes'
    ? `INSERT INTO doc.notes (id) VALUES ${rows.map((row) => `(${idOf(row)})`).join(', ')}`
    : `INSERT INTO doc.events (id, ts) VALUES ${rows.map((row) => `(${idOf(row)}, '${dayOf(row)}')`).join(', ')}`;

export function statementOf({ change, table, row }: Migration) {
  if (change === 'create') return createTable(table);
  if (change === 'insert') return insertRows(row);
  if (change === 'drop') return `DROP TABLE IF EXISTS doc.${table}`;
  return `DELETE FROM doc.${table} WHERE id % 2 = 0 AND id < ${idOf(row)}`;
}

function restoreSnapshot({ snapshot, part }: Request) {
  if (!part?.includes('/')) return { snapshot, tables: part && [`doc.${part}`] };
  return { snapshot, partitions: [{ table_ident: 'doc.events', columns: [{ name: 'day', value: dayOf(part) }] }] };
}

export function specOf({ keep, ifLost, user, basePath, migrations, resolve, rule, request }: File): object {
  const files = migrations.map((each, i) => [`V${i + 1}__step.sql`, `${statementOf(each)};`]);
  const step = { after: `${RULE_DAYS}d`, drop: true, archive: rule === 'archive' };
  const spec = {
    cluster: { restoreSnapshot: request && restoreSnapshot(request) },
    backups: { volume: { claimName: 'b', keep, basePath }, ifLost },
    users: user
      ? [
          {
            name: 'app',
            password: { secretKeyRef: { name: 'app', key: 'password' } },
            grants: [{ privileges: ['ALL'] }],
          },
        ]
      : undefined,
    migrations: { files: Object.fromEntries(files), resolve: resolve.length > 0 ? resolve : undefined },
    lifecycle: rule && [{ table: 'doc.events', column: 'day', steps: [step] }],
  };
  return JSON.parse(JSON.stringify(spec));
}
