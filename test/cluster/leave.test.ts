import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, test } from 'vitest';
import { until } from '../support/process';
import { expectOnlyStopErrors } from '../support/stop-errors';
import { database } from './support/database';
import { CRATEDB, IN_LAB, portableSuite } from './support/lab';
import { green, kill } from './support/observe';
import { post } from './support/sql';

// A password login takes longer than the moment that matters here, so the reads go through a sidecar.
portableSuite('a node leaves the cluster before it stops', CRATEDB, () => {
  const db = database('leave', { sidecar: { callers: [{}] } });
  const podOf = (node: string) => `crate-data-hot-db-${node.at(-1)}`;

  beforeAll(async () => {
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT PRIMARY KEY) CLUSTERED INTO 6 SHARDS WITH (number_of_replicas = 1)');
    await db.sql('INSERT INTO t SELECT * FROM generate_series(0, 99)');
    await db.sql('REFRESH TABLE t');
  });

  test.for(['a follower', 'the elected master'])('reads go on when %s stops', async (which) => {
    await green(db);
    const [master, survivor, follower] = await db.column(
      'SELECT name FROM sys.nodes ORDER BY id = (SELECT master_node FROM sys.cluster) DESC',
    );
    const url = await db.execUrl(podOf(survivor));
    const token = await db.secret('crate-control-db', 'token');
    const stopped = db.kubectl('delete', 'pod', podOf(which === 'a follower' ? follower : master));

    const failures = [];
    let reads = 0;
    do {
      const stmt = reads % 2 ? `SELECT 100 FROM t WHERE id = ${reads % 100}` : 'SELECT count(*) FROM t';
      const { body } = await post(url, { stmt }, { token });
      if (!body.includes('"rows":[[100]]')) failures.push(body);
      reads++;
    } while (!(await Promise.race([stopped, sleep(5, '')])));

    console.log(`${failures.length} of ${reads} reads failed`);
    expectOnlyStopErrors(failures, reads);
    await db.settled();
  });

  // Only in the lab can a process be killed from outside its container.
  test.runIf(IN_LAB)('a node that was killed while it left joins again', async () => {
    await green(db);
    const pod = podOf('0');
    await db.kubectl(
      'exec',
      pod,
      '--',
      'sh',
      '-c',
      'until mkdir -p /data/data0/nodes/0/.es_temp_file/leaving; do :; done',
    );
    await until('it to be removed', async () => (await db.column('SELECT name FROM sys.nodes')).length === 2);
    await kill(db, pod, 'crate');
    await until('it to be back', async () => (await db.column('SELECT name FROM sys.nodes')).length === 3);
    await green(db);
  });
});
