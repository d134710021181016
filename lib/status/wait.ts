/** `status --wait`. A look starts about seven kubectl processes, so it is taken only when there may be something new to see. */
import { hasCondition, ofKind, type Stored } from '../kube/reader';
import type { Status } from '.';

const POLL_MS = 5000;
/** Much can change that a glance does not show, such as the reason for the wait. */
const LOOK_MS = 30_000;

export interface Watch {
  readonly look: () => Promise<Status>;
  /** What to show in place of a look that has failed. */
  readonly failed: (cause: Error) => Status;
  /** A cheap text that changes when the wait may be over. */
  readonly glance: () => Promise<string>;
  readonly tell: (summary: string) => void;
  readonly now: () => number;
  readonly sleep: (milliseconds: number) => Promise<void>;
}

/** The glance at a cluster's StatefulSets and Jobs. It stays the same while pods come and go, since a wait cannot end then. */
export function glanceAt(objects: readonly Stored[]): string {
  const sets = ofKind(objects, 'StatefulSet');
  const areReady = sets.every(({ spec, status }) => (status?.readyReplicas ?? 0) === spec.replicas);
  const ended = ofKind(objects, 'Job').filter((job) => hasCondition(job, 'Complete') || hasCondition(job, 'Failed'));
  return [...(areReady ? sets : []), ...ended].map(({ metadata }) => metadata.resourceVersion).join();
}

/** After the first look, a failure of kubectl is waited out too: an API server may be away for a moment. */
export async function waitFor({ look, failed, glance, tell, now, sleep }: Watch, deadline: number): Promise<Status> {
  const marks = (): Promise<string | undefined> => glance().catch(() => undefined);
  let told = '';
  // The glance comes first, so that a change during a look leads to another.
  let before = await marks();
  for (let current = await look(); ; current = await look().catch(failed)) {
    if (current.state === 'settled' || current.state === 'failed' || now() >= deadline) return current;
    if (current.summary !== told) tell((told = current.summary));
    const [due, last] = [now() + LOOK_MS, before];
    do {
      await sleep(Math.max(0, Math.min(POLL_MS, deadline - now())));
      if (now() >= deadline) break;
      before = await marks();
    } while (before !== undefined && before === last && now() < due);
  }
}
