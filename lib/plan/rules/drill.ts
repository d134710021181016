/** Finds changes that turn restore drills off, or make them check less. */
import type { DrillConfig } from '../../../sidecar/shared/contract';
import { runsPerDay } from '../../../sidecar/shared/cron';
import { warn, type Change, type Found } from '../change';
import { drillJobOf, scheduleOf } from './readers';

const spaced = (query: string): string => query.replace(/\s+/g, ' ').replace(/ ?;$/, '');

const tablesOf = ({ tables }: DrillConfig): string[] => tables.map((table) => table.join('.'));

function* narrowed(old: DrillConfig, next: DrillConfig): Iterable<Found> {
  const [from, to] = [tablesOf(old), tablesOf(next)];
  const dropped = from.filter((table) => !to.includes(table));
  if (to.length > 0 && (from.length === 0 || dropped.length > 0)) {
    const what = from.length === 0 ? `restores only ${to.join(', ')}` : `no longer restores ${dropped.join(', ')}`;
    yield warn(
      'drill-weakened',
      ['tables', to],
      `The drill ${what}, so damage to other tables goes unnoticed.`,
      'Leave out backups.drill.tables to restore them all.',
    );
  }
  const kept = new Set(next.queries.map(spaced));
  const lost = old.queries.flatMap((query, i) => (kept.has(spaced(query)) ? [] : [[i + 1, spaced(query)] as const]));
  if (lost.length > 0)
    yield warn(
      'drill-weakened',
      ['queries', lost.map(([, query]) => query)],
      `This changes or removes query ${lost.map(([position]) => position).join(', ')} of the drill, which may then pass on data that it would have failed on.`,
      'Check that the remaining queries prove as much.',
    );
}

export function* drillRules({ before, after }: Change): Iterable<Found> {
  const [old, next] = [before.config?.drill, after.config?.drill];
  const [from, to] = [before, after].map(drillJobOf).map(scheduleOf);
  // Without backups, `backups-removed` says it all.
  if (!old || !after.config?.backup) return;
  if (!next || (from && !to && !after.suspended)) {
    yield warn(
      'drill-removed',
      [],
      'No more restore drills run, so nothing shows that the backups can be restored.',
      'Keep backups.drill, unless something else restores them regularly.',
    );
    return;
  }
  yield* narrowed(old, next);
  if (from && to && runsPerDay(to) < Math.min(runsPerDay(from) / 2, 0.9))
    yield warn(
      'drill-weakened',
      ['cron', to],
      `Drills run only about every ${Math.round(1 / runsPerDay(to))} days, and bad backups would go unnoticed for that long.`,
      'Check the order of the schedule: minute, hour, day, month, weekday.',
    );
}
