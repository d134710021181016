/**
 * How the tasks' results reach the metrics. The nodes have no access to Kubernetes' API, and a Job's own status says
 * nothing while an injected proxy keeps it running. So a task sets flags in the state ConfigMap, which the sidecars mount.
 */
import type { Result } from './reasons';

export const STATE_DIR = '/etc/crate/state';

/** Set while a blank cluster is held back, because its store has another cluster's backups or cannot be read. */
export const HELD_KEY = 'CRATE_HELD';

export const TASKS = ['converge', 'backup', 'rollout', 'lifecycle', 'schedule'] as const;

type Task = (typeof TASKS)[number];

/** A flag is set while its key exists. The keys are also variables of the `crate` container, which ignores them. */
export const flagKey = (task: Task, flag: 'failed' | 'waiting'): string => `CRATE_${task}_${flag}`.toUpperCase();

/** A merge patch for the state ConfigMap. A failure stays until a run succeeds, so that an alert outlasts each retry. */
export function flagsPatch(task: Task, result: Result): { data: Record<string, string | null> } {
  const [failed, waiting] = [flagKey(task, 'failed'), flagKey(task, 'waiting')];
  return {
    data:
      result === 'waiting' ? { [waiting]: 'true' } : { [waiting]: null, [failed]: result === 'failed' ? 'true' : null },
  };
}
