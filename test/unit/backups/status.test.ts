import { expect, test } from 'vitest';
import { RECORDS } from '../../../sidecar/shared/contract';
import { liveCluster } from '../../support/live-cluster';
import { find } from '../../support/render';

const backups = { volume: { claimName: 'backups' } };
const store = { type: 'fs', place: 'data/db' };
const record = (step: string, result: string, reason: object) => ({
  result,
  steps: [{ step, result, reasons: [reason] }],
});

test('a held cluster has failed, names what was found and both ways on, and is not told to retry', async () => {
  const db = liveCluster({ backups });
  db.job.status = { conditions: [{ type: 'Failed', status: 'True' }] };
  db.record('converge', record('store', 'failed', { code: 'backups-found', store, newest: 'auto-1' }));
  const { text, state } = await db.status();
  expect(state).toBe('failed');
  expect(text).toMatch(/Stuck \[backups-found\].*auto-1.*snapshot: latest.*another basePath[^]*snapshots db -n data/);
  expect(text).not.toMatch(/task-failed|matches its manifests/);
});

test('a store that cannot be read leaves a blank cluster stuck', async () => {
  const db = liveCluster({ backups });
  db.job.status = {};
  db.record('converge', record('store', 'waiting', { code: 'store-unknown', store, detail: 'denied' }));
  expect(await db.status()).toMatchObject({ state: 'stuck', text: expect.stringMatching(/\[store-unknown\].*denied/) });
});

test('a table of the last good backup that has gone is named', async () => {
  const db = liveCluster({ backups });
  db.database.tables = ['doc.kept'];
  db.record('good-backup', { result: 'done', message: 'auto-1', tables: ['doc.gone', 'doc.kept'] });
  expect((await db.status()).text).toMatch(/\[table-gone\]: The last good backup holds doc\.gone, which.*restore db/);
});

test('an incomplete backup is in the first line', async () => {
  const db = liveCluster({ backups });
  db.record('backup', record('snapshot', 'failed', { code: 'backup-incomplete', snapshot: 's', tables: ['doc.shut'] }));
  expect((await db.status()).text).toMatch(/^.*but the last backup is incomplete\n[^]*doc\.shut/);
});

test('blob tables are not mentioned once the file says that leaving them out is meant', async () => {
  const db = liveCluster({ backups: { ...backups, skipBlobTables: true } });
  db.database.blobTables = ['blob.pics'];
  expect((await db.status()).text).not.toContain('blob');
});

test.for([
  [6, true],
  [8, false],
] as const)('the remarks on a recovery %i days ago are shown: %s', async ([days, shown]) => {
  const db = liveCluster({ backups });
  const now = '2027-01-15T00:00:00.000Z';
  db.record('converge', { result: 'done', steps: [], at: now });
  const remarks = [{ code: 'newer-incomplete', snapshot: 'incomplete-1' }];
  find(db.rendered, 'ConfigMap', 'crate-state-db').metadata.annotations[RECORDS.recovery] = JSON.stringify({
    state: 'free',
    remarks,
    at: Date.parse(now) - days * 86_400_000,
  });
  expect(/but its store has newer data[^]*incomplete-1/.test((await db.status()).text)).toBe(shown);
});
