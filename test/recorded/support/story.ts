/** Runs the real tasks in this process, against CrateDB while recording and against the recording otherwise. */
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { MemoryKube, TASKS_CONFIG_MAP } from '../../../lib/rehearse/kube';
import { BACKUP_MOUNT } from '../../../lib/spec/cluster';
import { RECORDS, TASK_CONFIG_KEY, type TaskConfig, type TaskRecord } from '../../../sidecar/shared/contract';
import { SCHEDULE_RECORD, SQL_USER } from '../../../sidecar/shared/migrations';
import { sqlOver } from '../../../sidecar/shared/sql';
import type { Task } from '../../../sidecar/tasks/runtime/run';
import { ROOT } from '../../support/process';
import { LocalCluster } from './crate';
import { TODAY, type Release } from './release';
import { player, recorder, type Question, type Tape } from './tape';

const RECORDING = process.env.RECORD_SQL === '1';
/** A run that lasts this long by its own clock is taken never to end. */
const ENDLESS_MS = 1_200_000;

/** The `spec` of a cluster file in test/fixtures/faults. */
export const fault = (file: string) => parse(readFileSync(join(ROOT, 'test/fixtures/faults', file), 'utf8')).spec;

/** Each reason of a record, as `step: code`. */
export const codes = ({ steps = [] }: TaskRecord) =>
  steps.flatMap(({ step, reasons }) => reasons.map(({ code }) => `${step}: ${code}`));

interface RunOptions {
  /** Called between passes with what the run has recorded. If it gives true, the run is killed. */
  readonly between?: (record: TaskRecord) => unknown;
  /** An injected fault: a text that it returns takes the place of CrateDB's answer. */
  readonly intercept?: (stmt: string) => string | undefined;
  /** Called before each statement, while the run stands still. If it gives true, the run dies there and cleans up nothing. */
  readonly before?: (stmt: string) => unknown;
  /** A backup that no CronJob has started. */
  readonly byHand?: boolean;
  /** Changes a request on its way, as a fault of the sidecar would. */
  readonly alter?: (question: Question) => Question;
}

class Killed extends Error {}

/** The password of the migrations' user is random, and a replay has to send the same. */
function questionOf(body: string): Question {
  const { as, report, ...plain } = JSON.parse(body);
  const { stmt, args } = report ?? plain;
  const isPassword = stmt.startsWith(`ALTER USER ${SQL_USER} SET (password`);
  return {
    stmt,
    args: isPassword ? ['made-up'] : args.length > 0 ? args : undefined,
    as: as && { ...as, password: 'made-up' },
  };
}

export class Story {
  kube = new MemoryKube();
  /** Whose renderer and tasks run. To upgrade, set it and commit again. */
  release: Release = TODAY;
  /** The statements that the tasks have sent. */
  readonly sent: string[] = [];
  /** The tasks' clock moves only when they sleep, so a replay takes every turn that the recording took. */
  now = Date.UTC(2027, 0, 15);
  private config!: TaskConfig;

  constructor(
    private readonly tape: Tape,
    private readonly cluster?: LocalCluster,
    private readonly startSecond?: () => Promise<LocalCluster>,
  ) {}

  /** Loses the namespace: the nodes with their disks, the state and the Secrets. Only the stores stay. */
  async lose() {
    await this.cluster?.replace();
    this.kube = new MemoryKube();
  }

  /** Another blank cluster, in another Kubernetes and on the same stores. It starts at this one's time. */
  async second() {
    const tape = {
      ...this.tape,
      ask: (question, seconds) => this.tape.ask({ ...question, second: true }, seconds),
    } as Tape;
    return Object.assign(new Story(tape, await this.startSecond?.()), { now: this.now, release: this.release });
  }

  /** Renders the spec of a cluster file, and applies it. */
  commit(spec: object) {
    this.apply(this.release.render(spec));
  }

  apply(objects: any[]) {
    const text: string = objects.map((object) => object.data?.[TASK_CONFIG_KEY]).find(Boolean);
    // CrateDB looks for a relative location under its `path.repo`.
    this.config = JSON.parse(text.replaceAll(`${BACKUP_MOUNT}/`, ''));
    this.kube.configure(this.config, 'made-up');
  }

  converge(options?: RunOptions) {
    return this.run('converge', options);
  }

  backup(options?: RunOptions) {
    return this.run('backup', options);
  }

  /** One pod of a schedule's Job. */
  schedule(name: string, job: string, options?: RunOptions) {
    return this.runTask(
      this.release.scheduleTask(TASKS_CONFIG_MAP, name, job),
      () => this.annotation(SCHEDULE_RECORD + name),
      options,
    );
  }

  lifecycle(options?: RunOptions) {
    return this.run('lifecycle', options);
  }

  record(name: keyof typeof RECORDS): TaskRecord {
    return this.annotation(RECORDS[name]);
  }

  private annotation(key: string): TaskRecord {
    const { annotations } = this.kube.objects.get(`ConfigMap/${this.config.stateConfigMap}`).metadata;
    return JSON.parse(annotations?.[key] ?? 'null');
  }

  /** Runs statements as the superuser. */
  async sql(...statements: string[]) {
    for (const stmt of statements) await this.column(stmt);
  }

  rows(stmt: string): Promise<any[]> {
    return sqlOver(() => this.tape.ask({ stmt }, 60))(stmt);
  }

  async column(stmt: string): Promise<any[]> {
    return (await this.rows(stmt)).map((row) => Object.values(row)[0]);
  }

  /** What comes of a statement for a client that logs in with `user:password`. */
  async as(login: string, stmt = 'SELECT 1') {
    const answer = await this.tape.ask({ stmt, login }, 60);
    return !answer.startsWith('{') ? 'no login' : JSON.parse(answer).error ? 'refused' : 'ok';
  }

  /** The names of the snapshots that hold data, in every repository. */
  snapshots(): Promise<string[]> {
    return this.column("SELECT DISTINCT name FROM sys.snapshots WHERE name NOT LIKE 'entry-%' ORDER BY 1");
  }

  /** Asks until the query gives true. */
  async until(stmt: string) {
    while (!(await this.column(stmt))[0]) await this.pause(1500);
  }

  /** Changes the files of the stores. A replay has none, and holds what CrateDB made of the change. */
  async inStores(action: (folder: string) => unknown) {
    if (this.cluster) await action(this.cluster.stores);
  }

  private async pause(milliseconds: number) {
    if (this.cluster) await sleep(Math.min(milliseconds / 2, 1000));
  }

  private run(name: 'converge' | 'backup' | 'lifecycle', options?: RunOptions) {
    const { converge, lifecycleTask, backupTask } = this.release;
    const pass =
      name === 'converge'
        ? converge
        : name === 'lifecycle'
          ? lifecycleTask()
          : backupTask('0000', options?.byHand ? 'manual' : 'auto');
    return this.runTask({ name, pass, configMap: TASKS_CONFIG_MAP }, () => this.record(name), options);
  }

  async runTask(task: Task, record: () => TaskRecord, { between, intercept, before, alter }: RunOptions = {}) {
    const started = (this.now += 60_000);
    const clock = {
      now: () => this.now,
      sleep: async (milliseconds: number) => {
        this.tape.check();
        if (this.now - started > ENDLESS_MS) throw new Error(`${task.name} does not end: ${record().message}`);
        if ((await between?.(record())) === true) throw new Killed();
        await this.pause(milliseconds);
        this.now += milliseconds;
      },
    };
    let die: () => void;
    const death = new Promise<void>((resolve) => (die = resolve));
    // A dead run's timer must not renew its turn.
    const { client, run } = this.release;
    const api = client(this.kube);
    const kube = Object.create(api);
    kube.patch = (...args: Parameters<MemoryKube['patch']>) => api.patch(...args);
    void death.then(() => (kube.get = () => new Promise(() => undefined)));
    const route = async (body: string, seconds: number) => {
      const question = questionOf(body);
      const { stmt } = question.as ?? question;
      if ((await before?.(stmt)) === true) return new Promise<never>(() => die());
      this.sent.push(stmt);
      // A busy machine must not make the two-second probe of a node fail.
      return intercept?.(stmt) ?? this.tape.ask(alter?.(question) ?? question, Math.max(seconds, 10));
    };
    await Promise.race([death, run({ kube, clock, routes: async () => [route] }, task)]).catch((cause: unknown) => {
      if (!(cause instanceof Killed)) throw cause;
    });
    this.tape.check();
    return record();
  }
}

/** Gives the function that declares a file's tests. Each starts on a blank cluster, and has its own recording. */
export function stories(folder: string, nodes: number | readonly string[] = 1) {
  const cluster = RECORDING ? new LocalCluster() : undefined;
  beforeAll(() => cluster?.start(nodes), 600_000);
  afterAll(() => cluster?.stop());
  let other: LocalCluster | undefined;

  async function startSecond() {
    other = new LocalCluster(cluster!.stores);
    onTestFinished(() => other!.stop());
    await other.start(1);
    return other;
  }

  function tapeOf(file?: string) {
    if (!cluster) return player(file!);
    const send = ({ login, as, second, ...body }: Question, seconds: number) => {
      const target = second ? other! : cluster;
      return as
        ? target.postAs(JSON.stringify({ as, report: { stmt: body.stmt, args: body.args ?? [] } }), seconds)
        : target.post(JSON.stringify(body), seconds, login);
    };
    return recorder(file, cluster.release.version, async (question, seconds) =>
      (await send(question, seconds))
        .replaceAll(cluster.folder, '/scratch')
        .replaceAll(`"${hostname()}"`, '"localhost"'),
    );
  }

  async function blank(tape: Tape) {
    await cluster?.reset();
    return new Story(tape, cluster, cluster && startSecond);
  }

  const story = (recording: string, title: string, body: (db: Story) => Promise<void>) =>
    test(`${recording}: ${title}`, { timeout: 600_000 }, async () => {
      const tape = tapeOf(join(__dirname, '../recordings', folder, `${recording}.jsonl`));
      await body(await blank(tape));
      tape.close();
    });

  let day = 0;
  /** Each on a day of its own. The nodes' logs outlast a reset, and a statement is known there by its time. */
  async function later() {
    const db = await blank(tapeOf());
    db.now += ++day * 86_400_000;
    return db;
  }

  /** A test that is too long to keep, or has no fixed order. It runs only while recording, and may start afresh often. */
  story.live = (title: string, body: (blank: () => Promise<Story>) => Promise<void>) =>
    test.skipIf(!cluster)(`live: ${title}`, { timeout: 1_800_000 }, () => body(later));
  return story;
}
