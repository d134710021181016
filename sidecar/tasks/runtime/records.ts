/** What tasks leave on the state ConfigMap, for `status` and for each other. */
import { RECORDS, type TaskRecord } from '../../shared/contract';
import type { Result, StepReport } from '../../shared/reasons';
import { explainSteps } from '../../shared/reasons/words';
import { StepError } from '../../shared/step-error';
import { flagsPatch, type SingleTask } from '../../shared/tasks';
import type { Context } from './context';

/** Kubernetes allows an object 256 KiB of annotations, so lists and foreign text are cut. */
const MOST_ITEMS = 50;
const LONGEST_DETAIL = 600;
export const MOST_RECORDED_TABLES = 500;

/** The pauses grow, and together stay well below the time between two renewals of the lease. */
const CONFLICT_PAUSE_MS = 50;
const MOST_CONFLICTS = 10;

/** Runs a read and a write again if another task wrote between them, since all share the state ConfigMap. */
export async function retryOnConflict<Outcome>({ clock }: Context, update: () => Promise<Outcome>): Promise<Outcome> {
  for (let tries = 1; ; await clock.sleep(tries++ * CONFLICT_PAUSE_MS)) {
    try {
      return await update();
    } catch (cause) {
      const reason = cause instanceof StepError ? cause.reason : undefined;
      if (reason?.code !== 'api-refused' || reason.status !== 409 || tries === MOST_CONFLICTS) throw cause;
    }
  }
}

export function annotate(
  { kube, config }: Context,
  annotation: string,
  value: object | null,
  resourceVersion?: string,
): Promise<void> {
  return kube.patch('ConfigMap', config.stateConfigMap, {
    metadata: { resourceVersion, annotations: { [annotation]: value && JSON.stringify(value) } },
  });
}

/** Leaves a task's record for `status`, and its flags for the metrics, in one change. */
export function publish(
  { kube, config }: Context,
  task: SingleTask,
  record: TaskRecord,
  hasEnded?: boolean,
): Promise<void> {
  return kube.patch('ConfigMap', config.stateConfigMap, {
    metadata: { annotations: { [RECORDS[task]]: JSON.stringify(record) } },
    ...flagsPatch(task, record.result, hasEnded),
  });
}

/** The value of an annotation, and the version of the ConfigMap that it was read from. */
export async function annotationOf<Value>(
  { kube, config }: Context,
  annotation: string,
): Promise<{ value?: Value; version: string }> {
  const { metadata } = await kube.get('ConfigMap', config.stateConfigMap);
  const text = metadata.annotations?.[annotation];
  return { value: text ? (JSON.parse(text) as Value) : undefined, version: metadata.resourceVersion };
}

/** A record that is fit to show: text from outside has lost any secret that it quoted. */
export function recordOf({ kube, config, clock }: Context, result: Result, reports: readonly StepReport[]): TaskRecord {
  const steps = JSON.parse(JSON.stringify(reports), (key, value: unknown) => {
    if (key === 'detail') return kube.redacted(String(value)).replace(/\s+/g, ' ').slice(0, LONGEST_DETAIL);
    return Array.isArray(value) ? value.slice(0, MOST_ITEMS) : value;
  }) as StepReport[];
  const at = new Date(clock.now()).toISOString();
  return { result, message: explainSteps(steps).join('\n'), revision: config.revision, at, steps };
}
