/** How the ledger and `plan` know a statement again, whatever a formatter has done to it. */
import type { SqlStatement } from './migrations';
import { shortHash } from './naming';
import { isBlank, tokensOf, type Token } from './sql-tokens';

/** CrateDB's operators of several characters, which a space would break. */
const OPERATOR = /^(<[><=]|[>!]=|!~|~\*|\|\||&&)$/;

const isJoined = (first: Token, second: Token): boolean =>
  /^[([.:]$/.test(first.text) ||
  /^[)[\].,:]$/.test(second.text) ||
  (first.at + 1 === second.at && OPERATOR.test(first.text + second.text));

/** A statement on one line, without its comments and with the usual spacing. Ledgers depend on it, so it must never change. */
export function normalText({ sql }: SqlStatement): string {
  const tokens = [...tokensOf(sql)].filter((token) => !isBlank(token));
  return tokens.map((token, i) => (i === 0 || isJoined(tokens[i - 1]!, token) ? '' : ' ') + token.text).join('');
}

/** Each step of a run compares all the statements with the ledger. */
const known = new WeakMap<SqlStatement, string>();

export function checksumOf(statement: SqlStatement): string {
  if (!known.has(statement)) known.set(statement, shortHash(normalText(statement)));
  return known.get(statement)!;
}

/** What release 0.2.0 wrote into the ledger. */
export const exactChecksumOf = ({ sql }: SqlStatement): string => shortHash(sql);

export const hasChecksum = (statement: SqlStatement | undefined, checksum: string): boolean =>
  statement !== undefined && (checksum === checksumOf(statement) || checksum === exactChecksumOf(statement));

/** Those of a whole file: today's, and that of release 0.2.0. */
export const fileChecksums = (statements: readonly SqlStatement[]): [current: string, exact: string] => [
  shortHash(statements.map(checksumOf)),
  shortHash(statements.map(exactChecksumOf)),
];
