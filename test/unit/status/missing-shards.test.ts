import { expect, test } from 'vitest';
import { liveCluster } from '../../support/live-cluster';

const backups = { aws: { bucket: 'backups', region: 'eu-west-1' } };
const RESTORE = 'cdk8s-cratedb restore db -n data --missing';

async function advice({ spec = { backups } as object, tables = ['doc.t'], away = 0 } = {}) {
  const db = liveCluster(spec);
  db.database.unhealthy.push(...tables.map((table) => ({ table, health: 'RED' })));
  for (let i = 0; i < away; i++) {
    db.breakPod(i, '');
    db.nodes.shift();
  }
  return /\[missing-shards\].*\n(.*)/.exec((await db.status()).text)![1]!;
}

test('while a node is away, a lost disk is replaced before the restore', async () => {
  const text = await advice({ away: 1 });
  expect(text).toMatch(/lacks 1 node\. Bring every node back\. If a disk is lost, first replace it .* --missing\. See/);
});

test('with every node in the cluster, there is none to bring back', async () => {
  const text = await advice();
  expect(text).toContain(`restores only what has lost a shard: ${RESTORE}.`);
  expect(text).not.toMatch(/Bring|replace it/);
});

test('without backups, the command is the one that needs no snapshot', async () => {
  expect(await advice({ spec: { backups: false } })).toContain(`${RESTORE} --table TABLE --snapshot none`);
});

test.for(['blob.pictures', 'doc.cdk8s_damaged_t', 'cdk8s.ledger'])(
  'the restore is not offered for %s, which it skips',
  async (table) => {
    const [alone, among] = [await advice({ tables: [table] }), await advice({ tables: [table, 'doc.t'] })];
    for (const text of [alone, among]) expect(text).toContain(`skips ${table}: `);
    expect([alone.includes(RESTORE), among.includes(RESTORE)]).toEqual([false, true]);
  },
);
