/** What the benchmarks in the lab share: a namespace of their own, and a cluster of three small nodes. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export const NAMESPACE = `bench-${process.pid}`;
export const NODES = 3;
export const FIRST_POD = 'crate-data-hot-db-0';

export const RESOURCES = {
  requests: { cpu: '50m', memory: '256Mi' },
  limits: { memory: '1200Mi' },
  heap: '512Mi',
  disk: { size: '1Gi' },
};
export const QUICK_JVM = '-XX:TieredStopAtLevel=1';

/** The statements that make the table `t`. */
export const ROWS = [
  'CREATE TABLE t (id INT, body TEXT) CLUSTERED INTO 6 SHARDS WITH (number_of_replicas = 1)',
  'INSERT INTO t SELECT g, md5(g::TEXT) FROM generate_series(1, 200000) AS g',
];

export async function output(program: string, args: readonly string[], input?: string): Promise<string> {
  const running = promisify(execFile)(program, args, { maxBuffer: Infinity });
  running.child.stdin!.end(input);
  return (await running).stdout;
}

export const kubectl = (args: readonly string[], input?: string): Promise<string> =>
  output('kubectl', ['-n', NAMESPACE, ...args], input);

/** One statement, by the shortest way that kubectl has. */
export const execSql = (stmt: string): Promise<string> =>
  kubectl([
    'exec',
    FIRST_POD,
    '-c',
    'crate',
    '--',
    'curl',
    '-sf',
    '-d',
    JSON.stringify({ stmt }),
    '127.0.0.1:4200/_sql',
  ]);

export const clusterFile = (cluster: object, rest: object): string =>
  JSON.stringify({
    metadata: { name: 'db', namespace: NAMESPACE },
    spec: {
      cluster: { exposure: 'clusterip', ...cluster },
      nodes: { data: [{ replicas: NODES, resources: RESOURCES, javaOptions: [QUICK_JVM] }] },
      ...rest,
    },
  });

export async function inNamespace(action: () => Promise<void>): Promise<void> {
  await kubectl(['create', 'namespace', NAMESPACE]);
  try {
    await action();
  } finally {
    await kubectl(['delete', 'namespace', NAMESPACE, '--wait=false']);
  }
}
