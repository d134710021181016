/** The cluster that `bench:commands` works on. It starts at the usual size, and can then grow to a multiple of that. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { REPOSITORY_PREFIX } from '../sidecar/shared/contract';
import { clusterTag, snapshotName } from '../sidecar/shared/naming';
import { quoted, sqlOver, type Sql } from '../sidecar/shared/sql';
import { CLI } from './fleet';
import { clusterFile, kubectl, NAMESPACE, NODES, output, QUICK_JVM, RESOURCES, ROWS } from './lab';

export const USUAL = { tables: 5, partitions: 10, users: 5, snapshots: 7 };

/** No task starts by itself during a measurement. */
const NEVER = '0 0 29 2 *';
const PATIENCE = '--timeout=300s';

const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

const specWith = (users: number): object => ({
  users: upTo(users).map((i) => ({
    name: `app${i}`,
    password: { generate: true },
    grants: [{ privileges: ['DQL', 'DML'], schema: 'doc' }],
  })),
  backups: {
    volume: { claimName: 'backups', cron: NEVER },
    drill: {
      cron: NEVER,
      resources: RESOURCES,
      podTemplate: {
        spec: { initContainers: [{ name: 'drill-node', env: [{ name: 'JAVA_TOOL_OPTIONS', value: QUICK_JVM }] }] },
      },
    },
  },
  lifecycle: [{ table: 'doc.readings', column: 'day', steps: [{ after: '1000d', optimize: true }] }],
  schedules: [{ name: 'touch', cron: NEVER, sql: 'INSERT INTO small0 VALUES (1)' }],
  tasks: { cron: NEVER, lifecycleCron: NEVER },
});

export class Site {
  private readonly folder = mkdtempSync(join(tmpdir(), 'bench-'));
  private readonly version: string;
  private login = '';
  /** The rendered folders of what is applied, and of a commit with one more user, which never is. */
  applied = '';
  unapplied = '';
  repository = '';

  constructor(version: string) {
    this.version = version;
  }

  /** Straight to the Service, so that a statement takes CrateDB's own time. */
  readonly sql: Sql = sqlOver(async (body) => {
    const headers = { authorization: `Basic ${btoa(this.login)}` };
    const url = `http://crate-db.${NAMESPACE}.svc.cluster.local:4200/_sql`;
    return (await fetch(url, { method: 'POST', headers, body })).text();
  });

  command(name: string, ...args: string[]): Promise<string> {
    return output('node', [CLI, name, 'db', '-n', NAMESPACE, ...args]);
  }

  async start(): Promise<void> {
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    const claim = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'backups' }, spec };
    await kubectl(['create', '-f', '-'], JSON.stringify(claim));
    await this.commit(USUAL.users);
    await kubectl(['wait', 'statefulsets', '--all', `--for=jsonpath={.status.readyReplicas}=${NODES}`, PATIENCE]);
    const password = await kubectl(['get', 'secret', 'user-system-db', '-o', 'jsonpath={.data.password}']);
    this.login = `system:${atob(password)}`;
    for (const stmt of ROWS) await this.sql(stmt);
    await this.sql(
      `CREATE TABLE readings (ts TIMESTAMPTZ, day TIMESTAMPTZ AS date_trunc('day', ts))
       CLUSTERED INTO 1 SHARDS PARTITIONED BY (day) WITH (number_of_replicas = 0)`,
    );
    await this.command('backup');
    const [own] = await this.sql<{ name: string }>('SELECT name FROM sys.repositories WHERE name LIKE ?', [
      `${REPOSITORY_PREFIX.backup}%`,
    ]);
    this.repository = own!.name;
  }

  /** The snapshots come first, since they would take minutes with every table in them. */
  async growTo(scale: number): Promise<void> {
    const taken = await this.sql('SELECT name FROM sys.snapshots WHERE repository = ?', [this.repository]);
    for (let i = taken.length; i < scale * USUAL.snapshots - 1; i++) await this.snapshot('TABLE t');
    for (const i of upTo(scale * USUAL.tables - 2))
      await this.sql(
        `CREATE TABLE IF NOT EXISTS small${i} (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 0)`,
      );
    await this.sql(
      'INSERT INTO readings (ts) SELECT now()::BIGINT - g * 86400000::BIGINT FROM generate_series(1, ?) AS g',
      [scale * USUAL.partitions],
    );
    await this.commit(scale * USUAL.users);
    while ((await this.sql("SELECT 1 FROM sys.health WHERE health <> 'GREEN'")).length > 0) await sleep(500);
    await this.snapshot('ALL');
  }

  /** Takes a snapshot by SQL, under a name like those of `backup`, and gives that name. */
  async snapshot(what: string): Promise<string> {
    const [{ id }] = (await this.sql('SELECT id FROM sys.cluster')) as [{ id: string }];
    const time = Date.now();
    const name = snapshotName({ kind: 'manual', cluster: clusterTag(id), time, label: String(time % 1000) });
    await this.sql(`CREATE SNAPSHOT ${quoted(this.repository, name)} ${what} WITH (wait_for_completion = true)`);
    return name;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true });
  }

  private async render(users: number): Promise<string> {
    const [file, rendered] = [join(this.folder, 'db.json'), join(this.folder, `${users}-users`)];
    writeFileSync(file, clusterFile({ version: this.version }, specWith(users)));
    await output('node', [CLI, 'render', file, '-o', rendered]);
    return rendered;
  }

  private async commit(users: number): Promise<void> {
    [this.applied, this.unapplied] = [await this.render(users), await this.render(users + 1)];
    await kubectl(['apply', '--server-side', '-f', join(this.applied, NAMESPACE, 'db')]);
    await kubectl(['wait', 'jobs', '--all', '--for=condition=complete', PATIENCE]);
  }
}
