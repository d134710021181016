/** How far the schedules that copy from a table have read it. What they have yet to read is not dropped. */
import { hasChecksum } from '../../shared/checksum';
import type { TaskRecord } from '../../shared/contract';
import { tableOf, type LifecycleRule, type RollUp } from '../../shared/lifecycle/contract';
import { LEDGER_SCHEMA, SCHEDULE_RECORD, type Schedule } from '../../shared/migrations';
import { CODES, unless, type Sql } from '../../shared/sql';
import { Waiting } from '../../shared/step-error';
import { DAY } from '../../shared/time';
import type { Session } from '../runtime/context';
import { annotationOf } from '../runtime/records';

/** A record that has said `waiting` for longer is taken to be a killed run's. */
const RUNNING_MS = 600_000;
/** A record tells when its run ended, and the run is taken to have begun this much earlier. */
const LONGEST_RUN_MS = DAY;

export interface Reader {
  readonly schedule: string;
  /** When its last run began. Absent if that run has not succeeded, or if there was none of today's statements. */
  readonly readAt?: number;
}

/** The table and the views above it. A view counts if it has the name of one of those, in whatever schema or role. */
async function withViews(sql: Sql, table: string): Promise<string[]> {
  const views = await sql<{ name: string; query: string }>(
    "SELECT table_schema || '.' || table_name AS name, view_definition AS query FROM information_schema.views ORDER BY 1",
  );
  const names = new Set([table]);
  for (const name of names) {
    const bare = name.split('.')[1]!;
    const word = RegExp(`(?<!\\w)${bare.replaceAll('"', '""').replace(/\W/g, '\\$&')}(?!\\w)`, 'i');
    for (const view of views) if (word.test(view.query)) names.add(view.name);
  }
  return [...names];
}

async function readAtOf(session: Session, { name, statements }: Schedule): Promise<number | undefined> {
  const { sql, clock, config } = session;
  const { value: record } = await annotationOf<TaskRecord>(session, SCHEDULE_RECORD + name);
  if (!record) return undefined;
  const ended = Date.parse(record.at);
  // Otherwise a schedule that starts in the same minute as each pass would hold its table for good.
  if (record.result === 'waiting' && clock.now() - ended < RUNNING_MS)
    throw new Waiting({ code: 'roll-up-running', schedule: name });
  if (record.result !== 'done') return undefined;
  const ledger = `${LEDGER_SCHEMA}.ledger`;
  const runs = await sql(`REFRESH TABLE ${ledger}`)
    .then(() =>
      sql<{ checksum: string; started: number }>(
        `SELECT checksum, max(started) AS started FROM ${ledger} WHERE series LIKE ? AND state = 'done' GROUP BY 1 ORDER BY 1`,
        [`schedule.${name}.%`],
      ),
    )
    .catch(unless(CODES.relationUnknown, CODES.schemaUnknown));
  const starts = statements.map((each) =>
    Math.max(...runs.flatMap(({ checksum, started }) => (hasChecksum(each, checksum) ? started : []))),
  );
  if (starts.every(Number.isFinite)) return Math.min(ended, ...starts);
  // The ledger keeps only the runs of a week.
  return record.revision === config.revision ? ended - LONGEST_RUN_MS : undefined;
}

export async function readersOf(session: Session, rule: LifecycleRule): Promise<Reader[]> {
  const schedules: readonly (Schedule & RollUp)[] = session.config.schedules ?? [];
  if (!rule.steps.some(({ drop }) => drop) || !schedules.some(({ reads }) => reads)) return [];
  const names = await withViews(session.sql, tableOf(rule));
  const readers: Reader[] = [];
  for (const schedule of schedules.filter(({ reads }) => reads?.some((name) => names.includes(name))))
    readers.push({ schedule: schedule.name, readAt: await readAtOf(session, schedule) });
  return readers;
}
