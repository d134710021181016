/** Runs a person's statements, one after the other. */
import { randomBytes } from 'node:crypto';
import { isSafeNumber, LosslessNumber, parse } from 'lossless-json';
import { SESSION_TAG, SqlError } from '../../../sidecar/shared/sql';
import type { Pod } from '../../kube/reader';
import type { Call } from '../call';
import { databaseOn, post } from '../database';

export interface Result {
  readonly columns: readonly string[];
  /** CrateDB's id of each column's type. */
  readonly types: readonly unknown[];
  /** A number that JavaScript would round is a LosslessNumber. */
  readonly rows: readonly (readonly unknown[])[];
  /** The rows that were read or changed, or -1 where CrateDB does not count them. */
  readonly rowCount: number;
}

interface Reply {
  readonly cols?: string[];
  readonly col_types?: unknown[];
  readonly rows?: unknown[][];
  readonly rowcount: number;
  readonly error?: { code: number; message: string };
}

/** Statements that last for the session. SET GLOBAL lasts by itself, and must not be repeated. */
const SETTING = /^(SET|RESET)\b(?!(\s|--.*|\/\*[^]*?\*\/)+GLOBAL\b)/i;

const exactly = (text: string): unknown => (isSafeNumber(text) ? Number(text) : new LosslessNumber(text));

export class Session {
  private readonly call: Call;
  private readonly pod: Pod;
  /** Each statement has a connection of its own, so these are sent again before it. */
  private settings: string[] = [];

  constructor(call: Call, pod: Pod) {
    this.call = call;
    this.pod = pod;
  }

  async run(statement: string, signal: AbortSignal): Promise<Result> {
    // At the end, so that the positions in CrateDB's messages stay right.
    const tag = `${SESSION_TAG}${randomBytes(6).toString('hex')} */`;
    const body = JSON.stringify({ stmt: `${statement}\n${tag}` });
    const text = await post(this.call, this.pod, body, { signal, settings: this.settings }).catch(
      async (cause: Error) => {
        if (signal.aborted) await this.kill(tag);
        if (signal.aborted || !cause.message.includes('curl: (22)')) throw cause;
        throw new Error('The statement was not sent, because an earlier SET no longer works. Start a new session.');
      },
    );
    if (!text.startsWith('{')) throw new Error(text.slice(0, 200).trim() || 'CrateDB gave no answer.');
    const { error, cols = [], col_types: types = [], rows = [], rowcount } = parse(text, null, exactly) as Reply;
    if (error) throw new SqlError(error.code, error.message);
    if (SETTING.test(statement)) this.settings = [...this.settings, statement];
    if (/^DISCARD\s+ALL\b/i.test(statement)) this.settings = [];
    return { columns: cols, types, rows: cols.length > 0 ? rows : [], rowCount: rowcount };
  }

  /** A statement goes on after its client has left. */
  private async kill(tag: string): Promise<void> {
    const { uninterruptible: sql } = databaseOn(this.call, this.pod);
    try {
      const jobs = await sql<{ id: string }>('SELECT id FROM sys.jobs WHERE stmt LIKE ?', [`%${tag}%`]);
      for (const { id } of jobs) await sql('KILL ?', [id]);
      this.call.progress(
        jobs.length > 0
          ? 'Killed the statement. Rows that it has written stay.'
          : 'The statement is not running. It may have finished.',
      );
    } catch (cause) {
      this.call.progress(`warning: The statement may still be running: ${(cause as Error).message}`);
    }
  }
}
