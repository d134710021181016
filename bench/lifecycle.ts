// How a lifecycle pass grows with the number of partitions. It runs the real task against one local CrateDB process.
import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryKube } from '../lib/rehearse/kube';
import { renderCluster } from '../lib/render';
import { RECOMMENDED_VERSION } from '../lib/spec/version';
import { TASK_CONFIG_KEY, type TaskConfig } from '../sidecar/shared/contract';
import { sqlOver } from '../sidecar/shared/sql';
import { lifecycleTask } from '../sidecar/tasks/lifecycle';
import { run } from '../sidecar/tasks/runtime/run';
import { LocalCluster } from '../test/recorded/support/crate';
import { machine, median, printTable } from './table';

/** Multiples of 20, so that each half is a whole number of days. */
const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 1000];
/** Each day has this many partitions, which share an archive. */
const REGIONS = 10;
const DAY = 86_400_000;
/** In days since 1970, whose own periods are dropped only with an archive. */
const FIRST_DAY = 1000;
const POLL_MS = 100;
const WARM_UP = 40;
const IDLE_RUNS = 5;

const crate = new LocalCluster();
const sql = sqlOver((body) => crate.post(body, 900));

interface Cost {
  readonly statements: number;
  readonly seconds: number;
  /** Of the task's process alone, which other load on the machine changes less. */
  readonly cpuSeconds: number;
}

/** One run of the task, with every pause cut to a tenth of a second. It fails unless the run did just what `expected` says. */
async function pass(steps: readonly object[], expected: RegExp): Promise<Cost> {
  const spec = {
    cluster: { version: RECOMMENDED_VERSION },
    nodes: { data: [{ name: 'hot' }, { name: 'other' }] },
    backups: { volume: { claimName: 'backups' } },
    lifecycle: [{ table: 't', column: 'day', steps }],
  };
  const { objects } = renderCluster({ metadata: { name: 'bench' }, spec });
  const text = objects
    .map(({ data }) => (data as Record<string, string> | undefined)?.[TASK_CONFIG_KEY])
    .find(Boolean)!;
  const kube = new MemoryKube();
  kube.put('ConfigMap', 'tasks', { data: { [TASK_CONFIG_KEY]: text.replace('/backups/', '') } });
  kube.put('ConfigMap', (JSON.parse(text) as TaskConfig).stateConfigMap, {});
  let [statements, skipped] = [0, 0];
  const clock = {
    now: () => Date.now() + skipped,
    sleep: async (pause: number) => {
      skipped += pause - POLL_MS;
      await sleep(POLL_MS);
    },
  };
  const route = (body: string, seconds: number): Promise<string> => {
    statements++;
    return crate.post(body, Math.max(seconds, 10));
  };
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  const task = { name: 'lifecycle', pass: lifecycleTask(), configMap: 'tasks' } as const;
  const { result, message } = await run({ kube, clock, routes: async () => [route] }, task);
  if (result !== 'done' || !expected.test(message)) throw new Error(`Not the pass that was to be measured: ${message}`);
  const { user, system } = process.cpuUsage(cpu);
  return { statements, seconds: (performance.now() - started) / 1000, cpuSeconds: (user + system) / 1e6 };
}

async function measure(partitions: number): Promise<Record<string, Cost>> {
  await crate.reset();
  await sql(
    `CREATE TABLE t (ts TIMESTAMPTZ, region INT, day AS date_trunc('day', ts)) CLUSTERED INTO 1 SHARDS
     PARTITIONED BY (day, region) WITH (number_of_replicas = 0)`,
  );
  for (let first = 0; first < partitions; first += 50)
    await sql(
      `INSERT INTO t (ts, region) SELECT (${FIRST_DAY} + g / ${REGIONS})::BIGINT * ${DAY}, g % ${REGIONS} FROM generate_series(?::INT, ?::INT) AS g`,
      [first, Math.min(first + 50, partitions) - 1],
    );
  await sql('REFRESH TABLE t');
  // The one node is in the group that the partitions are pinned to, so the time is the task's and not that of copying.
  const tier = { after: '7d', moveTo: 'hot', replicas: '0-1', optimize: true };
  const pin = await pass([tier], new RegExp(`: ${partitions} moved`));
  const idle: Cost[] = [];
  for (let i = 0; i < IDLE_RUNS; i++)
    idle.push(await pass([tier], new RegExp(`t: ${partitions} partition.*nothing due`)));
  const half = new RegExp(` ${partitions / 2} dropped`);
  const middle = `${Math.floor(Date.now() / DAY) - FIRST_DAY - partitions / REGIONS / 2}d`;
  const [seconds, cpuSeconds] = [idle.map((each) => each.seconds), idle.map((each) => each.cpuSeconds)].map(median);
  return {
    'Pin all to a group': pin,
    'Nothing due': {
      statements: Math.max(...idle.map((each) => each.statements)),
      seconds: seconds!,
      cpuSeconds: cpuSeconds!,
    },
    'Archive and drop half': await pass([tier, { after: middle, drop: true, archive: true }], half),
    'Drop the other half': await pass([tier, { after: '30d', drop: true }], half),
  };
}

async function main(): Promise<void> {
  crate.heap = `${384 + Math.max(...SIZES)}m`;
  await crate.start(1);
  const results: Record<string, Cost>[] = [];
  try {
    await sql('SET GLOBAL TRANSIENT cluster.max_shards_per_node = 100000');
    // The first round warms up the JVM, which would otherwise make the smallest size look slow.
    await measure(WARM_UP);
    for (const size of SIZES) results.push(await measure(size));
  } finally {
    await crate.stop();
  }
  console.log(`\nCrateDB ${crate.release.version}, ${machine()}\n`);
  printTable(
    Object.entries(results[0]!).flatMap(([name, smallest]) =>
      SIZES.map((size, i) => {
        const { statements, seconds, cpuSeconds } = results[i]![name]!;
        return {
          Pass: name,
          Partitions: size,
          Statements: statements,
          Seconds: seconds.toFixed(2),
          [`Time against ${SIZES[0]}`]: (seconds / smallest.seconds).toFixed(1),
          "The task's CPU seconds": cpuSeconds.toFixed(2),
        };
      }),
    ),
  );
}

void main();
