import { beforeAll, expect, test } from 'vitest';
import { database, labGroup } from './support/database';
import { CRATEDB, createNamespace, suite } from './support/lab';
import { status } from './support/observe';
import { S3, S3_KEYS, s3Store } from './support/s3';
import { basic, query } from './support/sql';

for (const [enabled, replicas] of [
  [true, 3],
  [false, 1],
] as const) {
  suite(`recovery from a disaster ${enabled ? 'with' : 'without'} the sidecar`, { ...CRATEDB, ...S3 }, () => {
    const users = [
      {
        name: 'app',
        password: { secretKeyRef: { name: 'app', key: 'password' } },
        grants: [{ privileges: ['DQL'], table: 'doc.events' }],
      },
    ];
    const db = database('disaster', {
      sidecar: { enabled },
      nodes: { data: [labGroup({ replicas })] },
      users,
      backups: { aws: s3Store().fields },
      cluster: { settings: { 'stats.jobs_log_size': 777 } },
    });
    const content = async () => [
      await db.sql('SELECT * FROM events ORDER BY id'),
      await db.sql('SELECT * FROM "Sales"."By-Däy$" ORDER BY id'),
      await db.sql('SELECT * FROM newest'),
    ];
    const count = async (user: string, password: string) =>
      (await query(db.url, basic(user, password), 'SELECT count(*) FROM events'))[0]![0];
    let before: unknown;

    beforeAll(async () => {
      await db.putSecret('s3', S3_KEYS[0]);
      await db.putSecret('app', { password: 'before' });
      await db.deploy();
      await db.sql('CREATE TABLE events (id INT PRIMARY KEY, body TEXT) CLUSTERED INTO 3 SHARDS');
      await db.sql("INSERT INTO events SELECT g, 'ü' || md5(g::TEXT) FROM generate_series(1, 2000) AS g");
      await db.sql('CREATE TABLE "Sales"."By-Däy$" (id INT, day INT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)');
      await db.sql('INSERT INTO "Sales"."By-Däy$" SELECT g, g % 2 FROM generate_series(1, 100) AS g');
      await db.sql('CREATE VIEW newest AS SELECT max(id) FROM events');
      await db.sql("CREATE USER by_hand WITH (password = 'theirs')");
      await db.sql('GRANT DQL TO by_hand');
      await db.sql('REFRESH TABLE events, "Sales"."By-Däy$"');
      before = await content();
    });

    test("the manual's command takes a backup, and status shows it", async () => {
      const job = (await db.follow('backup.md', 'now')).match(/job\.batch\/(\S+)/)![1];
      expect(await db.jobResult(job)).toBe('Complete');
      const [[name, state]] = (await db.sql(
        "SELECT name, state FROM sys.snapshots WHERE name NOT LIKE 'entry-%'",
      )) as any;
      expect(state).toBe('SUCCESS');
      expect(await status(db)).toContain(`Last good backup: ${name}`);
    });

    test('the same files with restoreSnapshot bring back every row and login in a new namespace', async () => {
      await db.follow('deploying.md', 'namespace');
      await createNamespace(db.namespace);
      await db.putSecret('s3', S3_KEYS[0]);
      await db.putSecret('app', { password: 'after' });
      db.spec.cluster.restoreSnapshot = { snapshot: 'latest' };
      db.spec.cluster.settings = { 'stats.operations_log_size': 888 };
      await db.commit();
      // Started at once, it must not snapshot the empty cluster.
      const early = db.runTask('backup');
      await db.settled();

      expect(await content()).toEqual(before);
      expect([await count('app', 'after'), await count('by_hand', 'theirs')]).toEqual([2000, 2000]);
      expect(
        await db.sql(
          "SELECT settings['stats']['jobs_log_size'], settings['stats']['operations_log_size'] FROM sys.cluster",
        ),
      ).toEqual([[10_000, 888]]);
      expect((await early).result).toBe('Complete');
      expect(
        (
          await db.sql("SELECT DISTINCT name, array_length(tables, 1) FROM sys.snapshots WHERE name NOT LIKE 'entry-%'")
        ).map(([, count]) => count),
      ).toEqual([2, 2]);
    });

    test('it never runs again: not for a new Job, a lost ConfigMap or dropped tables', async () => {
      expect(await db.apply()).not.toMatch(/created|pruned/);
      expect(await content()).toEqual(before);

      await db.sql('DROP TABLE events');
      await db.sql('DROP TABLE "Sales"."By-Däy$"');
      await db.kubectl('delete', 'configmap', 'crate-state-db');
      await db.follow('troubleshooting.md', 'retry');
      await db.deploy();
      expect(await db.column('SELECT table_name FROM sys.health')).toEqual([]);
    });
  });
}
