/** From the text of a migration or a schedule to the statements that the tasks run. */
import type { SqlStatement } from '../../sidecar/shared/migrations';
import { isBlank } from '../../sidecar/shared/sql-tokens';
import { manual } from '../base/manual';
import { classify } from './classify';
import { conflictIn, downSectionIn, mistakeIn, type Fault } from './mistakes';
import { NO_SECRET, passwordLines } from './secrets';
import { piecesOf } from './split';
import { Words } from './words';

/** All of a cluster's SQL goes into the tasks' ConfigMap, which Kubernetes limits to 1 MiB. */
export const MAX_SQL_BYTES = 512 * 1024;

export const TOO_MUCH_SQL = `is more than the ${MAX_SQL_BYTES >> 10} KiB of SQL that fit in the tasks' ConfigMap. Load rows with COPY FROM by hand, or merge old files into one: see ${manual('tables.md#merge-old-migrations-into-one')}.`;

/** Each takes more than 40 bytes there, so this many are too much already. */
const MOST_STATEMENTS = MAX_SQL_BYTES / 40;

/** Nobody reads more errors than these. */
export const MOST_FAULTS = 20;

const PASSWORD = `this looks like a password, which Git and the manifests would show. Remove it, and change it. If it is none, end the line with -- ${NO_SECRET}`;

export interface ReadScript {
  /** Reading stops early in a script that has many faults or is far too long. */
  readonly statements: readonly SqlStatement[];
  readonly faults: readonly Fault[];
}

/** A statement with all that the tasks are told about it. */
export function statementOf({ line, sql }: SqlStatement, verdict = classify(sql)): SqlStatement {
  const { expects, writes, source, takes, risks, spares, defines } = verdict;
  return { line, sql, expects, writes, source, takes, risks, spares, defines };
}

export function readScript(script: string): ReadScript {
  const lines = script.split('\n');
  const conflict = conflictIn(lines);
  if (conflict) return { statements: [], faults: [conflict] };
  const [statements, faults]: [SqlStatement[], Fault[]] = [[], []];
  for (const { tokens, statement } of piecesOf(script)) {
    if (faults.length >= MOST_FAULTS || statements.length > MOST_STATEMENTS) break;
    for (const line of passwordLines(tokens, lines)) faults.push({ line, message: PASSWORD });
    if (!statement) continue;
    const [{ text: sql, line }, last] = [statement, tokens.at(-1)!];
    if (last.kind === 'unclosed') {
      faults.push({ line: last.line, message: `the ${last.text} here is never closed. Close it.` });
      break;
    }
    const verdict = classify(sql);
    const mistake = verdict.refusal
      ? { line, message: `this statement ${verdict.refusal}` }
      : mistakeIn(new Words(tokens.filter((token) => !isBlank(token))), verdict.expects === true);
    faults.push(...[downSectionIn(tokens), mistake].filter((fault) => fault !== undefined));
    statements.push(statementOf({ line, sql }, verdict));
  }
  return { statements, faults: faults.slice(0, MOST_FAULTS) };
}
