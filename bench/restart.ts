// A rolling restart of three nodes in the lab, beside CrateDB's own start and recovery: `npm run bench:restart -- 6.4.1`.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI } from './fleet';
import { machine, printTable } from './table';

const [version = '6.4.1'] = process.argv.slice(2);
const namespace = `bench-${process.pid}`;

const kubectl = (args: readonly string[], input?: Buffer): string =>
  execFileSync('kubectl', ['-n', namespace, ...args], { input, encoding: 'utf8' });

function apply(memory: string): void {
  const group = {
    resources: { requests: { cpu: '50m', memory: '256Mi' }, limits: { memory }, heap: '512Mi', disk: { size: '1Gi' } },
    javaOptions: ['-XX:TieredStopAtLevel=1'],
  };
  const spec = { cluster: { version, exposure: 'clusterip' }, nodes: { data: [group] } };
  const input = JSON.stringify({ metadata: { name: 'db', namespace }, spec });
  kubectl(['apply', '-f', '-'], execFileSync('node', [CLI, 'render', '-'], { input }));
}

const rolledOut = (): string => kubectl(['rollout', 'status', 'statefulset/crate-data-hot-db', '--timeout=10m']);

interface Pod {
  readonly metadata: { readonly name: string };
  readonly status: {
    readonly containerStatuses: readonly { state: { running: { startedAt: string } } }[];
  };
}

/** CrateDB's log is the clock: from the container's start until the master says that every copy is back. */
function timings(greens: readonly number[], began: number): { node: string; total: number; own: number }[] {
  const { items } = JSON.parse(kubectl(['get', 'pods', '-l', 'app.kubernetes.io/component=cratedb', '-o', 'json'])) as {
    items: Pod[];
  };
  let previous = began;
  return items.reverse().map(({ metadata, status }) => {
    // Kubernetes cuts this time to the second. It is rounded against us.
    const started = Date.parse(status.containerStatuses[0]!.state.running.startedAt) + 1000;
    const ready = Date.parse(/^(\S+) INFO Ready/m.exec(kubectl(['logs', metadata.name, '-c', 'crate-control']))![1]!);
    const total = ready - previous;
    previous = ready;
    return { node: metadata.name, total, own: greens.find((time) => time > started)! - started };
  });
}

async function main(): Promise<void> {
  kubectl(['create', 'namespace', namespace]);
  process.on('exit', () => kubectl(['delete', 'namespace', namespace, '--wait=false']));
  apply('1200Mi');
  rolledOut();
  const sql = (stmt: string): string =>
    kubectl([
      'exec',
      'crate-data-hot-db-0',
      '--',
      'curl',
      '-sf',
      '-d',
      JSON.stringify({ stmt }),
      '127.0.0.1:4200/_sql',
    ]);
  sql('CREATE TABLE t (id INT, body TEXT) CLUSTERED INTO 6 SHARDS WITH (number_of_replicas = 1)');
  sql('INSERT INTO t SELECT g, md5(g::TEXT) FROM generate_series(1, 200000) AS g');

  // A log goes with its pod, so they are read more often than the pause before a stop.
  const greens = new Set<number>();
  const began = Date.now();
  apply('1300Mi');
  const isDone = (): boolean =>
    /^(\S+) \1 3$/.test(
      kubectl([
        'get',
        'statefulset/crate-data-hot-db',
        '-o',
        'jsonpath={.status.currentRevision} {.status.updateRevision} {.status.readyReplicas}',
      ]),
    );
  do {
    await sleep(4000);
    const logs = kubectl([
      'logs',
      '-l',
      'app.kubernetes.io/component=cratedb',
      '-c',
      'crate',
      '--timestamps',
      '--tail=50',
      '--ignore-errors',
    ]);
    for (const [, time] of logs.matchAll(/^(\S+) .*health status changed .* to \[GREEN\]/gm))
      greens.add(Date.parse(time!));
  } while (greens.size === 0 || !isDone());

  console.log(`${machine()}\n`);
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  printTable(
    timings(
      [...greens].sort((a, b) => a - b),
      began,
    ).map(({ node, total, own }) => ({
      Node: node,
      'Whole turn': seconds(total),
      "CrateDB's start and recovery": seconds(own),
      Added: seconds(total - own),
      Ratio: `${(total / own).toFixed(1)}×`,
    })),
  );
}

void main();
