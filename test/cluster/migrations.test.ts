import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, until } from '../support/process';
import { planLive } from './rollout/steps';
import { database, labGroup } from './support/database';
import { CRATEDB, HOST, suite } from './support/lab';
import { basic, query } from './support/sql';
import { authority } from './support/tls';

const secret = (key: string) => ({ secretKeyRef: { name: 'tls', key } });
const ODD = `ü 'a' "b" \\n %s $(x) \`y\` €`;
const TABLES = `CREATE TABLE t (id INT, note TEXT) CLUSTERED INTO 1 SHARDS;\r
INSERT INTO t VALUES (1, '${ODD.replaceAll("'", "''")}');\r
SELECT count(*) = 1 AND current_user = 'cdk8s_sql' FROM t`;

// One cluster for each way from a task to CrateDB. Both insist on TLS, and admit no task to their SQL ports.
suite('migrations', CRATEDB, () => {
  describe.each([true, false])('with sidecar.enabled: %s', (enabled) => {
    const db = database('migrations', {
      cluster: { ssl: { keystore: secret('keystore.p12'), keystorePassword: secret('password') } },
      nodes: { data: [labGroup({ replicas: 1 })] },
      sidecar: { enabled },
      networkPolicy: { clients: [{ cidr: HOST }] },
      users: [{ name: 'app', password: { generate: true }, grants: [{ privileges: ['DQL'], table: 'doc.t' }] }],
      migrations: { path: 'sql' },
    });
    const write = (name: string, text: string) => writeFileSync(join(db.folder, 'sql', name), text);

    test('a new cluster gets its tables, and the grants on them, from its first Job', async () => {
      mkdirSync(join(db.folder, 'sql'));
      write('V1__tables.sql', TABLES);
      await db.putSecret('tls', await (await authority()).issue(new URL(db.url).hostname, 'plain'));
      await db.deploy();
      const login = basic('app', await db.secret('crate-user-app-db', 'password'));
      expect(await query(db.url, login, 'SELECT note FROM t')).toEqual([[ODD]]);
    });

    test('a long statement outlives its Job and is counted once, and a schedule runs after it', async () => {
      const pods = await db.incarnations();
      write(
        'V2__slow.sql',
        "INSERT INTO t SELECT max(CASE WHEN pg_sleep(15 * n) IS NULL THEN n END), 'slow' FROM generate_series(1, 2) AS n",
      );
      await db.commit();
      await until(
        'the statement',
        async () => (await db.column("SELECT id FROM sys.jobs WHERE stmt LIKE '/* cdk8s:turn v2-%'"))[0],
      );
      await db.kubectl('delete', 'job', db.jobName('converge'), '--cascade=foreground');

      db.spec.schedules = [{ name: 'copy', cron: '* * * * *', sql: "INSERT INTO t SELECT max(id) + 1, 'copy' FROM t" }];
      await db.deploy();
      expect(await db.sql("SELECT state, row_count FROM cdk8s.ledger WHERE id = 'V2/1/1'")).toEqual([['done', 1]]);
      const status = async () => (await cli(['status', db.rendered])).stdout;
      await expect
        .poll(status, { timeout: 180_000, interval: 5000 })
        .toMatch(/Schedule copy: done .* 1 row\(s\) written/);
      expect(await status()).toContain('migrations: at version 2');
      expect(await db.sql('SELECT id, note FROM t WHERE id IN (2, 3) ORDER BY 1')).toEqual([
        [2, 'slow'],
        [3, 'copy'],
      ]);
      expect(await db.incarnations()).toEqual(pods);
    });
  });

  describe('promotion', () => {
    const db = database('promotion', {
      nodes: { data: [labGroup({ replicas: 1 })] },
      networkPolicy: { clients: [{ cidr: HOST }] },
    });
    const files = (table: string, column: string) => ({
      'V1__table.sql': `CREATE TABLE ${table} (id INT) CLUSTERED INTO 1 SHARDS`,
      'V2__columns.sql': `ALTER TABLE t ADD COLUMN a INT;\nALTER TABLE t ADD COLUMN ${column}`,
    });
    const status = async () => (await cli(['status', db.rendered])).stdout;

    test('a file waits for the target, and after it has failed, the step that status prints works', async () => {
      db.spec.migrations = { files: files('t', 'b TXET'), target: 1 };
      await db.deploy();
      expect(await status()).toMatch(/migrations: at version 1[^]*the target is version 1/);

      db.spec.migrations.target = 2;
      await db.commit();
      expect(await db.jobResult()).toBe('Failed');
      expect(await status()).toMatch(/V2__columns\.sql:2 failed[^]*Next: .*Correct that statement in its file/);

      db.spec.migrations.files = files('other', 'b TEXT');
      expect(await planLive(db)).toMatchObject({ code: 2, stdout: expect.stringMatching(/migration-applied.*V1__/) });
      db.spec.migrations.files = files('t', 'b TEXT');
      expect(await planLive(db)).toMatchObject({ code: 0, stdout: expect.stringContaining('migration-corrected') });
      await db.accept('migration-changed');
      await db.deploy();
      expect(await status()).toMatch(/matches its manifests[^]*migrations: at version 2/);
      expect(await db.sql('SELECT a, b FROM t')).toEqual([]);
    });
  });
});
