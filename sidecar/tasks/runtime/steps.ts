import type { Reason, Result, StepName, StepReport } from '../../shared/reasons';
import { stepErrorsOf } from '../../shared/step-error';
import type { Clock, Remarks } from './context';

/** The pause after a first try, in milliseconds. */
export const SHORTEST_PAUSE = 1500;
const LONGEST_ERROR_PAUSE = 60_000;
const LONGEST_WAITING_PAUSE = 30_000;

interface State extends StepReport {
  /** When to try again. A step that has ended has no such time. */
  readonly due?: number;
  /** How many tries in a row ended in an error, as opposed to a wait. */
  readonly errors: number;
  /** When the step was first tried. */
  readonly since: number;
}

/** The pause doubles with each error. A step that only waits is asked again after a tenth of the time it has waited. */
const pauseAfter = (errors: number, waited: number): number =>
  errors > 0
    ? Math.min(SHORTEST_PAUSE * 2 ** (errors - 1), LONGEST_ERROR_PAUSE)
    : Math.min(Math.max(SHORTEST_PAUSE, waited / 10), LONGEST_WAITING_PAUSE);

const distinct = (reasons: readonly Reason[]): Reason[] => [
  ...new Map(reasons.map((reason) => [JSON.stringify(reason), reason])).values(),
];

/** The results of a task's steps across its passes, and when each may be tried again. */
export class Steps {
  private readonly states = new Map<StepName, State>();
  private readonly clock: Clock;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** Runs the step, unless it has ended or its pause is not over. */
  async run(step: StepName, action: () => Promise<Remarks>): Promise<Result> {
    const state = this.states.get(step);
    return state && (state.due ?? Infinity) > this.clock.now() ? state.result : this.repeat(step, action);
  }

  /** Runs the step in every pass, even if it has ended, except during the pause after an error. */
  async repeat(step: StepName, action: () => Promise<Remarks>): Promise<Result> {
    const before = this.states.get(step);
    if (before && before.errors > 0 && (before.due ?? 0) > this.clock.now()) return before.result;
    const since = before?.since ?? this.clock.now();
    try {
      this.states.set(step, { step, result: 'done', reasons: (await action()) ?? [], errors: 0, since });
    } catch (cause) {
      const stepErrors = stepErrorsOf(cause);
      const errors = stepErrors.every(({ tries }) => tries === Infinity) ? 0 : (before?.errors ?? 0) + 1;
      const now = this.clock.now();
      // One part of a step can have failed while another still waits, as for a Secret.
      this.states.set(step, {
        step,
        result: stepErrors.some(({ tries }) => errors >= tries) ? 'failed' : 'waiting',
        reasons: distinct(stepErrors.map(({ reason }) => reason)),
        due: stepErrors.some(({ tries }) => errors < tries) ? now + pauseAfter(errors, now - since) : undefined,
        errors,
        since,
      });
    }
    return this.states.get(step)!.result;
  }

  /** Notes that the steps cannot run for now. They do not keep the task from ending, but it does not end as done. */
  hold(steps: readonly StepName[], reason: Reason): void {
    for (const step of steps)
      this.states.set(step, { step, result: 'waiting', reasons: [reason], errors: 0, since: this.clock.now() });
  }

  /** Makes the steps run again, as if for the first time. */
  forget(steps: readonly StepName[]): void {
    for (const step of steps) this.states.delete(step);
  }

  /** Makes the steps that have ended run again. The others keep their count of errors. */
  forgetEnded(): void {
    for (const { step, due } of this.states.values()) if (due === undefined) this.states.delete(step);
  }

  get ended(): boolean {
    return [...this.states.values()].every(({ due }) => due === undefined);
  }

  get result(): Result {
    const results = this.reports.map(({ result }) => result);
    return results.includes('failed') ? 'failed' : results.includes('waiting') ? 'waiting' : 'done';
  }

  get reports(): StepReport[] {
    return [...this.states.values()].map(({ step, result, reasons }) => ({ step, result, reasons }));
  }
}
