/**
 * Restores each partition of an archive under another name, and compares it with the live one. A snapshot refers to the
 * files that earlier ones have stored without looking at them, so it is SUCCESS even if they have gone.
 */
import { tableOf } from '../../shared/lifecycle/contract';
import { partitionClause, type Partition, type Table } from '../../shared/lifecycle/partition';
import { LEDGER_SCHEMA } from '../../shared/migrations';
import { shortHash } from '../../shared/naming';
import { isStarted } from '../../shared/restore/watch';
import { quoted, SqlError, type Sql } from '../../shared/sql';
import { Failed, Stuck, Waiting, type StepError } from '../../shared/step-error';
import { DAY } from '../../shared/time';
import type { Session } from '../runtime/context';
import { annotate, annotationOf } from '../runtime/records';
import { COPY_PREFIX, dropCopy, isArriving, PRIMARIES, primariesOf, restoringTables } from './copies';

/** How long one pass stays with an archive, so that a commit which takes the rule back is seen before the drop. */
const STAY_MS = 30_000;
/** CrateDB waits for ever, and reports nothing, if it cannot read the file that lists a shard's files. */
const STALL_MS = 120_000;
const START_SECONDS = 300;
/** Followed by a hash of the table's name. Without it, an archive that takes longer than one run would never be through. */
const RECORD = 'cloud.crate.io/read-back-';
/** After this long, the store may have lost what was read from it. */
const PROOF_MS = DAY;

export interface Archive {
  readonly repository: string;
  readonly snapshot: string;
  /** Tells it from an earlier one of the same name. */
  readonly started: number;
  readonly table: Table;
}

const namesOf = ({ table, snapshot }: Archive): { table: string; snapshot: string } => ({
  table: tableOf({ table: table.path }),
  snapshot,
});

const damaged = (archive: Archive, detail: string): StepError =>
  new Failed({ code: 'archive-damaged', ...namesOf(archive), detail });

const unplaced = (archive: Archive, detail: string): StepError =>
  new Stuck({ code: 'archive-unplaced', ...namesOf(archive), detail });

async function start(
  { sql, sqlWithin }: Session,
  archive: Archive,
  { values }: Partition,
  copy: string,
): Promise<void> {
  // A snapshot of partitions holds no view or foreign table, which a restore would write over those that exist.
  await sqlWithin(START_SECONDS)(
    `RESTORE SNAPSHOT ${quoted(archive.repository, archive.snapshot)} TABLE ${partitionClause(archive.table)}
     WITH (schema_rename_replacement = '${LEDGER_SCHEMA}', table_rename_replacement = '${copy}')`,
    values,
  ).catch((cause: unknown) => {
    if (!(cause instanceof SqlError) || String(cause.code).startsWith('409')) throw cause;
    if (/ConcurrentSnapshot|deletion is in-progress/.test(cause.message)) throw new Waiting({ code: 'snapshots-busy' });
    throw (/shards open/.test(cause.message) ? unplaced : damaged)(archive, cause.message);
  });
  await sql(`ALTER TABLE ${quoted(LEDGER_SCHEMA, copy)} SET (number_of_replicas = 0)`);
}

async function failureOf(sql: Sql, archive: Archive, copy: string): Promise<StepError> {
  // In a statement of its own: beside `explanation`, CrateDB leaves `decisions` empty.
  const rows = await sql<{ decisions: { explanations: string[] | null }[] | null }>(
    `SELECT decisions ${PRIMARIES} AND current_state = 'UNASSIGNED' ORDER BY shard_id LIMIT 5`,
    [LEDGER_SCHEMA, copy],
  );
  const reasons = rows.flatMap(({ decisions }) => decisions ?? []).flatMap(({ explanations }) => explanations ?? []);
  const error = reasons.find((reason) => reason.includes('failed shard on node'));
  const detail = error?.match(/(?<=^Caused by: ).*/gm)?.at(-1) ?? error;
  if (detail) return (detail.includes('No space left') ? unplaced : damaged)(archive, detail);
  // The rest of CrateDB's advice is about the copy, which is dropped.
  const rules = new Set(reasons.filter((reason) => !reason.startsWith('shard has failed to be restored')));
  return unplaced(archive, [...rules].slice(0, 3).join('; ') || 'no node took it');
}

/** CrateDB has checked each file against its checksum, so it is left to see that they are the files of these rows. */
async function compare(sql: Sql, archive: Archive, { ident, values }: Partition, copy: string): Promise<void> {
  const shardsOf = async (path: readonly string[]): Promise<string> =>
    JSON.stringify(
      await sql(
        `SELECT id AS shard, num_docs AS "rows", seq_no_stats['max_seq_no'] AS last_write FROM sys.shards WHERE schema_name = ?
         AND table_name = ? AND partition_ident = ? AND "primary" AND routing_state IN ('STARTED', 'RELOCATING') ORDER BY 1`,
        [...path, ident],
      ),
    );
  await sql(`REFRESH TABLE ${partitionClause(archive.table)}`, values);
  const [live, back] = [await shardsOf(archive.table.path), await shardsOf([LEDGER_SCHEMA, copy])];
  if (live !== back || live === '[]')
    throw new Stuck({ code: 'archive-incomplete', ...namesOf(archive), detail: `it holds ${back}, and not ${live}` });
}

export class ReadBack {
  /** For each copy that this run is waiting for, when it last saw a shard arriving. */
  private readonly awaited = new Map<string, number>();

  /** One partition at a time, so that it needs little disk and few shards. Call it with the lease. */
  async prove(
    session: Session,
    archive: Archive,
    batch: readonly Partition[],
    renew: () => Promise<void>,
  ): Promise<void> {
    const { sql, clock } = session;
    const [record, id] = [RECORD + shortHash(archive.table.path), shortHash([archive.snapshot, archive.started])];
    const { value } = await annotationOf<{ id: string; proven: number; at: number }>(session, record);
    const end = clock.now() + STAY_MS;
    for (let i = value?.id === id && clock.now() - value.at < PROOF_MS ? value.proven : 0; i < batch.length; i++) {
      const [partition, copy] = [batch[i]!, COPY_PREFIX + shortHash([id, i])];
      const clear = async (): Promise<void> => {
        this.awaited.delete(copy);
        await renew();
        await dropCopy(sql, copy);
      };
      try {
        if ((await primariesOf(sql, copy)).length === 0) {
          this.awaited.delete(copy);
          await start(session, archive, partition, copy);
        }
        await this.arrival(session, archive, copy, end);
        await compare(sql, archive, partition, copy);
      } catch (cause) {
        if (cause instanceof Waiting) throw cause;
        await clear();
        await annotate(session, record, null);
        throw cause;
      }
      await clear();
      await annotate(session, record, i + 1 < batch.length ? { id, proven: i + 1, at: clock.now() } : null);
    }
  }

  /** CrateDB before 6.3.3 calls a restore with failed shards a success, so only the shards themselves tell. */
  private async arrival({ sql, clock }: Session, archive: Archive, copy: string, end: number): Promise<void> {
    for (let pause = 100; ; pause = Math.min(pause * 2, 5000)) {
      const isRunning = (await restoringTables(sql)).includes(`${LEDGER_SCHEMA}.${copy}`);
      const primaries = await primariesOf(sql, copy);
      if (!isRunning && primaries.every(isStarted)) return;
      if (primaries.some(isArriving) || !this.awaited.has(copy)) this.awaited.set(copy, clock.now());
      else if (!isRunning) throw await failureOf(sql, archive, copy);
      if (clock.now() - this.awaited.get(copy)! > STALL_MS)
        throw damaged(archive, 'CrateDB does not begin to restore it, as when the list of its files is missing');
      if (clock.now() > end) throw new Waiting({ code: 'archive-reading', snapshot: archive.snapshot });
      await clock.sleep(pause);
    }
  }
}
