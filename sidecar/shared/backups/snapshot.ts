/** A snapshot in a store, as the tasks and the commands know it. */
import { REPOSITORY_PREFIX } from '../contract';
import { LEDGER_SCHEMA } from '../migrations';
import { isArchive, parseSnapshotName, type SnapshotName } from '../naming';
import { COPY_PREFIX } from '../restore/relations';
import type { Sql } from '../sql';

interface Row {
  readonly name: string;
  readonly repository: string;
  readonly state: string;
  /** Null if CrateDB could not read the snapshot's details. It then calls it FAILED, though it may be good. */
  readonly started: number | null;
  readonly finished: number | null;
  readonly version: string | null;
  /** Each as `schema.table`. */
  readonly tables: readonly string[];
  readonly failures: readonly string[] | null;
}

export interface Snapshot extends Row, Partial<Pick<SnapshotName, 'cluster' | 'label' | 'lacks'>> {
  /** `other` is one that no task took. */
  readonly kind: SnapshotName['kind'] | 'archive' | 'other';
  /** When it began. One of which nothing tells that counts as the newest. */
  readonly time: number;
}

export const snapshotOf = (row: Row): Snapshot => ({
  ...row,
  ...(parseSnapshotName(row.name) ?? { kind: isArchive(row) ? 'archive' : 'other', time: row.started ?? Infinity }),
});

/** A snapshot that ends during a query of `sys.snapshots` is listed in both of its states. This keeps the later one. */
export function settled<Each extends Pick<Row, 'name' | 'state'>>(rows: readonly Each[]): Each[] {
  const ended = new Set(rows.filter(({ state }) => state !== 'IN_PROGRESS').map(({ name }) => name));
  return rows.filter(({ name, state }) => state !== 'IN_PROGRESS' || !ended.has(name));
}

/** Newest first. CrateDB leaves out, with no error, a repository that it cannot read. */
export async function snapshotsIn(sql: Sql, repositories: readonly string[]): Promise<Snapshot[]> {
  // Not the column `relations`, which releases before 5.9 lack.
  const rows = await sql<Row>(
    'SELECT name, repository, state, started, finished, version, tables, failures FROM sys.snapshots WHERE repository = ANY(?) ORDER BY started DESC NULLS LAST, name DESC',
    [repositories],
  );
  return settled(rows)
    .map(snapshotOf)
    .sort((a, b) => b.time - a.time || 0);
}

/** Whether the repository is a folder of the store that the cluster backs up to. */
export const isOwnStore = (repository: string): boolean =>
  [REPOSITORY_PREFIX.backup, REPOSITORY_PREFIX.history].some((prefix) => repository.startsWith(prefix));

/** Whether a backup took it, on schedule or by hand. */
export const isBackup = ({ kind }: Snapshot): boolean => kind === 'auto' || kind === 'manual';

export const isUnreadable = ({ started }: Snapshot): boolean => started === null;

/** The tables in it, without our own and the copies of a restore that was under way. */
export const userTables = ({ tables }: Pick<Snapshot, 'tables'>): string[] =>
  tables.filter((table) => !table.startsWith(`${LEDGER_SCHEMA}.`) && !table.includes(`.${COPY_PREFIX}`));

export const holdsTables = (snapshot: Snapshot): boolean =>
  snapshot.state === 'SUCCESS' && userTables(snapshot).length > 0;

/** A backup that holds every table which its cluster had, and at least one. No snapshot can hold blob tables. */
export const isWhole = (snapshot: Snapshot): boolean =>
  isBackup(snapshot) && snapshot.lacks !== 'tables' && holdsTables(snapshot);
