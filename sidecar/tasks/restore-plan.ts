/** What a restore request means for a given snapshot. */
import type { RestoreRequest } from '../contract';
import { quoted } from '../sql';
import { Failed } from './step';

export interface StoredSnapshot {
  readonly name: string;
  readonly state: string;
  /** Each as `schema.table`. */
  readonly tables: readonly string[];
}

const namedTables = ({ tables, partitions }: RestoreRequest): string[] => [
  ...new Set([...tables, ...partitions.map(({ table }) => table)].map((table) => table.join('.'))),
];

/** The tables that must exist, with all their shards, afterwards. */
export function expectedTables(request: RestoreRequest, snapshot: StoredSnapshot): readonly string[] {
  return request.type === 'all' || request.sections.includes('tables') ? snapshot.tables : namedTables(request);
}

/** `latest` passes over snapshots with no tables: a cluster that came back empty may already have taken one. */
export function chooseSnapshot(request: RestoreRequest, newestFirst: readonly StoredSnapshot[]): StoredSnapshot {
  const candidates =
    request.snapshot === 'latest' ? newestFirst : newestFirst.filter(({ name }) => name === request.snapshot);
  const good = candidates.filter(
    ({ state, tables }) => state === 'SUCCESS' && namedTables(request).every((table) => tables.includes(table)),
  );
  const chosen = good.find(({ tables }) => tables.length > 0) ?? good[0];
  if (chosen) return chosen;
  const holding = namedTables(request).length > 0 ? ` that holds ${namedTables(request).join(', ')}` : '';
  const found = newestFirst
    .slice(0, 5)
    .map(({ name, state }) => `${name} (${state})`)
    .join(', ');
  throw new Failed(
    `the store has no good snapshot "${request.snapshot}"${holding}. ${found ? `Its newest are ${found}.` : 'It is empty or unreadable; check its address, basePath and credentials.'}`,
  );
}

/** What follows `RESTORE SNAPSHOT name`, and its arguments. */
export function restoreClause({ type, tables, sections, partitions }: RestoreRequest): [string, string[]] {
  switch (type) {
    case 'tables':
      return [`TABLE ${tables.map((table) => quoted(...table)).join(', ')}`, []];
    case 'partitions': {
      const clauses = partitions.map(
        ({ table, columns }) =>
          `${quoted(...table)} PARTITION (${columns.map(({ name }) => `${quoted(name)} = ?`).join(', ')})`,
      );
      return [`TABLE ${clauses.join(', ')}`, partitions.flatMap(({ columns }) => columns.map(({ value }) => value))];
    }
    case 'sections':
      return [
        [
          ...new Set(
            sections.map((section) =>
              section === 'users' || section === 'privileges' ? 'USERMANAGEMENT' : section.toUpperCase(),
            ),
          ),
        ].join(', '),
        [],
      ];
    default:
      return [type.toUpperCase(), []];
  }
}
