/** The conversation of one test with CrateDB: a line of JSON for each statement and its answer, in order. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../../sidecar/shared/log';

export interface Question {
  readonly stmt: string;
  readonly args?: unknown[];
  /** Set for a statement to the story's second cluster. */
  readonly second?: true;
  /** `user:password`, for a statement that is not the superuser's. */
  readonly login?: string;
  /** A user's statement, which the sidecar runs first. `stmt` then gets its answer as one more argument. */
  readonly as?: { user: string; password: string; stmt: string };
}

interface Line extends Question {
  /** CrateDB's JSON, or its text if it sent none. */
  readonly answer?: unknown;
  /** What the client threw instead, as when it stopped waiting. */
  readonly thrown?: string;
}

export interface Tape {
  ask(question: Question, seconds: number): Promise<string>;
  /** Throws if a statement was not in the recording. The tasks catch errors, so `ask` alone could not fail a test. */
  check(): void;
  close(): void;
}

const AGAIN = 'If the change is meant, run "npm run record:sql"; see test/recorded/README.md.';

function textOf({ answer, thrown }: Line) {
  if (thrown) throw new Error(thrown);
  return typeof answer === 'string' ? answer : JSON.stringify(answer);
}

/** Without the duration, which would make every line differ from the last recording. */
const answerOf = (text: string) => (text.startsWith('{') ? { ...JSON.parse(text), duration: undefined } : text);

/** Without a file, nothing is kept. */
export function recorder(
  file: string | undefined,
  crateDb: string,
  send: (question: Question, seconds: number) => Promise<string>,
): Tape {
  const lines: object[] = [{ crateDb }];
  return {
    async ask(question, seconds) {
      const line = await send(question, seconds).then(
        (text) => ({ ...question, answer: answerOf(text) }),
        (cause: unknown) => ({ ...question, thrown: messageOf(cause) }),
      );
      lines.push(line);
      return textOf(line);
    },
    check: () => undefined,
    close() {
      if (!file) return;
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    },
  };
}

/** An answer depends on all that came before it, so the statements must come in the recorded order. */
export function player(file: string): Tape {
  if (!existsSync(file)) throw new Error(`There is no recording ${file}. ${AGAIN}`);
  const lines: Line[] = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const asked = ({ stmt, args, login, as, second }: Partial<Line> = {}) => ({ stmt, args, login, as, second });
  let next = 1;
  let mismatch: Error | undefined;
  const check = () => {
    if (mismatch) throw mismatch;
  };
  return {
    async ask(question) {
      if (!isDeepStrictEqual(asked(question), asked(lines[next]))) {
        const [sent, recorded] = [question, lines[next]].map((each) => JSON.stringify(asked(each)));
        mismatch ??= new Error(`Not in the recording: ${sent}\n${file}:${next + 1} has ${recorded}\n${AGAIN}`);
      }
      check();
      return textOf(lines[next++]!);
    },
    check,
    close() {
      check();
      if (next < lines.length) throw new Error(`Never sent: ${lines[next]!.stmt}\n${file}:${next + 1}\n${AGAIN}`);
    },
  };
}
