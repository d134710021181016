/** The way of a cluster that leaves the official operator on an old release. */
import { expect, test } from 'vitest';
import { versions } from '../rollout/steps';
import { database, labGroup } from '../support/database';
import { CURRENT, releaseOf, suite, withLines } from '../support/lab';
import { S3, S3_KEYS, s3Store } from '../support/s3';
import { basic, query } from '../support/sql';
import { round, shop, upTo } from './round';

const [FIRST, ...LATER] = ['5.10', '6.0', '6.1', '6.2', '6.3', '6.4'] as const;

suite('one cluster from 5.10 to 6.4', { ...withLines(FIRST, ...LATER), ...S3 }, () => {
  const { fields } = s3Store();
  const db = database('chain', {
    cluster: { version: releaseOf(FIRST) },
    nodes: { data: ['hot', 'cold'].map((name) => labGroup({ name, replicas: 1 })) },
    ...shop({ ...fields, basePath: 'chain' }),
  });
  const clone = database('chain-clone', { nodes: { data: [labGroup({ replicas: 1 })] } });
  let firstBackup: string;

  test(`starts on ${FIRST}, with users, migrations, a lifecycle rule and backups`, async () => {
    firstBackup = await round(db, 1);
  });

  test.each(LATER)('upgrades to %s in one commit, and everything goes on', async (minor) => {
    db.spec.cluster.version = releaseOf(minor);
    await db.deploy();
    expect(await versions(db)).toEqual([releaseOf(minor)]);
    await round(db, LATER.indexOf(minor) + 2);
  });

  test('restores a table of its first backup, and the archive of each version', async () => {
    const { restoredAs } = await db.ask('restore', '--table', 'shop.orders', '--snapshot', firstBackup);
    expect(await db.sql(`SELECT * FROM ${restoredAs}`)).toEqual([[1, 'é']]);

    const rounds: unknown[] = [];
    for (const { name } of (await db.ask('snapshots', '--archives')).archives) {
      const archive = await db.ask('restore', '--table', 'shop.visits', '--snapshot', name);
      rounds.push(...(await db.column(`SELECT round FROM ${archive.restoredAs}`)));
    }
    expect(new Set(rounds)).toEqual(new Set(upTo(LATER.length + 1)));
  });

  test('a new cluster on 6.4 restores all of that first backup, with its users', async () => {
    const restoreSnapshot = { snapshot: firstBackup, type: 'all', ...fields, basePath: 'chain' };
    Object.assign(clone.spec.cluster, { version: CURRENT, restoreSnapshot });
    await clone.putSecret('s3', S3_KEYS[0]);
    clone.spec.users = [{ ...db.spec.users[0], password: { secretKeyRef: { name: 'app', key: 'password' } } }];
    await clone.putSecret('app', { password: 'another' });
    await clone.deploy();
    const read = (stmt: string) => query(clone.url, basic('app1', 'another'), stmt);
    expect(await read('SELECT * FROM shop.orders')).toEqual([[1, 'é']]);
    expect(await read('SELECT round FROM shop.visits')).toEqual([[1]]);
  });
});
