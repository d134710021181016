import type { TaskRecord } from '../contract';
import { messageOf } from '../log';
import { SqlError } from '../sql';
import { Failed, Stuck, type Note } from './step';

type Result = TaskRecord['result'];

/** How many passes in a row an error must last to be a failure. Two runs at once can make a statement fail once. */
function patienceFor(cause: unknown): number {
  if (cause instanceof Failed) return 1;
  if (cause instanceof Stuck) return 5;
  if (cause instanceof SqlError) return String(cause.code).startsWith('4') ? 3 : 30;
  return Infinity;
}

/** The results of a task's steps across its passes. A step that is done or has failed does not run again. */
export class Steps {
  private readonly outcomes = new Map<string, { result: Result; message: Note; errors: number }>();

  async run(name: string, step: () => Promise<Note>): Promise<Result> {
    const result = this.outcomes.get(name)?.result ?? 'waiting';
    return result === 'waiting' ? this.repeat(name, step) : result;
  }

  /** Runs the step whatever came of it before. */
  async repeat(name: string, step: () => Promise<Note>): Promise<Result> {
    try {
      this.outcomes.set(name, { result: 'done', message: await step(), errors: 0 });
    } catch (cause) {
      const patience = patienceFor(cause);
      const errors = patience === Infinity ? 0 : (this.outcomes.get(name)?.errors ?? 0) + 1;
      this.outcomes.set(name, { result: errors >= patience ? 'failed' : 'waiting', message: messageOf(cause), errors });
    }
    return this.outcomes.get(name)!.result;
  }

  has(result: Result): boolean {
    return [...this.outcomes.values()].some((outcome) => outcome.result === result);
  }

  summary(): string {
    return [...this.outcomes].flatMap(([name, { message }]) => (message ? `${name}: ${message}` : [])).join('\n');
  }
}
