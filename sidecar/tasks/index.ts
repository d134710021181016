import { EXIT_FAILED, RECORDS } from '../contract';
import { backupTask } from './backup';
import { converge } from './converge';
import { Kube } from './kube';
import { run } from './run';

/** Runs a task to its end, and returns its exit code. */
export async function runTask(name: 'converge' | 'backup', configMap: string, revision?: string): Promise<number> {
  const pass = name === 'converge' ? converge : backupTask();
  const { result } = await run(new Kube(), { name, pass, record: RECORDS[name], configMap, revision });
  return result === 'done' ? 0 : EXIT_FAILED;
}
