/** Forecasts the number of shards, if every period gets rows. At the limit, an insert that needs a new partition fails. */
import { copiesOn } from '../../sidecar/shared/allocation';
import { tableOf, type LifecycleRule, type LifecycleStep } from '../../sidecar/shared/lifecycle/contract';
import { ZONE_SLACK } from '../../sidecar/shared/lifecycle/stated-period';
import { HOUR } from '../../sidecar/shared/time';
import { averageLength, provenPeriod } from '../../sidecar/tasks/lifecycle/period';
import { someOf } from '../base/text';
import type { Relation } from './catalog';
import { groupsFor } from './effect';
import {
  dataNodes,
  SHARD_LIMIT,
  shardsPerNode,
  type DataGroup,
  type Finding,
  type Forecast,
  type Script,
} from './types';

const PASS_HOURS = 1;
const HORIZON_DAYS = 3653;

/** The partitions of a table from one age to another, in hours from their start. */
interface Tier {
  readonly from: number;
  readonly to: number;
  readonly shards: number;
  readonly groups: readonly DataGroup[];
}

interface Growth {
  readonly name: string;
  /** The hours that a partition covers. Without, the table counts as one partition. */
  readonly period?: number;
  readonly tiers: readonly Tier[];
}

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

const nodesIn = (groups: readonly DataGroup[]): number => sum(groups.map(({ nodes }) => nodes));

function hoursOf({ columns, partitionedBy }: Relation, rule: LifecycleRule | undefined): number | undefined {
  const proven = columns.filter(({ name }) => partitionedBy.includes(name)).map((each) => provenPeriod(each, columns));
  const periods = proven.filter((each) => typeof each !== 'string');
  const lengths = periods.length === 0 && rule?.period ? [{ stated: rule.period, timeColumns: [] }] : periods;
  return lengths.length > 0 ? Math.min(...lengths.map(averageLength)) / HOUR : undefined;
}

function growthOf(table: Relation, { lifecycle = [], groups: all }: Script): Growth {
  const rule = lifecycle.find((each) => tableOf(each) === table.name && !each.dryRun);
  const period = hoursOf(table, rule);
  const steps: LifecycleStep[] = period ? [...(rule?.steps ?? [])] : [];
  // A step waits for the next pass, so the new period's partition comes before the old one goes.
  const delay = PASS_HOURS + (rule?.period ? ZONE_SLACK / HOUR : 0);
  const starts = [0, ...steps.map(({ afterHours }) => afterHours + period! + delay)];
  const tiers = starts.flatMap((from, i): Tier[] => {
    const { moveTo, drop, replicas = table.replicas } = Object.assign({}, ...steps.slice(0, i)) as LifecycleStep;
    const groups = moveTo ? all.filter(({ name }) => name === moveTo) : groupsFor(table, all);
    const shards = table.shards * copiesOn(nodesIn(groups), { replicas });
    return drop ? [] : [{ from, to: starts[i + 1] ?? Infinity, shards, groups }];
  });
  return { name: table.name, period, tiers };
}

/** How many shards a tier has after so many hours of rows, just when a new partition has begun. */
function shardsIn({ from, to, shards }: Tier, period: number | undefined, hours: number): number {
  if (!period) return shards;
  const younger = (age: number): number => Math.min(Math.ceil(age / period), Math.floor(hours / period) + 1);
  return shards * (younger(to) - younger(from));
}

const shardsOf = ({ tiers, period }: Growth, hours: number): number =>
  sum(tiers.map((tier) => shardsIn(tier, period, hours)));

const isEndless = ({ period, tiers }: Growth): boolean => period !== undefined && tiers.at(-1)?.to === Infinity;

const growthsOf = (tables: readonly Relation[], script: Script): Growth[] =>
  tables.filter(({ isClosed }) => !isClosed).map((table) => growthOf(table, script));

export function forecast(tables: readonly Relation[], script: Script): Forecast {
  const growths = growthsOf(tables, script);
  const after = (days: number): number => sum(growths.map((each) => shardsOf(each, days * 24)));
  const limit = shardsPerNode(script) * dataNodes(script);
  let days = after(HORIZON_DAYS) > limit ? 0 : undefined;
  while (days !== undefined && after(days) <= limit) days++;
  return { limit, first: after(0), most: growths.some(isEndless) ? undefined : after(Infinity), days };
}

/** The groups whose nodes end up with more shards than a node should hold. CrateDB itself checks only the sum. */
function crowdedGroups(growths: readonly Growth[], script: Script): Map<string, number> {
  const perNode = (group: DataGroup): number =>
    sum(
      growths.flatMap(({ tiers, period }) =>
        tiers.map((tier) =>
          tier.groups.includes(group) ? shardsIn(tier, period, Infinity) / nodesIn(tier.groups) : 0,
        ),
      ),
    );
  const loads = script.groups.map((group) => [group.name, Math.round(perNode(group))] as const);
  return new Map(loads.filter(([, shards]) => shards > shardsPerNode(script)));
}

interface Side {
  readonly tables: readonly Relation[];
  readonly script: Script;
}

/** Warns of what the change makes worse. */
export function shardWarnings({ tables, script }: Side, old: Side | undefined): Finding[] {
  const warning = (message: string): Finding => ({ level: 'warning', source: 'shards', message });
  const { limit, days } = forecast(tables, script);
  const growths = growthsOf(tables, script);
  if (days !== undefined) {
    // Any new table brings it a day nearer.
    if (old && (forecast(old.tables, old.script).days ?? Infinity) * 0.9 <= days) return [];
    const largest = growths.toSorted((a, b) => shardsOf(b, days * 24) - shardsOf(a, days * 24));
    const shares = largest.map((each) => `${each.name} has ${shardsOf(each, days * 24)}`);
    return [
      warning(
        `after about ${days} day(s) of rows the cluster reaches its limit of ${limit}, and an insert that needs a new partition fails. By then ${someOf(shares, 3)}. Use fewer shards or longer periods, drop partitions with a lifecycle rule, or add nodes.`,
      ),
    ];
  }
  const bounded = (all: readonly Growth[]): Growth[] => all.filter((each) => !isEndless(each));
  const before = old && crowdedGroups(bounded(growthsOf(old.tables, old.script)), old.script);
  return [...crowdedGroups(bounded(growths), script)]
    .filter(([group, shards]) => shards > (before?.get(group) ?? 0))
    .map(([group, shards]) =>
      warning(
        `each node of the group ${group} will hold about ${shards}, which is more than ${SHARD_LIMIT} (${shardsPerNode(script)}). Use fewer shards, or give the group more nodes.`,
      ),
    );
}

/** The partitioned tables whose number of partitions the definition does not tell. */
export const withUnknownGrowth = (tables: readonly Relation[], script: Script): Relation[] =>
  tables.filter((table) => table.partitionedBy.length > (growthOf(table, script).period ? 1 : 0));
