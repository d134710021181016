import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { cli, until } from '../support/process';
import { database, labGroup } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { status } from './support/observe';

suite('plan --live asks the cluster what Git cannot know', CRATEDB, () => {
  const db = database('live', { nodes: { data: [labGroup({ replicas: 1 }), labGroup({ name: 'old', replicas: 1 })] } });
  const rendered = join(db.folder, 'rendered');
  const merged = join(db.folder, 'merged');

  /** Plans an edit against what is rendered, as a pull request would, and takes it back. */
  async function propose(edit: (spec: any) => unknown, flags = ['--live']) {
    const spec = structuredClone(db.spec);
    cpSync(rendered, merged, { recursive: true });
    edit(db.spec);
    // As with no earlier render, which refuses nothing.
    rmSync(rendered, { recursive: true });
    await db.render();
    const result = await cli(['plan', rendered, '--against', merged, ...flags]);
    db.spec = spec;
    rmSync(rendered, { recursive: true });
    cpSync(merged, rendered, { recursive: true });
    rmSync(merged, { recursive: true });
    return result;
  }
  const addRole = (spec: any) => (spec.roles = [{ name: 'readers' }]);
  const drain = (spec: any) => (spec.nodes.data[1].drain = 1);
  const remove = (spec: any) => spec.nodes.data.pop();

  beforeAll(() => db.render());

  test('it fails when it cannot reach the cluster, and touches none without the flag', async () => {
    const flags = ['--live', '--context', 'nowhere'];
    expect(await propose(addRole, flags)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/cannot check .*nowhere/),
    });
    expect(await propose(addRole)).toMatchObject({ code: 1, stderr: expect.stringContaining('no such cluster') });
    expect((await propose(addRole, [])).code).toBe(0);
  });

  test('it refuses a change until the last commit has rolled out', async () => {
    await db.apply();
    expect(await propose(addRole)).toMatchObject({ code: 2, stdout: expect.stringContaining('[still-rolling-out-') });
    await db.settled();
    await until('plan to pass', async () => (await propose(addRole)).code === 0, 60);
  });

  test('it refuses a drain for which the other nodes are too few or too full, and sizes one that fits', async () => {
    await db.sql(
      `CREATE TABLE t (id INT, part INT) CLUSTERED INTO 2 SHARDS PARTITIONED BY (part) WITH (number_of_replicas = 1)`,
    );
    await db.sql('INSERT INTO t SELECT g, g % 2 FROM generate_series(1, 50000) g');
    await until('green', async () => (await db.column('SELECT max(severity) FROM sys.health'))[0] === 1);
    expect(await propose(drain)).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/too-few-nodes.*doc\.t: 2 are/),
    });

    await db.sql(`ALTER TABLE t SET (number_of_replicas = 0)`);
    await db.sql(`ALTER TABLE t PARTITION (part = 0) SET ("routing.allocation.require.node_name" = 'old')`);
    const onOld = "SELECT count(*) FROM sys.shards WHERE node['name'] = 'data-old-0' AND state = 'STARTED'";
    await until('shards on that group', async () => (await db.column(onOld))[0] >= 2);
    expect(await propose(drain)).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/too-few-nodes.*doc\.t: 1 are/),
    });

    await db.sql(`SET GLOBAL TRANSIENT "cluster.routing.allocation.disk.watermark.low" = '0.001%'`);
    await db.sql(`ALTER TABLE t PARTITION (part = 0) RESET ("routing.allocation.require.node_name")`);
    expect(await propose(drain)).toMatchObject({ code: 2, stdout: expect.stringContaining('[no-room-') });

    await db.sql(`SET GLOBAL TRANSIENT "cluster.routing.allocation.enable" = 'none'`);
    await db.sql('RESET GLOBAL "cluster.routing.allocation.disk.watermark.low"');
    expect(await propose(drain)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/about [\d.]+Mi in \d shard\(s\) must move off data-old-0/),
    });
  });

  test('it refuses the second commit of a scale-down while shards are left, and passes it afterwards', async () => {
    drain(db.spec);
    await db.commit();
    expect((await propose(remove, [])).stdout).toContain('[drain-unproved-');
    expect(await propose(remove)).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/drain-unfinished.*data-old-0 holds \d shard/),
    });
    expect(await status(db)).not.toContain('[drained]');

    await db.sql('RESET GLOBAL "cluster.routing.allocation.enable"');
    await db.settled();
    expect(await status(db)).toContain('In the next commit, remove the group "old".');
    expect((await propose(remove)).code).toBe(0);
    await db.proveDrain();
    remove(db.spec);
    await db.deploy();
    await db.sql('REFRESH TABLE t');
    expect(await db.column('SELECT count(*) FROM t')).toEqual([50_000]);
  });
});
