import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { CLI, run } from '../support/process';
import { Database } from './support/database';
import { CRATEDB, dropNamespace, suite } from './support/lab';

suite("a split folder under the manual's kubectl commands", CRATEDB, () => {
  // The objects are what matters here, so no node runs.
  const db = new Database(`split-${randomBytes(2).toString('hex')}`, 'db', { createNamespace: true, suspended: true });
  afterAll(() => dropNamespace(db.namespace));

  const switchTo = (flag: string) =>
    run('node', [CLI, 'render', 'cluster.json', '-o', 'rendered', flag], { cwd: db.folder });
  /** Changes when an object is replaced, or when anyone but the controller of its status writes to it. */
  const writes = async () =>
    (await db.get('-f', db.rendered, '--show-managed-fields')).items
      .map(({ kind, metadata: { name, uid, managedFields = [] } }: any) =>
        JSON.stringify([kind, name, uid, managedFields.filter(({ subresource }: any) => !subresource)]),
      )
      .sort();

  test('creates its namespace and every object at the first try', async () => {
    const objects = await db.render();
    await switchTo('--split');
    expect(readdirSync(db.rendered)).toHaveLength(objects.length);
    await db.apply();
    expect(await writes()).toHaveLength(objects.length);
  });

  test('a switch of layout, either way, writes to no object', async () => {
    const before = await writes();
    for (const flag of ['--no-split', '--split']) {
      await switchTo(flag);
      await db.apply();
      expect(await writes()).toEqual(before);
    }
  });

  test('an object whose file goes is pruned', async () => {
    db.spec.networkPolicy = false;
    await db.accept('network-policy-removed');
    await db.commit();
    expect(await db.kubectl('get', 'networkpolicies', '-o', 'name')).toBe('');
  });
});
