import { expect, test } from 'vitest';
import { database, labGroup } from '../support/database';
import { CRATEDB, suite } from '../support/lab';
import { replacedSince } from './steps';

suite('a single node, with a table that wants a replica', CRATEDB, () => {
  const db = database('one-node', { sidecar: { enabled: false }, nodes: { data: [labGroup({ replicas: 1 })] } });

  async function rollsOut() {
    const before = await db.incarnations();
    await db.deploy();
    expect(await replacedSince(db, before)).toEqual(['crate-data-hot-db-0']);
    expect(await db.column('SELECT count(*) FROM wanting')).toEqual([100]);
  }

  test('gets the sidecar, although the task cannot ask the old pod', async () => {
    await db.deploy();
    await db.sql('CREATE TABLE wanting (id INT) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = 1)');
    await db.sql('INSERT INTO wanting SELECT * FROM generate_series(1, 100)');
    delete db.spec.sidecar;
    await rollsOut();
  });

  test('restarts, and the task says that the table is away meanwhile', async () => {
    expect(await db.column('SELECT health FROM sys.health')).toEqual(['YELLOW']);
    db.spec.cluster.restart = 'now';
    await rollsOut();
    expect((await db.record('last-rollout')).message).toContain('doc.wanting, or none with a place');
  });
});
