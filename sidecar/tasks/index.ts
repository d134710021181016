/** Starts a task. Each one's code is loaded only when it runs, so a cluster carries only that of its own tasks. */
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT_FAILED } from '../shared/contract';
import { Kube } from './runtime/kube';
import { routes } from './runtime/routes';
import { run, type Pass, type Task } from './runtime/run';

/** Runs a task to its end, and returns its exit code. `argument` is a revision, or the name of a schedule. */
export async function runTask(name: string, configMap?: string, argument?: string): Promise<number> {
  const usage = new Error(
    'Usage: crate-control [converge|backup|rollout|lifecycle CONFIGMAP [REVISION] | schedule CONFIGMAP NAME | drill CONFIGMAP]',
  );
  if (!configMap) throw usage;
  const loop = async (task: Task['name'], pass: Pass): Promise<number> => {
    const world = { kube: new Kube(), clock: { now: Date.now, sleep }, routes };
    const { result } = await run(world, { name: task, pass, configMap, revision: argument });
    return result === 'done' ? 0 : EXIT_FAILED;
  };
  if (name === 'converge') return loop(name, (await import('./converge/index.js')).converge);
  if (name === 'backup') return loop(name, (await import('./backup/index.js')).backupTask());
  if (name === 'rollout') return loop(name, (await import('./rollout/index.js')).rolloutTask());
  if (name === 'lifecycle') return loop(name, (await import('./lifecycle/index.js')).lifecycleTask());
  if (name === 'drill') return (await import('./drill/index.js')).runDrill(configMap);
  if (name === 'schedule' && argument)
    return (await import('./migrations/schedule.js')).runSchedule(configMap, argument);
  throw usage;
}
