/**
 * How far a restore request has got. That it is done is a state role in the database, so no new Job, renderer or ConfigMap
 * repeats it. A restore replaces all roles, state roles included, so until then its progress is on the state ConfigMap.
 */
import { RECORDS, type RestoreRequest } from '../../shared/contract';
import { shortHash } from '../../shared/naming';
import type { Reason } from '../../shared/reasons';
import type { Sql } from '../../shared/sql';
import { StateRoles } from '../../shared/state-roles';
import type { Session } from '../runtime/context';
import { annotate, annotationOf } from '../runtime/records';

export interface Progress {
  readonly id: string;
  /** The id of the cluster. Releases before 0.3.0 did not record it. */
  readonly cluster?: string;
  readonly phase: 'claimed' | 'started' | 'placing' | 'done' | 'failed';
  readonly snapshot: string;
  readonly at: number;
  /** The state roles of earlier restores, to put back. */
  readonly earlier: readonly string[];
  /** Whether the cluster was blank when the restore began. Release 0.1.0 did not record it. */
  readonly blank?: boolean;
  /** What the names of its copies begin with. Without it, the tables are restored under their own names. */
  readonly prefix?: string;
  /** Hashes of the tables that it has made under their own names, for as long as no client can reach them. */
  readonly made?: readonly string[];
  /** Hashes of the relations that were there before. */
  readonly had?: readonly string[];
  readonly remarks?: readonly Reason[];
  /** Why it failed. */
  readonly detail?: string;
}

/** The kind of state role of a request that has failed on a live cluster. */
export const CLOSED = 'restore-failed';

/** It includes the cluster's id, because a snapshot brings along the state roles of the cluster that took it. */
export const idOf = (
  { clusterId }: Session,
  { snapshot, type, tables, sections, partitions }: RestoreRequest,
): string =>
  shortHash([
    clusterId,
    snapshot,
    type,
    tables,
    sections,
    partitions.map(({ table, columns }) => [table, columns.map(({ name, value }) => [name, value])]),
  ]);

export const save = (session: Session, progress: Progress | null, version?: string): Promise<void> =>
  annotate(session, RECORDS.restore, progress && { ...progress, cluster: session.clusterId }, version);

export async function readProgress(session: Session, id: string): Promise<{ progress?: Progress; version: string }> {
  const { value, version } = await annotationOf<Progress>(session, RECORDS.restore);
  return { progress: value?.id === id ? value : undefined, version };
}

/** Whether the file's request has run, failed or waits to begin on a cluster that was in use. */
export async function requestedOnLiveCluster(session: Session): Promise<boolean> {
  const request = session.config.restore?.request;
  if (!request) return false;
  const { progress } = await readProgress(session, idOf(session, request));
  return progress ? progress.blank === false : (await openRestore(session)) === 'live';
}

export async function isRestored(session: Session, request: RestoreRequest): Promise<boolean> {
  const id = idOf(session, request);
  return (
    (await StateRoles.read(session.sql, 'restored')).names.includes(id) ||
    (await readProgress(session, id)).progress?.phase === 'done'
  );
}

/**
 * `repair-quorum` gives a cluster a new id, under which its request would be open again. The records still have the old
 * id then, whereas a successor has replaced them before a snapshot brings it any state roles.
 */
export async function carryOver(session: Session): Promise<void> {
  const request = session.config.restore?.request;
  if (!request) return;
  for (const name of [RECORDS.restore, RECORDS.recovery]) {
    const clusterId = (await annotationOf<{ cluster?: string }>(session, name)).value?.cluster;
    if (!clusterId || clusterId === session.clusterId) continue;
    for (const kind of ['restored', CLOSED]) {
      const stateRoles = await StateRoles.read(session.sql, kind);
      if (stateRoles.names.includes(idOf({ ...session, clusterId }, request)))
        await stateRoles.add(idOf(session, request));
    }
  }
}

/** The file's request, if it has neither succeeded nor been closed. */
async function openRequest(session: Session): Promise<RestoreRequest | undefined> {
  const request = session.config.restore?.request;
  if (!request || (await isRestored(session, request))) return undefined;
  return (await StateRoles.read(session.sql, CLOSED)).names.includes(idOf(session, request)) ? undefined : request;
}

/** The name of the snapshot that CrateDB is restoring now, for whomever. */
export async function runningRestore({ sql }: Session): Promise<string | undefined> {
  return (await sql<{ name: string }>('SELECT name FROM sys.snapshot_restore'))[0]?.name;
}

/** Whether the cluster has no table, and no user that an application could log in as. */
export async function isBlank(sql: Sql): Promise<boolean> {
  const { tables, users } = await occupants(sql);
  return !tables && !users;
}

async function occupants(sql: Sql): Promise<{ tables: boolean; users: boolean }> {
  const tables = await sql(
    `SELECT table_name FROM information_schema.tables
     WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') AND table_type = 'BASE TABLE' ORDER BY 1 LIMIT 1`,
  );
  const users = await sql("SELECT name FROM sys.users WHERE name NOT IN ('crate', 'system') ORDER BY 1 LIMIT 1");
  return { tables: tables.length > 0, users: users.length > 0 };
}

/** Whether the cluster was blank when this restore began. */
export async function beganBlank(session: Session, id: string): Promise<boolean> {
  const { tables, users } = await occupants(session.sql);
  // Read last: if another run's restore made the tables that were just seen, it had written its progress before.
  const { value: last } = await annotationOf<Progress>(session, RECORDS.restore);
  if (last?.id === id) return last.blank ?? false;
  // Another request that failed in a blank cluster has left the users of its snapshot behind.
  return !tables && (!users || (last?.blank === true && last.phase !== 'done'));
}

/** The kind of cluster that the file's restore goes into, if it is still to run. */
export async function openRestore(session: Session): Promise<'blank' | 'live' | undefined> {
  const request = await openRequest(session);
  if (!request) return undefined;
  return (await beganBlank(session, idOf(session, request))) ? 'blank' : 'live';
}

/** The snapshot that the file's restore still needs, which retention spares. A closed request may be tried again. */
export async function neededSnapshot(session: Session): Promise<string | undefined> {
  const request = session.config.restore?.request;
  if (!request || (await isRestored(session, request))) return undefined;
  return (await readProgress(session, idOf(session, request))).progress?.snapshot ?? request.snapshot;
}

/** Makes the file's request count as spent on this cluster, without running it. */
export async function markRequestSpent(session: Session): Promise<void> {
  const request = session.config.restore?.request;
  if (request) await (await StateRoles.read(session.sql, 'restored')).add(idOf(session, request));
}
