/**
 * The loop of a task. Each pass reads the configuration afresh and moves towards it, so a run from before a commit
 * never works against it, and two runs at once do no harm.
 */
import { TASK_CONFIG_KEY, type TaskConfig, type TaskRecord } from '../../shared/contract';
import { log, messageOf } from '../../shared/log';
import { Waiting } from '../../shared/step-error';
import type { LiveTask } from '../../shared/tasks';
import type { Context, World } from './context';
import { publish, recordOf } from './records';
import { SHORTEST_PAUSE, Steps } from './steps';

/** One attempt at all that is left to do. What takes long goes on in CrateDB, and a later pass looks at it again. */
export type Pass = (context: Context, steps: Steps) => Promise<void>;

export interface Task {
  /** Where a schedule leaves its record, since each has its own. */
  readonly publish?: (context: Context, record: TaskRecord) => Promise<void>;
  readonly name: LiveTask;
  readonly pass: Pass;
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

/** Runs the task to its end, and returns its last record. */
export async function run(world: World, task: Task): Promise<TaskRecord> {
  const { kube, clock } = world;
  const started = clock.now();
  const readConfig = async (): Promise<TaskConfig> =>
    JSON.parse((await kube.get('ConfigMap', task.configMap)).data?.[TASK_CONFIG_KEY] ?? '') as TaskConfig;
  let round = { steps: new Steps(clock), revision: '', since: started };
  let awaited = task.revision;
  let told: string | undefined;

  for (; ; await clock.sleep(clock.now() - started < QUICK_PHASE_MS ? SHORTEST_PAUSE : 10_000)) {
    const config = await readConfig().catch((cause: unknown) =>
      log.warn(`Cannot read the configuration: ${messageOf(cause)}`),
    );
    if (!config || (awaited && awaited !== config.revision && clock.now() - started < REVISION_WAIT_MS)) continue;
    awaited = undefined;
    if (round.revision !== config.revision)
      round = { steps: new Steps(clock), revision: config.revision, since: clock.now() };
    if (clock.now() - round.since > REPEAT_MS) {
      round.steps.forgetEnded();
      round.since = clock.now();
    }

    const { steps } = round;
    const context = { ...world, config };
    await steps.repeat(task.name, async () => {
      await task.pass(context, steps);
      // A commit that landed during this pass gets a pass of its own, which undoes anything outdated.
      if ((await readConfig()).revision !== config.revision) throw new Waiting({ code: 'config-changed' });
    });

    const record = recordOf(context, steps.result, steps.reports);
    const line = `${record.result}${record.message && ` - ${record.message.replaceAll('\n', '; ')}`}`;
    if (steps.ended || line !== told) {
      log[record.result === 'failed' ? 'error' : 'info'](line);
      await (
        task.name === 'schedule' ? task.publish?.(context, record) : publish(context, task.name, record, steps.ended)
      )?.catch((cause: unknown) => log.warn(`Cannot record the result: ${messageOf(cause)}`));
    }
    if (steps.ended) return record;
    told = line;
  }
}
