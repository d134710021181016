/** One cluster of a history: the real tasks on a wiped node, under an id of its own. */
import type { TaskRecord } from '../../sidecar/shared/contract';
import type { Release } from '../recorded/support/release';
import { Story } from '../recorded/support/story';
import type { Question } from '../recorded/support/tape';
import { specOf } from './file';
import type { Run } from './judge';
import type { Cluster, Model } from './model';
import type { Node } from './nodes';
import type { Kill } from './steps';

/** Added to each pause of a task, so that its leases and waits run out after a few passes. */
const HASTE_MS = 14_000;
/** A task that says the same after this many passes, or three minutes by its clock, is left waiting. */
const MOST_IDLE_PASSES = 12;
const MOST_PASSES = 60;

export type Task = 'converge' | 'backup' | 'byHand' | 'lifecycle';

interface Options {
  readonly kill?: Kill;
  /** A killed run is started again at once, as a Job's pod is, and both count as one. */
  readonly retry?: boolean;
  /** A table that is closed while the task runs. */
  readonly closed?: string;
}

export class Site {
  private readonly db: Story;
  private statements: string[] = [];
  /** When the tasks' clock saw each CREATE SNAPSHOT. */
  private readonly taken: [string, number][] = [];
  /** The reasons in the last record. */
  reasons: any[] = [];

  constructor(
    private readonly model: Model,
    readonly node: Node,
    readonly cluster: Cluster,
    id: string,
    release: Release,
  ) {
    const ask = async ({ as, stmt, args = [] }: Question, seconds: number) => {
      if (stmt.startsWith('CREATE SNAPSHOT')) this.taken.push([stmt, this.db.now]);
      // Hashing passwords would take a third of the run.
      if (stmt.endsWith('(password = ?)')) args = [null];
      if (as) this.statements.push(as.stmt);
      if (as) return node.cluster.postAs(JSON.stringify({ as, report: { stmt, args } }), seconds);
      const answer = await node.cluster.post(JSON.stringify({ stmt, args }), seconds);
      return stmt === 'SELECT id, master_node FROM sys.cluster' ? answer.replace(/\[\["[^"]+"/, `[["${id}"`) : answer;
    };
    this.db = new Story({ ask, check: () => undefined, close: () => undefined });
    this.db.release = release;
    this.db.kube.putSecret('app', 'password', 'made-up');
  }

  commit() {
    this.db.commit(specOf(this.cluster.file));
    this.cluster.settled = false;
  }

  timeOf(snapshot: string) {
    return this.taken.findLast(([stmt]) => stmt.includes(snapshot))?.[1] ?? this.model.now;
  }

  async run(task: Task, { kill, retry, closed }: Options): Promise<Run & { wasKilled: boolean }> {
    const started = this.model.now;
    this.statements = [];
    if (closed) await this.node.sql(`ALTER TABLE doc.${closed} CLOSE`);
    let record = await this.attempt(task, kill);
    const wasKilled = !record;
    if (retry) record ??= await this.attempt(task);
    if (closed) await this.node.open(closed);
    this.reasons = record?.steps?.flatMap(({ reasons }): readonly object[] => reasons) ?? [];
    const codes = this.reasons.map(({ code }) => code);
    const { content: live, broken } = await this.node.read('doc');
    const users = await this.node.sql<{ name: string }>(
      "SELECT name FROM sys.users WHERE name NOT IN ('crate', 'system')",
    );
    return {
      result: record?.result ?? 'killed',
      message: record?.message.replaceAll('\n', '; ') ?? '',
      restore: codes.includes('restored') ? 'restored' : codes.includes('restore-spent') ? 'spent' : undefined,
      statements: this.statements,
      users: users.map(({ name }) => name),
      ...{ codes, started, live, broken, wasKilled },
    };
  }

  /** Nothing if the run was killed. */
  private async attempt(task: Task, kill?: Kill): Promise<TaskRecord | undefined> {
    const { db, model } = this;
    let [skip, passes, idle, told, isDead] = [kill?.skip ?? 0, 0, 0, '', false];
    // A run that dies before an answer has recorded nothing since it sent the statement.
    let recorded: [string, unknown][] | undefined;
    const options = {
      byHand: task === 'byHand',
      before: (stmt: string) => {
        if (recorded) return (isDead = true);
        if (!kill || /^(SELECT|REFRESH)/.test(stmt) || !stmt.includes(kill.at) || skip-- > 0) return false;
        recorded = structuredClone([...db.kube.objects]);
        return (isDead = !kill.sent);
      },
      between: async (record?: TaskRecord) => {
        if (recorded) return (isDead = true);
        await this.node.settle();
        db.now += HASTE_MS;
        [idle, told] = [record?.message === told ? idle + 1 : 0, record?.message ?? ''];
        return idle >= MOST_IDLE_PASSES || ++passes >= MOST_PASSES;
      },
    };
    db.now = model.now;
    const record = await db[task === 'byHand' ? 'backup' : task](options);
    if (isDead) for (const [key, object] of recorded!) db.kube.objects.set(key, object);
    await this.node.settle();
    model.now = db.now;
    return isDead ? undefined : record;
  }
}
