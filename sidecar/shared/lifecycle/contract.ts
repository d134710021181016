/** What the renderer, the lifecycle task and `status` share about retention and tiering. */
import { compareVersions, lineOf } from '../version';

export interface LifecycleStep {
  /** Counted from the end of a partition's period. */
  readonly afterHours: number;
  readonly moveTo?: string;
  readonly replicas?: string;
  readonly optimize?: true;
  readonly drop?: true;
  readonly archive?: true;
}

export interface LifecycleRule {
  /** A schema and a table. */
  readonly table: readonly string[];
  readonly column: string;
  /** What one value of the column covers, such as `month` or `14d`, where its definition does not tell. */
  readonly period?: string;
  /** The column that a stated period is checked against. */
  readonly timeColumn?: string;
  readonly dryRun?: true;
  /** From the youngest age to the oldest. Only the last may drop. */
  readonly steps: readonly LifecycleStep[];
}

/** As CrateDB lists it in a snapshot. Neither part can hold a dot. */
export const tableOf = ({ table }: Pick<LifecycleRule, 'table'>): string => table.join('.');

/** The step that drops partitions, unless the rule only reports. */
export const activeDrop = (rule: LifecycleRule | undefined): LifecycleStep | undefined =>
  rule?.dryRun ? undefined : rule?.steps.find(({ drop }) => drop);

/** Earlier releases cannot restore a partition under another name, or then create other tables too. */
export const canReadBack = (version: string): boolean =>
  compareVersions(version, lineOf(version) === '5.10' ? '5.10.1' : '5.9.10') >= 0;

/** 6.0 leaves the table's definition out of a snapshot of partitions. It restores such a snapshot itself, but no later release does. */
export const losesArchives = (version: string): boolean => lineOf(version) === '6.0';

/** What the renderer adds to a schedule, in a cluster whose rules drop partitions. */
export interface RollUp {
  /** The tables and views from which it writes into another table, as `schema.table`. */
  readonly reads?: readonly string[];
}

export const ACTIONS = ['move', 'replicas', 'optimize', 'archive', 'drop'] as const;

export type Action = (typeof ACTIONS)[number];

/** Numbers of partitions. */
export type Counts = Readonly<Partial<Record<Action, number>>>;

/** How a table stood when a pass last looked at it. */
export interface TableProgress {
  readonly table: string;
  readonly at: string;
  /** Absent while the table does not exist. */
  readonly partitions?: number;
  readonly dryRun?: true;
  readonly due: Counts;
  /** When the first and the last of the periods that are due to be dropped begin. */
  readonly dropping?: readonly [string, string];
  /** The partitions that are left alone, although a step is due for them. */
  readonly closed?: number;
  /** Those whose value is NULL, and so have no age. */
  readonly ageless?: number;
  /** Those from before 1971, which are not dropped without an archive. */
  readonly misdated?: number;
  /** Those whose value is no date, or under a stated period one from before 1971. */
  readonly undated?: { readonly partitions: number; readonly example: string };
  /** Those that a stated period makes due, and whose rows have no time, while no later partition is old enough. */
  readonly unfollowed?: number;
  /** Those that a stated period makes due, and whose rows do not confirm it. */
  readonly contradicted?: number;
  /** Those that are old enough to be dropped, and that these schedules have yet to read. */
  readonly unread?: { readonly partitions: number; readonly schedules: readonly string[] };
  /** The last snapshot that was taken because the rule dropped more than before, or from another table. */
  readonly snapshot?: string;
  /** What the last run that changed anything did. */
  readonly last?: { readonly at: string; readonly done: Counts };
}

/** An annotation of the state ConfigMap, with a TableProgress for each rule. */
export const PROGRESS_RECORD = 'cloud.crate.io/lifecycle-tables';
