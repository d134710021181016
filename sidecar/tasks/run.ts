/**
 * The loop of a task. Each pass reads the configuration afresh and moves towards it, so a run from before a commit
 * never works against it, and two runs at once do no harm.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { TASK_CONFIG_KEY, type TaskConfig, type TaskRecord } from '../contract';
import { log, messageOf } from '../log';
import type { Kube } from './kube';
import { writeRecord } from './records';
import { Waiting, type Context } from './step';
import { Steps } from './steps';

/** One attempt at all that is left to do. It does not wait for anything. */
export type Pass = (context: Context, steps: Steps) => Promise<void>;

export interface Task {
  readonly name: string;
  readonly pass: Pass;
  /** The annotation for its results. */
  readonly record: string;
  readonly configMap: string;
  /** The revision that a Job was made for. It may be applied before the ConfigMap is. */
  readonly revision?: string;
}

/** After this long, another revision in the ConfigMap is taken to be a newer one. */
const REVISION_WAIT_MS = 120_000;
/** During a long wait, such as a drain, the finished steps run again this often. */
const REPEAT_MS = 300_000;
/** Passes are quick at first, and slower once the wait has proved long. */
const QUICK_PHASE_MS = 600_000;

export async function run(kube: Kube, task: Task): Promise<Pick<TaskRecord, 'result' | 'message'>> {
  const started = Date.now();
  const readConfig = async (): Promise<TaskConfig> =>
    JSON.parse((await kube.get('ConfigMap', task.configMap)).data?.[TASK_CONFIG_KEY] ?? '') as TaskConfig;
  let round = { steps: new Steps(), revision: '', since: started };
  let awaited = task.revision;
  let told: string | undefined;

  for (; ; await sleep(Date.now() - started < QUICK_PHASE_MS ? 1500 : 10_000)) {
    const config = await readConfig().catch((cause: unknown) =>
      log.warn(`Cannot read the configuration: ${messageOf(cause)}`),
    );
    if (!config || (awaited && awaited !== config.revision && Date.now() - started < REVISION_WAIT_MS)) continue;
    awaited = undefined;
    if (round.revision !== config.revision || Date.now() - round.since > REPEAT_MS)
      round = { steps: new Steps(), revision: config.revision, since: Date.now() };

    const { steps } = round;
    const context = { kube, config };
    await steps.repeat(task.name, async () => {
      await task.pass(context, steps);
      // A commit that landed during this pass gets a pass of its own, which undoes anything outdated.
      if ((await readConfig()).revision !== config.revision) throw new Waiting('the configuration has changed');
    });

    const finished = !steps.has('waiting');
    const result = steps.has('failed') ? 'failed' : finished ? 'done' : 'waiting';
    const message = kube.redacted(steps.summary());
    if (finished || message !== told) {
      log[result === 'failed' ? 'error' : 'info'](`${result}${message && ` - ${message.replaceAll('\n', '; ')}`}`);
      await writeRecord(context, task.record, result, message).catch((cause: unknown) =>
        log.warn(`Cannot record the result: ${messageOf(cause)}`),
      );
    }
    if (finished) return { result, message };
    told = message;
  }
}
