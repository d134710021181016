/** Each story follows what `status` and `plan --live` print, from a record that the real converge has left. */
import { expect } from 'vitest';
import { plan } from '../../lib';
import { afterConverge, verdictsOf } from '../support/promotion';
import { render } from '../support/render';
import { files, killAfter, rows, table, timesSent } from './support/migrations';
import { stories, type Story } from './support/story';

const story = stories('promotion');
const having = (texts: string[], fields: object = {}) => ({ migrations: { ...files(...texts), ...fields } });
const second = (type: string, id = 1) => `INSERT INTO t VALUES (${id});\nALTER TABLE t ADD COLUMN a ${type}`;
const [BROKEN, CORRECTED] = ['TXET', 'TEXT'].map((type) => [table('t'), second(type), table('u')]) as [
  string[],
  string[],
];

async function merge(db: Story, spec: object) {
  db.commit(spec);
  const record = await db.converge();
  return { ...record, ...afterConverge(spec, record) };
}

/** The decision that a text tells its reader to add. */
function decisionIn(text: string) {
  const [, id, as] = /add \{id: (\S+), as: (\w+)\} to this cluster's/.exec(text)!;
  return { resolve: [{ id, as }] };
}

story('target', 'files wait for the target, and a lower one undoes nothing', async (db) => {
  expect((await merge(db, having(BROKEN, { target: 0 }))).result).toBe('done');
  const first = await merge(db, having(BROKEN, { target: 1 }));
  expect(await first.status()).toMatch(/matches its manifests\n[^]*at version 1\n.*the target is version 1/);

  const raised = having(CORRECTED, { target: 2 });
  expect(verdictsOf(await first.plan(raised))).toEqual([]);
  const later = await merge(db, raised);
  expect([later.message, timesSent(db, 'TXET'), timesSent(db, 'TABLE u')]).toEqual(['migrations: at version 2', 0, 0]);

  const lowered = having(CORRECTED, { target: 1 });
  expect(verdictsOf(await later.plan(lowered))).toEqual(['refused target-lowered']);
  const [, version] = /ahead of migrations.target[^]*Raise it to (\d+)/.exec(
    await (await merge(db, lowered)).status(),
  )!;
  expect(await (await merge(db, having(CORRECTED, { target: version }))).status()).toContain('its manifests\n');
  expect([(await merge(db, having(CORRECTED))).message, await rows(db, 't')]).toEqual([
    'migrations: at version 3',
    [1],
  ]);
});

story('correction', 'a failed statement is corrected as status says, and nothing that has run is', async (db) => {
  const stopped = await merge(db, having(BROKEN));
  expect(await stopped.status()).toMatch(/Next: Running the Job again changes nothing\. Correct that statement/);
  expect(await stopped.status()).not.toContain('delete job');
  const live = async (texts: string[], fields?: object) => verdictsOf(await stopped.plan(having(texts, fields)));
  expect(await live(CORRECTED)).toEqual(['warning migration-corrected']);
  expect(await live(CORRECTED.with(2, table('v')))).toEqual(['warning migration-corrected']);
  expect(await live(BROKEN.with(1, second('TEXT', 2)))).toEqual(['refused migration-applied']);
  expect(await live(BROKEN.with(0, table('t', 'id BIGINT')))).toEqual(['refused migration-applied']);
  expect(await live(BROKEN, { target: 1 })).toEqual(['refused target-lowered']);
  expect(await live([...BROKEN, table('v')])).toEqual(['refused still-rolling-out']);
  expect(await live(BROKEN.with(1, 'INSERT INTO t VALUES (1); DROP TABLE t'))).toContain('refused sql-destroys');

  const offline = (spec: object) => plan(render(having(BROKEN)), render(spec));
  const accept = offline(having(CORRECTED)).clusters[0]!.findings.map(({ id }) => id);
  const accepted = { ...having(CORRECTED), accept };
  expect([accept.length, offline(accepted).refused]).toEqual([1, false]);
  expect(verdictsOf(await stopped.plan(accepted))).toEqual(['warning migration-corrected']);
  expect([(await merge(db, accepted)).message, await rows(db, 't')]).toEqual(['migrations: at version 3', [1]]);
});

story('retry', 'a statement that was right is sent again as status says', async (db) => {
  const texts = [table('t'), 'ALTER TABLE made_by_app ADD COLUMN a INT'];
  const stopped = await merge(db, having(texts));
  await db.sql(table('made_by_app').slice(0, -1));
  const decided = having(texts, decisionIn(await stopped.status()));
  expect(verdictsOf(await stopped.plan(decided))).toEqual(['warning migration-resolved']);
  expect((await merge(db, decided)).message).toBe('migrations: at version 2');
});

story('unknown', 'a statement whose outcome is unknown cannot be edited, and is decided as status says', async (db) => {
  await merge(db, having([table('t')]));
  const texts = [table('t'), 'INSERT INTO t VALUES (1)'];
  db.commit(having(texts));
  await db.converge({ before: killAfter('INSERT INTO cdk8s.ledger') });
  db.now += 120_000;
  const stopped = await merge(db, having(texts));
  const edited = having(texts.with(1, 'INSERT INTO t VALUES (2)'));
  expect(verdictsOf(await stopped.plan(edited))).toEqual(['refused migration-applied']);
  const decided = having(texts, decisionIn(await stopped.status()));
  expect([(await merge(db, decided)).message, await rows(db, 't')]).toEqual(['migrations: at version 2', []]);
});

story('step-back', 'a file that has done nothing can be left out, removed or given a predecessor', async (db) => {
  const texts = [table('t'), 'INSERT INTO u VALUES (1)'];
  const stopped = await merge(db, having(texts));
  const [lowered, removed] = [having(texts, { target: 1 }), having(texts.slice(0, 1))];
  const preceded = { migrations: { files: { ...files(...texts).files, 'V1.5__u.sql': table('u') } } };
  expect([verdictsOf(await stopped.plan(lowered)), verdictsOf(await stopped.plan(removed))]).toEqual([[], []]);
  expect(verdictsOf(await stopped.plan(preceded))).toEqual(['warning migration-corrected']);
  expect(await (await merge(db, lowered)).status()).toContain('its manifests\n');
  expect((await merge(db, removed)).result).toBe('done');
  const decision = decisionIn(await (await merge(db, preceded)).status());
  await merge(db, { migrations: { ...preceded.migrations, ...decision } });
  expect(await rows(db, 'u')).toEqual([1]);
});

story('ran-here', 'where the corrected statement has run, plan --live names the decision beforehand', async (db) => {
  const edited = [table('t'), second('TEXT INDEX OFF'), table('u')];
  const settled = await merge(db, having(CORRECTED));
  const accept = plan(render(having(CORRECTED)), render(having(edited))).clusters[0]!.findings.map(({ id }) => id);
  const { findings } = await settled.plan({ ...having(edited), accept });
  expect(findings).toMatchObject([{ rule: 'migration-applied', verdict: 'refused' }]);

  // Merged all the same, it stops the migrations, and status names the same decision, or the way back.
  const stopped = await merge(db, having(edited));
  const decision = decisionIn(findings[0]!.remedy);
  expect(decisionIn(await stopped.status())).toEqual(decision);
  expect(verdictsOf(await stopped.plan(having(CORRECTED)))).toEqual(['warning migration-corrected']);
  expect((await merge(db, having(CORRECTED))).result).toBe('done');

  expect(verdictsOf(await settled.plan(having(edited, decision)))).toEqual(['warning migration-resolved']);
  expect([(await merge(db, having(edited, decision))).result, await rows(db, 't')]).toEqual(['done', [1]]);
});

story('assertion', 'an assertion that does not hold is corrected, or checked again once the rows are', async (db) => {
  const texts = [table('t'), 'SELECT count(*) = 1 FROM t'];
  const stopped = await merge(db, having(texts));
  expect(await stopped.status()).toMatch(/Next: Correct that statement.*correct the tables instead, then retry: /);
  const corrected = having(texts.with(1, 'SELECT count(*) = 0 FROM t'));
  expect(verdictsOf(await stopped.plan(corrected))).toEqual(['warning migration-corrected']);
  await db.sql('INSERT INTO t VALUES (1)', 'REFRESH TABLE t');
  expect((await db.converge()).result).toBe('done');
});

story('baseline', 'tables without a ledger get their baseline as status says', async (db) => {
  await db.sql(table('t').slice(0, -1));
  const stopped = await merge(db, having(CORRECTED));
  expect(await stopped.status()).toContain(
    "Next: Running the Job again changes nothing. Set this cluster's migrations.baseline",
  );
  const based = having(CORRECTED, { baseline: 1 });
  expect(verdictsOf(await stopped.plan(based))).toEqual(['warning migration-baseline']);
  expect((await merge(db, based)).result).toBe('done');
});
