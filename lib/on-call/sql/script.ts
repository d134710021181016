/** `sql` with `-c` or standard input. */
import { decodeUtf8 } from '../../base/text';
import { split, type Statement } from '../../sql/split';
import { Failure, type Call } from '../call';
import { findPod } from '../cluster';
import { resultData } from './format';
import { Session, type Result } from './session';

export const LARGEST_SCRIPT_MIB = 16;

export function decodeScript(bytes: Buffer): string {
  if (bytes.length > LARGEST_SCRIPT_MIB * 1024 ** 2)
    throw new Error(`The script is larger than ${LARGEST_SCRIPT_MIB} MiB. Split it, or load its rows with COPY FROM.`);
  return decodeUtf8(bytes, 'The script');
}

export function statementsOf(script: string): Statement[] {
  const { statements, rest, unclosed } = split(script);
  if (unclosed) throw new Error(`The ${unclosed.text} on line ${unclosed.line} is never closed, so nothing was run.`);
  return rest ? [...statements, rest] : [...statements];
}

/** Stops at the first error. A message names a statement by its place, since its text may hold a password. */
export async function runScript(
  call: Call,
  statements: readonly Statement[],
  onResult: (result: Result) => void,
): Promise<{ results: object[] }> {
  if (statements.length === 0) throw new Error('There is no statement to run. Give one with -c or on standard input.');
  const session = new Session(call, await findPod(call));
  const results: object[] = [];
  for (const [index, { text, line }] of statements.entries()) {
    const place = `Statement ${index + 1} of ${statements.length}, on line ${line}`;
    if (statements.length > 1) call.progress(`${place}.`);
    const result = await session.run(text, call.signal).catch((cause: Error) => {
      throw new Failure(statements.length > 1 ? `${place}: ${cause.message}` : cause.message, { results });
    });
    results.push(resultData(result));
    onResult(result);
  }
  return { results };
}
