/** The one folder of the store that this cluster writes to. */
import { isBackup, type Snapshot } from '../../shared/backups/snapshot';
import { runsBefore } from '../../shared/cluster-state';
import type { RestoreRequest, Store } from '../../shared/contract';
import { log } from '../../shared/log';
import { LEDGER_SCHEMA } from '../../shared/migrations';
import { clusterTag, shortHash, snapshotName } from '../../shared/naming';
import { quoted, SqlError } from '../../shared/sql';
import { StepError } from '../../shared/step-error';
import { requestedOnLiveCluster } from '../restore/progress';
import type { Session } from '../runtime/context';
import { listSnapshots } from './listing';
import { folderOf, LIST_FOLDER, readFolders } from './read';
import { Folders, storeTrouble, unregisterAll } from './repository';

export interface OwnFolder {
  readonly repository: string;
  /** What it holds, newest first. */
  readonly snapshots: readonly Snapshot[];
}

/** An entry's label tells a later cluster from the same file that this one has had the request, and whether it was live then. */
const labelFor = (request: RestoreRequest, live: boolean): string => `${shortHash(request)}${live ? '-live' : ''}`;

/** With `live`, a request that its cluster was recovered by does not count. */
export const hasHad = ({ kind, label }: Snapshot, request: RestoreRequest, live = false): boolean =>
  kind === 'entry' && label?.startsWith(labelFor(request, live)) === true;

/** A snapshot has to name a table. */
const ENTRY_TABLE = `${LEDGER_SCHEMA}.entry`;

function isListed(session: Session, all: readonly Snapshot[], live: boolean): boolean {
  const request = session.config.restore?.request;
  return all.some(
    (each) =>
      each.kind === 'entry' &&
      each.state === 'SUCCESS' &&
      each.cluster === clusterTag(session.clusterId) &&
      (!request || hasHad(each, request, live)),
  );
}

/** Two clusters that do this at once can lose an entry, which its cluster adds again before it next writes. */
async function addEntry(session: Session, folders: Folders, live: boolean): Promise<void> {
  const { sql, config, clock, clusterId } = session;
  const label = config.restore ? labelFor(config.restore.request, live) : 'none';
  const name = snapshotName({ kind: 'entry', cluster: clusterTag(clusterId), time: clock.now(), label });
  // With no partition it needs no room. Before 6.0, though, a snapshot of no shard is one of all shards.
  const layout = (await runsBefore(sql, '6.0'))
    ? 'CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 0)'
    : 'PARTITIONED BY (part)';
  const repository = (await folders.open('history', LIST_FOLDER, true))!;
  try {
    await sql(`CREATE TABLE IF NOT EXISTS ${ENTRY_TABLE} (id INT, part INT) ${layout}`);
    await sql(`CREATE SNAPSHOT ${quoted(repository, name)} TABLE ${ENTRY_TABLE} WITH (wait_for_completion = true)`);
  } catch (cause) {
    throw cause instanceof SqlError ? storeTrouble(folders.store, cause.message) : cause;
  } finally {
    await sql(`DROP TABLE IF EXISTS ${ENTRY_TABLE}`);
    // CrateDB refuses to write to a repository that another cluster has written to since.
    await folders.close(repository);
  }
  log.info("Put this cluster on the store's list of clusters.");
}

/** A cluster that backed up to `basePath` itself goes on there, until another cluster has written there after it. */
function ownsRoot(self: string, all: readonly Snapshot[], root: string): boolean {
  const backups = all.filter(isBackup);
  const hasMoved = backups.some(({ cluster, repository }) => cluster === self && repository !== root);
  return !hasMoved && backups.find(({ repository }) => repository === root)?.cluster === self;
}

/** A store that cannot be listed in time must still get its snapshot. */
function unlessSlow(cause: unknown): undefined {
  if (cause instanceof StepError && cause.reason.code === 'store-slow') return undefined;
  throw cause;
}

/** Registers the folder, once a later cluster would find it. Call it only with the lease, and never on a held cluster. */
export async function ownFolder(session: Session, store: Store): Promise<OwnFolder> {
  const self = clusterTag(session.clusterId);
  const live = await requestedOnLiveCluster(session);
  const folders = await Folders.of(session, store);
  const [root, own] = ['', folderOf(self)].map((folder) => folders.nameOf('backup', folder));
  const known = [own!, root!].find((name) => folders.known.has(name));
  if (known) {
    const all = await listSnapshots(session, store, [known, folders.nameOf('history', LIST_FOLDER)]).catch(unlessSlow);
    if (!all || (isListed(session, all, live) && (known === own || ownsRoot(self, all, known)))) {
      await unregisterAll(session.sql, 'backup', [known]);
      return { repository: known, snapshots: all?.filter(({ repository }) => repository === known) ?? [] };
    }
  }

  let all = await readFolders(session, folders, 'history');
  if (!isListed(session, all, live)) {
    await addEntry(session, folders, live);
    all = await readFolders(session, folders, 'history');
    if (!isListed(session, all, live))
      throw storeTrouble(store, `the entry that was written to ${LIST_FOLDER} is not there`);
  }
  const folder = known !== own && ownsRoot(self, all, folders.nameOf('history', '')) ? '' : folderOf(self);
  // The repository that works stays until the next has been verified.
  const repository = (await folders.open('backup', folder))!;
  await unregisterAll(session.sql, 'backup', [repository]);
  const twin = folders.nameOf('history', folder);
  await folders.close(twin);
  return {
    repository,
    snapshots: all.filter((each) => each.repository === twin).map((each) => ({ ...each, repository })),
  };
}
