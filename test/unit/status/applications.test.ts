import { expect, test } from 'vitest';
import { liveCluster } from '../../support/live-cluster';

const connectionSecret = { name: 'crate-ingest', namespace: 'app' };
const users = [{ name: 'ingest', password: { generate: true, rotate: 'may' }, connectionSecret, grants: [] }];

function after(result: string, ...reasons: object[]) {
  const db = liveCluster({ users });
  db.record('converge', { result, message: '', steps: [{ step: 'users', result, reasons }] });
  return db.status();
}

test('status says where a login is, and for which rotation', async () => {
  const { state, text } = await after('done');
  expect(state).toBe('settled');
  expect(text).toContain('User ingest: generated password for "may", connection Secret app/crate-ingest (up to date)');
});

test('a connection Secret that a later converge cannot write makes the cluster stuck', async () => {
  const reason = { code: 'connection-unwritable', name: 'ingest', secret: 'app/crate-ingest', detail: 'forbidden' };
  const { state, text } = await after('waiting', reason);
  expect(state).toBe('stuck');
  expect(text).toMatch(/\(not written\)[^]*Stuck \[missing-secret\].*forbidden\n.*kubectl -n app get/);
});

test.for([
  ['the migrations', 'done', { code: 'connection-waiting', name: 'ingest', secret: 'app/crate-ingest' }],
  ['the restore', 'waiting', { code: 'restore-first' }],
] as const)('status says that a connection Secret waits for %s', async ([what, result, reason]) => {
  expect((await after(result, reason)).text).toContain(`connection Secret app/crate-ingest (waits for ${what})`);
});
