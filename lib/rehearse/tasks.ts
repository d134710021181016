/** Runs the cluster's own tasks in this process, with Kubernetes in memory and a clock that skips their pauses. */
import { randomBytes } from 'node:crypto';
import type { GroupConfig, TaskConfig, TaskRecord } from '../../sidecar/shared/contract';
import { log } from '../../sidecar/shared/log';
import { shortHash } from '../../sidecar/shared/naming';
import type { Reason, StepName } from '../../sidecar/shared/reasons';
import type { RequestAs } from '../../sidecar/shared/sql';
import { converge } from '../../sidecar/tasks/converge';
import { lifecycleTask } from '../../sidecar/tasks/lifecycle';
import { scheduleTask } from '../../sidecar/tasks/migrations/schedule';
import type { Context, World } from '../../sidecar/tasks/runtime/context';
import { run, type Task } from '../../sidecar/tasks/runtime/run';
import { MemoryKube, TASKS_CONFIG_MAP } from './kube';
import type { Server } from './server';

/** All that the tasks are told. With no store, group or Secret of the real cluster, they reach for nothing outside. */
export type Input = Pick<TaskConfig, 'version' | 'principals' | 'settings' | 'migrations' | 'schedules' | 'lifecycle'>;

/** Gets each statement of a migration or a schedule before it is sent, and gives the one to send. */
export type Adapter = (statement: string) => Promise<string>;

export interface Failure {
  readonly step: StepName;
  readonly reason: Reason;
}

/** Nothing else happens on the server, so a task whose pauses add up to this waits for something that will not come. */
const ENDLESS_MS = 300_000;

/** Hashing one takes as long as twenty other statements. */
const SETS_PASSWORD = /^ALTER USER \S+ SET \(password = \?\)$/;

class Endless extends Error {}

const failuresIn = ({ steps = [] }: Pick<TaskRecord, 'steps'>): Failure[] =>
  steps.flatMap(({ step, result, reasons }) => (result === 'done' ? [] : reasons.map((reason) => ({ step, reason }))));

/** Converge drains a node with a name such as `data-hot-0` unless a group has it. */
function groupAround(node: string): GroupConfig[] {
  const [, nodePrefix, ordinal] = /^(data-.+-)(\d{1,4})$/.exec(node) ?? [];
  return nodePrefix ? [{ statefulSet: node, nodePrefix, data: false, replicas: Number(ordinal) + 1, drain: 0 }] : [];
}

export class Tasks {
  private readonly kube = new MemoryKube();
  private readonly secret = randomBytes(24).toString('hex');
  private skipped = 0;
  private jobs = 0;

  constructor(
    private readonly server: Server,
    private readonly adapt: Adapter,
  ) {}

  converge(input: Input): Promise<Failure[]> {
    return this.run(input, { name: 'converge', pass: converge, configMap: TASKS_CONFIG_MAP });
  }

  schedule(input: Input, name: string): Promise<Failure[]> {
    return this.run(input, scheduleTask(TASKS_CONFIG_MAP, name, `job-${++this.jobs}`));
  }

  lifecycle(input: Input): Promise<Failure[]> {
    return this.run(input, { name: 'lifecycle', pass: lifecycleTask(), configMap: TASKS_CONFIG_MAP });
  }

  /** For a step that runs by itself. */
  context(input: Input): Context {
    const config: TaskConfig = {
      ...input,
      revision: shortHash(input),
      stateConfigMap: 'state',
      sql: { via: 'exec', pods: [], url: this.server.url.href },
      systemPassword: { name: 'system', key: 'password', generated: false },
      groups: this.server.nodeNames.flatMap(groupAround),
    };
    this.kube.configure(config, this.secret);
    return { ...this.world(), config };
  }

  private world(): World {
    const until = this.skipped + ENDLESS_MS;
    const sleep = async (milliseconds: number): Promise<void> => {
      this.server.check();
      if ((this.skipped += milliseconds) > until) throw new Endless();
    };
    const route = async (body: string): Promise<string> => {
      const { as, report, stmt = '' } = JSON.parse(body) as Partial<RequestAs & { stmt: string }>;
      if (this.server.trustsAll && SETS_PASSWORD.test(stmt)) return '{"cols":[]}';
      if (!as || !report) return this.server.post(body);
      return this.server.postAs({ as: { ...as, stmt: await this.adapt(as.stmt) }, report });
    };
    return {
      kube: this.kube,
      clock: { now: () => Date.now() + this.skipped, sleep },
      routes: () => Promise.resolve([route]),
    };
  }

  /** Gives the reasons of the steps that are not done. The tasks' log would get into the command's output. */
  private async run(input: Input, task: Task): Promise<Failure[]> {
    const { config: _, ...world } = this.context(input);
    const loud = { ...log };
    for (const level of Object.keys(log) as (keyof typeof log)[]) log[level] = () => undefined;
    let latest: Parameters<Task['pass']>[1] | undefined;
    try {
      return failuresIn(await run(world, { ...task, pass: (context, steps) => task.pass(context, (latest = steps)) }));
    } catch (cause) {
      if (cause instanceof Endless) return failuresIn({ steps: latest?.reports });
      throw cause;
    } finally {
      Object.assign(log, loud);
      this.server.check();
    }
  }
}
