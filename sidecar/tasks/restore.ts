/** Restores a snapshot, once for each request. */
import { ABOUT_TO_RECOVER } from '../cluster-state';
import { RECORDS, type RestoreRequest, type Store } from '../contract';
import { log } from '../log';
import { CODES, hasCode, quoted, SqlError, type Sql } from '../sql';
import { clusterTag } from '../naming';
import { Markers } from '../markers';
import type { Remarks, Session } from './context';
import { annotate } from './records';
import { chooseSnapshot, expectedTables, restoreClause } from './restore-plan';
import { beganBlank, idOf, isRestored, readProgress, runningRestore, type Progress } from './restore-progress';
import { Failed, Stuck, Waiting } from './setback';
import { readStore } from './store/read';
import { unregisterAll } from './store/repository';

/** After this long, a run that claimed the restore and never started it counts as dead. */
const CLAIM_MS = 60_000;

async function existingAmong(sql: Sql, tables: readonly string[]): Promise<string[]> {
  const rows = await sql<{ name: string }>(
    "SELECT table_schema || '.' || table_name AS name FROM information_schema.tables WHERE table_schema || '.' || table_name = ANY(?) ORDER BY 1",
    [tables],
  );
  return rows.map((row) => row.name);
}

/** CrateDB before 6.3.3 reports success for a restore with failed shards, so they are checked here. */
async function verify(sql: Sql, snapshot: string, tables: readonly string[]): Promise<void> {
  const existing = await existingAmong(sql, tables);
  const lost = await sql<{ name: string; current_state: string; explanation: string | null }>(
    `SELECT table_schema || '.' || table_name AS name, current_state, explanation FROM sys.allocations
     WHERE "primary" AND current_state IN ('UNASSIGNED', 'INITIALIZING') AND table_schema || '.' || table_name = ANY(?)`,
    [tables],
  );
  if (lost.some((shard) => shard.current_state === 'INITIALIZING' || ABOUT_TO_RECOVER.test(shard.explanation ?? '')))
    throw new Waiting({ code: 'restore-running', snapshot });
  const broken = new Set([...tables.filter((table) => !existing.includes(table)), ...lost.map((shard) => shard.name)]);
  if (broken.size > 0)
    throw new Stuck({ code: 'restore-incomplete', tables: [...broken], detail: lost[0]?.explanation ?? '' });
}

/** Only the run that wins the claim starts the restore. */
async function start(
  session: Session,
  repository: string,
  request: RestoreRequest,
  claim: Progress,
  version: string,
  resumed: boolean,
): Promise<never> {
  await annotate(session, RECORDS.restore, claim, version);
  const [clause, args] = restoreClause(request);
  await session
    .sql(`RESTORE SNAPSHOT ${quoted(repository, claim.snapshot)} ${clause} WITH (wait_for_completion = false)`, args)
    .catch(async (cause: unknown) => {
      // The run that died had got as far as starting it.
      if (resumed && hasCode(cause, CODES.relationExists, CODES.partitionExists)) return;
      if (cause instanceof SqlError) await annotate(session, RECORDS.restore, null);
      throw cause;
    });
  await annotate(session, RECORDS.restore, { ...claim, phase: 'started' });
  log.info(`Restoring the snapshot ${claim.snapshot}.`);
  throw new Waiting({ code: 'restore-running', snapshot: claim.snapshot });
}

async function advance(session: Session, store: Store, request: RestoreRequest): Promise<Remarks> {
  const { sql, clock } = session;
  const id = idOf(session, request);
  const { progress, version } = await readProgress(session, id);
  if (progress?.phase === 'done') return undefined;
  const running = await runningRestore(session);
  if (running) throw new Waiting({ code: 'restore-running', snapshot: running });
  if (progress?.phase === 'claimed' && clock.now() - progress.at < CLAIM_MS)
    throw new Waiting({ code: 'restore-claimed' });

  const stored = await readStore(session, store, 'restore');
  const wanted = { ...request, snapshot: progress?.snapshot ?? request.snapshot };
  const snapshot = chooseSnapshot(wanted, stored, clusterTag(session.clusterId));
  const tables = expectedTables(request, snapshot);
  const existing = await existingAmong(sql, tables);
  if (!progress && existing.length > 0 && request.type !== 'partitions')
    throw new Failed({ code: 'restore-tables-exist', tables: existing });
  const markers = await Markers.read(sql, 'restored');
  // With every table of an unfinished restore dropped, the user has asked for another try.
  if (progress?.phase !== 'started' || (tables.length > 0 && existing.length === 0)) {
    const claim: Progress = {
      id,
      phase: 'claimed',
      snapshot: snapshot.name,
      at: clock.now(),
      earlier: progress?.earlier ?? markers.names,
      blank: await beganBlank(session, id),
    };
    return start(session, snapshot.repository, request, claim, version, progress !== undefined);
  }
  await verify(sql, snapshot.name, tables);
  for (const marker of [...progress.earlier, id]) await markers.add(marker);
  await annotate(session, RECORDS.restore, { ...progress, phase: 'done' });
  return [{ code: 'restored', snapshot: snapshot.name }];
}

export async function restoreOnce(session: Session): Promise<Remarks> {
  const { restore } = session.config;
  let remarks: Remarks = [];
  if (restore) {
    remarks = (await isRestored(session, restore.request))
      ? [{ code: 'restore-spent', snapshot: restore.request.snapshot }]
      : await advance(session, restore.store, restore.request);
  }
  await unregisterAll(session.sql, 'restore');
  return remarks;
}
