import { printable } from '../base/text';
import { inContext } from '../kube/commands';
import { isExtra } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { holdOf } from './backups';
import { diagnose } from './diagnose';
import { observe } from './observe';
import { comparable, pending, unapplied } from './progress';
import { askingOnce, type LogReader, type Target } from './reader';
import { report, type ClusterStatus } from './report';
import { takeover } from './takeover';
import { textOf } from './text';

export interface Status extends Pick<ClusterStatus, 'state'> {
  readonly data: ClusterStatus;
  readonly text: string;
  /** What is being waited for, in one line. */
  readonly summary: string;
}

/** The parts that advise a command, with the cluster and the context in each. A task's words name neither. */
function advice(found: ClusterStatus, context: string | undefined): Partial<ClusterStatus> {
  const there = (text: string): string =>
    inContext(text.replace(/\bcdk8s-cratedb restore(?= --)/g, `$& ${found.name} -n ${found.namespace}`), context);
  return {
    statements: found.statements.map((each) => ({ ...each, kill: there(each.kill) })),
    facts: found.facts.map((each) => ({ ...each, text: there(each.text) })),
    notes: found.notes.map((each) => ({ ...each, text: there(each.text) })),
    waiting: found.waiting.map(there),
    stuck: found.stuck.map((each) => ({ ...each, cause: there(each.cause), next: there(each.next) })),
    takeover: found.takeover.map(there),
  };
}

function shown(found: ClusterStatus, context?: string, summary?: string): Status {
  const data = { ...found, ...advice(found, context) };
  const text = textOf(data);
  return { data, text, summary: printable(summary ?? text.split('\n')[0]!), state: data.state };
}

/** For a cluster of which only these lines can be said. */
function bare(target: Target, said: Pick<ClusterStatus, 'state' | 'headline' | 'takeover'>, context?: string): Status {
  const { namespace, name } = target;
  const nothing = { nodes: [], statements: [], unchecked: [], facts: [], notes: [], waiting: [], stuck: [] };
  return shown({ namespace, name, ...said, ...nothing }, context);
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
  const shared = askingOnce(reader);
  const [seen, handover] = await Promise.all([observe(shared, target), takeover(shared, target, ours)]);
  if (seen.statefulSets.length === 0 && late.length === 0)
    return handover
      ? bare(target, { state: handover.safe ? 'progressing' : 'stuck', takeover: handover.lines }, reader.context)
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
  return shown(data, reader.context, [...stuck.map(({ cause }) => cause), ...waits].join('; '));
}
