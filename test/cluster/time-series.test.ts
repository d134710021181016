import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ROOT } from '../support/process';
import { database, labGroup } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { status } from './support/observe';
import { S3, S3_KEYS, s3Store } from './support/s3';
import { basic, query } from './support/sql';

const EXAMPLE = join(ROOT, 'examples/time-series');
const DAY = 86_400_000;

suite("the README's time series", { ...CRATEDB, ...S3 }, () => {
  // The example as it is, but for its size, its release and its bucket.
  const { cluster: _, createNamespace: __, ...spec } = parse(readFileSync(join(EXAMPLE, 'cluster.yaml'), 'utf8')).spec;
  spec.nodes.data = spec.nodes.data.map(({ name }: any) => labGroup({ name, replicas: 1 }));
  spec.backups.aws = s3Store().fields;
  spec.backups.drill.resources = labGroup().resources;
  const db = database('series', spec);

  async function runNow(task: string) {
    await db.kubectl('create', 'job', `--from=cronjob/crate-${task}-db`, task);
    expect([task, await db.jobResult(task)]).toEqual([task, 'Complete']);
  }

  test('gets its tables, rolls up, tiers, archives, backs up and proves the backup', async () => {
    cpSync(join(EXAMPLE, 'sql'), join(db.folder, 'sql'), { recursive: true });
    await db.putSecret('s3', S3_KEYS[0]);
    await db.deploy();
    const ingest = basic('ingest', await db.secret('crate-user-ingest-db', 'password'));
    const now = Date.now();
    for (const [days, value] of [
      [0, 1],
      [0, 3],
      [10, 5],
      [400, 7],
    ] as const)
      await query(db.url, ingest, "INSERT INTO iot.readings (sensor, ts, value) VALUES ('a', ?, ?)", [
        now - days * DAY,
        value,
      ]);
    await db.sql('REFRESH TABLE iot.readings');

    await runNow('sql-hourly');
    await runNow('lifecycle');
    expect(await db.column('SELECT average FROM iot.hourly ORDER BY hour')).toEqual([7, 5, 2]);
    expect(await db.column('SELECT value FROM iot.readings ORDER BY 1')).toEqual([1, 3, 5]);
    expect(
      await db.sql(
        "SELECT node['name'], sum(num_docs) FROM sys.shards WHERE table_name = 'readings' AND primary GROUP BY 1 ORDER BY 1",
      ),
    ).toEqual([
      ['data-cold-0', 1],
      ['data-hot-0', 2],
    ]);

    await runNow('backup');
    await runNow('drill');
    expect(
      await db.column(
        "SELECT split_part(name, '-', 1) FROM sys.snapshots WHERE repository LIKE 'cdk8s_backup_%' ORDER BY started",
      ),
    ).toEqual(['safety', 'archive', 'manual']);
    const text = await status(db);
    for (const line of [
      /matches its manifests$/m,
      /at version 1/,
      /^Table iot\.readings: 2 .*nothing due/m,
      /^Last proven restore: manual-/m,
    ])
      expect(text).toMatch(line);
  });
});
