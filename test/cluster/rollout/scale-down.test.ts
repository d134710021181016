/** The two commits of a scale-down, with `plan --live` between them. `../live.test.ts` has its other checks. */
import { expect, test } from 'vitest';
import { labGroup } from '../support/database';
import { underEachApplier } from './appliers';
import { planLive, says, settled } from './steps';

underEachApplier('a scale-down of a supervised cluster', 'scale-down', (applier) => {
  const { db, commit } = applier;
  const ALLOCATION = '"cluster.routing.allocation.enable"';

  test('plan --live refuses the second commit while shards are left, and passes it afterwards', async () => {
    const [staying, old] = [labGroup({ replicas: 1 }), labGroup({ name: 'old', replicas: 1 })];
    Object.assign(db.spec, { rollout: 'supervised', nodes: { data: [staying, old] } });
    await commit();
    await settled(applier);
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 4 SHARDS WITH (number_of_replicas = 0)');
    await db.sql('INSERT INTO t SELECT * FROM generate_series(1, 1000)');
    await db.sql(`SET GLOBAL TRANSIENT ${ALLOCATION} = 'none'`);

    old.drain = 1;
    await commit();
    await says(db, /drain/i);
    db.spec.nodes.data = [staying];
    expect(await planLive(db)).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/drain-unfinished.*data-old-0 holds \d shard/),
    });

    await db.sql(`RESET GLOBAL ${ALLOCATION}`);
    await says(db, 'In the next commit, remove the group "old".');
    await settled(applier);
    expect(await planLive(db)).toMatchObject({ code: 0 });
    await db.proveDrain();
    await commit();
    await expect.poll(() => db.pods(), { timeout: 180_000, interval: 1000 }).toHaveLength(1);
    await settled(applier);
    expect(await db.column('SELECT name FROM sys.nodes')).toEqual(['data-hot-0']);
    await db.sql('REFRESH TABLE t');
    expect(await db.column('SELECT count(*) FROM t')).toEqual([1000]);
  });
});
