import { describe, expect, test } from 'vitest';
import { liveCluster } from '../../support/live-cluster';

const backups = { volume: { claimName: 'backups' } };
const step = (name: string, result: string, reason: object) => ({
  result,
  message: 'Words that status does not read.',
  steps: [{ step: name, result, reasons: [reason] }],
});

describe('a Job whose pod has a proxy that never exits', () => {
  function meshed(task: object, list = 'containerStatuses') {
    const db = liveCluster();
    const { metadata, spec } = db.job.spec.template;
    const status: any = { containerStatuses: [{ name: 'task', state: task }], initContainerStatuses: [] };
    status[list].push({ name: 'istio-proxy', state: { running: {} } });
    db.job.status = {};
    db.pods.push({
      kind: 'Pod',
      metadata: { name: 'task-1', labels: { ...metadata.labels, 'job-name': db.job.metadata.name } },
      spec,
      status,
    });
    return db.status();
  }

  test.each([
    [0, 'settled', /has succeeded, and counts as that, but istio-proxy keeps its pod running/],
    [2, 'failed', /\[proxy-running\].*has failed[^]*\[task-failed\]/],
    [137, 'failed', /\[task-failed\].*exit code 137/],
  ])('counts by the task: exit code %i is %s', async (exitCode, state, text) => {
    expect(await meshed({ terminated: { exitCode } })).toMatchObject({ state, text: expect.stringMatching(text) });
  });

  test('is waited for while the task runs, and while Kubernetes stops a native sidecar', async () => {
    expect((await meshed({ running: {} })).state).toBe('progressing');
    expect((await meshed({ terminated: { exitCode: 1 } }, 'initContainerStatuses')).state).toBe('progressing');
  });
});

describe('a cluster that has settled', () => {
  test.each([
    ['a grant is waiting', 'converge', step('users', 'done', { code: 'grant-waiting', relations: ['doc.t'] }), 'doc.t'],
    [
      'a DENY overrides a grant',
      'converge',
      step('users', 'done', { code: 'grant-denied', name: 'app', privileges: ['DQL'] }),
      'DQL',
    ],
    [
      'a removed user or role still exists',
      'converge',
      step('users', 'done', { code: 'not-dropped', name: 'old', kind: 'role', detail: 'held' }),
      'role old',
    ],
    [
      'the last converge failed',
      'converge',
      step('settings', 'failed', { code: 'sql-refused', detail: 'refused' }),
      'settings: refused',
    ],
    ['a later converge is waiting', 'converge', step('converge', 'waiting', { code: 'no-master' }), 'no master'],
    [
      'the last backup failed',
      'backup',
      step('snapshot', 'failed', { code: 'primaries-missing', tables: ['doc.t'] }),
      'doc.t',
    ],
  ])('matches its manifests, but %s', async (caveat, task, record, detail) => {
    const db = liveCluster({ backups });
    db.record(task, record);
    const { text, state } = await db.status();
    expect([state, text.split('\n')[0]]).toEqual(['settled', `data/db: matches its manifests, but ${caveat}`]);
    expect(text).toMatch(new RegExp(`^Note .*${detail}`, 'm'));
    expect(text).not.toContain(record.message);
  });

  test('says that its restore request is spent, but not before it has run', async () => {
    const db = liveCluster({ backups, cluster: { restoreSnapshot: { snapshot: 'latest' } } });
    expect((await db.status()).text).toMatch(/but its restore request is spent[^]*\[restore-spent\].*"latest"/);
    db.job.status = {};
    expect((await db.status()).text).not.toContain('spent');
  });

  test('casts no doubt on a restore that has just succeeded', async () => {
    const db = liveCluster({ backups, cluster: { restoreSnapshot: { snapshot: 'latest' } } });
    db.record('converge', step('restore', 'done', { code: 'restored', snapshot: 'auto-1' }));
    expect((await db.status()).text).toMatch(/\[restore-spent\].*has succeeded.*remove restoreSnapshot/);
  });

  test('says that blob tables are in no backup, if it has backups', async () => {
    const [backed, plain] = [liveCluster({ backups }), liveCluster()];
    for (const db of [backed, plain]) db.database.blobTables = ['blob.pics'];
    expect((await backed.status()).text).toMatch(/\[blob-tables\]: Blob tables are in no backup.*blob\.pics/);
    expect((await plain.status()).text).not.toContain('blob');
  });

  test('ignores what converge said of an earlier commit', async () => {
    const db = liveCluster({ backups: false });
    db.record('converge', { ...step('users', 'failed', { code: 'secret-missing', name: 'app' }), revision: 'earlier' });
    expect((await db.status()).text).not.toMatch(/Note|Stuck/);
  });
});

test('a missing Secret is known by its code', async () => {
  const db = liveCluster();
  db.job.status = {};
  db.record('converge', step('users', 'waiting', { code: 'secret-missing', name: 'late' }));
  expect((await db.status()).text).toMatch(/\[missing-secret\].*the Secret late does not exist/);
});

describe('a stored record without steps is shown by its message', () => {
  test.each([
    [
      'waiting',
      'users: the Secret late does not exist',
      /: in progress\n[^]*Waiting: .*the Secret late does not exist/,
    ],
    ['failed', 'settings: SQLParseException', /\[task-failed\].*settings: SQLParseException/],
    ['done', 'users: no grants yet on doc.a', /Last converge: done at .*no grants yet on doc\.a/],
    ['done', '', /matches its manifests\n[^]*Last converge: done at 2026-01-02T03:04:05.000Z, [\w ]+ ago$/],
  ])('%s: %j', async (result, message, expected) => {
    const db = liveCluster({ backups: false });
    if (result !== 'done')
      db.job.status = { conditions: [{ type: 'Failed', status: result === 'failed' ? 'True' : 'False' }] };
    db.record('converge', { result, message });
    expect((await db.status()).text).toMatch(expected);
  });

  test('a backup, and the last good one', async () => {
    const db = liveCluster({ backups });
    db.record('backup', { result: 'failed', message: 'snapshot: the snapshot b is PARTIAL, so nothing was deleted. ' });
    db.record('good-backup', { result: 'done', message: 'a' });
    expect((await db.status()).text).toMatch(
      /Last good backup: a at .*\nNote \[backup-failed\]: backup: snapshot: the snapshot b is PARTIAL/,
    );
  });
});
