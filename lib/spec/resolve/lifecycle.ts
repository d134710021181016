import type { LifecycleRule } from '../../../sidecar/shared/lifecycle/contract';
import type { SqlStatement } from '../../../sidecar/shared/migrations';
import { Words } from '../../sql/words';
import type { Spec } from '../schema';
import type { LifecycleSpec } from '../schema/lifecycle';

export interface Lifecycle {
  readonly rules: readonly LifecycleRule[];
  readonly cron: string;
}

const ruleOf = ({ table, column, period, timeColumn, dryRun, steps }: LifecycleSpec): LifecycleRule => ({
  table,
  column,
  period,
  timeColumn,
  dryRun: dryRun || undefined,
  steps: steps.map(({ after, moveTo, replicas, optimize, drop, archive }) => ({
    afterHours: after,
    moveTo,
    replicas,
    optimize: optimize || undefined,
    drop: drop || undefined,
    archive: archive || undefined,
  })),
});

/** The tables and views that a statement reads in order to write another table, as `schema.table`. */
export const copiedBy = ({ sql, writes }: SqlStatement): string[] =>
  (writes ? new Words(sql).sources() : []).map((path) => path.join('.')).filter((name) => name !== writes?.join('.'));

/** Off the full hour, when most backups start. */
export const resolveLifecycle = ({ lifecycle = [], tasks }: Spec): Lifecycle | undefined =>
  lifecycle.length > 0 ? { rules: lifecycle.map(ruleOf), cron: tasks?.lifecycleCron ?? '20 * * * *' } : undefined;
