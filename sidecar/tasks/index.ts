/** Starts a task. Each one's code is loaded only when it runs, so a cluster carries only that of its own tasks. */
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT_FAILED, type TaskRecord } from '../shared/contract';
import { TASK_NAMES, TASKS, type TaskName } from '../shared/tasks';
import { Kube } from './runtime/kube';
import { ping } from './runtime/ping';
import { routes } from './runtime/routes';
import { run, type Pass, type Task } from './runtime/run';

/** Runs a task to its end, and returns its exit code. `argument` is a revision, or the name of a schedule. */
export async function runTask(name: string, configMap?: string, argument?: string): Promise<number> {
  if (!configMap || !Object.hasOwn(TASKS, name) || (name === 'schedule' && !argument))
    throw new Error(`Usage: crate-control [${TASK_NAMES.join('|')} CONFIGMAP [REVISION or SCHEDULE]]`);
  const world = { kube: new Kube(), clock: { now: Date.now, sleep }, routes, ping };
  const loop = (task: Task['name'], pass: Pass): Promise<TaskRecord> =>
    run(world, { name: task, pass, configMap, revision: argument });
  const starts: Record<TaskName, () => Promise<TaskRecord>> = {
    converge: async () => loop('converge', (await import('./converge/index.js')).converge),
    backup: async () => loop('backup', (await import('./backup/index.js')).backupTask()),
    lifecycle: async () => loop('lifecycle', (await import('./lifecycle/index.js')).lifecycleTask()),
    rollout: async () => loop('rollout', (await import('./rollout/index.js')).rolloutTask()),
    schedule: () =>
      import('./migrations/schedule.js').then(({ scheduleTask, jobOf }) =>
        run(world, scheduleTask(configMap, argument!, jobOf(process.env))),
      ),
    drill: () => import('./drill/index.js').then(({ drillOn, podNode }) => drillOn(podNode(), world, configMap)),
  };
  return (await starts[name as TaskName]()).result === 'failed' ? EXIT_FAILED : 0;
}
