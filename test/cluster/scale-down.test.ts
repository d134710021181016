/** Both ways to the end of a scale-down, with a table that has no replica. The lab's grace period is ten minutes. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../support/process';
import { database, labGroup } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { status } from './support/observe';

suite('nodes leave only when they are empty', CRATEDB, () => {
  const [hot, old] = [labGroup({ replicas: 1 }), labGroup({ name: 'old', replicas: 2 })];
  const db = database('scale-down', { nodes: { data: [hot, old] } });
  const RECOVERIES = '"cluster.routing.allocation.node_concurrent_recoveries"';
  const freeze = () => db.sql(`SET GLOBAL TRANSIENT ${RECOVERIES} = 0`);
  const thaw = () => db.sql(`RESET GLOBAL ${RECOVERIES}`);
  const holders = () => db.column("SELECT DISTINCT node['name'] FROM sys.shards ORDER BY 1");
  const rows = () => db.column('SELECT count(*) FROM t');

  test('the second commit is refused until it has the proof that status prints', async () => {
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 6 SHARDS WITH (number_of_replicas = 0)');
    await db.sql('INSERT INTO t SELECT * FROM generate_series(1, 1000)');
    await db.sql('REFRESH TABLE t');
    expect(await holders()).toEqual(['data-hot-0', 'data-old-0', 'data-old-1']);
    await freeze();
    old.drain = 1;
    await db.commit();
    await until('the drain to begin', async () =>
      /left on data-old-1/.test((await db.record('last-converge')).message),
    );
    expect(await status(db)).not.toContain('drained: ');

    Object.assign(old, { replicas: 1, drain: undefined });
    await db.accept('drain-unproved');
    await expect(db.render()).rejects.toThrow(/drain-unproved.*data-old-1 would stop for good/);
    delete db.spec.accept;

    await thaw();
    await db.proveDrain();
    await db.deploy();
    expect([await holders(), await rows()]).toEqual([['data-hot-0', 'data-old-0'], [1000]]);
  });

  test('when both commits arrive at once, the node holds its stop until its shards have moved', async () => {
    await freeze();
    old.drain = 1;
    await db.render();
    Object.assign(db.spec, { nodes: { data: [hot] }, drained: { abandon: ['data-old-0'] } });
    await db.commit();
    const log = () => db.kubectl('logs', 'crate-data-old-db-0', '-c', 'crate-control');
    await until('the node to learn that it is removed', async () => (await log()).includes('it is being drained'));
    // Longer than it would wait for any other reason.
    await sleep(40_000);
    expect(await log()).toMatch(
      /whether a commit has removed it[^]*being drained, and has 3 shard\(s\) left\.\s*(?![^]*Letting)/,
    );
    expect(await rows()).toEqual([1000]);

    await thaw();
    await db.rolledOut(180);
    await db.settled();
    expect([await holders(), await rows()]).toEqual([['data-hot-0'], [1000]]);
  });

  test('a suspension does not wait for the last copies, nor for a drain', async () => {
    hot.replicas = 3;
    await db.deploy();
    await until('shards on every node', async () => (await holders()).length === 3);
    await freeze();
    hot.drain = 1;
    await db.commit();
    await until('the drain to begin', async () =>
      /left on data-hot-2/.test((await db.record('last-converge')).message),
    );
    db.spec.suspended = true;
    await db.commit();
    await db.rolledOut(120);
  });
});
