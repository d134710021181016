/** What a restore request means for a given snapshot. */
import { latestBackup } from '../backups/latest';
import type { Snapshot } from '../backups/snapshot';
import type { RestoreRequest } from '../contract';
import { quoted } from '../sql';
import { Failed } from './setback';

const namedTables = ({ tables, partitions }: RestoreRequest): string[] => [
  ...new Set([...tables, ...partitions.map(({ table }) => table)].map((table) => table.join('.'))),
];

/** The tables that must exist, with all their shards, afterwards. */
export function expectedTables(request: RestoreRequest, snapshot: Snapshot): readonly string[] {
  return request.type === 'all' || request.sections.includes('tables') ? snapshot.tables : namedTables(request);
}

/** `self` is the tag of the cluster that restores. */
export function chooseSnapshot(request: RestoreRequest, all: readonly Snapshot[], self: string): Snapshot {
  const holds = ({ tables }: Snapshot): boolean => namedTables(request).every((table) => tables.includes(table));
  const chosen =
    request.snapshot === 'latest'
      ? latestBackup(all, self, holds)
      : all.find((each) => each.name === request.snapshot && each.state === 'SUCCESS' && holds(each));
  if (chosen) return chosen;
  const listed = all.filter(({ kind }) => kind !== 'entry' && kind !== 'archive');
  const newest = listed.slice(0, 5).map(({ name, state }) => ({ name, state }));
  throw new Failed({ code: 'snapshot-not-found', snapshot: request.snapshot, tables: namedTables(request), newest });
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
