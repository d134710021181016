/** `status --wait`. A look starts about eight kubectl processes, so it is taken only when there may be something new to see. */
import type { Status } from '.';

const POLL_MS = 3000;
/** What CrateDB says can change while no object does. The time between looks then doubles up to this. */
const LONGEST_MS = 30_000;

export interface Watch {
  readonly look: () => Promise<Status>;
  /** What to show in place of a look that has failed. */
  readonly failed: (cause: Error) => Status;
  /** A cheap text that changes whenever one of the cluster's objects does. */
  readonly glance: () => Promise<string>;
  readonly tell: (summary: string) => void;
  readonly now: () => number;
  readonly sleep: (milliseconds: number) => Promise<void>;
}

/** After the first look, a failure of kubectl is waited out too: an API server may be away for a moment. */
export async function waitFor({ look, failed, glance, tell, now, sleep }: Watch, deadline: number): Promise<Status> {
  const marks = (): Promise<string | undefined> => glance().catch(() => undefined);
  let [told, patience] = ['', POLL_MS];
  // The glance comes first, so that a change during a look leads to another.
  let before = await marks();
  for (let current = await look(); ; current = await look().catch(failed)) {
    if (current.state === 'settled' || current.state === 'failed' || now() >= deadline) return current;
    if (current.summary !== told) tell((told = current.summary));
    patience = Math.min(2 * patience, LONGEST_MS);
    const due = Math.min(now() + patience, deadline);
    let after: string | undefined;
    do {
      await sleep(POLL_MS);
      after = await marks();
    } while (after !== undefined && after === before && now() < due);
    if (after !== before) patience = 2 * POLL_MS;
    before = after;
  }
}
