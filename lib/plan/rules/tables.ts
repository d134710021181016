/** The tables and views that the migrations make, judged together with all else in the file that names them. */
import { admits, copiesOn } from '../../../sidecar/shared/allocation';
import { normalText } from '../../../sidecar/shared/checksum';
import { activeDrop, tableOf } from '../../../sidecar/shared/lifecycle/contract';
import type { SqlStatement } from '../../../sidecar/shared/migrations';
import { manual } from '../../base/manual';
import { someOf } from '../../base/text';
import type { ClusterView } from '../../kube/reader';
import { ageInWords } from '../../spec/schema/lifecycle';
import { Catalog, nameAt } from '../../sql/catalog';
import { classify } from '../../sql/classify';
import type { Settings } from '../../sql/tables';
import { contentOf, Words } from '../../sql/words';
import { newly, refuse, warn, type Change, type Found } from '../change';
import { catalogOf, stepsOf, type Step } from '../replay';
import { addedMigrations, addedSchedules } from '../statements';

const placeOf = ({ line, file }: Step): string => `Line ${line} of ${file.name}`;

/** It knows the tables that the files have made. The task finds the others, when the statement is due. */
function* takenNames(change: Change): Iterable<Found> {
  const schedules = addedSchedules(change).map((each) => ({ ...each, name: `the schedule ${each.name}` }));
  const scripts = [...addedMigrations(change), ...schedules];
  if (scripts.every(({ added }) => added.length === 0)) return;
  const migrated = new Catalog();
  for (const script of scripts) {
    const catalog = 'version' in script ? migrated : new Catalog(migrated);
    for (const statement of script.statements) {
      const verdict = classify(statement.sql);
      const { takes } = verdict;
      if (takes && script.added.includes(statement) && catalog.get(nameAt(takes))?.kind === 'table')
        yield refuse(
          'sql-forbidden',
          [statement.sql, takes],
          `The statement on line ${statement.line} of ${script.name} takes the name of the table ${nameAt(takes)}, which an earlier statement has made. It is not sent while that table exists.`,
          'Choose another name, or rename the table first.',
        );
      catalog.apply(statement, verdict);
    }
  }
}

interface Use {
  readonly name: string;
  readonly by: string;
  readonly how: 'reads' | 'writes' | 'names';
}

const grantsOf = ({ config }: ClusterView): Use[] =>
  (config?.principals ?? []).flatMap(({ kind, name, privileges }) =>
    privileges.map(({ type, path }): Use => {
      const how = type === 'DML' ? 'writes' : type === 'DQL' ? 'reads' : 'names';
      return { name: nameAt(path), by: `the ${kind} ${name}`, how };
    }),
  );

const sourcesOf = (sql: string): string[] => new Words(sql).sources().map(nameAt);

function usesOf(cluster: ClusterView): Use[] {
  const { schedules = [], lifecycle = [], drill } = cluster.config ?? {};
  const uses = (by: string, how: Use['how'], names: readonly string[] = []): Use[] =>
    names.map((name) => ({ name, by, how }));
  return [
    ...grantsOf(cluster),
    ...schedules.flatMap(({ name, statements }) =>
      statements.flatMap(({ sql, writes }) => [
        ...uses(`the schedule ${name}`, 'writes', writes && [nameAt(writes)]),
        ...uses(`the schedule ${name}`, 'reads', sourcesOf(sql)),
      ]),
    ),
    ...uses('a lifecycle rule', 'names', lifecycle.map(tableOf)),
    ...uses('a query of the drill', 'reads', drill?.queries?.flatMap(sourcesOf)),
    ...catalogOf(cluster).relations.flatMap(([name, { reads }]) => uses(`the view ${name}`, 'reads', reads)),
  ];
}

const usersIn = (uses: readonly Use[]): string[] => [...new Set(uses.map(({ by }) => by))];

/** A name that is freed and given to another table in the same change is not gone. */
function* gone(change: Change): Iterable<Found> {
  const { after } = change;
  const freed = new Map(stepsOf(change).flatMap((step) => step.moves.map(({ name }) => [name, step] as const)));
  let uses: Use[] | undefined;
  for (const [name, step] of [...freed].filter(([each]) => !catalogOf(after).get(each))) {
    const users = usersIn((uses ??= usesOf(after)).filter((use) => use.name === name));
    if (users.length > 0)
      yield warn(
        'table-in-use',
        [name, users],
        `${placeOf(step)} ${step.takes ? 'renames' : 'drops'} ${name}, and so cuts off what still uses that name: ${someOf(users)}.`,
        'Change those in the same commit, or leave a view under the old name.',
      );
  }
}

const BLOCKS = {
  reads: ['blocks.read'],
  writes: ['blocks.write', 'blocks.read_only', 'blocks.read_only_allow_delete'],
};

/** A block that a later statement lifts has its warning in sql-harm.ts. */
function* blocked(cluster: ClusterView): Iterable<Found> {
  for (const [name, { settings }] of catalogOf(cluster).relations)
    for (const [how, keys] of Object.entries(BLOCKS)) {
      const key = keys.find((each) => /^true$/i.test(settings?.get('')?.[each] ?? ''));
      const users = key ? usersIn(usesOf(cluster).filter((use) => use.name === name && use.how === how)) : [];
      for (const user of users)
        yield warn(
          'table-in-use',
          [name, key, user],
          `The migrations leave ${name} with ${key}, so it refuses the ${how} of ${user}.`,
          'Reset that setting in a migration, or stop using the table.',
        );
    }
}

/** A grant is on a name, and converge gives it to whatever has that name. */
function* regranted(change: Change): Iterable<Found> {
  const { before, after } = change;
  const replaced = stepsOf(change).flatMap((step) =>
    step.moves.flatMap(({ name, before: old, after: next, bringsOldRows }) => {
      const wasThere = (): boolean => old !== undefined || catalogOf(before).get(name)?.kind !== undefined;
      return bringsOldRows || (next?.kind === 'view' && wasThere()) ? { name, step } : [];
    }),
  );
  const had = grantsOf(before);
  const kept = grantsOf(after).filter(
    ({ name, by, how }) =>
      how === 'reads' && replaced.length > 0 && had.some((use) => use.name === name && use.by === by),
  );
  for (const { name, step } of replaced) {
    const readers = usersIn(kept.filter((grant) => catalogOf(after).behind([grant.name]).includes(name)));
    if (readers.length > 0)
      yield warn(
        'sql-exposes',
        [name, normalText(step), readers],
        `${placeOf(step)} gives the name ${name} to another table or query, whose data ${someOf(readers)} may then read by an earlier grant.`,
        'Check its columns and rows against those grants.',
      );
  }
}

/** How many nodes a table or a partition needs and has, if its settings choose among the groups. */
function roomFor({ groups }: ClusterView, settings: Settings): readonly [needed: number, left: number] | undefined {
  const filter = (kind: string): Settings => ({ node_name: settings[`routing.allocation.${kind}.node_name`] ?? '' });
  const filters = { require: filter('require'), include: filter('include'), exclude: filter('exclude') };
  const demands = { replicas: settings.number_of_replicas ?? '0', filters };
  const admitted = groups.filter(({ data, name }) => data && admits(demands, { node_name: name }));
  const left = admitted.reduce((sum, { replicas, drain }) => sum + replicas - drain, 0);
  return Object.values(filters).some(({ node_name }) => node_name) ? [copiesOn(0, demands), left] : undefined;
}

function* pinned(cluster: ClusterView): Iterable<Found> {
  for (const [name, { settings = [] }] of cluster.sizeKnown ? catalogOf(cluster).relations : [])
    for (const [partition, own] of settings) {
      const [needed, left] = roomFor(cluster, own) ?? [0, 0];
      if (left < needed)
        yield refuse(
          'group-needed',
          [name, partition, left],
          `The migrations pin ${partition && `the partition (${partition}) of `}${name} to groups in which it needs ${needed} node(s), but ${left || 'none'} would be left. Its shards would have nowhere to go, and a drain could not move them.`,
          'Keep the nodes, or first merge a migration that changes its routing.allocation settings on node_name.',
        );
    }
}

const HOURS: Readonly<Record<string, number>> = { minute: 1 / 60, hour: 1, day: 24, week: 168, month: 730, year: 8760 };

/** Each interval in a statement, as `'7 days'` or `'7' DAY`. */
const intervalsIn = ({ tokens }: Words): number[] =>
  tokens.flatMap((token, i) => {
    const text = token.kind === 'string' ? `${contentOf(token)} ${tokens[i + 1]?.text}`.toLowerCase() : '';
    const [, count, unit = ''] = /^(\d+) *(minute|hour|day|week|month|year)/.exec(text) ?? [];
    return count ? Number(count) * HOURS[unit]! : [];
  });

/** A roll-up is safe if it goes on from its own last result, or stops looking at a period before that is dropped. */
function* rollUps(cluster: ClusterView): Iterable<Found> {
  const { schedules = [], lifecycle = [] } = cluster.config ?? {};
  const isUpsert = ({ sql }: SqlStatement): boolean => lifecycle.length > 0 && classify(sql).upserts === true;
  for (const { name, statements } of schedules)
    for (const statement of statements.filter(isUpsert)) {
      const reads = catalogOf(cluster).behind(sourcesOf(statement.sql));
      const intervals = intervalsIn(new Words(statement.sql));
      if (reads.includes(nameAt(statement.writes ?? []))) continue;
      for (const rule of lifecycle.filter((each) => reads.includes(tableOf(each)))) {
        const hours = activeDrop(rule)?.afterHours;
        if (hours !== undefined && (intervals.length === 0 || intervals.some((each) => each >= hours)))
          yield warn(
            'sql-overwrites',
            [normalText(statement), tableOf(rule), hours],
            `The schedule ${name} overwrites its results from ${tableOf(rule)}, whose partitions are dropped after ${ageInWords(hours)}, and is not limited to a shorter interval. One late row could then replace the result of a whole period.`,
            `Make old results final, or read only recent periods: see ${manual('retention.md#keep-totals-of-dropped-rows')}.`,
          );
      }
    }
}

/** Most clusters have no such setting, and need not be followed for it. */
const withSetting = (change: Change, start: string, judge: (cluster: ClusterView) => Iterable<Found>): Found[] =>
  change.after.config?.migrations?.files.some(({ statements }) => statements.some(({ sql }) => sql.includes(start)))
    ? newly(change, judge)
    : [];

export const tableRules = (change: Change): Found[] => [
  ...takenNames(change),
  ...gone(change),
  ...regranted(change),
  ...withSetting(change, 'blocks.', blocked),
  ...withSetting(change, 'routing.allocation.', pinned),
  ...newly(change, rollUps),
];
