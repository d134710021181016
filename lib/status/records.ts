/** Reads what the tasks last reported, from the annotations of the state ConfigMap. */
import {
  RECORDS,
  type GoodBackup,
  type Recovery,
  type TaskConfig,
  type TaskRecord,
} from '../../sidecar/shared/contract';
import { PROGRESS_RECORD, type TableProgress } from '../../sidecar/shared/lifecycle/contract';
import { SCHEDULE_RECORD } from '../../sidecar/shared/migrations';
import type { Reason, StepReport } from '../../sidecar/shared/reasons';
import { explain } from '../../sidecar/shared/reasons/words';
import { APPROVED_KEY, PROGRESS_KEY, REFUSAL_RECORD, type Refusal } from '../../sidecar/shared/rollout/contract';
import { isEarlier } from '../../sidecar/shared/version';
import type { ConfigMap, Job } from '../kube/reader';

export type Report = TaskRecord & { readonly steps: readonly StepReport[] };

export interface Records {
  readonly converge?: Report;
  readonly backup?: Report;
  /** Its message is the snapshot's name. */
  readonly goodBackup?: GoodBackup;
  readonly recovery?: Recovery;
  readonly lifecycle?: { readonly pass?: TaskRecord; readonly tables: readonly TableProgress[] };
  /** The last run of each schedule, by its name. */
  readonly schedules?: ReadonlyMap<string, TaskRecord>;
}

export function recordIn<Value = TaskRecord>(state: ConfigMap | undefined, annotation: string): Value | undefined {
  const json = state?.metadata.annotations?.[annotation];
  return json ? (JSON.parse(json) as Value) : undefined;
}

/** A stored record without steps has only its message, which is shown as it is. */
function reportOf(state: ConfigMap | undefined, step: 'converge' | 'backup'): Report | undefined {
  const record = recordIn(state, RECORDS[step]);
  const reasons: Reason[] = record?.message ? [{ code: 'unexpected', detail: record.message }] : [];
  return record && { steps: [{ step, result: record.result, reasons }], ...record };
}

export const readRecords = (state: ConfigMap | undefined): Records => ({
  converge: reportOf(state, 'converge'),
  backup: reportOf(state, 'backup'),
  goodBackup: recordIn(state, RECORDS.goodBackup),
  recovery: recordIn<Recovery>(state, RECORDS.recovery),
  lifecycle: {
    pass: recordIn(state, RECORDS.lifecycle),
    tables: recordIn<TableProgress[]>(state, PROGRESS_RECORD) ?? [],
  },
  schedules: new Map(
    Object.keys(state?.metadata.annotations ?? {})
      .filter((key) => key.startsWith(SCHEDULE_RECORD))
      .map((key) => [key.slice(SCHEDULE_RECORD.length), recordIn(state, key)!]),
  ),
});

/** All of it is of the current configuration. */
export interface Rollout {
  readonly job?: Job;
  readonly record?: Report;
  readonly refusal?: Refusal;
  /** Whether pods may take their disks to the configured version. */
  readonly approved: boolean;
  /** Whether the task has begun a rollout, and has not seen it end. */
  readonly underWay: boolean;
}

export function readRollout(config: TaskConfig, job: Job | undefined, state: ConfigMap | undefined): Rollout {
  const current = <Value extends { revision: string }>(annotation: string): Value | undefined => {
    const value = recordIn<Value>(state, annotation);
    return value?.revision === config.revision ? value : undefined;
  };
  const line = state?.data?.[APPROVED_KEY];
  return {
    job,
    record: current<Report>(RECORDS.rollout),
    refusal: current<Refusal>(REFUSAL_RECORD),
    approved: line !== undefined && !isEarlier(line, config.version),
    underWay: state?.data?.[PROGRESS_KEY] !== undefined,
  };
}

export const wordsOf = ({ steps = [] }: TaskRecord): string =>
  steps.flatMap(({ reasons }) => reasons.map(explain)).join('; ');

export const reasonsOf = <Code extends Reason['code']>(
  report: Report | undefined,
  code: Code,
): Extract<Reason, { code: Code }>[] =>
  (report?.steps ?? [])
    .flatMap(({ reasons }) => reasons)
    .filter((reason): reason is Extract<Reason, { code: Code }> => reason.code === code);
