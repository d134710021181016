import { expect } from 'vitest';
import { files, ledger, reasonOf, rows, table, timesSent } from './support/migrations';
import { codes, stories } from './support/story';

const story = stories('migrations');
const backups = { volume: { claimName: 'b' } };
const app = (...grants: object[]) => [{ name: 'app', password: { secretKeyRef: { name: 'a', key: 'k' } }, grants }];

story('in-order', 'files run once and in order, each statement sees the last, and grants work at once', async (db) => {
  db.kube.putSecret('a', 'k', 'pw');
  const migrations = {
    files: {
      'V10__view.sql': 'CREATE VIEW iot.v AS SELECT id, unit FROM iot.t; SELECT count(*) = 2 FROM iot.v WHERE id > 10',
      'V2__rows.sql': `INSERT INTO iot.t (id) VALUES (1), (2); -- one; two
        UPDATE iot.t SET id = id + 10 WHERE id > 0;
        ALTER TABLE iot.t ADD COLUMN unit TEXT`,
      'V1__table.sql': table('iot.t'),
    },
  };
  db.commit({ migrations, users: app({ privileges: ['DQL'], view: 'iot.v' }) });
  expect(await db.converge()).toMatchObject({ result: 'done', message: 'migrations: at version 10' });
  expect(await db.as('app:pw', 'SELECT * FROM iot.v')).toBe('ok');
  expect(await rows(db, 'iot.t')).toEqual([11, 12]);
  expect(await ledger(db)).toEqual([
    'V1/1/1 done 1',
    'V10/1/1 done 1',
    'V10/2/1 done 1',
    'V2/1/1 done 2',
    'V2/2/1 done 2',
    'V2/3/1 done -1',
  ]);

  db.sent.length = 0;
  expect((await db.converge()).result).toBe('done');
  expect(db.sent.filter((stmt) => /cdk8s[._:](ledger|sql|turn)/.test(stmt))).toHaveLength(2);
});

story('failed', 'a failed statement is not sent again, and holds up neither revokes nor backups', async (db) => {
  db.kube.putSecret('a', 'k', 'pw');
  const migrations = files(table('t'), 'INSERT INTO t VALUES (1);\nALTER TABLE t ADD COLUMN id INT', table('u'));
  db.commit({ migrations, backups, users: app({ privileges: ['DQL'] }) });
  const { code, place, id } = reasonOf(await db.converge());
  expect([code, place, await db.as('app:pw', 'SELECT * FROM t')]).toEqual(['statement-failed', 'V2__step.sql:2', 'ok']);

  db.commit({ migrations, backups, users: app() });
  expect(reasonOf(await db.converge())).toMatchObject({ code, id });
  expect([await db.as('app:pw', 'SELECT * FROM t'), (await db.backup()).result]).toEqual(['refused', 'done']);
  expect([timesSent(db, 'ADD COLUMN id'), timesSent(db, 'TABLE u')]).toEqual([1, 0]);

  // A decision is for one attempt, so leaving it in Git does not send the statement in every run.
  db.commit({ migrations: { ...migrations, resolve: [{ id, as: 'retry' }] } });
  expect(reasonOf(await db.converge()).id).not.toBe(id);
  await db.converge();
  expect(timesSent(db, 'ADD COLUMN id')).toBe(2);

  db.commit({ migrations: files(table('t'), 'INSERT INTO t VALUES (1);\nALTER TABLE t ADD COLUMN n INT', table('u')) });
  expect([(await db.converge()).message, await rows(db, 't')]).toEqual(['migrations: at version 3', [1]]);
});

story('refused-by-cratedb', 'what CrateDB cannot do is told in its words, and can be passed over', async (db) => {
  const first = `${table('t')} INSERT INTO t VALUES (1)`;
  for (const [statement, words] of [
    ['ALTER TABLE t ALTER COLUMN id TYPE TEXT', /line 1/],
    ['ALTER TABLE t ADD COLUMN twice GENERATED ALWAYS AS id * 2', /generated column/],
    ['ALTER TABLE t RENAME COLUMN gone TO other', /gone/],
  ] as const) {
    db.commit({ migrations: files(first, statement) });
    expect(reasonOf(await db.converge())).toMatchObject({
      code: 'statement-failed',
      detail: expect.stringMatching(words),
    });
  }
  const resolve = [{ id: reasonOf(db.record('converge')).id, as: 'done' }];
  db.commit({ migrations: { ...files(first, 'ALTER TABLE t RENAME COLUMN gone TO other', table('u')), resolve } });
  expect([(await db.converge()).message, timesSent(db, 'RENAME')]).toEqual(['migrations: at version 3', 1]);
});

story('assertion', 'an assertion has to return one true, and is checked again until it does', async (db) => {
  for (const query of ['SELECT 1 + 1', 'SELECT true FROM generate_series(1, 5000)', 'SELECT count(*) = 1 FROM t']) {
    db.commit({ migrations: files(table('t'), `${query}; ${table('u')}`) });
    expect(codes(await db.converge())).toEqual(['migrations: assertion-failed']);
  }
  expect(await ledger(db)).toEqual(['V1/1/1 done 1', 'V2/1/3 void']);
  await db.sql('INSERT INTO t VALUES (1)', 'REFRESH TABLE t');
  expect([(await db.converge()).result, await rows(db, 'u')]).toEqual(['done', []]);
});

story('history', 'a changed or late file stops the migrations until a person has decided', async (db) => {
  const [one, three] = [{ 'V1__t.sql': table('t') }, { 'V3__rows.sql': 'INSERT INTO t\nVALUES (1)' }];
  db.commit({ migrations: { files: { ...one, ...three } } });
  await db.converge();
  db.commit({
    migrations: {
      files: {
        'V01__renamed.sql': `\ufeff-- A table.\r\n${table('t')}`,
        'V3__rows.sql': 'INSERT INTO t\r\nVALUES (1);\r\n',
      },
    },
  });
  expect((await db.converge()).result).toBe('done');

  db.commit({ migrations: { files: { ...one, 'V2__late.sql': table('u'), ...three } } });
  expect(codes(await db.converge())).toEqual(['migrations: migration-out-of-order']);

  // Old files are merged into the last of them.
  const merged = {
    'V3__all.sql': `${table('t')} INSERT INTO t VALUES (1)`,
    'V4__more.sql': 'INSERT INTO t VALUES (2)',
  };
  db.commit({ migrations: { files: merged } });
  const { code, id } = reasonOf(await db.converge());
  expect([code, await rows(db, 't')]).toEqual(['migration-changed', [1]]);
  db.commit({ migrations: { files: merged, resolve: [{ id, as: 'done' }] } });
  await db.converge();
  db.commit({ migrations: { files: merged } });
  expect([(await db.converge()).message, await rows(db, 't')]).toEqual(['migrations: at version 4', [1, 2]]);
});

story('confined', 'CrateDB itself keeps the user from the ledger, from users and from settings', async (db) => {
  db.commit({ migrations: files(table('t')) });
  await db.converge();
  const answers = [];
  for (const stmt of [
    'CREATE TABLE own.t (id INT) CLUSTERED INTO 1 SHARDS',
    'SELECT * FROM cdk8s.ledger',
    'DELETE FROM cdk8s.ledger',
    "UPDATE cdk8s.ledger SET state = 'void'",
    'DROP TABLE cdk8s.ledger',
    'DROP SCHEMA cdk8s CASCADE',
    'ALTER TABLE cdk8s.ledger RENAME TO mine',
    'ALTER CLUSTER SWAP TABLE t TO cdk8s.ledger',
    'CREATE VIEW v AS SELECT * FROM cdk8s.ledger',
    'UPDATE sys.node_checks SET acknowledged = true',
    'CREATE USER other',
    'GRANT DQL TO "system"',
    'SET SESSION AUTHORIZATION crate',
    'SET GLOBAL stats.enabled = false',
    'CREATE PUBLICATION p FOR ALL TABLES',
    'CREATE SERVER s FOREIGN DATA WRAPPER jdbc',
  ])
    answers.push(await db.as('cdk8s_sql:made-up', stmt));
  expect(answers).toEqual(['ok', ...Array(15).fill('refused')]);
  expect(await ledger(db)).toEqual(['V1/1/1 done 1']);
});

story('kinds', 'every kind of statement that render allows can run as that user', async (db) => {
  const all = `CREATE SCHEMA IF NOT EXISTS iot; ${table('iot.t', 'id INT, n INT, CONSTRAINT positive CHECK (n > 0)')}
    CREATE ANALYZER plain (TOKENIZER standard); DROP ANALYZER plain;
    CREATE FUNCTION iot.twice(INT) RETURNS INT LANGUAGE JAVASCRIPT AS $$function twice(n) { return 2 * n; }$$;
    INSERT INTO iot.t VALUES (1, 2); CREATE TABLE iot."Copy" AS (SELECT * FROM iot.t); SELECT count(*) = 1 FROM iot."Copy";
    ALTER CLUSTER SWAP TABLE iot."Copy" TO iot.t WITH (drop_source = true); ALTER TABLE iot.t RENAME TO u;
    ALTER TABLE iot.u ALTER COLUMN n SET DEFAULT 1; ALTER TABLE iot.u DROP COLUMN IF EXISTS n;
    ALTER TABLE iot.u SET (refresh_interval = 500); OPTIMIZE TABLE iot.u; REFRESH TABLE iot.u;
    CREATE OR REPLACE VIEW iot.v AS SELECT id FROM iot.u; DROP VIEW iot.v; DROP FUNCTION iot.twice(INT);
    DELETE FROM iot.u WHERE id > 0; SELECT count(*) = 0 FROM iot.u; DROP TABLE iot.u; DROP SCHEMA iot;
    CREATE BLOB TABLE b CLUSTERED INTO 1 SHARDS; DROP BLOB TABLE b`;
  db.commit({ migrations: files(all) });
  expect((await db.converge()).message).toBe('migrations: at version 1');
});

story('no-settings', 'before 5.9, which refuses them, the user gets no settings of its own', async (db) => {
  const version = "SELECT version['number'] AS version FROM sys.nodes";
  const intercept = (stmt: string) => (stmt === version ? '{"cols":["version"],"rows":[["5.8.7"]]}' : undefined);
  db.commit({ migrations: files(table('t')) });
  expect((await db.converge({ intercept })).message).toBe('migrations: at version 1');
  expect(db.sent.filter((stmt) => /^ALTER USER cdk8s_sql SET \((?!password)/.test(stmt))).toEqual([]);
});
