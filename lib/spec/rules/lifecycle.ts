import {
  canReadBack,
  losesArchives,
  tableOf,
  type LifecycleRule,
  type LifecycleStep,
} from '../../../sidecar/shared/lifecycle/contract';
import { lineOf } from '../../../sidecar/shared/version';
import { manual } from '../../base/manual';
import { nearest } from '../../base/nearest';
import { error, warning, type Path, type Problem } from '../../base/problem';
import { Words } from '../../sql/words';
import type { Cluster } from '../cluster';
import { canHangSnapshots, newestOf } from '../releases';
import { copiedBy } from '../resolve/lifecycle';
import type { Spec } from '../schema';
import { ageInWords, leastCopies } from '../schema/lifecycle';
import { RECOMMENDED_VERSION } from '../version';

/** The record of the last pass has an entry for each, and shares 256 KiB with the others. */
const MOST_RULES = 200;

function* archiveRules(path: Path, { drop }: LifecycleStep, { backup, version }: Cluster): Iterable<Problem> {
  if (!drop) yield error(path, 'keeps a partition that is dropped. Add drop: true, or remove it.');
  if (!backup) yield error(path, 'needs a store for the archives. Add spec.backups.');
  if (!canReadBack(version))
    yield error(
      path,
      `needs CrateDB 5.9.10 or 5.10.1, because ${version} cannot restore an archive under another name. Upgrade towards ${RECOMMENDED_VERSION}.`,
    );
  else if (losesArchives(version))
    yield warning(
      path,
      `does nothing on CrateDB ${version}, and the partitions stay, since no later release can restore an archive of 6.0. Upgrade to ${newestOf('6.1')}. If the cluster has such archives, first see ${manual('reference/support.md#archives-on-60')}.`,
    );
  else if (canHangSnapshots(version))
    yield warning(
      path,
      `takes snapshots, which can hang on CrateDB ${version} and then keep their partitions blocked for writes. Upgrade to ${newestOf(lineOf(version), backup?.store.type)}.`,
    );
}

function* groupRules(path: Path, due: Partial<LifecycleStep>, own: LifecycleStep, cluster: Cluster): Iterable<Problem> {
  const groups = cluster.groups.filter(({ data }) => data);
  const group = groups.find(({ name }) => name === due.moveTo);
  if (own.moveTo && !group) {
    const names = groups.map(({ name }) => name);
    const guess = nearest(own.moveTo, names);
    yield error(
      [...path, 'moveTo'],
      `there is no data group ${own.moveTo}. Write ${guess ? `${guess}, or another` : 'one'} of: ${names.join(', ')}.`,
    );
    return;
  }
  const nodes = (group ? [group] : groups).reduce((sum, { replicas }) => sum + replicas, 0);
  if (!cluster.suspended && (own.moveTo ?? own.replicas) && nodes < leastCopies(due.replicas))
    yield warning(
      [...path, own.replicas ? 'replicas' : 'moveTo'],
      `needs ${leastCopies(due.replicas)} node(s), and ${group ? `the group ${group.name}` : 'the cluster'} has ${nodes}, so copies would have nowhere to go. Add nodes, or write a range such as replicas: 0-1.`,
    );
}

function* stepRules(path: Path, { steps }: LifecycleRule, cluster: Cluster): Iterable<Problem> {
  if (steps.length === 0) yield error(path, 'is empty. Add a step, or remove the rule.');
  let due: Partial<LifecycleStep> = {};
  for (const [i, step] of steps.entries()) {
    const { afterHours, moveTo, replicas, optimize, drop, archive } = step;
    const [here, previous] = [[...path, i], steps[i - 1]];
    const keeps = moveTo ?? replicas ?? optimize;
    due = { moveTo: moveTo ?? due.moveTo, replicas: replicas ?? due.replicas };
    if (previous?.drop) yield error(here, 'comes after the step that drops the partition. Remove it.');
    else if (previous && afterHours <= previous.afterHours)
      yield error(
        [...here, 'after'],
        `must be later than the ${ageInWords(previous.afterHours)} of the step before. Order the steps by age, and merge those of the same age.`,
      );
    if (!keeps && !drop && !archive) yield warning(here, 'does nothing. Add moveTo, replicas, optimize or drop.');
    if (keeps && drop)
      yield error(here, 'drops the partition, and also changes it. Put the change in an earlier step.');
    if (archive) yield* archiveRules([...here, 'archive'], step, cluster);
    yield* groupRules(here, due, step, cluster);
  }
}

/** One late row creates a dropped partition again, and a roll-up then takes it for all that the period ever had. */
function* rollUpRules({ lifecycle, schedules }: Cluster): Iterable<Problem> {
  const dropped = (lifecycle?.rules ?? []).filter(({ steps }) => steps.some(({ drop }) => drop)).map(tableOf);
  for (const [i, { statements }] of schedules.entries())
    for (const statement of statements) {
      const table = copiedBy(statement).find((name) => dropped.includes(name));
      if (!table) continue;
      const words = new Words(statement.sql).tokens.map(({ kind, text }) => (kind === 'word' ? text : '-'));
      const [, query = '', update] = /^(.*) DO UPDATE (.*)$/is.exec(words.join(' ')) ?? [];
      if (update && !/\b(WHERE|HAVING)\b/i.test(query) && !/\b(CASE|IF|GREATEST|LEAST)\b/i.test(update))
        yield error(
          ['spec', 'schedules', i, 'sql'],
          `line ${statement.line} overwrites its results from all of ${table}, whose old partitions are dropped. One late row would then replace the result of a whole period. Make old results final with CASE, or read only recent periods with WHERE: see ${manual('retention.md#keep-totals-of-dropped-rows')}.`,
        );
    }
}

export function* lifecycleRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  const rules = cluster.lifecycle?.rules ?? [];
  if (rules.length === 0 && spec.tasks?.lifecycleCron)
    yield warning(['spec', 'tasks', 'lifecycleCron'], 'has no effect without spec.lifecycle. Remove it.');
  if (rules.length > MOST_RULES) {
    yield error(['spec', 'lifecycle'], `has ${rules.length} rules. Keep at most ${MOST_RULES}.`);
    return;
  }
  yield* rollUpRules(cluster);
  for (const [i, rule] of rules.entries()) {
    const path = ['spec', 'lifecycle', i];
    if (rules.findIndex((other) => tableOf(other) === tableOf(rule)) < i)
      yield error([...path, 'table'], `${tableOf(rule)} already has a rule. Put all its steps into that one.`);
    if (/[*%]/.test(tableOf(rule)))
      yield error([...path, 'table'], 'looks like a pattern. Write a rule for each table.');
    if (rule.timeColumn && !rule.period)
      yield error([...path, 'timeColumn'], 'is only used to check a stated period. Add period, or remove it.');
    yield* stepRules([...path, 'steps'], rule, cluster);
  }
}
