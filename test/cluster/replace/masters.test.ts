/** The votes move to dedicated masters and back, between nodes that admit each other by their certificates. */
import { says } from '../rollout/steps';
import { expect, test } from 'vitest';
import { database, labGroup } from '../support/database';
import { CRATEDB, suite } from '../support/lab';
import { masterPod, status } from '../support/observe';
import { acrossStops, trustingGroup } from '../support/traffic';
import { three, voters } from './votes';

suite('dedicated masters', CRATEDB, () => {
  const db = database('masters', {
    backups: false,
    cluster: { ssl: { generate: true, nodeToNode: true } },
    nodes: { data: [trustingGroup()] },
  });

  test('are added to a running cluster in one commit', async () => {
    await db.deploy();
    await acrossStops(db, async () => {
      db.spec.nodes.master = labGroup();
      await db.deploy();
      expect(await voters(db)).toEqual(three('master'));
    });
    expect(await masterPod(db)).toMatch(/^crate-master-/);
    expect(await status(db)).toMatch(/^(?![^]*votes)[^]*matches its manifests/);
  });

  test('are removed in two', async () => {
    await acrossStops(db, async () => {
      db.spec.nodes.master.drain = 3;
      await db.commit();
      await db.proveDrain();
      expect(await voters(db)).toEqual(three('data-hot'));
      delete db.spec.nodes.master;
      await db.deploy();
    });
    expect(await db.column('SELECT name FROM sys.nodes ORDER BY 1')).toEqual(three('data-hot'));
    expect(await status(db)).toMatch(/matches its manifests[^]*delete pvc data0-crate-master-db-0/);
  });

  test('that are added in a suspension leave no master, and going back mends that', async () => {
    const rows = () => db.column('SELECT count(*) FROM traffic');
    const before = await rows();
    db.spec.suspended = true;
    await db.commit();
    await db.rolledOut();
    Object.assign(db.spec, { suspended: false, nodes: { ...db.spec.nodes, master: labGroup() } });
    await db.accept('masters-moved');
    await db.commit();
    await says(db, 'give that role back to the earlier one');

    db.spec.nodes.master.drain = 3;
    await db.commit();
    await db.settled();
    expect([await voters(db), await rows()]).toEqual([three('data-hot'), before]);
  });
});
