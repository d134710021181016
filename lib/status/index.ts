import { isExtra } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { holdOf } from './backups';
import { diagnose } from './diagnose';
import { observe } from './observe';
import { comparable, pending, unapplied } from './progress';
import type { LogReader, Target } from './reader';
import { report, type ClusterStatus } from './report';
import { takeover } from './takeover';
import { textOf } from './text';

export interface Status extends Pick<ClusterStatus, 'state'> {
  readonly data: ClusterStatus;
  readonly text: string;
  /** What is being waited for, in one line. */
  readonly summary: string;
}

/** For a cluster of which only these lines can be said. */
function bare({ namespace, name }: Target, said: Pick<ClusterStatus, 'state' | 'headline' | 'takeover'>): Status {
  const data = {
    namespace,
    name,
    ...said,
    nodes: [],
    statements: [],
    unchecked: [],
    facts: [],
    notes: [],
    waiting: [],
    stuck: [],
  };
  const text = textOf(data);
  return { data, text, summary: text.split('\n')[0]!, state: data.state };
}

export const unseen = (target: Target, why: string): Status =>
  bare(target, { state: 'stuck', headline: why, takeover: [] });

/** With `rendered`, the cluster has settled only once those very manifests have arrived. */
export async function status(reader: LogReader, target: Target, rendered: readonly KubeObject[] = []): Promise<Status> {
  const wanted = comparable(rendered);
  const qualified = ({ apiVersion, kind, metadata }: KubeObject): string =>
    `${kind}${apiVersion.includes('/') ? `.${apiVersion.split('/')[0]}` : ''}/${metadata.name}`;
  // Read first: what is observed afterwards is then at least as new.
  const late = wanted.length > 0 ? unapplied(wanted, await reader.get(...wanted.map(qualified))) : [];
  const ours = rendered.filter((object) => !isExtra(object));
  const [seen, handover] = await Promise.all([observe(reader, target), takeover(reader, target, ours)]);
  if (seen.statefulSets.length === 0 && late.length === 0)
    return handover
      ? bare(target, { state: handover.safe ? 'progressing' : 'stuck', takeover: handover.lines })
      : unseen(target, 'no such cluster. Check the name, --namespace and --context.');
  const waits = [...late, ...pending(seen)];
  const [hold, faults] = [holdOf(seen), diagnose(seen)];
  // Running the Job again is no way on for a cluster that is held back.
  const stuck = hold ? [hold, ...faults.filter(({ id }) => id !== 'task-failed')] : faults;
  // A Job that failed before these manifests arrived says nothing about them.
  const failed = late.length === 0 && faults.some(({ id }) => id === 'task-failed' || id === 'upgrade-refused');
  const isStuck = stuck.length > 0 || handover?.safe === false;
  const state = failed ? 'failed' : isStuck ? 'stuck' : waits.length > 0 ? 'progressing' : 'settled';
  const data = report(seen, { state, waiting: waits, stuck, takeover: handover?.lines ?? [] });
  return { data, text: textOf(data), summary: [...stuck.map(({ cause }) => cause), ...waits].join('; '), state };
}
