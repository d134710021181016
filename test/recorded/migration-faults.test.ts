import { expect } from 'vitest';
import { files, isCount, killAfter, ledger, reasonOf, rows, table, timesSent } from './support/migrations';
import { codes, stories, type Story } from './support/story';
import type { Question } from './support/tape';

const story = stories('migration-faults');
const backups = { volume: { claimName: 'b' } };
const app = (...privileges: string[]) => [
  {
    name: 'app',
    password: { secretKeyRef: { name: 'a', key: 'k' } },
    grants: privileges.map((each) => ({ privileges: [each] })),
  },
];

/** None of these is safe to repeat. */
const STATEMENTS = [table('t'), 'INSERT INTO t VALUES (1), (2);', 'UPDATE t SET id = id * 10 WHERE id > 0;'];
const migrations = files(STATEMENTS[0]!, `${STATEMENTS[1]} ${STATEMENTS[2]} SELECT sum(id) = 30 FROM t`);
/** It takes seven times that many seconds, and inserts a 7. */
const slowly = (seconds: number) =>
  `INSERT INTO t SELECT max(CASE WHEN pg_sleep(${seconds} * n / n) IS NULL THEN n END) FROM generate_series(1, 7) AS n`;

async function expectClean(db: Story) {
  expect(STATEMENTS.map((each) => timesSent(db, each.slice(0, -1)))).toEqual([1, 1, 1]);
  expect(await rows(db, 't')).toEqual([10, 20]);
}

/** The node's report does not reach the ledger. */
const unreported = (question: Question) =>
  question.as?.stmt.startsWith('/*') && !isCount(question.as.stmt)
    ? { ...question, stmt: 'SELECT $1::TEXT, $2::TEXT' }
    : question;

story('killed-after', 'a run that is killed after a statement is carried on, with its row count', async (db) => {
  db.commit({ migrations });
  await db.converge({ before: killAfter('INSERT INTO t ') });
  expect(await ledger(db)).toEqual(['V1/1/1 done 1', 'V2/1/1 started']);
  expect((await db.converge()).result).toBe('done');
  await expectClean(db);
  expect(await ledger(db)).toContain('V2/1/1 done 2');
});

story(
  'killed-before',
  'a run that is killed between the claim and the statement stops, until Git decides',
  async (db) => {
    db.commit({ migrations });
    await db.converge({ before: (stmt) => stmt.includes('INSERT INTO t ') });
    const record = await db.converge();
    const { code, place, id } = reasonOf(record);
    expect([record.result, code, place, await rows(db, 't')]).toEqual([
      'failed',
      'statement-unknown',
      'V2__step.sql:1',
      [],
    ]);
    // An edit is no decision about a statement that may have run.
    db.commit({ migrations: files(STATEMENTS[0]!, 'INSERT INTO t VALUES (3)') });
    expect(reasonOf(await db.converge())).toMatchObject({ code, id });
    db.commit({ migrations: { ...migrations, resolve: [{ id, as: 'retry' }] } });
    expect((await db.converge()).result).toBe('done');
    await expectClean(db);
  },
);

story('answer-lost', "without an answer, the node's log tells the outcome, and otherwise a person", async (db) => {
  const lossy = files(
    table('t'),
    'INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING; INSERT INTO t VALUES (2), (3); SELECT count(*) = 3 FROM t',
  );
  db.commit({ migrations: lossy });
  // The log has no row count, so it cannot show that a list of rows was written whole.
  const { code, id } = reasonOf(await db.converge({ alter: unreported }));
  expect([code, await ledger(db)]).toEqual(['statement-unknown', ['V1/1/1 done', 'V2/1/1 done', 'V2/2/1 started']]);
  db.commit({ migrations: { ...lossy, resolve: [{ id, as: 'done' }] } });
  expect([(await db.converge()).result, await rows(db, 't')]).toEqual(['done', [1, 2, 3]]);
});

story('paused-run', 'a run that stood still while another took over sends nothing twice', async (db) => {
  db.commit({ migrations });
  let overtaken = false;
  const before = async (stmt: string) => {
    if (overtaken || !stmt.startsWith('INSERT INTO cdk8s.ledger') || timesSent(db, 'TABLE t') === 0) return;
    overtaken = true;
    expect((await db.converge()).result).toBe('done');
  };
  expect([(await db.converge({ before })).result, overtaken]).toEqual(['done', true]);
  await expectClean(db);
});

story('long', 'a statement outlives its run; revokes go on meanwhile, and a backup waits for it', async (db) => {
  db.kube.putSecret('a', 'k', 'pw');
  const slow = files(table('t'), `${slowly(11)}; SELECT count(*) = 1 FROM t`);
  db.commit({ migrations: slow, backups, users: app('DQL') });
  expect(codes(await db.converge({ between: () => true }))).toEqual(['migrations: statement-running']);
  db.commit({ migrations: slow, backups, users: app() });
  expect(codes(await db.converge({ between: () => true }))).toEqual(['migrations: statement-running']);
  expect(await db.as('app:pw', 'SELECT * FROM t')).toBe('refused');
  expect(codes(await db.backup({ between: () => true }))).toEqual(['snapshot: turn-taken']);
  await db.until("SELECT answer IS NOT NULL FROM cdk8s.ledger WHERE id = 'V2/1/1'");
  expect((await db.backup()).result).toBe('done');

  // The snapshot has the row, and the answer that says so.
  await db.sql('DROP TABLE t', 'DROP TABLE cdk8s.ledger');
  db.commit({ migrations: slow, backups, cluster: { restoreSnapshot: { snapshot: 'latest' } } });
  expect((await db.converge()).result).toBe('done');
  expect([await rows(db, 't'), timesSent(db, 'pg_sleep')]).toEqual([[7], 1]);
  expect(await ledger(db)).toContain('V2/1/1 done 1');
});

story('kill-statement', 'a statement that a person kills has failed, and is not sent again', async (db) => {
  db.commit({ migrations: files(table('t'), slowly(4)) });
  await db.converge({ between: () => true });
  const [id] = await db.column("SELECT id FROM sys.jobs WHERE username = 'cdk8s_sql'");
  await db.sql(`KILL '${id}'`);
  expect(reasonOf(await db.converge())).toMatchObject({
    code: 'statement-failed',
    detail: expect.stringMatching(/killed/i),
  });
  expect(timesSent(db, 'pg_sleep')).toBe(1);
});

// The folder timeout-kills-migration of test/fixtures/faults, with a statement that is slow on few rows.
story('timeout', "the cluster's statement_timeout does not break a statement off", async (db) => {
  db.commit({ migrations: files(table('t'), slowly(1)) });
  await db.sql("SET GLOBAL statement_timeout = '5s'");
  const { result } = await db.converge();
  await db.sql('RESET GLOBAL statement_timeout');
  expect([result, await rows(db, 't')]).toEqual(['done', [7]]);
});

story.live("another user's statement holds no turn, whatever it looks like", async (blank) => {
  const db = await blank();
  db.kube.putSecret('a', 'k', 'pw');
  db.commit({ backups, users: app('DQL') });
  await db.converge();
  const long = db.as('app:pw', '/* cdk8s:turn */ SELECT pg_sleep(n / n) FROM generate_series(1, 50) AS n');
  const running = "SELECT count(*) = 1 FROM sys.jobs WHERE username = 'app'";
  await db.until(running);
  db.commit({ migrations, backups, users: app('DQL') });
  expect([(await db.converge()).result, (await db.backup()).result]).toEqual(['done', 'done']);
  expect(await db.column(running)).toEqual([true]);
  await db.sql(`KILL '${(await db.column("SELECT id FROM sys.jobs WHERE username = 'app'"))[0]}'`);
  await long;
});

story('login-refused', 'a statement whose login is refused has not run, and is sent again', async (db) => {
  db.commit({ migrations });
  let refusals = 0;
  const alter = (question: Question) =>
    question.as?.stmt.includes('INSERT') && refusals++ === 0
      ? { ...question, as: { ...question.as, password: 'old' } }
      : question;
  expect([(await db.converge({ alter })).result, refusals, await rows(db, 't')]).toEqual(['done', 2, [10, 20]]);
});

async function backedUpAtTwo(db: Story) {
  const texts = [table('t'), 'INSERT INTO t VALUES (2); CREATE VIEW v AS SELECT id FROM t', 'INSERT INTO t VALUES (3)'];
  db.commit({ migrations: files(...texts.slice(0, 2)), backups });
  await db.converge();
  await db.backup();
  db.commit({ migrations: files(...texts), backups });
  await db.converge();
  await db.sql('DROP VIEW v', 'DROP TABLE t', 'DROP TABLE cdk8s.ledger', 'DROP USER cdk8s_sql');
  db.sent.length = 0;
  return files(...texts);
}

story('disaster', 'after a restore into a blank cluster, only the files newer than the snapshot run', async (db) => {
  const all = await backedUpAtTwo(db);
  db.commit({ migrations: all, backups, cluster: { restoreSnapshot: { snapshot: 'nightly' } } });
  expect(codes(await db.converge())).toContain('migrations: restore-first');
  db.commit({ migrations: all, backups, cluster: { restoreSnapshot: { snapshot: 'latest' } } });
  expect((await db.converge()).message).toMatch(/migrations: at version 3/);
  expect(db.sent.flatMap((stmt) => /^\/\*.*?\*\/ (.*)/.exec(stmt)?.[1] ?? [])).toEqual(['INSERT INTO t VALUES (3)']);
  expect(await db.column('SELECT id FROM v ORDER BY 1')).toEqual([2, 3]);
});

story(
  'baseline',
  'tables that come back without the ledger stop the migrations until a baseline is given',
  async (db) => {
    const all = await backedUpAtTwo(db);
    const cluster = { restoreSnapshot: { snapshot: 'latest', type: 'tables', tables: ['doc.t'] } };
    db.commit({ migrations: all, backups, cluster });
    expect(reasonOf(await db.converge())).toMatchObject({ code: 'baseline-needed', tables: ['doc.t'] });
    db.commit({ migrations: { ...all, baseline: 2 }, backups });
    expect(codes(await db.converge())).toEqual(['migrations: migrated', 'migrations: baseline-spent']);
    db.commit({ migrations: all, backups });
    expect([(await db.converge()).message, await rows(db, 't')]).toEqual(['migrations: at version 3', [2, 3]]);
  },
);

story('baseline-blank', 'a blank cluster gets every file, whatever the baseline', async (db) => {
  db.commit({ migrations: { ...migrations, baseline: 1 } });
  await db.converge();
  await expectClean(db);
});

/** Whether a statement of the migrations changes anything. A fault before a read is the same as one before the next change. */
const isStep = (stmt: string) =>
  /cdk8s(_sql SET \(password|\.ledger|:turn)|^REFRESH/.test(stmt) && !/^(SELECT|REFRESH TABLE cdk8s)/.test(stmt);

/** Kills a run before each step in turn, and counts how the next run ends. */
async function killAtEachStep(blank: () => Promise<Story>) {
  const ends = { clean: 0, stopped: 0 };
  for (let step = 0; ; step++) {
    const db = await blank();
    db.commit({ migrations });
    let count = -1;
    await db.converge({
      before: (stmt) => isStep(stmt) && ++count === step,
    });
    if (count < step) return ends;
    const { code, id } = reasonOf(await db.converge());
    ends[code === 'migrated' ? 'clean' : 'stopped']++;
    if (code !== 'migrated') {
      expect(code).toBe('statement-unknown');
      db.commit({ migrations: { ...migrations, resolve: [{ id, as: 'retry' }] } });
      await db.converge();
    }
    await expectClean(db);
  }
}

story.live('a kill at each step ends as a clean run does, or stops at the statement', async (blank) => {
  const ends = await killAtEachStep(blank);
  console.log('Kills', ends);
  expect(ends.stopped).toBe(STATEMENTS.length);
});

story.live('three runs at once end as one does', async (blank) => {
  for (let round = 0; round < 3; round++) {
    const db = await blank();
    db.commit({ migrations });
    await Promise.all([db.converge(), db.converge(), db.converge()]);
    expect((await db.converge()).result).toBe('done');
    await expectClean(db);
  }
});
