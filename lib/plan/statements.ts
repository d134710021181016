/** The SQL that a change adds, or takes out of a schedule. */
import { checksumOf } from '../../sidecar/shared/checksum';
import type { Migration, Schedule, SqlStatement } from '../../sidecar/shared/migrations';
import { same } from '../base/json';
import { withoutSqlSecrets } from '../sql/secrets';
import type { Change } from './change';
import type { SqlChange } from './types';

/** A file or a schedule, with only those of its statements that are new. */
export type Added<Script> = Script & { readonly added: readonly SqlStatement[] };

/** A statement that is there twice, and was there once, is new. */
function withAdded(script: Migration, old: Migration | undefined): Added<Migration> {
  const known = new Map<string, number>();
  const count = (key: string, by: number): number => known.set(key, (known.get(key) ?? 0) + by).get(key)!;
  for (const statement of old?.statements ?? []) count(checksumOf(statement), 1);
  const added = script.statements.filter((statement) => count(checksumOf(statement), -1) < 0);
  return { ...script, added };
}

export function addedMigrations({ before, after }: Change): Added<Migration>[] {
  const old = new Map(before.config?.migrations?.files.map((file) => [file.version, file]));
  return (after.config?.migrations?.files ?? []).map((file) => withAdded(file, old.get(file.version)));
}

/** A schedule runs whole each time, so one that changes counts as new, even if it only loses or reorders statements. */
export function addedSchedules({ before, after }: Change): Added<Schedule>[] {
  const old = new Map(before.config?.schedules?.map((schedule) => [schedule.name, schedule]));
  return (after.config?.schedules ?? []).map((schedule) => {
    const [from, to] = [old.get(schedule.name), schedule].map((each) => each?.statements.map(checksumOf));
    return { ...schedule, added: same(from, to) ? [] : schedule.statements };
  });
}

/** A schedule runs again and again, so what it no longer does matters as much as what it does. */
function removedFromSchedules({ before, after }: Change): SqlChange[] {
  const next = new Map(
    after.config?.schedules?.map(({ name, statements }) => [name, new Set(statements.map(checksumOf))]),
  );
  return (before.config?.schedules ?? []).map(({ name, statements }) => ({
    source: `schedule ${name}`,
    removed: true,
    statements: statements.filter((statement) => !next.get(name)?.has(checksumOf(statement))),
  }));
}

export function sqlChanges(change: Change): SqlChange[] {
  const all: SqlChange[] = [
    ...addedMigrations(change).map(({ name, added }) => ({ source: name, statements: added })),
    ...removedFromSchedules(change),
    ...addedSchedules(change).map(({ name, added }) => ({ source: `schedule ${name}`, statements: added })),
  ];
  return all
    .filter(({ statements }) => statements.length > 0)
    .map((each) => ({
      ...each,
      statements: each.statements.map(({ line, sql }) => ({ line, sql: withoutSqlSecrets(sql) })),
    }));
}

/** A line of the plan for each line of SQL. Joined into one, a `--` comment would seem to swallow the rest. */
export const sqlLines = (changes: readonly SqlChange[]): string[] =>
  changes.flatMap(({ source, removed, statements }) =>
    statements.flatMap(({ line, sql }) =>
      sql.split('\n').map((text, i) => `${removed ? 'removed from ' : ''}${source}:${line + i} | ${text}`.trimEnd()),
    ),
  );
