/**
 * The table of tasks, and how their results reach the metrics. The nodes have no access to Kubernetes' API, and a Job's own
 * status says nothing while an injected proxy keeps it running. So a task sets flags in the state ConfigMap, which the sidecars mount.
 */
import type { Result } from './reasons';

/**
 * Every list of tasks derives from this one. `source` is the module under sidecar/tasks that is loaded for it. It runs as
 * the ServiceAccount `crate-<account>-<cluster>`. A task that is `live` sends SQL to the cluster's nodes, as their administrator.
 */
export const TASKS = {
  converge: { source: 'converge/index.ts', account: 'tasks', live: true },
  backup: { source: 'backup/index.ts', account: 'tasks', live: true },
  lifecycle: { source: 'lifecycle/index.ts', account: 'tasks', live: true },
  rollout: { source: 'rollout/index.ts', account: 'rollout', live: true },
  schedule: { source: 'migrations/schedule.ts', account: 'tasks', live: true },
  drill: { source: 'drill/index.ts', account: 'drill', live: false },
} as const;

export type TaskName = keyof typeof TASKS;
export type LiveTask = { [Name in TaskName]: (typeof TASKS)[Name]['live'] extends true ? Name : never }[TaskName];
/** A live task of which a cluster has at most one, with one record and one name. Each schedule has its own. */
export type SingleTask = Exclude<LiveTask, 'schedule'>;

export const TASK_NAMES = Object.keys(TASKS) as TaskName[];
/** A name that is not in the table counts as live, so that no check skips it. */
export const isLive = (task: string): boolean => TASKS[task as TaskName]?.live !== false;
export const LIVE_TASKS = TASK_NAMES.filter(isLive) as LiveTask[];

export const STATE_DIR = '/etc/crate/state';

/** Set while a blank cluster is held back, because its store has another cluster's backups or cannot be read. */
export const HELD_KEY = 'CRATE_HELD';

/** Set while a task's pod gets through to the port where nodes join with no login. */
export const TRANSPORT_OPEN_KEY = 'CRATE_TRANSPORT_OPEN';

/** A flag is set while its key exists. The keys are also variables of the `crate` container, which ignores them. */
export const flagKey = (task: LiveTask, flag: 'failed' | 'waiting'): string => `CRATE_${task}_${flag}`.toUpperCase();

/** A merge patch for the state ConfigMap. A failure stays until a run ends without one, so that an alert outlasts each retry. */
export function flagsPatch(
  task: LiveTask,
  result: Result,
  hasEnded = result !== 'waiting',
): { data: Record<string, string | null> } {
  const flag = (name: 'failed' | 'waiting'): Record<string, string | null> => ({
    [flagKey(task, name)]: result === name ? 'true' : null,
  });
  return { data: { ...flag('waiting'), ...((hasEnded || result === 'failed') && flag('failed')) } };
}
