import { expect, test } from 'vitest';
import { snapshots } from '../../../lib/on-call/snapshots';
import { clusterTag } from '../../../sidecar/shared/naming';
import { BACKUPS, fakeCall } from '../../support/on-call';

const [SELF, OTHER] = [clusterTag('id'), '0123456789ab'];
const [OWN, OLD, LIST] = ['cdk8s_backup_1', 'cdk8s_history_2', 'cdk8s_history_3'];

function world(...stored: [name: string, repository: string][]) {
  const fake = fakeCall(BACKUPS);
  const fields = { state: 'SUCCESS', started: 1000, finished: 2000, version: '6.4.1', tables: ['doc.t'], failures: [] };
  fake.rows = (stmt) => {
    if (stmt.includes('sys.cluster')) return [{ id: 'id' }];
    if (stmt.includes('sys.repositories'))
      return [...new Set(stored.map(([, name]) => name))].map((name) => ({ name }));
    return stored.map(([name, repository]) => ({ name, repository, ...fields }));
  };
  return fake.call;
}

const STORE: [string, string][] = [
  [`incomplete-auto-${SELF}-20270116t020000-0000`, OWN],
  [`safety-${SELF}-20270115t120000-v7-2`, OWN],
  [`entry-${SELF}-20270115t110000-none`, LIST],
  [`manual-${OTHER}-20270115t020000-0000`, OLD],
  ['archive-doc_t-19700101t000000-0123456789ab', OLD],
  ['mine', 'by_sql'],
];

test('each snapshot is shown with its kind and its cluster', async () => {
  const lines = (await snapshots(world(...STORE))).text.split('\n').map((line) => line.split(/ {2,}/));
  expect(lines.slice(1, 5).map(([name, , ...rest]) => [name!.slice(0, 6), ...rest])).toEqual([
    ['incomp', 'INCOMPLETE', 'scheduled', 'this one', 'doc.t'],
    ['safety', 'SUCCESS', 'safety', 'this one', 'doc.t'],
    ['manual', 'SUCCESS', 'by hand', OTHER, 'doc.t'],
    ['by_sql', 'SUCCESS', 'by SQL', '-', 'doc.t'],
  ]);
});

test('an archive belongs to the cluster of its folder', async () => {
  expect((await snapshots(world(...STORE), { archives: true })).data).toMatchObject({
    archives: [{ cluster: OTHER, own: false, period: '1970-01-01T00:00:00Z' }],
  });
});

test('a store with nothing in it asks for no backup', async () => {
  expect((await snapshots(world())).text).toMatch(/^The store has no snapshots/);
});
