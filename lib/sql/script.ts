/** From the text of a migration or a schedule to the statements that the tasks run. */
import type { SqlStatement } from '../../sidecar/shared/migrations';
import { classify } from './classify';
import { split } from './split';
import { isBlank, tokensOf } from './tokens';
import { contentOf, nameOf } from './words';

/** All of a cluster's SQL goes into the tasks' ConfigMap, which Kubernetes limits to 1 MiB. */
export const MAX_SQL_BYTES = 512 * 1024;

export const TOO_MUCH_SQL = `is more than the ${MAX_SQL_BYTES >> 10} KiB of SQL that fit in the tasks' ConfigMap. Load rows with COPY FROM by hand, or merge old files into one: see "When the folder is full" in docs/schema.md.`;

export interface Fault {
  readonly line: number;
  /** It quotes nothing of the SQL, which may hold a secret. */
  readonly message: string;
}

export interface ReadScript {
  readonly statements: readonly SqlStatement[];
  readonly faults: readonly Fault[];
}

const SECRET_NAME = /(^|_)(password|passwd|secret|(secret|access|account|private|api)_key|sas_token)$/i;
/** In a string or a comment: a URL with a login, a connection string, or SQL that was commented out. */
const SECRET_TEXT = /:\/\/[^\s/:@]*:[^\s/@]+@|\b(password|passwd|secret_key)"? ?(= ?'[^']|=[^\s'&;])|\bpassword '[^']/i;

function passwordLines(script: string): number[] {
  const all = [...tokensOf(script)];
  const tokens = all.filter((token) => !isBlank(token));
  const assigned = tokens.filter((token, i) => {
    const value = tokens[i + (tokens[i + 1]?.text === '=' ? 2 : 1)];
    return SECRET_NAME.test(nameOf(token) ?? '') && value?.kind === 'string' && contentOf(value) !== '';
  });
  const quoted = all.filter(({ kind, text }) => (kind === 'string' || kind === 'comment') && SECRET_TEXT.test(text));
  return [...new Set([...assigned, ...quoted].map(({ line }) => line))];
}

/** A statement with all that the tasks are told about it. */
export function statementOf({ line, sql }: SqlStatement, verdict = classify(sql)): SqlStatement {
  const { expects, writes, source, takes, risks, spares, defines } = verdict;
  return { line, sql, expects, writes, source, takes, risks, spares, defines };
}

export function readScript(script: string): ReadScript {
  const { statements: ended, rest, unclosed } = split(script);
  const faults = passwordLines(script).map((line) => ({
    line,
    message:
      'this looks like a password, which Git, the plan and the manifests would all show. Remove it, and change it.',
  }));
  if (unclosed) faults.push({ line: unclosed.line, message: `the ${unclosed.text} here is never closed. Close it.` });
  const statements = [...ended, ...(rest && !unclosed ? [rest] : [])].map(({ text: sql, line }) => {
    const verdict = classify(sql);
    if (verdict.refusal) faults.push({ line, message: `this statement ${verdict.refusal}` });
    return statementOf({ line, sql }, verdict);
  });
  return { statements, faults };
}
