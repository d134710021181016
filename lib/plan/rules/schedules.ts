/** Scheduled SQL. It runs again and again with no snapshot, so a schedule that can destroy data is judged whole. */
import { activeDrop, tableOf } from '../../../sidecar/shared/lifecycle/contract';
import { same, valueAt } from '../../base/json';
import { names } from '../../kube/names';
import type { ClusterView } from '../../kube/reader';
import { Words } from '../../sql/words';
import { refuse, warn, type Change, type Found } from '../change';
import { written } from '../values';
import { harms, judged, statementRules, type Judged } from './sql-harm';

interface Scheduled {
  readonly name: string;
  readonly statements: readonly Judged[];
  /** Its statements without their spaces and comments. */
  readonly texts: readonly string[];
  /** Absent in a cluster that has no CronJobs. */
  readonly timing?: readonly [cron: unknown, timeZone: unknown];
  readonly isPaused: boolean;
}

const schedulesOf = (cluster: ClusterView): Scheduled[] =>
  (cluster.config?.schedules ?? []).map(({ name, statements }) => {
    const spec = cluster.objects.get(`CronJob/${names.schedule(cluster, name)}`)?.spec;
    return {
      name,
      statements: judged(statements),
      texts: statements.map(({ sql }) => new Words(sql).tokens.map(({ text }) => text).join(' ')),
      timing: spec ? [valueAt(spec, 'schedule'), valueAt(spec, 'timeZone')] : undefined,
      isPaused: valueAt(spec, 'suspend') === true,
    };
  });

const harmfulIn = ({ statements }: Scheduled): Judged[] =>
  statements.filter(({ destroys, upserts }) => destroys && !upserts);

/** A new name changes nothing that it does. Even a new cluster is judged, since a schedule still runs when there are rows. */
function* destroying(old: readonly Scheduled[], next: readonly Scheduled[]): Iterable<Found> {
  const isTimed = [...old, ...next].every(({ timing }) => timing);
  const whole = ({ texts, timing }: Scheduled): string => JSON.stringify([texts, isTimed && timing]);
  const known = new Set(old.filter(({ isPaused }) => !isPaused).map(whole));
  const paused = new Set(old.map(whole));
  for (const schedule of next.filter((each) => harmfulIn(each).length > 0)) {
    const { name, texts, timing, isPaused } = schedule;
    if ((isPaused ? paused : known).has(whole(schedule))) continue;
    const earlier = old.find((each) => each.name === name);
    const kept = new Set(texts);
    const removed = earlier?.statements.filter((_, i) => !kept.has(earlier.texts[i]!)) ?? [];
    const change = !earlier
      ? ''
      : removed.length > 0
        ? ` It no longer runs ${removed.map(({ sql }) => written(sql)).join(' and ')}.`
        : same(earlier.texts, texts)
          ? ' It now runs at other times.'
          : ' Its statements, or their order, change.';
    yield refuse(
      'sql-destroys',
      [name, texts, timing],
      `The schedule ${name} can destroy data each time that it runs: ${harms(harmfulIn(schedule))}.${change} No snapshot is taken first.`,
      'Check all of its statements, and its cron. To drop old partitions, spec.lifecycle is safer.',
    );
  }
}

/** The tables whose rows are copied or rolled up, each with the schedule that does it. */
const copiedBy = (schedules: readonly Scheduled[]): Map<string, string> =>
  new Map(
    schedules
      .filter(({ isPaused }) => !isPaused)
      .flatMap(({ name, statements }) =>
        statements
          .map(({ sql }) => new Words(sql))
          .flatMap((words) => (words.outer.startsWith('INSERT ') ? words.sources() : []))
          .map((table) => [table.join('.'), name] as const),
      ),
  );

/** One schedule may save the rows that another one, or a lifecycle rule, deletes. */
function* copies({ after }: Change, old: readonly Scheduled[], next: readonly Scheduled[]): Iterable<Found> {
  const now = copiedBy(next);
  for (const [table, name] of [...copiedBy(old)].filter(([each]) => !now.has(each))) {
    const isAtRisk = ({ risks = [] }: Judged): boolean => risks.some((path) => path.join('.') === table);
    const deleter = next.find((each) => !each.isPaused && harmfulIn(each).some(isAtRisk));
    const isDropped = after.config?.lifecycle?.some((rule) => tableOf(rule) === table && activeDrop(rule));
    // `destroying` tells of a schedule that deletes what it has copied itself.
    if (deleter ? deleter.name === name : !isDropped) continue;
    yield (deleter ? refuse : warn)(
      'copy-removed',
      [table, name],
      `The schedule ${name} no longer copies rows from ${table}, while ${deleter ? `the schedule ${deleter.name}` : 'a lifecycle rule'} goes on destroying them.`,
      'Keep the copy, or stop both.',
    );
  }
}

export function* scheduleRules(change: Change): Iterable<Found> {
  const [old, next] = [schedulesOf(change.before), schedulesOf(change.after)];
  const hasData = change.before.groups.length > 0 || change.after.config?.restore !== undefined;
  const known = new Set(old.flatMap(({ texts }) => texts));
  for (const { name, statements, texts } of next) {
    const added = statements.filter((_, i) => !known.has(texts[i]!));
    yield* statementRules(`the schedule ${name}`, added, hasData);
    const upserts = added.filter((each) => each.upserts);
    if (upserts.length > 0 && hasData)
      yield warn(
        'sql-overwrites',
        [name, upserts.map(({ sql }) => sql)],
        `The schedule ${name} replaces rows that have the same key, in ${upserts.map(({ writes }) => writes?.join('.')).join(', ')}.`,
        'Check that they can be worked out again, as those of a roll-up can.',
      );
  }
  yield* destroying(old, next);
  yield* copies(change, old, next);
}
