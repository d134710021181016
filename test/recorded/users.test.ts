import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { ROOT } from '../support/process';
import { files } from './support/migrations';
import { codes, fault, stories } from './support/story';

const story = stories('users');
const password = { secretKeyRef: { name: 'a', key: 'k' } };
const TABLE = 'CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS';
const [READ, WRITE] = ['SELECT * FROM doc.t', 'INSERT INTO doc.t VALUES (1)'];
const PRINCIPALS =
  "SELECT name FROM sys.users UNION ALL SELECT name FROM sys.roles WHERE name NOT LIKE 'cdk8s:password:%' ORDER BY 1";

story(
  'bad-grant-blocks-revoke',
  'a refused grant fails the run, and leaves no old privilege or password',
  async (db) => {
    await db.sql(TABLE);
    db.kube.putSecret('a', 'k', 'first');
    db.commit(fault('bad-grant-blocks-revoke/before.yaml'));
    expect([(await db.converge()).result, await db.as('app:first', WRITE)]).toEqual(['done', 'ok']);

    db.kube.putSecret('a', 'k', 'second');
    db.commit(fault('bad-grant-blocks-revoke/after.yaml'));
    const record = await db.converge();
    expect([record.result, codes(record)]).toEqual(['failed', ['users: change-refused']]);
    expect(record.message).toContain('grant DQL ON SCHEMA information_schema for app');
    expect([await db.as('app:first'), await db.as('app:second', READ), await db.as('app:second', WRITE)]).toEqual([
      'no login',
      'ok',
      'refused',
    ]);
  },
);

story('deny-overwritten', 'a DENY made by SQL stays, and the record says so', async (db) => {
  await db.sql(TABLE);
  db.kube.putSecret('a', 'k', 'first');
  db.commit(fault('deny-overwritten/cluster.yaml'));
  await db.converge();
  await db.sql('DENY DQL ON TABLE doc.t TO app');
  const record = await db.converge();
  expect([record.result, codes(record)]).toEqual(['done', ['users: grant-denied']]);
  expect(await db.as('app:first', READ)).toBe('refused');

  await db.sql('REVOKE DQL ON TABLE doc.t FROM app');
  expect([codes(await db.converge()), await db.as('app:first', READ)]).toEqual([[], 'ok']);
});

story('removed-role-keeps-grants', 'a role that cannot be dropped loses its privileges, and goes later', async (db) => {
  db.commit(fault('removed-role-keeps-grants/before.yaml'));
  await db.converge();
  await db.sql(TABLE, "CREATE USER by_hand WITH (password = 'theirs')", 'GRANT readers TO by_hand');
  expect(await db.as('by_hand:theirs', READ)).toBe('ok');

  db.commit(fault('removed-role-keeps-grants/after.yaml'));
  const record = await db.converge();
  expect([record.result, codes(record)]).toEqual(['done', ['users: not-dropped']]);
  expect(await db.as('by_hand:theirs', READ)).toBe('refused');

  await db.sql('REVOKE readers FROM by_hand');
  expect(codes(await db.converge())).toEqual([]);
  expect(await db.column(PRINCIPALS)).toEqual(['by_hand', 'crate', 'system']);
});

story('removed-owner', 'a removed user who owns a publication loses its login and privileges', async (db) => {
  db.kube.putSecret('a', 'k', 'first');
  db.commit({ users: [{ name: 'app', password, grants: [{ privileges: ['ALL'] }] }] });
  await db.converge();
  expect(await db.as('app:first', 'CREATE PUBLICATION everything FOR ALL TABLES')).toBe('ok');
  db.commit({});
  expect(codes(await db.converge())).toEqual(['users: not-dropped']);
  expect(await db.as('app:first')).toBe('no login');
  expect(await db.column("SELECT type FROM sys.privileges WHERE grantee = 'app'")).toEqual([]);

  await db.sql('DROP PUBLICATION everything');
  expect([codes(await db.converge()), await db.column(PRINCIPALS)]).toEqual([[], ['crate', 'system']]);
});

story('grants-first', 'access that moves from one role to another is granted before it is revoked', async (db) => {
  const spec = (role: string) => ({
    roles: [{ name: role, grants: [{ privileges: ['DQL'] }] }],
    users: [{ name: 'app', password, grants: [], roles: [role] }],
  });
  await db.sql(TABLE);
  db.kube.putSecret('a', 'k', 'first');
  db.commit(spec('old'));
  await db.converge();
  db.sent.length = 0;
  db.commit(spec('new'));
  await db.converge();
  expect(db.sent.filter((stmt) => /^(GRANT|REVOKE)/.test(stmt) && !stmt.includes('system'))).toEqual([
    'GRANT DQL TO "new"',
    'GRANT "new" TO "app"',
    'REVOKE "old" FROM "app"',
    'REVOKE DQL FROM "old"',
  ]);
  expect([await db.as('app:first', READ), await db.column(PRINCIPALS)]).toEqual([
    'ok',
    ['app', 'cdk8s:owns:app', 'cdk8s:owns:new', 'crate', 'new', 'system'],
  ]);
});

story('missing-secret', 'a missing Secret and a missing table hold up no revoke', async (db) => {
  await db.sql(TABLE);
  db.kube.putSecret('a', 'k', 'first');
  db.commit({ users: [{ name: 'app', password, grants: [{ privileges: ['ALL'] }] }] });
  await db.converge();

  const later = { secretKeyRef: { name: 'later', key: 'k' } };
  db.commit({ users: [{ name: 'app', password: later, grants: [{ privileges: ['DQL'], table: 'doc.soon' }] }] });
  const meanwhile: unknown[] = [];
  const record = await db.converge({
    async between(waiting) {
      meanwhile.push(waiting.result, codes(waiting), await db.as('app:first', READ));
      db.kube.putSecret('later', 'k', 'second');
    },
  });
  expect(meanwhile).toEqual(['waiting', ['users: secret-missing'], 'refused']);
  expect([record.result, codes(record), await db.as('app:second')]).toEqual(['done', ['users: grant-waiting'], 'ok']);
});

story('other-kind', 'a role of the file can become a user, but one made by SQL keeps its name', async (db) => {
  await db.sql('CREATE ROLE theirs');
  db.kube.putSecret('a', 'k', 'first');
  db.commit({ roles: [{ name: 'ours' }] });
  await db.converge();
  db.commit({ users: ['theirs', 'ours'].map((name) => ({ name, password, grants: [] })) });
  const record = await db.converge();
  expect([record.result, codes(record)]).toEqual(['failed', ['users: name-taken']]);
  expect([await db.as('ours:first'), await db.as('theirs:first')]).toEqual(['ok', 'no login']);
});

story('first-release', 'the configuration that release 0.1.0 rendered still converges', async (db) => {
  const manifests = readFileSync(join(ROOT, 'test/released/0.1.0/rendered/data/smallest/manifests.yaml'), 'utf8');
  db.apply(parseAllDocuments(manifests).map((document) => document.toJS()));
  expect([(await db.converge()).result, await db.as('system:made-up', TABLE)]).toEqual(['done', 'ok']);
});

story(
  'view-owner',
  'a removed user stays, able only to read, until a migration has taken over its views',
  async (db) => {
    await db.sql(TABLE, 'CREATE TABLE hidden (id INT) CLUSTERED INTO 1 SHARDS');
    db.kube.putSecret('a', 'k', 'first');
    const reader = { name: 'reader', password, grants: [{ privileges: ['DQL'], schema: 'open' }] };
    db.commit({
      roles: [{ name: 'makers', grants: [{ privileges: ['DQL', 'DML', 'DDL'] }] }],
      users: [reader, { name: 'app', password, grants: [{ privileges: ['AL'] }], roles: ['makers'] }],
    });
    await db.converge();
    await db.sql('DENY DQL ON TABLE doc.hidden TO makers');
    expect(await db.as('app:first', `CREATE VIEW open.v AS ${READ}`)).toBe('ok');

    db.commit({ users: [reader] });
    for (let run = 0; run < 2; run++) {
      const record = await db.converge();
      expect([codes(record), record.message]).toEqual([['users: owns-views'], expect.stringContaining('Drop open.v,')]);
      expect([await db.as('app:first'), await db.as('reader:first', 'SELECT * FROM open.v')]).toEqual([
        'no login',
        'ok',
      ]);
      expect(
        await db.column(
          "SELECT concat_ws(' ', state, type, ident) FROM sys.privileges WHERE grantee = 'app' ORDER BY 1",
        ),
      ).toEqual(['DENY DQL doc.hidden', 'GRANT DQL']);
    }

    db.commit({ users: [reader], migrations: { ...files(`CREATE OR REPLACE VIEW open.v AS ${READ}`), baseline: 0 } });
    expect(codes(await db.converge())).not.toContain('users: owns-views');
    expect(await db.column(PRINCIPALS)).toEqual(['cdk8s:owns:reader', 'cdk8s_sql', 'crate', 'reader', 'system']);
    expect(await db.as('reader:first', 'SELECT * FROM open.v')).toBe('ok');
  },
);

story(
  'ledger-closed',
  'nobody but the superuser can change the ledger, however they came by their grant',
  async (db) => {
    db.kube.putSecret('a', 'k', 'pw');
    const byHand = { wide: 'DQL, DML, DDL', on_schema: 'ALL ON SCHEMA cdk8s', on_table: 'ALL ON TABLE cdk8s.ledger' };
    db.commit({
      migrations: files(TABLE),
      roles: [{ name: 'writers', grants: [{ privileges: ['DQL', 'DML', 'DDL'] }] }],
      users: [
        { name: 'app', password, grants: [{ privileges: ['ALL'] }] },
        { name: 'member', password, grants: [], roles: ['writers'] },
      ],
    });
    await db.converge();
    for (const [name, grant] of Object.entries(byHand))
      await db.sql(`CREATE USER ${name} WITH (password = 'pw')`, `GRANT ${grant} TO ${name}`);
    expect(codes(await db.converge())).toEqual(['migrations: migrated']);
    for (const login of [...['app', 'member', ...Object.keys(byHand)].map((name) => `${name}:pw`), 'system:made-up']) {
      const answers = [];
      for (const stmt of ['SELECT * FROM', 'DELETE FROM', 'DROP TABLE'])
        answers.push(await db.as(login, `${stmt} cdk8s.ledger`));
      expect([login, ...answers]).toEqual([login, 'ok', 'refused', 'refused']);
    }
    for (const name of ['app', 'member', 'wide']) expect(await db.as(`${name}:pw`, WRITE)).toBe('ok');

    db.sent.length = 0;
    expect(codes(await db.converge())).toEqual(['migrations: migrated']);
    expect(db.sent.filter((stmt) => /^(DENY|REVOKE)/.test(stmt))).toEqual([]);
  },
);
