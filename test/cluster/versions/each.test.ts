/** A new cluster on each older minor version that is at hand. The other suites run 6.4. */
import { expect, test } from 'vitest';
import { database, labGroup } from '../support/database';
import { releaseOf, suite, withLines } from '../support/lab';
import { S3, s3Store } from '../support/s3';
import { command, round, shop } from './round';

for (const minor of ['5.10', '6.0', '6.1', '6.2', '6.3']) {
  suite(`a new cluster on ${minor}`, { ...withLines(minor), ...S3 }, () => {
    const db = database(`on-${minor.replace('.', '-')}`, {
      cluster: { version: releaseOf(minor) },
      nodes: { data: [labGroup({ replicas: 1 })] },
      ...shop(s3Store().fields),
    });

    test('gets its tables and users, archives, backs up, and restores a dropped table', async () => {
      await round(db, 1);
      await db.sql('DROP TABLE shop.orders');
      await command(db, 'restore', '--table', 'shop.orders');
      expect(await db.sql('SELECT id, note_1 FROM shop.orders')).toEqual([[1, 'é']]);
    });
  });
}
