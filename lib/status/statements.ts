/** The statements that have been running longest. CrateDB keeps their text with every password and key in it. */
import { SESSION_TAG, type Sql } from '../../sidecar/shared/sql';
import { isBlank, tokensOf, type Token } from '../../sidecar/shared/sql-tokens';

export interface Statement {
  readonly id: string;
  readonly user: string;
  readonly node: string;
  readonly seconds: number;
  /** Without its values. */
  readonly text: string;
}

const SLOW_SECONDS = 10;
const MOST_STATEMENTS = 5;
const MOST_CHARACTERS = 200;

/**
 * The tasks work as `crate`, but so does a person, through `sql` or any client in the pod. What a task sends that can last
 * has a tag at its start or is about snapshots. No KILL is offered for those.
 */
const OF_TASKS = ['/* cdk8s:%', 'CREATE SNAPSHOT "cdk8s%', 'RESTORE SNAPSHOT "cdk8s%', 'SELECT % sys.snapshot%'];

const SLOW = `SELECT id, username AS "user", node['name'] AS node, left(stmt, 2000) AS text,
    (current_timestamp::BIGINT - started::BIGINT) / 1000 AS seconds
  FROM sys.jobs WHERE (username <> 'crate' OR stmt LIKE ? OR NOT stmt LIKE ANY(?))
    AND current_timestamp::BIGINT - started::BIGINT >= ?
  ORDER BY started LIMIT ${MOST_STATEMENTS}`;

const QUERY = /^(SELECT|INSERT|UPDATE|DELETE|WITH|VALUES|DECLARE|\()$/i;

const isValue = ({ kind, text }: Token): boolean => kind === 'string' || (kind === 'word' && /^\d/.test(text));

/** How many tokens say what a statement does and to what, as in `ALTER USER app` or `OPTIMIZE TABLE doc.t`. */
function headOf(tokens: readonly Token[]): number {
  let names = 0;
  const end = tokens.findIndex(({ kind, text }, i) => {
    if (text === '.') return false;
    if (tokens[i - 1]?.text !== '.') names++;
    return names > 3 || (kind !== 'word' && kind !== 'name');
  });
  return end < 0 ? tokens.length : end;
}

/**
 * A query with `?` for each string and number, and with no comment. Of any other statement only the first words are left,
 * because there CrateDB also takes a bare name for a value, as in `WITH (password = hunter2)`.
 */
export function withoutValues(statement: string): string {
  const all = [...tokensOf(statement)].filter((token) => !isBlank(token));
  const closed = all.filter(({ kind }) => kind !== 'unclosed');
  const kept = QUERY.test(closed[0]?.text ?? '') ? closed : closed.slice(0, headOf(closed));
  const isApart = ({ at }: Token, before?: Token): boolean =>
    before !== undefined && at > before.at + before.text.length;
  const text = kept
    .map((token, i) => (isApart(token, kept[i - 1]) ? ' ' : '') + (isValue(token) ? '?' : token.text))
    .join('');
  return kept.length < all.length || text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)} …` : text;
}

export const slowStatements = async (sql: Sql): Promise<Statement[]> =>
  (await sql<Statement>(SLOW, [`%${SESSION_TAG}%`, OF_TASKS, SLOW_SECONDS * 1000])).map((row) => ({
    ...row,
    text: withoutValues(row.text),
  }));
