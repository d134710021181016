/** A new cluster on each older minor version. The other suites run 6.4. */
import { expect, test } from 'vitest';
import { database, labGroup } from '../support/database';
import { CRATEDB, releaseOf, suite, withLines } from '../support/lab';
import { S3, S3_KEYS, s3Store } from '../support/s3';
import { round, shop } from './round';

const oneNode = () => ({ data: [labGroup({ replicas: 1 })] });

for (const minor of ['5.7', '5.8']) {
  suite(`a new cluster on ${minor}`, { ...withLines(minor), ...CRATEDB, ...S3 }, () => {
    const fields = { ...s3Store().fields, basePath: 'old' };
    const db = database('old', { cluster: { version: releaseOf(minor) }, nodes: oneNode(), ...shop(fields, false) });
    const clone = database('old-clone', { nodes: oneNode() });

    test('gets its tables and users, drops old rows, and takes a backup that a newer release restores', async () => {
      const snapshot = await round(db, 1);
      const refusal = await db.command('restore', '--table', 'shop.orders');
      expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining('5.9') });

      clone.spec.cluster.restoreSnapshot = { snapshot, ...fields };
      await clone.putSecret('s3', S3_KEYS[0]);
      await clone.deploy();
      expect(await clone.sql('SELECT id, note_1 FROM shop.orders')).toEqual([[1, 'é']]);
    });
  });
}

for (const minor of ['5.9', '5.10', '6.0', '6.1', '6.2', '6.3']) {
  suite(`a new cluster on ${minor}`, { ...withLines(minor), ...S3 }, () => {
    const db = database('older', {
      cluster: { version: releaseOf(minor) },
      nodes: oneNode(),
      ...shop(s3Store().fields),
    });

    test('gets its tables and users, archives, backs up, and restores a dropped table', async () => {
      await round(db, 1);
      await db.sql('DROP TABLE shop.orders');
      await db.ask('restore', '--table', 'shop.orders');
      expect(await db.sql('SELECT id, note_1 FROM shop.orders')).toEqual([[1, 'é']]);
    });
  });
}
