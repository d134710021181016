/** Reads what the tasks last reported, from the annotations of the state ConfigMap. */
import { RECORDS, type GoodBackup, type Recovery, type TaskRecord } from '../../sidecar/shared/contract';
import type { Reason, StepReport } from '../../sidecar/shared/reasons';
import type { ConfigMap } from '../kube/reader';
import { readLifecycle, type LifecycleRecords } from './lifecycle';
import { scheduleRecords } from './migrations';
import type { Observation } from './observe';
import { stepsFromMessage } from './records-0.1.0';

export type Report = TaskRecord & { readonly steps: readonly StepReport[] };

export interface Records {
  readonly converge?: Report;
  readonly backup?: Report;
  /** Its message is the snapshot's name. */
  readonly goodBackup?: GoodBackup;
  readonly recovery?: Recovery;
  readonly lifecycle?: LifecycleRecords;
  readonly schedules?: ReadonlyMap<string, TaskRecord>;
}

export function readRecords(state: ConfigMap | undefined): Records {
  const read = <Value = TaskRecord>(annotation: string): Value | undefined => {
    const json = state?.metadata.annotations?.[annotation];
    return json ? (JSON.parse(json) as Value) : undefined;
  };
  const [converge, backup] = [read(RECORDS.converge), read(RECORDS.backup)].map(
    (record) => record && { ...record, steps: record.steps ?? stepsFromMessage(record) },
  );
  return {
    converge,
    backup,
    goodBackup: read<GoodBackup>(RECORDS.goodBackup),
    recovery: read<Recovery>(RECORDS.recovery),
    lifecycle: readLifecycle(state),
    schedules: scheduleRecords(state),
  };
}

/** The last converge, unless it ran for an earlier commit. */
export const currentConverge = ({ records: { converge }, config }: Observation): Report | undefined =>
  converge?.revision === config?.revision ? converge : undefined;

export const reasonsOf = <Code extends Reason['code']>(
  report: Report | undefined,
  code: Code,
): Extract<Reason, { code: Code }>[] =>
  (report?.steps ?? [])
    .flatMap(({ reasons }) => reasons)
    .filter((reason): reason is Extract<Reason, { code: Code }> => reason.code === code);
