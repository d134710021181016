/** The step of converge that applies the migrations. */
import { UNSCHEDULED_DAYS } from '../../shared/backups/keep';
import type { Migrations } from '../../shared/migrations';
import type { Reason } from '../../shared/reasons';
import { isStop, type Stop } from '../../shared/reasons/migrations';
import { Failed, StepError, Stuck, Waiting } from '../../shared/step-error';
import { DAY } from '../../shared/time';
import type { Remarks, Session } from '../runtime/context';
import { readLedger, type Entry } from './ledger';
import { renewChecksums } from './old-checksums';
import { appliedOf, baselineEntry, decisionOn, MIGRATION_SERIES, nextMigration, reached } from './order';
import { runScript, unconfirmed, type Move } from './runner';
import { tablesIn } from './tables';

/** The record tells of a statement for as long as its safety snapshot is kept, and of no more than so many. */
const RECENT_MS = UNSCHEDULED_DAYS * DAY;
const MOST_TOLD = 10;

function remarksOn(entries: readonly Entry[]): Reason[] {
  const recent = entries.filter(({ age }) => (age ?? 0) < RECENT_MS).sort((a, b) => (b.age ?? 0) - (a.age ?? 0));
  const saved = new Map<string, Reason>();
  for (const { place, snapshot, saved: tables } of recent)
    if (snapshot) saved.set(snapshot, { code: 'statement-saved', place, snapshot, tables: tables ?? [] });
  return [...unconfirmed(recent).slice(-MOST_TOLD), ...[...saved.values()].slice(-MOST_TOLD)];
}

/** Tables without a ledger have had some of the files, and only a person knows which. A blank cluster has had none. */
async function firstMove({ sql }: Session, migrations: Migrations): Promise<Move | undefined> {
  const tables = await tablesIn(sql);
  if (tables.length === 0) return nextMigration(migrations, []);
  if (migrations.baseline !== undefined) return { entry: baselineEntry(migrations.baseline) };
  throw new Failed({ code: 'baseline-needed', tables: tables.slice(0, 3).map((path) => path.join('.')) });
}

export async function migrate(session: Session, migrations: Migrations): Promise<Remarks> {
  if (migrations.files.length === 0) return [];
  const entries = await runScript(session, {
    work: 'migration',
    series: MIGRATION_SERIES,
    statements: migrations.files.flatMap(({ statements }) => statements),
    next: (known) => (known.length > 0 ? nextMigration(migrations, known) : firstMove(session, migrations)),
    // Stuck, because the node may be about to write the answer.
    unknown({ place, ticket }) {
      if (!decisionOn(migrations, ticket)) throw new Stuck({ code: 'statement-unknown', place, id: ticket });
    },
  }).catch(async (cause: unknown) => {
    // The way back matters most when a statement, or the assertion after it, has failed.
    if (!(cause instanceof StepError) || cause instanceof Waiting) throw cause;
    const known = await readLedger(session.sql, MIGRATION_SERIES);
    await renewChecksums(session.sql, migrations, known);
    const { reason, tries } = cause;
    const stop: Stop | false = isStop(reason) && { ...reason, applied: appliedOf(migrations, known) };
    throw new AggregateError([stop || reason, ...remarksOn(known)].map((each) => new StepError(each, tries)));
  });
  await renewChecksums(session.sql, migrations, entries);
  const spent: Reason[] = migrations.baseline !== undefined && entries.length > 0 ? [{ code: 'baseline-spent' }] : [];
  return [{ code: 'migrated', version: reached(entries) }, ...spent, ...remarksOn(entries)];
}
