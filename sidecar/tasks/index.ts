/** Starts a task. Each one's code is loaded only when it runs, so a cluster carries only that of its own tasks. */
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT_FAILED } from '../shared/contract';
import { TASK_NAMES, TASKS, type TaskName } from '../shared/tasks';
import { Kube } from './runtime/kube';
import { routes } from './runtime/routes';
import { run, type Pass, type Task } from './runtime/run';

/** Runs a task to its end, and returns its exit code. `argument` is a revision, or the name of a schedule. */
export async function runTask(name: string, configMap?: string, argument?: string): Promise<number> {
  if (!configMap || !Object.hasOwn(TASKS, name) || (name === 'schedule' && !argument))
    throw new Error(`Usage: crate-control [${TASK_NAMES.join('|')} CONFIGMAP [REVISION or SCHEDULE]]`);
  const loop = async (task: Task['name'], pass: Pass): Promise<number> => {
    const world = { kube: new Kube(), clock: { now: Date.now, sleep }, routes };
    const { result } = await run(world, { name: task, pass, configMap, revision: argument });
    return result === 'done' ? 0 : EXIT_FAILED;
  };
  const starts: Record<TaskName, () => Promise<number>> = {
    converge: async () => loop('converge', (await import('./converge/index.js')).converge),
    backup: async () => loop('backup', (await import('./backup/index.js')).backupTask()),
    lifecycle: async () => loop('lifecycle', (await import('./lifecycle/index.js')).lifecycleTask()),
    rollout: async () => loop('rollout', (await import('./rollout/index.js')).rolloutTask()),
    schedule: async () => (await import('./migrations/schedule.js')).runSchedule(configMap, argument!),
    drill: async () => (await import('./drill/index.js')).runDrill(configMap),
  };
  return starts[name as TaskName]();
}
