/** Cuts SQL into tokens where CrateDB's lexer does. */

export interface Token {
  /** `name` is in double quotes or backquotes. `unclosed` is the opening of a quote or comment, and the last token. */
  readonly kind: 'space' | 'comment' | 'word' | 'name' | 'string' | 'symbol' | 'unclosed';
  readonly text: string;
  readonly at: number;
  /** From 1. */
  readonly line: number;
}

/** A word is taken whole, so that the `e` which ends `date'…'` does not start an escaped string. */
const START = /[ \r\n\t]+|--[^\r\n]*|\/\*|[eE]?'|\$(?:[a-zA-Z_][\w@]*)?\$|\w[\w@]*|[^]/uy;

/** Where an `E'…'` ends. In CrateDB, any run of backslashes escapes the character after it. */
function endOfEscaped(script: string, from: number): number {
  for (let at = from; at < script.length; at++) {
    if (script[at] === '\\') while (script[at] === '\\') at++;
    else if (script[at] === "'" && script[++at] !== "'") return at;
  }
  return -1;
}

/** Where a quote or a comment ends, or -1. A quotation mark that is doubled is part of the text. */
function endOf(script: string, opener: string, from: number): number {
  if (/^e'$/i.test(opener)) return endOfEscaped(script, from);
  const closer = opener === '/*' ? '*/' : opener;
  let at = script.indexOf(closer, from);
  while (at >= 0 && closer.length === 1 && script[at + 1] === closer) at = script.indexOf(closer, at + 2);
  return at < 0 ? at : at + closer.length;
}

function kindOf(start: string): Token['kind'] {
  if (/^[ \r\n\t]/.test(start)) return 'space';
  if (/^(--|\/\*)/.test(start)) return 'comment';
  if (/'$|^\$./.test(start)) return 'string';
  return /^["`]/.test(start) ? 'name' : /^\w/.test(start) ? 'word' : 'symbol';
}

/** The texts of the tokens add up to the script, as far as the first that is unclosed. */
export function* tokensOf(script: string): Iterable<Token> {
  for (let at = 0, line = 1; at < script.length;) {
    START.lastIndex = at;
    const start = START.exec(script)![0];
    const kind = kindOf(start);
    const opens = kind === 'string' || kind === 'name' || start === '/*';
    const end = opens ? endOf(script, start, at + start.length) : at + start.length;
    if (end < 0) return yield { kind: 'unclosed', text: start, at, line };
    yield { kind, text: script.slice(at, end), at, line };
    for (; at < end; at++) if (script[at] === '\n') line++;
  }
}

export const isBlank = ({ kind }: Token): boolean => kind === 'space' || kind === 'comment';
