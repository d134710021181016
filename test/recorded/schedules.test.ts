import { expect } from 'vitest';
import { jobOf } from '../../sidecar/tasks/migrations/schedule';
import { files, killAfter, reasonOf, rows, table, timesSent } from './support/migrations';
import { codes, stories } from './support/story';

const story = stories('schedules');
const schedules = (sql: string) => [{ name: 'hourly', cron: '0 * * * *', sql }];

story('roll-up', 'a roll-up waits for its tables, and each run brings it up to date', async (db) => {
  const tables = `CREATE TABLE iot.readings (ts TIMESTAMPTZ, value DOUBLE, day GENERATED ALWAYS AS date_trunc('day', ts))
    CLUSTERED INTO 1 SHARDS PARTITIONED BY (day);
    ${table('iot.hourly', 'hour TIMESTAMPTZ PRIMARY KEY, mean DOUBLE')}`;
  const rollUp = `INSERT INTO iot.hourly (hour, mean) SELECT date_trunc('hour', ts), avg(value) FROM iot.readings GROUP BY 1
    ON CONFLICT (hour) DO UPDATE SET mean = excluded.mean`;
  db.commit({ migrations: files(tables), schedules: schedules(rollUp) });
  expect(codes(await db.schedule('hourly', 'job-0', { between: () => true }))).toEqual(['sql: migrations-first']);
  await db.converge();
  for (const [job, value, mean] of [
    ['job-1', 2, 2],
    ['job-2', 4, 3],
  ] as const) {
    await db.sql(`INSERT INTO iot.readings (ts, value) VALUES (1000, ${value})`, 'REFRESH TABLE iot.readings');
    expect(await db.schedule('hourly', job)).toMatchObject({ result: 'done', message: 'sql: 1 row(s) written' });
    expect(await rows(db, 'iot.hourly', 'mean')).toEqual([mean]);
  }
});

story('second-pod', 'a second pod of the same Job repeats nothing, and the next Job starts afresh', async (db) => {
  await db.sql(table('t'));
  db.commit({ schedules: schedules('INSERT INTO t VALUES (1); INSERT INTO t SELECT max(id) + 1 FROM t') });
  await db.schedule('hourly', 'job-1', { before: killAfter('VALUES (1)') });
  expect([(await db.schedule('hourly', 'job-1')).result, await rows(db, 't')]).toEqual(['done', [1, 2]]);

  await db.schedule('hourly', 'job-2', { before: (stmt) => stmt.includes('VALUES (1)') });
  expect(reasonOf(await db.schedule('hourly', 'job-2'))).toEqual({ code: 'statement-unknown', place: 'hourly:1' });
  expect([(await db.schedule('hourly', 'job-3')).result, await rows(db, 't')]).toEqual(['done', [1, 1, 2, 3]]);

  await db.sql('REFRESH TABLE cdk8s.ledger');
  await db.sql("UPDATE cdk8s.ledger SET started = now() - '8 days'::INTERVAL", 'REFRESH TABLE cdk8s.ledger');
  await db.schedule('hourly', 'job-4');
  expect(await rows(db, 'cdk8s.ledger', 'step')).toEqual([1, 2]);
});

story('same-name', 'a Job that has the name of an earlier one runs the statements itself', async (db) => {
  await db.sql(table('t'));
  db.commit({ schedules: schedules('INSERT INTO t VALUES (1)') });
  for (const JOB_UID of ['first', 'second', 'second'])
    await db.schedule('hourly', jobOf({ JOB_NAME: 'by-hand', JOB_UID }));
  expect(await rows(db, 't')).toEqual([1, 1]);
});

story('fails', 'a schedule stops at a failed statement, and does not run on a failed migration', async (db) => {
  await db.sql(table('t'));
  db.commit({ schedules: schedules('INSERT INTO gone VALUES (1); INSERT INTO t VALUES (1)') });
  const record = await db.schedule('hourly', 'job-1');
  expect([record.result, codes(record), timesSent(db, 'INTO gone')]).toEqual(['failed', ['sql: statement-failed'], 1]);
  const flag = () => db.kube.objects.get('ConfigMap/crate-state-db').data?.CRATE_SCHEDULE_FAILED;
  expect(flag()).toBe('true');
  db.commit({ schedules: [{ ...schedules('SELECT true')[0], name: 'check' }, ...schedules('SELECT true')] });
  expect([(await db.schedule('check', 'job-1')).result, flag()]).toEqual(['done', 'true']);
  expect([(await db.schedule('hourly', 'job-0')).result, flag()]).toEqual(['done', undefined]);
  expect(codes(await db.schedule('other', 'job-1'))).toEqual(['schedule: schedule-removed']);

  // The entries of a schedule are no ledger of migrations.
  const broken = files('ALTER TABLE gone ADD COLUMN n INT');
  db.commit({ migrations: broken });
  expect(reasonOf(await db.converge()).code).toBe('baseline-needed');
  db.commit({ migrations: { ...broken, baseline: 0 }, schedules: schedules('INSERT INTO t VALUES (1)') });
  await db.converge();
  expect(await db.schedule('hourly', 'job-2')).toMatchObject({
    result: 'failed',
    message: expect.stringMatching(/migrations have/),
  });
  expect(await rows(db, 't')).toEqual([]);
});

story('replaced', 'a run goes on from the count of the run that it has replaced', async (db) => {
  await db.sql(table('t'));
  db.commit({ schedules: schedules('INSERT INTO t SELECT n FROM generate_series(1, 2) AS n') });
  const counts = () => db.sent.filter((stmt) => stmt.startsWith('/* cdk8s:turn count-')).length;
  await db.schedule('hourly', 'job-1', { before: killAfter('/* cdk8s:turn count-') });
  expect([(await db.schedule('hourly', 'job-2')).message, counts()]).toEqual(['sql: 2 row(s) written', 1]);
  await db.schedule('hourly', 'job-3', { before: killAfter('*/ INSERT INTO t') });
  expect([(await db.schedule('hourly', 'job-4')).message, counts()]).toEqual(['sql: 2 row(s) written', 3]);
});
