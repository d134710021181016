/** Restores and retention after other features have changed the tables. */
import { expect, test } from 'vitest';
import { files, rows, table } from './support/migrations';
import { loseShard, restoreCommand } from './support/restore';
import { backUp } from './support/store';
import { codes, stories, Story } from './support/story';
import type { Tape } from './support/tape';

const story = stories('combined');
const spec = { backups: { volume: { claimName: 'b' } } };
const DAY = 86_400_000;

const parts = (name: string, shards = 1) =>
  `CREATE TABLE ${name} (k INT, id INT) CLUSTERED BY (id) INTO ${shards} SHARDS PARTITIONED BY (k)`;
const part = (k: number) => ({ clause: `k = ${k}`, where: `values['k'] = ${k}` });
const tables = (db: Story) =>
  db.column("SELECT table_name FROM information_schema.tables WHERE table_schema = 'doc' ORDER BY 1");
const failureOf = (outcome: Promise<unknown>) => outcome.then(String, ({ message }: Error) => message);

async function migrate(db: Story, ...texts: string[]) {
  db.commit({ ...spec, migrations: files(...texts) });
  expect((await db.converge()).result).toBe('done');
}

story('renamed-column', 'a restore does not empty a column that a migration has renamed', async (db) => {
  const first = `${parts('p').replace('id INT', 'id INT, a INT')}; INSERT INTO p VALUES (1, 1, 7)`;
  await migrate(db, first);
  await backUp(db);
  await migrate(db, first, 'ALTER TABLE p RENAME COLUMN a TO b');
  await loseShard(db, 'p', part(1));
  const restore = restoreCommand(db, spec);
  await expect(restore({ missing: true })).rejects.toThrow('doc.p has lost a and gained b');
  expect(await tables(db)).toEqual(['p']);

  await db.sql('ALTER TABLE p ADD COLUMN a INT');
  await restore({ missing: true });
  await db.sql('UPDATE p SET b = a WHERE a IS NOT NULL');
  expect(await rows(db, 'p', 'b')).toEqual([7]);
});

story(
  'in-no-backup',
  'what was lost before its first backup can be given up, one table or partition at a time',
  async (db) => {
    await migrate(db, `${parts('p')}; INSERT INTO p VALUES (1, 1)`);
    await backUp(db);
    await db.sql('INSERT INTO p VALUES (2, 2)', table('t').slice(0, -1), 'INSERT INTO t VALUES (1)');
    await loseShard(db, 'p', part(2));
    await loseShard(db, 't');
    const restore = restoreCommand(db, spec);
    const told = await failureOf(restore({ missing: true }));
    expect(told).toMatch(/"doc"\."p".? --partition k=2 --snapshot none\n.*"doc"\."t".? --missing --snapshot none$/s);
    await expect(restore({ missing: true, snapshot: 'none' })).rejects.toThrow('of one table or partition');
    await expect(restore({ table: 'p', partition: ['k=3'], snapshot: 'none' })).rejects.toThrow('the lost shards');

    await restore({ table: '"doc"."p"', partition: ['k=2'], snapshot: 'none' });
    expect((await restore({ table: '"doc"."t"', missing: true, snapshot: 'none' })).text).toBe(
      'Gave up the lost shards of doc.t.',
    );
    await db.sql('INSERT INTO p VALUES (2, 3)', 'INSERT INTO t VALUES (2)');
    expect([await rows(db, 'p'), await rows(db, 't'), await tables(db)]).toEqual([[1, 3], [2], ['p', 't']]);
    await backUp(db);
  },
);

story('resharded', 'a partition that was copied into more shards gets each row back once', async (db) => {
  const first = `${parts('p')}; INSERT INTO p SELECT 1, n FROM generate_series(1, 10) AS s (n)`;
  await migrate(db, first);
  const snapshot = await backUp(db);
  await migrate(
    db,
    first,
    `${parts('wider', 2)}; INSERT INTO wider SELECT k, id FROM p; ALTER CLUSTER SWAP TABLE wider TO p; DROP TABLE wider`,
  );
  await db.sql('INSERT INTO p SELECT 1, n FROM generate_series(11, 20) AS s (n)');
  await loseShard(db, 'p', part(1));
  const left = await db.column('SELECT id FROM p ORDER BY 1');
  const newer = left.filter((id) => id > 10);
  expect([left.length > newer.length, newer.length > 0]).toEqual([true, true]);
  const partition = { table: 'p', partition: ['k=1'] };
  await expect(restoreCommand(db, spec)({ missing: true })).rejects.toThrow(/would double rows.*--snapshot none/s);

  // The way to the cluster breaks when the partition has been deleted, and its rows are only in the rescued table.
  const broken = restoreCommand(db, spec, 1, ({ exec }) => ({
    exec: (pod, command, options) =>
      options!.input!.includes(String.raw`INSERT INTO \"doc\".\"p\"`) && options!.input!.includes('cdk8s:turn')
        ? Promise.reject(new Error('connection lost'))
        : exec(pod, command, options),
  }));
  await expect(broken({ ...partition, snapshot: 'none' })).rejects.toThrow('Run this command again');
  const scripts: string[] = [];
  const restore = restoreCommand(db, spec, 1, () => ({
    commandLine: (...words) => String(scripts.push(words.at(-1)!)),
  }));
  await restore({ missing: true });
  expect(scripts).toHaveLength(1);
  await db.sql(...`${scripts[0]}; ${scripts[0]}`.split('; '));
  expect(await rows(db, 'p')).toEqual(left);

  await db.sql(...(await restore({ ...partition, snapshot, as: 'before' })).data.next.split('; '));
  expect(await rows(db, 'p')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, ...newer]);
});

story(
  'last-copy',
  'the last copy of a dropped table stays in the first period, and if it is incomplete',
  async (db) => {
    const create = (name: string) => table(name).slice(0, -1);
    db.commit({ backups: { volume: { claimName: 'b', keep: { monthly: 6 } } } });
    await db.sql(create('t'), create('other'), create('shut'));
    const lastWhole = await backUp(db);
    await db.sql('DROP TABLE t');
    db.now += DAY;
    const newestWhole = await backUp(db);
    expect(await db.snapshots()).toEqual([lastWhole, newestWhole]);

    await db.sql('ALTER TABLE shut CLOSE', create('young'));
    await db.backup();
    await db.sql('DROP TABLE young');
    await db.backup();
    await db.sql('ALTER TABLE shut OPEN');
    expect((await restoreCommand(db, spec)({ table: 'young' })).data.snapshot).toMatch(/^incomplete-/);
  },
);

test('a task fails when CrateDB keeps answering even its first question with an error', async () => {
  const db = new Story({ check: () => undefined } as unknown as Tape);
  db.commit(spec);
  const error = { code: 5000, message: 'JobKilledException[Job killed. statement_timeout (1ms/analyze)]' };
  const refused = await db.backup({ intercept: () => JSON.stringify({ error }) });
  expect([refused.result, codes(refused)]).toEqual(['failed', ['backup: sql-refused']]);

  // A node that gives no answer at all may yet come back.
  await expect(db.backup({ intercept: () => 'Bad Gateway' })).rejects.toThrow('does not end');
});
