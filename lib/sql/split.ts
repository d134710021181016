/** Splits a script into statements, since CrateDB takes one a request. The rules are those of its lexer. */
import { isBlank, tokensOf } from '../../sidecar/shared/sql-tokens';

export interface Statement {
  readonly text: string;
  /** Where it starts in the script, from 1. */
  readonly line: number;
}

export interface Script {
  /** Those that end with a semicolon. */
  readonly statements: readonly Statement[];
  /** What follows the last semicolon, unless that is only spaces and comments. */
  readonly rest?: Statement;
  /** The quote or comment in `rest` that is never closed. */
  readonly unclosed?: Statement;
}

export function split(script: string): Script {
  const statements: Statement[] = [];
  let start: { at: number; line: number } | undefined;
  const upTo = (end?: number): Statement | undefined =>
    start && { text: script.slice(start.at, end).trimEnd(), line: start.line };

  for (const token of tokensOf(script)) {
    const { kind, text, at, line } = token;
    if (text === ';') {
      if (start) statements.push(upTo(at)!);
      start = undefined;
    } else if (!isBlank(token)) start ??= { at, line };
    if (kind === 'unclosed') return { statements, rest: upTo(), unclosed: { text, line } };
  }
  return { statements, rest: upTo() };
}
