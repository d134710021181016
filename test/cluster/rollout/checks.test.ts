/** Each thing that the rollout task asks CrateDB, on two nodes without the sidecar, so that it asks through pod exec. */
import { expect, test } from 'vitest';
import { database, labGroup } from '../support/database';
import { CRATEDB, CURRENT, suite } from '../support/lab';
import { backupsToVolume, commitAccepting, replacedSince, says } from './steps';

suite("the rollout task's checks", CRATEDB, () => {
  const db = database('checks', {
    rollout: 'supervised',
    sidecar: { enabled: false },
    ...backupsToVolume(),
    nodes: { data: ['hot', 'cold'].map((name) => labGroup({ name, replicas: 1 })) },
  });
  const WATERMARK = '"cluster.routing.allocation.disk.watermark.low"';
  const ALLOCATION = '"cluster.routing.allocation.enable"';
  const PINNED = '"routing.allocation.require.node_name"';

  test('a red table, a full disk, an only copy and a snapshot each hold the rollout back', async () => {
    await db.deploy();
    await says(db, 'matches its manifests');
    const before = await db.incarnations();
    await db.sql(
      `CREATE TABLE alone (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 1, ${PINNED} = 'cold')`,
    );
    await db.sql('INSERT INTO alone SELECT g FROM generate_series(1, 20000) AS g');
    await db.sql(`CREATE TABLE red (id INT) WITH (${PINNED} = 'nowhere', "write.wait_for_active_shards" = 0)`);
    await db.sql(`SET GLOBAL TRANSIENT ${WATERMARK} = '0.001%'`);

    db.spec.nodes.data[1].restart = 'now';
    await db.commit();
    await says(db, 'doc.red lacks a primary shard');
    await db.sql('DROP TABLE red');
    await says(db, /a disk of data-.* is above a watermark/);
    await db.sql(`SET GLOBAL TRANSIENT ${ALLOCATION} = 'primaries'`);
    await db.sql(`ALTER TABLE alone RESET (${PINNED})`);
    await db.sql(`RESET GLOBAL ${WATERMARK}`);
    await says(db, 'data-cold-0 is next, but has the only started copy of a shard of doc.alone');
    await db.sql(
      "CREATE REPOSITORY slow TYPE fs WITH (location = '/backups/slow', max_snapshot_bytes_per_sec = '4kb')",
    );
    await db.sql('CREATE SNAPSHOT slow.mine ALL WITH (wait_for_completion = false)');
    await db.sql(`RESET GLOBAL ${ALLOCATION}`);
    await says(db, 'the snapshot mine is being taken');
    expect(await db.incarnations()).toEqual(before);

    await says(db, 'matches its manifests', 420);
    expect(await replacedSince(db, before)).toEqual(['crate-data-cold-db-0']);
  });

  test('a version that cannot read the tables is refused', async () => {
    await db.sql('CREATE TABLE parts (day INT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)');
    await db.sql('INSERT INTO parts VALUES (1)');
    const before = await db.incarnations();
    db.spec.cluster.version = '8.0.0';
    await commitAccepting({ db, commit: () => db.commit() }, 'skipped-version');
    await says(db, /upgrade-refused.*8\.0\.0 cannot read doc\.alone, doc\.parts,/);
    db.spec.cluster.version = CURRENT;
    await commitAccepting({ db, commit: () => db.commit() }, 'downgrade');
    await says(db, 'matches its manifests');
    expect(await db.incarnations()).toEqual(before);
  });

  test('a revert heals the only master-eligible node, with the cluster down and the budget spent', async () => {
    db.group.settings = { 'no.such.setting': 1 };
    await db.commit();
    await says(db, /bad-setting.*crate-data-hot-db-0/);
    delete db.group.settings;
    await db.commit();
    await says(db, 'matches its manifests', 420);
    expect(await db.column('SELECT count(*) FROM alone')).toEqual([20_000]);
  });
});
