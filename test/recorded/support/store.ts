/** What the stories of backups and recoveries share. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parseSnapshotName } from '../../../sidecar/shared/naming';
import type { Story } from './story';

export const OWN_REPOSITORY = "SELECT name FROM sys.repositories WHERE name LIKE 'cdk8s_backup_%'";

/** Where a snapshot's files are, under the folder of all stores. */
export const folderOf = (snapshot: string) => `data/db/cluster-${parseSnapshotName(snapshot)!.cluster}`;

export const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile());

/** A hash of every file under that folder of the stores. */
export async function fingerprint(db: Story, under = '') {
  const hash = createHash('sha256');
  await db.inStores((stores) =>
    filesIn(join(stores, under)).forEach((file) => hash.update(file).update(readFileSync(file))),
  );
  return hash.digest('hex');
}

/** Backs up, and gives the name of the last good snapshot. */
export async function backUp(db: Story, options?: { byHand: true }) {
  expect(await db.backup(options)).toMatchObject({ result: 'done' });
  return db.record('goodBackup').message;
}
