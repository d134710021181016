import { afterEach, beforeAll, expect, test } from 'vitest';
import { cli, until } from '../support/process';
import { startCli, startOnTerminal } from '../support/running';
import { database, labGroup } from './support/database';
import { CRATEDB, kubectl, onPath, suite } from './support/lab';
import { firstRelease, HISTORY, takeThisRelease } from './support/release';
import { authority } from './support/tls';

suite('a night on call', { ...CRATEDB, ...HISTORY, script: onPath('script') }, () => {
  const db = database('on-call', {
    nodes: { data: [labGroup({ replicas: 1 })] },
    backups: { volume: { claimName: 'backups' } },
    users: [{ name: 'app', password: { secretKeyRef: { name: 'app', key: 'p' } }, grants: [] }],
  });
  const line = (command: string, ...args: string[]) => [command, db.name, '-n', db.namespace, ...args];
  /** The JSON of a command, with its exit code. */
  const json = async (name: string, ...args: string[]) => {
    const { code, stdout } = await db.command(name, ...args, '--format', 'json');
    return { code, ...JSON.parse(stdout) };
  };
  const sql = async (...statements: string[]) => {
    for (const statement of statements) await db.sql(statement);
  };
  const relations = () =>
    db.column(
      `SELECT table_schema || '.' || table_name FROM information_schema.tables
       WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') ORDER BY 1`,
    );
  const readings = (columns: string) =>
    `CREATE TABLE iot.readings (${columns}, day TIMESTAMPTZ GENERATED ALWAYS AS date_trunc('day', ts))
     CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)`;
  const holdRecoveries = 'SET GLOBAL TRANSIENT cluster.routing.allocation.node_initial_primaries_recoveries = 0';
  const releaseRecoveries = 'RESET GLOBAL cluster.routing.allocation.node_initial_primaries_recoveries';
  let good: string;

  beforeAll(async () => {
    db.cli = await firstRelease();
    await db.putClaim('backups');
    await db.putSecret('app', { p: 'a password' });
    await db.deploy();
  });

  afterEach(async () => {
    const left = () => db.kubectl('get', 'jobs,pods', '-o', 'name');
    expect(await left()).not.toMatch(/^job.*-now-|crate-repair/m);
    // The pod of a task that has ended goes after its Job.
    await until('the removal of the pods', async () => !(await left()).includes('-now-'), 30);
  });

  test('on the manifests of 0.1.0, a table is backed up, dropped and restored', async () => {
    expect((await json('snapshots')).snapshots).toEqual([]);
    await db.command('sql', '-c', 'CREATE TABLE old (id INT) CLUSTERED INTO 1 SHARDS; INSERT INTO old VALUES (1), (2)');
    const { snapshot } = await json('backup');
    expect((await json('snapshots')).snapshots).toMatchObject([{ name: snapshot, tables: ['doc.old'] }]);
    await sql('DROP TABLE old', 'DROP USER app');
    expect(await json('restore', '--table', 'old')).toMatchObject({ restoredAs: 'doc.old', rows: 2, next: null });
    expect(await json('converge')).toMatchObject({ code: 0, result: 'done' });
    expect(await db.column("SELECT name FROM sys.users WHERE name = 'app'")).toEqual(['app']);

    await sql('DROP TABLE old');
    await takeThisRelease(db);
    await db.deploy();
  });

  test('sql runs a script in one session, keeps numbers exact, and stops at the first error', async () => {
    const input = `\uFEFF-- a comment; with a semicolon\r
      SET search_path = 'night';\r
      SELECT current_schema AS s, 9223372036854775807 AS n, 'a;''b \\ é' AS t, 0::TIMESTAMPTZ AS ts;
      SET SESSION AUTHORIZATION app; SELECT current_user AS who; RESET SESSION AUTHORIZATION;
      selct 1; CREATE ROLE never`;
    const { code, stdout, stderr } = await cli(line('sql'), { input });
    expect(stdout).toMatch(/^night +9223372036854775807 +a;'b \\ é +1970-01-01T00:00:00.000Z\n\(1 row\)$[^]*^app$/m);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/error: Statement 6 of 7, on line 5: .*selct/)]);
    expect(await db.column("SELECT name FROM sys.roles WHERE name = 'never'")).toEqual([]);

    const context = (await kubectl(['config', 'current-context'])).trim();
    expect((await json('sql', '--context', context, '-c', 'SELECT 1 AS one')).results).toEqual([
      { columns: ['one'], rows: [[1]], rowCount: 1 },
    ]);
    expect((await json('sql', '--context', 'no-such', '-c', 'SELECT 1')).error).toMatch(/context.*no-such/);
  });

  test('at the prompt, Ctrl-C kills the statement and the session goes on', async () => {
    const slow = () => db.column("SELECT id FROM sys.jobs WHERE stmt LIKE 'SELECT count(*) FROM generate%'");
    const prompt = startOnTerminal(line('sql'));
    await prompt.sees(/db> /);
    prompt.type('SELECT count(*) FROM generate_series(1, 2000000) AS a, generate_series(1, 2000000) AS b;\n');
    await until('the statement', async () => (await slow()).length > 0, 60);
    prompt.type('\x03');
    await prompt.sees(/Killed the statement[^]*db> /);
    await until('its end', async () => (await slow()).length === 0, 60);
    prompt.type('SELECT 40 +\n2 AS answer;\n');
    await prompt.sees(/answer\s+42\s+\(1 row\)/);
    prompt.type('\x04');
    expect((await prompt.ended()).code).toBe(0);
  });

  test('converge says what it waits for, and leaves no pod after Ctrl-C or its timeout', async () => {
    await db.kubectl('delete', 'secret', 'app');
    const waiting = startCli(line('converge'));
    await waiting.sees(/waiting - users: the Secret app does not exist/);
    waiting.signal();
    expect((await waiting.ended()).code).toBe(130);
    expect(await db.kubectl('get', 'jobs,pods', '-o', 'name')).not.toContain('-now-');
    expect(await json('converge', '--timeout', '3')).toMatchObject({
      code: 1,
      error: expect.stringContaining('did not end within 3 s'),
    });
    await db.putSecret('app', { p: 'a password' });
  });

  test('backup fails for the blob table that is not in its snapshot', async () => {
    await sql(
      readings('ts TIMESTAMPTZ, value INT, tags OBJECT'),
      "INSERT INTO iot.readings (ts, value, tags) SELECT g * 10000000::BIGINT, g, {site = 'a'} FROM generate_series(1, 10) AS g",
      'CREATE TABLE iot.parted (id INT, p INT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (p)',
      'CREATE BLOB TABLE pictures CLUSTERED INTO 1 SHARDS',
      'CREATE VIEW iot.latest AS SELECT 1',
      'CREATE ANALYZER words (TOKENIZER whitespace)',
      "CREATE FUNCTION doc.twice(INT) RETURNS INT LANGUAGE JAVASCRIPT AS 'function twice(a) { return a * 2; }'",
      'CREATE TABLE "Notes" (n INT, m AS doc.twice(n), t TEXT INDEX USING FULLTEXT WITH (analyzer = \'words\')) CLUSTERED INTO 1 SHARDS',
      `INSERT INTO "Notes" (n, t) VALUES (1, 'one')`,
      'CREATE TABLE pinned (id INT) CLUSTERED INTO 1 SHARDS',
      `ALTER TABLE pinned SET ("routing.allocation.require.node_name" = 'cold')`,
      // Nothing ever connects to these servers.
      ...['here', 'there'].map(
        (name) => `CREATE SERVER ${name} FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://127.0.0.1:5432/')`,
      ),
      'CREATE FOREIGN TABLE far.gone (a INT) SERVER there',
      ...['changed', 'same'].map((name) => `CREATE FOREIGN TABLE far.${name} (a INT) SERVER here`),
      'SET GLOBAL PERSISTENT stats.jobs_log_size = 111',
    );
    expect(await json('backup')).toMatchObject({ code: 1, error: expect.stringContaining('blob.pictures') });
    good = (await json('snapshots')).snapshots[0].name;
    const [, newest] = (await db.command('snapshots')).stdout.split('\n');
    expect(newest).toMatch(
      new RegExp(`^${good} +20\\S+Z +INCOMPLETE +by hand +this one +doc.Notes, doc.pinned, iot.parted, iot.readings$`),
    );
    expect((await json('restore', '--table', 'blob.pictures')).error).toMatch(/leaves those out/);
    expect((await json('restore', '--table', 'iot.latest', '--as', 'v')).error).toMatch(/No good snapshot.*A view/);
  });

  test('a table that was dropped and created again has its rows back, and nothing else changes', async () => {
    await sql(
      'DROP TABLE iot.readings',
      readings('value INT, tags OBJECT, ts TIMESTAMPTZ'),
      'INSERT INTO iot.readings (ts, value) VALUES (0, 1000)',
      'DROP TABLE iot.parted',
      'DROP VIEW iot.latest',
      'DROP FOREIGN TABLE far.gone, far.changed',
      'DROP SERVER there',
      'CREATE FOREIGN TABLE far.changed (b TEXT) SERVER here',
      'CREATE USER made_later',
      'SET GLOBAL PERSISTENT stats.jobs_log_size = 222',
    );
    const rest = async () => [
      await relations(),
      await db.column("SELECT column_name FROM information_schema.columns WHERE table_schema = 'far' ORDER BY 1"),
      await db.column('SELECT name FROM sys.users ORDER BY 1'),
      await db.column("SELECT settings['stats']['jobs_log_size'] FROM sys.cluster"),
    ];
    const before = await rest();

    const restored = await json('restore', '--table', 'iot.readings');
    expect(restored).toMatchObject({ code: 0, restoredAs: 'iot.readings_restored', snapshot: good, rows: 10 });
    expect((await json('restore', '--table', 'iot.readings')).error).toMatch(/never overwrites/);
    expect((await json('sql', '-c', restored.next)).results[1].rowCount).toBe(10);
    expect(await db.sql("SELECT count(*), sum(value), count(tags['site']) FROM iot.readings")).toEqual([
      [11, 1055, 10],
    ]);
    await sql('DROP TABLE iot.readings_restored');
    expect(await rest()).toEqual(before);
  });

  test('a table restores from a read-only repository, after its function and analyzer have gone, under any name', async () => {
    await sql(
      'DROP TABLE "Notes"',
      'DROP FUNCTION doc.twice(INT)',
      'DROP ANALYZER words',
      `CREATE REPOSITORY ro TYPE fs WITH (readonly = true, location = '${(await db.column("SELECT settings['location'] FROM sys.repositories WHERE name LIKE 'cdk8s_backup%' AND settings['location'] NOT LIKE '%_clusters'"))[0]}')`,
    );
    expect(
      await json('restore', '--table', '"Notes"', '--snapshot', `ro.${good}`, '--as', '"a$1"."It\'s"'),
    ).toMatchObject({
      code: 0,
      restoredAs: "a$1.It's",
      rows: 1,
    });
    expect(await db.column('SELECT count(*) FROM "a$1"."It\'s"')).toEqual([1]);
    await sql('DROP TABLE "a$1"."It\'s"', 'DROP REPOSITORY ro');
  });

  test('a table that is pinned to no node fails, says why, and leaves nothing', async () => {
    const before = await relations();
    expect(await json('restore', '--table', 'pinned')).toMatchObject({
      code: 1,
      error: expect.stringMatching(/did not come back whole.*cold.*is pinned to nodes/),
    });
    expect(await relations()).toEqual(before);
  });

  test('Ctrl-C ends a restore, and a table that appears during one is left alone', async () => {
    await sql('DROP TABLE iot.readings', holdRecoveries);
    const before = await relations();
    const stopped = startCli(line('restore', '--table', 'iot.readings'));
    await stopped.sees(/Restored 0 of 2 shards/);
    stopped.signal();
    expect([(await stopped.ended()).code, await relations()]).toEqual([130, before]);

    const overtaken = startCli(line('restore', '--table', 'iot.readings'));
    await overtaken.sees(/as iot.readings\.[^]*Restored 0 of 2 shards/);
    await sql(readings('ts TIMESTAMPTZ, value INT, tags OBJECT'), releaseRecoveries);
    expect(await overtaken.ended()).toEqual({
      code: 0,
      output: expect.stringMatching(/Restored 10 rows of iot.readings from \S+ as iot.readings_restored/),
    });
    expect(await db.column('SELECT count(*) FROM iot.readings')).toEqual([0]);
    await sql('DROP TABLE iot.readings_restored');
  });

  test('when the newest backup has the table empty, the commands of the manual bring the rows back', async () => {
    await sql('DROP BLOB TABLE pictures');
    await db.follow('backup.md', 'backup');
    expect(await json('restore', '--table', 'iot.readings', '--as', 'empty')).toMatchObject({
      rows: 0,
      warnings: [expect.stringContaining(`try --snapshot ${good}`)],
    });
    await db.follow('recovery.md', 'dropped', { SNAPSHOT: good });
    expect(await db.column('SELECT sum(value) FROM iot.readings')).toEqual([55]);
  });

  test('with TLS, and with no sidecar, backups or CronJob, each command works or says what is missing', async () => {
    const key = (name: string) => ({ secretKeyRef: { name: 'keystore', key: name } });
    await db.putSecret('keystore', await (await authority()).issue('db.example.com'));
    const repositories = await db.column('SELECT name FROM sys.repositories');
    await sql(...repositories.map((name) => `DROP REPOSITORY ${name}`), 'DROP USER app');
    db.spec.cluster.ssl = {
      keystore: key('keystore.p12'),
      keystorePassword: key('password'),
      keystoreKeyPassword: key('password'),
    };
    Object.assign(db.spec, { backups: undefined, sidecar: { enabled: false }, tasks: { periodic: false } });
    await db.accept('backups-removed', 'safeguard-removed');
    await db.commit();
    await db.rolledOut();
    expect(await db.jobResult()).toBe('Complete');

    expect((await db.command('sql', '-c', 'DROP USER app')).code).toBe(0);
    expect(await json('converge')).toMatchObject({ code: 0, result: 'done' });
    expect((await json('sql', '-c', "SELECT 1 FROM sys.users WHERE name = 'app'")).results[0].rowCount).toBe(1);
    for (const args of [['backup'], ['snapshots'], ['restore', '--table', 't']] as const)
      expect((await json(args[0], ...args.slice(1))).error).toMatch(/has no backups/);
    expect((await json('repair-quorum')).error).toMatch(/is not suspended/);
  });

  test('a suspended cluster says so', async () => {
    db.spec.suspended = true;
    await db.commit();
    for (const args of [['sql', '-c', 'SELECT 1'], ['converge'], ['snapshots']] as const)
      expect((await json(args[0], ...args.slice(1))).error).toMatch(/is suspended/);
  });
});
