/** Changes that make a cluster drop more or keep less, and those that take a group away from a lifecycle rule. */
import { activeDrop, tableOf, type LifecycleRule } from '../../../sidecar/shared/lifecycle/contract';
import { isShorter } from '../../../sidecar/shared/lifecycle/stated-period';
import type { ClusterView } from '../../kube/reader';
import { ageInWords, leastCopies } from '../../spec/schema/lifecycle';
import { lacksBackups } from '../../status/backups';
import { differ, differingKeys, refuse, warn, type Change, type Found } from '../change';
import { isNewTable, stepsOf } from '../replay';
import { placeOf } from './backups';

const rulesOf = ({ config }: ClusterView): readonly LifecycleRule[] => config?.lifecycle ?? [];

const ruleFor = (cluster: ClusterView, rule: LifecycleRule): LifecycleRule | undefined =>
  rulesOf(cluster).find((each) => tableOf(each) === tableOf(rule));

/** What a rule deletes. An accepted id stands for just this. */
function dropFacts(rule: LifecycleRule | undefined): unknown[] {
  const step = activeDrop(rule);
  if (!rule || !step) return [];
  const stated = rule.period ? [rule.period, rule.timeColumn ?? ''] : [];
  return [tableOf(rule), rule.column, step.afterHours, step.archive ?? false, ...stated];
}

function dropInWords(rule: LifecycleRule): string {
  const { afterHours, archive } = activeDrop(rule)!;
  return `Partitions of ${tableOf(rule)} whose ${rule.column}${rule.period ? ` (period: ${rule.period})` : ''} ended more than ${ageInWords(afterHours)} ago are ${archive ? 'archived and dropped' : 'deleted'}`;
}

const wayBack = ({ config }: ClusterView): string =>
  config?.backup
    ? 'A snapshot of the table is taken before the first of them goes.'
    : 'The cluster has no backups, so there is no way back.';

function* causes(old: LifecycleRule | undefined, next: LifecycleRule): Iterable<string> {
  const [from, to] = [old?.steps.find(({ drop }) => drop), activeDrop(next)!];
  if (!old || !from) {
    yield 'the drop is new';
    return;
  }
  if (old.dryRun) yield 'the dry run ends';
  if (to.afterHours < from.afterHours) yield `they were kept for ${ageInWords(from.afterHours)}`;
  if (old.column !== next.column) yield `their age went by ${old.column}`;
  if (next.period && !old.period) yield 'the rule did not state a period';
  else if (next.period && old.period) {
    if (isShorter(next.period, old.period)) yield `their period was ${old.period}`;
    if (old.timeColumn !== next.timeColumn)
      yield `their rows were checked by ${old.timeColumn ?? 'every timestamp column'}`;
  }
  if (from.archive && !to.archive) yield 'they were archived first';
}

function* drops(change: Change): Iterable<Found> {
  const { before, after } = change;
  const request = after.config?.restore?.request;
  const isNew = before.groups.length === 0;
  for (const rule of rulesOf(after).filter(activeDrop)) {
    const old = ruleFor(before, rule);
    const facts = [dropFacts(old), dropFacts(rule)];
    const why = [...causes(old, rule)].join(', and ');
    const restores = request && differ(before.config?.restore?.request, request);
    const tryFirst = 'To see first what is due, merge the rule with dryRun: true, and read status.';
    // A table that was made by hand fails the migration, and the rule still holds for it. That needs a way back.
    if (!isNew && why && isNewTable(change, tableOf(rule)) && !lacksBackups(after.config, after.objects.values()))
      yield warn(
        'drops-old-data',
        facts,
        `${dropInWords(rule)}. This change creates that table, but the rule would also hold for one that was made by hand. ${wayBack(after)}`,
        'Check the age.',
      );
    else if (!isNew && why)
      yield refuse(
        'drops-more',
        facts,
        `${dropInWords(rule)}, from the next pass on: ${why}. ${wayBack(after)}`,
        tryFirst,
      );
    else if (isNew && restores)
      yield refuse(
        'drops-more',
        facts,
        `${dropInWords(rule)}, as soon as they have been restored into this new cluster. ${wayBack(after)}`,
        'To keep all that the snapshot holds, set dryRun: true on the rule.',
      );
    else if (restores)
      yield warn(
        'drops-old-data',
        [facts, request],
        `${dropInWords(rule)}, also those that the restore brings back. ${wayBack(after)}`,
        'To keep all that the snapshot holds, set dryRun: true on the rule in this change.',
      );
    else if (isNew)
      yield warn(
        'drops-old-data',
        facts,
        `${dropInWords(rule)}, also those on any disks that this new cluster takes over. ${wayBack(after)}`,
        `Check the age. ${tryFirst}`,
      );
  }
}

function* replacements(change: Change): Iterable<Found> {
  const { before, after } = change;
  if (before.groups.length === 0) return;
  for (const { file, moves: names } of stepsOf(change)) {
    const [{ name, version }, tables] = [file, names.flatMap((move) => (move.bringsOldRows ? move.name : []))];
    for (const rule of rulesOf(after).filter((each) => activeDrop(each) && tables.includes(tableOf(each))))
      yield refuse(
        'drops-more',
        [dropFacts(rule), version],
        `${dropInWords(rule)}, also those of the table that ${name} gives this name. ${wayBack(after)}`,
        'To keep all that this table holds, set dryRun: true on the rule in this change.',
      );
  }
}

/** A dry run counts too, since the rule may have made archives before it. */
const hasArchives = (cluster: ClusterView): boolean =>
  rulesOf(cluster).some(({ steps }) => steps.some(({ archive }) => archive));

function* archives({ before, after }: Change): Iterable<Found> {
  if (!hasArchives(before)) return;
  const moved = differingKeys(placeOf(before), placeOf(after));
  if (moved.length === 0 && !hasArchives(after))
    yield warn(
      'archives-moved',
      [placeOf(before)],
      'The last rule that archives goes. Its archives stay in this store as the only copy of their partitions, and plan no longer guards them when the store changes.',
      'To keep them guarded, keep the rule with dryRun: true.',
    );
  if (moved.length === 0) return;
  yield refuse(
    'archives-moved',
    [placeOf(before), placeOf(after)],
    `The store of the archives ${after.config?.backup ? `changes (${moved.join(', ')})` : 'is removed'}. They are the only copy of the partitions that were dropped, and restore would no longer find them.`,
    'Keep the store. Or copy its whole folder to the new place first, while no backup or lifecycle pass runs.',
  );
}

const nodesLeft = ({ groups }: ClusterView, name: string): number =>
  groups.reduce((sum, group) => sum + (group.data && group.name === name ? group.replicas - group.drain : 0), 0);

/** How many nodes the rule needs in each group that it moves partitions to. */
function needsOf(rule: LifecycleRule | undefined): Map<string, number> {
  const needs = new Map<string, number>();
  let [group, replicas]: (string | undefined)[] = [];
  for (const step of rule?.steps ?? []) {
    [group, replicas] = [step.moveTo ?? group, step.replicas ?? replicas];
    if (group) needs.set(group, Math.max(needs.get(group) ?? 0, leastCopies(replicas)));
  }
  return needs;
}

const moves = (rule: LifecycleRule | undefined): boolean => !rule?.dryRun && needsOf(rule).size > 0;

/**
 * The earlier rules count too, since partitions stay pinned until a pass has sent them elsewhere. But a pin only excludes
 * the groups that there were, so a drain can move them to one that this change adds and makes their new moveTo.
 */
function* groups({ before, after }: Change): Iterable<Found> {
  if (!after.sizeKnown) return;
  const isAdded = (name: string): boolean => !before.groups.some((group) => group.name === name);
  for (const rule of [...rulesOf(before), ...rulesOf(after)].filter(moves)) {
    const old = ruleFor(before, rule);
    const targets = [...needsOf(ruleFor(after, rule)).keys()];
    for (const [group, needed] of needsOf(rule)) {
      const successors = targets.includes(group) ? [] : targets.filter(isAdded);
      const from = nodesLeft(before, group);
      const to = [group, ...successors].reduce((sum, name) => sum + nodesLeft(after, name), 0);
      const isNewlyEmpty = to === 0 && !(moves(old) && needsOf(old).has(group));
      if (to >= needed || (to >= from && !isNewlyEmpty)) continue;
      yield refuse(
        'group-needed',
        [tableOf(rule), group, to],
        `Partitions of ${tableOf(rule)} are pinned to the group ${group} and need ${needed} node(s) there, but ${to || 'none'} would be left. A drain could not move them.`,
        'If this commit adds a group in its place, make that the moveTo. Otherwise give the rule another moveTo, or fewer replicas; merge, and wait until status shows nothing due. Then drain the group.',
      );
    }
  }
}

function* pins({ before, after }: Change): Iterable<Found> {
  for (const rule of rulesOf(before).filter((each) => moves(each) && needsOf(ruleFor(after, each)).size === 0))
    yield warn(
      'partitions-pinned',
      [tableOf(rule)],
      `The partitions of ${tableOf(rule)} that have moved stay pinned to ${[...needsOf(rule).keys()].join(' and ')}, and would hold up a drain there.`,
      'To free them, run ALTER TABLE … RESET ("routing.allocation.exclude.node_name") on the table after the merge.',
    );
}

function* copies({ before, after }: Change): Iterable<Found> {
  const single = (rule: LifecycleRule | undefined): number | undefined =>
    rule?.dryRun ? undefined : rule?.steps.find(({ replicas }) => replicas === '0')?.afterHours;
  for (const rule of rulesOf(after)) {
    const [from = Infinity, to = Infinity] = [single(ruleFor(before, rule)), single(rule)];
    if (to < from)
      yield (before.groups.length > 0 ? refuse : warn)(
        'single-copy',
        [tableOf(rule), to],
        `Partitions of ${tableOf(rule)} have one copy after ${ageInWords(to)}. They cannot be read while its node restarts, and are lost with its disk.`,
        'Write replicas: 0-1 for a second copy wherever there is a node for it.',
      );
  }
}

export const lifecycleRules = (change: Change): Found[] =>
  [drops, replacements, archives, groups, pins, copies].flatMap((rule) => [...rule(change)]);
