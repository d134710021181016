/** Mistakes that show in the text of a script, with no parser and no database. */
import type { Token } from '../../sidecar/shared/sql-tokens';
import type { Words } from './words';

export interface Fault {
  readonly line: number;
  /** It quotes nothing of the SQL, which may hold a secret. */
  readonly message: string;
}

/** Also inside a string, since the body of a function can have a conflict. A row of equals signs is common there. */
export function conflictIn(lines: readonly string[]): Fault | undefined {
  const line = lines.findIndex((text) => /^(<{7}|>{7})( |$)/.test(text)) + 1;
  return line > 0 ? { line, message: "this is a marker of Git's merge conflict. Resolve the conflict." } : undefined;
}

/** Those of goose, sql-migrate, dbmate, MyBatis, Play, node-pg-migrate and tern. */
const DOWN =
  /^--[-\s]*((\+goose|\+migrate)\s+down\b|migrate:down\b|\/\/\s*@undo\b|!downs\b|down( migration)?[-\s]*$|create above \/ drop below)/i;

/** `tokens` are those of a statement, and the comments before it. */
export function downSectionIn(tokens: readonly Token[]): Fault | undefined {
  const marker = tokens.find(({ kind, text }) => kind === 'comment' && DOWN.test(text));
  const message =
    "this starts another tool's Down section, which here would run right after the rest. Remove the section. If the file has run already, remove only this line.";
  return marker && { line: marker.line, message };
}

/** Outside brackets, these words can only begin a statement. A column that is dropped may be called `view`. */
const START =
  /(?<= )(CREATE|INSERT|DELETE|GRANT|REVOKE|DENY|(?<!DO )UPDATE|(ALTER|DROP|REFRESH|OPTIMIZE) (BLOB )?TABLE|ALTER CLUSTER SWAP|DROP (VIEW|SCHEMA|FUNCTION|ANALYZER|USER|ROLE)(?= [\w"]))( |$)/;

/** Any SELECT but the statement's own query, and the further parts of a union. */
function secondQuery({ outer, outerAt }: Words): number | undefined {
  const words = outer.split(' ');
  let isDue = /^(INSERT|WITH)\b/.test(outer);
  for (const [i, word] of words.entries()) {
    const previous = words[i - 1] ?? 'AS';
    if (word === 'WITH' && previous === 'AS') isDue = true;
    if (word === 'SELECT' && !isDue && !/^(AS|UNION|ALL|DISTINCT|INTERSECT|EXCEPT)$/.test(previous)) return outerAt[i];
    if (word === 'SELECT' || (word === 'VALUES' && words[i + 1] === '(' && !/^(INTO|\.)$/.test(previous)))
      isDue = false;
  }
  return undefined;
}

function missingSemicolon(words: Words): Fault | undefined {
  const line = words.tokens[Math.min(words.find(START), secondQuery(words) ?? Infinity)]?.line;
  return line ? { line, message: 'a statement starts here before the last has ended. Add a semicolon.' } : undefined;
}

function unpairedBracket({ tokens }: Words): Fault | undefined {
  const open: number[] = [];
  for (const { text, line } of tokens)
    if (text === '(') open.push(line);
    else if (text === ')' && !open.pop()) return { line, message: 'a ) here closes nothing. Remove it.' };
  return open[0] ? { line: open[0], message: 'a ( here is never closed. Close it.' } : undefined;
}

/** What a query selects, as `Words.outer` has it. Undefined if that is inside brackets. */
export const selectedBy = ({ outer }: Words): string | undefined =>
  /\bSELECT (?:ALL |DISTINCT )?(.*?)(?= (?:(?<!DISTINCT )FROM|WHERE|GROUP|HAVING|WINDOW|UNION|INTERSECT|EXCEPT|ORDER|LIMIT) |$)/.exec(
    outer,
  )?.[1];

export const NO_ASSERTION =
  'A query is an assertion, and stops the run unless it returns one true. Write it as in SELECT count(*) = 0 FROM …, or remove it.';

function noAssertion(words: Words): Fault | undefined {
  const selected = selectedBy(words) ?? '';
  // The commas of an array or an object do not count.
  const fault = selected.replace(/[[{].*[\]}]/, '').includes(',')
    ? 'several columns'
    : /^(\d+|(COUNT|SUM|AVG) \( \))(( AS)? [\w"]+)?$/.test(selected) && 'a number';
  return fault ? { line: words.tokens[0]!.line, message: `this query returns ${fault}. ${NO_ASSERTION}` } : undefined;
}

/** The first mistake in a statement of a kind that may run. */
export const mistakeIn = (words: Words, isQuery: boolean): Fault | undefined =>
  unpairedBracket(words) ?? missingSemicolon(words) ?? (isQuery ? noAssertion(words) : undefined);
