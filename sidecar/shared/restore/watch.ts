/** Follows the shards of a restore. Before 6.3.3, CrateDB itself calls a restore with failed shards a success. */
import { ABOUT_TO_RECOVER } from '../cluster-state';
import type { Sql } from '../sql';
import { Failed } from '../step-error';
import { valuesOf, type Listed } from './partitions';
import { plainName } from './relations';

export interface Primary extends Listed {
  readonly id: number;
  readonly state: string;
  readonly explanation: string | null;
}

export async function primaries(sql: Sql): Promise<Primary[]> {
  const rows = await sql<Omit<Primary, 'values'> & { ident: string | null }>(
    `SELECT table_schema AS "schema", table_name AS "table", partition_ident AS ident, shard_id AS id, current_state AS state, explanation
     FROM sys.allocations WHERE "primary" ORDER BY 1, 2, 3, 4`,
  );
  return rows.map(({ ident, ...row }) => ({ ...row, values: valuesOf(ident ?? '') }));
}

export const isStarted = ({ state }: Pick<Primary, 'state'>): boolean => state === 'STARTED' || state === 'RELOCATING';

export const isComing = ({ state, explanation }: Primary): boolean =>
  state === 'INITIALIZING' || ABOUT_TO_RECOVER.test(explanation ?? '');

/** CrateDB waits for ever, and reports nothing, if it cannot read the file that lists a shard's files. */
export const STALL_MS = 120_000;

/** Looks can fall between two states of a shard, so one is lost only if they have found it idle for this long. */
const IDLE_MS = 2000;

/** Copies have another name, which means nothing to the reader. */
const ownName = (each: Listed): string => plainName(each).replace(/\.cdk8s_restoring_[0-9a-f]+_(?=.)/, '.');

/** Why a shard has no node. Never beside the column `explanation`, which makes CrateDB leave this one empty. */
export const WHY = "array_to_string(decisions[1]['explanations'], ' ')";

/** CrateDB's own advice is to delete the table. Only the innermost error, or else the rule, is of use. */
export const rootCause = (why: string): string =>
  why.match(/(?<=^Caused by: ).*/gm)?.at(-1) ??
  why.replace(/shard has failed to be restored.*?Details: \S+/s, '').trim();

async function whyLost(sql: Sql, { schema, table, explanation }: Primary): Promise<string> {
  const [row] = await sql<{ why: string | null }>(
    `SELECT ${WHY} AS why FROM sys.allocations
     WHERE table_schema = ? AND table_name = ? AND "primary" AND current_state = 'UNASSIGNED' ORDER BY shard_id LIMIT 1`,
    [schema, table],
  );
  return rootCause(row?.why ?? '') || (explanation ?? '');
}

export class Watch {
  private moved = { started: -1, at: 0 };
  /** The looks in a row that found missing shards, and none of them on its way. */
  private idle = { looks: 0, since: 0 };

  /** Gives how many of the shards that are `ours` have started. It throws once the others cannot. */
  async look(
    sql: Sql,
    ours: (each: Listed) => boolean,
    now: number,
  ): Promise<{ started: number; total: number; whole: boolean }> {
    const restores = await sql<{ schemas: string[]; tables: string[] }>(
      "SELECT shards['table_schema'] AS schemas, shards['table_name'] AS \"tables\" FROM sys.snapshot_restore",
    );
    const all = await primaries(sql);
    const shards = all.filter(ours);
    const running = restores.some(({ schemas, tables }) =>
      tables.some((table, i) => shards.some((each) => each.table === table && each.schema === schemas[i])),
    );
    const missing = shards.filter((each) => !isStarted(each));
    const started = shards.length - missing.length;
    const isBusy = missing.some((each) => each.state === 'INITIALIZING' || /throttled/.test(each.explanation ?? ''));
    if (isBusy || started !== this.moved.started) this.moved = { started, at: now };
    const isIdle = missing.length > 0 && !missing.some(isComing);
    this.idle = { looks: isIdle ? this.idle.looks + 1 : 0, since: this.idle.looks > 0 ? this.idle.since : now };
    const isLost = !running && this.idle.looks > 2 && now - this.idle.since >= IDLE_MS;
    if (missing[0] && (isLost || now - this.moved.at > STALL_MS)) {
      const detail = missing.some(isComing)
        ? 'it has not begun to read them in two minutes, as happens when a file snap-*.dat is missing from the store'
        : await whyLost(sql, missing[0]);
      throw new Failed({ code: 'restore-incomplete', tables: [...new Set(missing.map(ownName))], detail });
    }
    return { started, total: shards.length, whole: !running && missing.length === 0 };
  }
}
