import { expect, test } from 'vitest';
import { until } from '../support/process';
import { database, labGroup } from './support/database';
import { CRATEDB, portableSuite } from './support/lab';

portableSuite('removing a cluster as the manual says', CRATEDB, () => {
  const db = database('removal', { nodes: { data: [labGroup({ replicas: 1 })] } });
  const step = (id: string) => db.follow('deploying.md', id);
  const remaining = () =>
    db.kubectl(
      'get',
      'all,pvc,secrets,configmaps,pdb,netpol,roles,rolebindings,sa',
      '-l',
      'app.kubernetes.io/name=db',
      '-o',
      'name',
    );
  const KEPT = [
    'persistentvolumeclaim/data0-crate-data-hot-db-0',
    'secret/crate-control-db',
    'secret/user-system-db',
    'configmap/crate-state-db',
  ];

  test('stopping leaves only the claims, the Secrets and the state, and can be undone', async () => {
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT PRIMARY KEY) CLUSTERED INTO 1 SHARDS');
    await db.sql('INSERT INTO t VALUES (1)');
    const password = await db.password();
    await step('stop');
    expect((await remaining()).trim().split('\n')).toEqual(KEPT);
    expect((await step('list')).match(/^[a-z]+\/\S+/gm)).toEqual(KEPT);

    await db.deploy();
    expect(await until('the row', () => db.column('SELECT id FROM t WHERE id = 1'))).toEqual([1]);
    expect(await db.password()).toBe(password);
  });

  test('destroying leaves nothing', async () => {
    await step('stop');
    await step('destroy');
    expect(await remaining()).toBe('');
  });
});
