/** From the text of a migration or a schedule to the statements that the tasks run. */
import type { SqlStatement } from '../../sidecar/shared/migrations';
import { tokensOf } from '../../sidecar/shared/sql-tokens';
import { classify } from './classify';
import { passwordLines } from './secrets';
import { split } from './split';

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

/** A statement with all that the tasks are told about it. */
export function statementOf({ line, sql }: SqlStatement, verdict = classify(sql)): SqlStatement {
  const { expects, writes, source, takes, risks, spares, defines } = verdict;
  return { line, sql, expects, writes, source, takes, risks, spares, defines };
}

export function readScript(script: string): ReadScript {
  const { statements: ended, rest, unclosed } = split(script);
  const faults = passwordLines([...tokensOf(script)], script.split('\n')).map((line) => ({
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
