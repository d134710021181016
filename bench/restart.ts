// A rolling restart of three nodes in the lab, by Kubernetes and by the rollout task, beside CrateDB's own start and
// recovery: `npm run bench:restart -- 6.4.1`.
import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from './fleet';
import { clusterFile, execSql, inNamespace, kubectl, NAMESPACE, NODES, output, ROWS } from './lab';
import { machine, printTable } from './table';

const [version = '6.4.1'] = process.argv.slice(2);
/** The default of `stopPauseSeconds` with `exposure: clusterip`. */
const PAUSE_MS = 4000;

const followers: ChildProcess[] = [];

function follow(args: readonly string[], onLine: (line: string) => void): void {
  const child = spawn('kubectl', ['-n', NAMESPACE, ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
  followers.push(child);
  createInterface(child.stdout).on('line', onLine);
}

async function apply(rollout: string, restart: string): Promise<void> {
  const file = clusterFile({ version, restart }, { rollout });
  await kubectl(['apply', '-f', '-'], await output('node', [CLI, 'render', '-'], file));
}

/** The moments of one pod's life, in milliseconds since 1970. */
interface Life {
  readonly name: string;
  readonly created: number;
  started?: number;
  ready?: number;
  deleted?: number;
  /** When its stop hook had ended. */
  stopping?: number;
}

const lives = new Map<string, Life>();
/** When the master said that every copy is back. */
const greens: number[] = [];

/** A watch is the clock for Kubernetes' steps, and CrateDB's log for its own. */
function watchPods(): void {
  const fields = [
    '.metadata.uid',
    '.metadata.name',
    '.metadata.deletionTimestamp',
    '.status.containerStatuses[0].state.running.startedAt',
    '.status.conditions[?(@.type=="Ready")].status',
  ];
  const format = `jsonpath=${fields.map((field) => `{${field}}`).join(',')}{"\\n"}`;
  follow(['get', 'pods', '--watch', '-l', 'app.kubernetes.io/component=cratedb', '-o', format], (line) => {
    const [uid = '', name = '', deleted, started, ready] = line.split(',');
    const life = lives.get(uid) ?? { name, created: Date.now() };
    lives.set(uid, life);
    if (deleted) life.deleted ??= Date.now();
    if (ready === 'True') life.ready ??= Date.now();
    if (!started || life.started) return;
    // Kubernetes cuts this time to the second. It is rounded against us.
    life.started = Date.parse(started) + 1000;
    follow(['logs', name, '--follow', '--timestamps'], (logged) => {
      const time = Date.parse(logged.split(' ')[0]!);
      if (/health status changed .* to \[GREEN\]/.test(logged)) greens.push(time);
      if (logged.endsWith('stopping ...')) life.stopping = time;
    });
  });
}

async function readyPods(count: number): Promise<void> {
  const end = Date.now() + 900_000;
  while ([...lives.values()].filter(({ ready }) => ready).length < count) {
    if (Date.now() > end) throw new Error('The pods have not become ready in 15 minutes.');
    await sleep(500);
  }
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

/** A turn lasts from one pod's being ready to the next one's. The first begins with its stop, and so has no "Deciding". */
async function measure(rollout: string): Promise<Record<string, string>[]> {
  const known = lives.size;
  await apply(rollout, rollout);
  await readyPods(known + NODES);
  const all = [...lives.values()];
  return all.slice(known).map(({ name, created, started = NaN, ready = NaN }, i, fresh) => {
    const { deleted = NaN, stopping = NaN } = all.slice(0, known).findLast((old) => old.name === name)!;
    const began = fresh[i - 1]?.ready ?? deleted;
    const green = Math.min(...greens.filter((time) => time > started));
    return {
      Rollout: rollout,
      Node: name.slice(-1),
      'Whole turn': seconds(ready - began),
      "CrateDB's start and recovery": seconds(green - started),
      Added: seconds(ready - began - (green - started)),
      Deciding: i > 0 ? seconds(deleted - began) : '-',
      Pause: seconds(PAUSE_MS),
      Leaving: seconds(stopping - deleted - PAUSE_MS),
      'Old pod ends': seconds(created - stopping),
      'New pod starts': seconds(started - created),
      Readiness: seconds(ready - green),
    };
  });
}

async function main(): Promise<void> {
  try {
    watchPods();
    await apply('rolling', 'never');
    await readyPods(NODES);
    for (const stmt of ROWS) await execSql(stmt);
    const rows = [...(await measure('rolling')), ...(await measure('supervised'))];
    console.log(`${machine()}\n`);
    printTable(rows);
  } finally {
    for (const child of followers) child.kill();
  }
}

void inNamespace(main);
