/** Splits a script into statements, since CrateDB takes one a request. The rules are those of its lexer. */
import { isBlank, tokensOf, type Token } from '../../sidecar/shared/sql-tokens';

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

/** All from one semicolon to the next. */
export interface Piece {
  /** With spaces and comments, and without the semicolon. */
  readonly tokens: readonly Token[];
  /** Absent if there are only spaces and comments. */
  readonly statement?: Statement;
}

/** It reads only as far as it is asked to. */
export function* piecesOf(script: string): Iterable<Piece> {
  let tokens: Token[] = [];
  const upTo = (end?: number): Piece => {
    const start = tokens.find((token) => !isBlank(token));
    // Trimming also takes a no-break space, which may be all that there is.
    const text = start && script.slice(start.at, end).trimEnd();
    return { tokens, statement: text ? { text, line: start.line } : undefined };
  };
  for (const token of tokensOf(script)) {
    if (token.text !== ';') tokens.push(token);
    else {
      yield upTo(token.at);
      tokens = [];
    }
  }
  yield upTo();
}

export function split(script: string): Script {
  const pieces = [...piecesOf(script)];
  const { tokens, statement: rest } = pieces.pop()!;
  const { kind, text = '', line = 1 } = tokens.at(-1) ?? {};
  const statements = pieces.flatMap(({ statement }) => statement ?? []);
  return { statements, rest, ...(kind === 'unclosed' && { unclosed: { text, line } }) };
}
