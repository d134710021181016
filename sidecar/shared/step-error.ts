/** The errors that keep a step from being done. Each says why, and how many tries it deserves. */
import { messageOf } from './log';
import type { Reason } from './reasons';
import { explain } from './reasons/words';
import { SqlError } from './sql';

export class StepError extends Error {
  readonly reason: Reason;
  /** The step fails when this many tries in a row have ended in an error. */
  readonly tries: number;

  constructor(reason: Reason, tries: number) {
    super(explain(reason));
    this.reason = reason;
    this.tries = tries;
  }
}

/** Not yet: the step is tried again, for as long as it takes. */
export class Waiting extends StepError {
  constructor(reason: Reason) {
    super(reason, Infinity);
  }
}

/** Another try would not help: the Job fails, once the other steps are done. */
export class Failed extends StepError {
  constructor(reason: Reason) {
    super(reason, 1);
  }
}

/** A failure only if it lasts for about 20 seconds, because it can also be a moment between two moves. */
export class Stuck extends StepError {
  constructor(reason: Reason) {
    super(reason, 5);
  }
}

/** About ten minutes, for trouble with the network or the Kubernetes API, which usually passes. */
export const PATIENT_TRIES = 15;

/** Two runs at once can make a good statement fail once. An error that is not the statement's fault gets longer. */
export const triesFor = ({ code }: SqlError): number => (String(code).startsWith('4') ? 3 : 7);

/** Whatever a step threw, as step errors. */
export function stepErrorsOf(cause: unknown): StepError[] {
  if (cause instanceof StepError) return [cause];
  if (cause instanceof AggregateError) return cause.errors.flatMap(stepErrorsOf);
  if (cause instanceof SqlError)
    return [new StepError({ code: 'sql-refused', detail: cause.message }, triesFor(cause))];
  return [new StepError({ code: 'unexpected', detail: messageOf(cause) }, PATIENT_TRIES)];
}

/** After this many actions that got no answer at all, the node is taken to be gone, and the next pass looks for another. */
const MOST_UNANSWERED = 3;

/** Runs actions that do not depend on each other, so that an error in one keeps none of the others from running. */
export class Attempts {
  private readonly stepErrors: StepError[] = [];

  /** Returns whether the action succeeded. */
  async run(action: () => Promise<unknown>): Promise<boolean> {
    try {
      await action();
      return true;
    } catch (cause) {
      this.stepErrors.push(...stepErrorsOf(cause));
      if (this.stepErrors.filter(({ reason }) => reason.code === 'unexpected').length >= MOST_UNANSWERED) this.finish();
      return false;
    }
  }

  /** Throws all the errors together, if there were any. */
  finish(): void {
    if (this.stepErrors.length > 0) throw new AggregateError(this.stepErrors);
  }
}
