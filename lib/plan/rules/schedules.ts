/** Scheduled SQL. It runs again and again with no snapshot, so a schedule that can destroy data is judged whole. */
import { normalText } from '../../../sidecar/shared/checksum';
import { activeDrop, tableOf } from '../../../sidecar/shared/lifecycle/contract';
import { same, valueAt } from '../../base/json';
import { names } from '../../kube/names';
import type { ClusterView } from '../../kube/reader';
import { nameAt } from '../../sql/catalog';
import { withoutSqlSecrets } from '../../sql/secrets';
import { Words } from '../../sql/words';
import { newly, refuse, warn, type Change, type Found } from '../change';
import { isNewTable, stepsOf } from '../replay';
import { addedMigrations } from '../statements';
import { written } from '../values';
import { CRON_ORDER, startsEachMinute } from './backups';
import { definedBy, harms, judged, statementRules, unknownStatements, type Judged } from './sql-harm';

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
      texts: statements.map(normalText),
      timing: spec ? [valueAt(spec, 'schedule'), valueAt(spec, 'timeZone')] : undefined,
      isPaused: valueAt(spec, 'suspend') === true,
    };
  });

const areTimed = (...sides: (readonly Scheduled[])[]): boolean => sides.flat().every(({ timing }) => timing);

const harmfulIn = ({ statements }: Scheduled): Judged[] =>
  statements.filter(({ destroys, upserts }) => destroys && !upserts);

/** A new name changes nothing that it does. Even a new cluster is judged, since a schedule still runs when there are rows. */
function* destroying(old: readonly Scheduled[], next: readonly Scheduled[]): Iterable<Found> {
  const isTimed = areTimed(old, next);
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
        ? ` It no longer runs ${removed.map(({ sql }) => written(withoutSqlSecrets(sql))).join(' and ')}.`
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

/** Each statement that copies or rolls up the rows of a table. */
const copiesIn = (schedules: readonly Scheduled[], isTimed: boolean): Record<'table' | 'name' | 'how', string>[] =>
  schedules
    .filter(({ isPaused }) => !isPaused)
    .flatMap(({ name, statements, texts, timing }) =>
      statements.flatMap(({ sql }, i) => {
        const words = new Words(sql);
        const sources = words.outer.startsWith('INSERT ') ? words.sources() : [];
        return sources.map((table) => ({
          table: table.join('.'),
          name,
          how: JSON.stringify([texts[i], isTimed && timing]),
        }));
      }),
    );

/**
 * One schedule may save the rows that another one, or a lifecycle rule, deletes. A lifecycle pass waits for the copy.
 * A schedule does not, so before one, a copy of other rows or at other times counts too.
 */
function* copies({ after }: Change, old: readonly Scheduled[], next: readonly Scheduled[]): Iterable<Found> {
  const isTimed = areTimed(old, next);
  const now = copiesIn(next, isTimed);
  for (const { table, name, how } of copiesIn(old, isTimed)) {
    const left = now.filter((each) => each.table === table).map((each) => each.how);
    if (left.includes(how)) continue;
    const isAtRisk = ({ risks = [] }: Judged): boolean => risks.some((path) => path.join('.') === table);
    const deleter = next.find((each) => !each.isPaused && harmfulIn(each).some(isAtRisk));
    const isDropped = after.config?.lifecycle?.some((rule) => tableOf(rule) === table && activeDrop(rule));
    // `destroying` tells of a schedule that deletes what it has copied itself.
    if (deleter ? deleter.name === name : !isDropped || left.length > 0) continue;
    yield (deleter ? refuse : warn)(
      'copy-removed',
      [table, name, ...left],
      `The schedule ${name} no longer copies rows from ${table}${left.length > 0 ? ' as it did' : ''}, while ${deleter ? `the schedule ${deleter.name}` : 'a lifecycle rule'} goes on destroying them.`,
      'Keep the copy, or stop both.',
    );
  }
}

/** Each name in these statements, and in the views that they read. A column counts as a relation of `doc`. */
function namesIn(statements: readonly Judged[], migrated: readonly Words[]): Set<string> {
  const mentions = (words: Words): string[] =>
    words.tokens.flatMap((_, i) => (words.tokens[i - 1]?.text === '.' ? [] : words.relationAt(i).join('.')));
  const found = new Set(statements.flatMap(({ sql }) => mentions(new Words(sql))));
  for (const name of found)
    for (const other of migrated.filter((words) => definedBy(words) === name).flatMap(mentions)) found.add(other);
  return found;
}

/** A schedule destroys other rows, in the very same words, once a migration gives one of its names another meaning. */
function* redefined(change: Change, schedules: readonly Scheduled[]): Iterable<Found> {
  const files = schedules.length > 0 ? addedMigrations(change) : [];
  if (files.every(({ added }) => added.length === 0)) return;
  const migrated = files.flatMap(({ statements }) => statements.map(({ sql }) => new Words(sql)));
  const definitions = migrated.filter(definedBy);
  for (const schedule of schedules) {
    const used = namesIn(schedule.statements, definitions);
    for (const {
      file: { name },
      sql,
      moves,
    } of stepsOf(change)) {
      const renamed = /^ALTER\b/i.test(sql) ? moves.flatMap((move) => (move.after ? move.name : [])) : [];
      const changed = [...renamed, definedBy(new Words(sql))].find((each) => each && used.has(each));
      if (changed)
        yield refuse(
          'sql-destroys',
          [schedule.name, sql],
          `The schedule ${schedule.name} can destroy data each time that it runs: ${harms(harmfulIn(schedule))}. It depends on ${changed}, which ${name} replaces. No snapshot is taken first.`,
          'Check which rows it destroys after that migration.',
        );
    }
  }
}

/** Schedules take turns with backups, migrations and evictions, so one that never rests holds those up. */
function* restless(cluster: ClusterView): Iterable<Found> {
  for (const { name, timing, isPaused } of schedulesOf(cluster))
    if (timing && !isPaused && startsEachMinute(String(timing[0])))
      yield warn(
        'unusual-amount',
        [name, timing[0]],
        `The schedule ${name} starts every minute. If a run takes that long, it loads the nodes without a pause, and backups, migrations and restarts have to wait for their turn.`,
        CRON_ORDER,
      );
}

export function* scheduleRules(change: Change): Iterable<Found> {
  const [old, next] = [schedulesOf(change.before), schedulesOf(change.after)];
  const hasData = change.before.groups.length > 0 || change.after.config?.restore !== undefined;
  const known = new Set(old.flatMap(({ texts }) => texts));
  for (const { name, statements, texts } of next) {
    const added = statements.filter((_, i) => !known.has(texts[i]!));
    yield* statementRules(`the schedule ${name}`, added, hasData);
    if (hasData) yield* unknownStatements(change, `the schedule ${name}`, added);
    // In a table that comes with it, a schedule replaces only its own rows.
    const upserts = added.filter((each) => each.upserts && !(each.writes && isNewTable(change, nameAt(each.writes))));
    if (upserts.length > 0 && hasData)
      yield warn(
        'sql-overwrites',
        [name, upserts.map(({ sql }) => sql)],
        `The schedule ${name} replaces rows that have the same key, in ${upserts.map(({ writes }) => writes?.join('.')).join(', ')}.`,
        'Check that they can be worked out again, as those of a roll-up can.',
      );
  }
  yield* destroying(old, next);
  yield* newly(change, restless);
  const isKept = ({ texts }: Scheduled): boolean => old.some((each) => same(each.texts, texts));
  yield* redefined(
    change,
    next.filter((each) => harmfulIn(each).length > 0 && isKept(each)),
  );
  yield* copies(change, old, next);
}
