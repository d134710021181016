import { isExtra } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { holdOf } from './backups';
import { diagnose } from './diagnose';
import { observe } from './observe';
import { comparable, pending, unapplied } from './progress';
import type { LogReader, Target } from './reader';
import { report } from './report';
import { takeover } from './takeover';

export interface Status {
  readonly text: string;
  /** What is being waited for, in one line. */
  readonly summary: string;
  /** `stuck` may yet pass, as a claim binds or a node returns. `failed` will not. */
  readonly state: 'settled' | 'progressing' | 'stuck' | 'failed';
}

/** With `rendered`, the cluster has settled only once those very manifests have arrived. */
export async function status(reader: LogReader, target: Target, rendered: readonly KubeObject[] = []): Promise<Status> {
  const wanted = comparable(rendered);
  const qualified = ({ apiVersion, kind, metadata }: KubeObject): string =>
    `${kind}${apiVersion.includes('/') ? `.${apiVersion.split('/')[0]}` : ''}/${metadata.name}`;
  // Read first: what is observed afterwards is then at least as new.
  const late = wanted.length > 0 ? unapplied(wanted, await reader.get(...wanted.map(qualified))) : [];
  const ours = rendered.filter((object) => !isExtra(object));
  const [seen, handover] = await Promise.all([observe(reader, target), takeover(reader, target, ours)]);
  if (seen.statefulSets.length === 0 && late.length === 0) {
    const text =
      handover?.lines.join('\n') ??
      `${target.namespace}/${target.name}: no such cluster. Check the name, --namespace and --context.`;
    return { text, summary: text.split('\n')[0]!, state: handover?.safe ? 'progressing' : 'stuck' };
  }
  const waits = [...late, ...pending(seen)];
  const [hold, faults] = [holdOf(seen), diagnose(seen)];
  // Running the Job again is no way on for a cluster that is held back.
  const stuck = hold ? [hold, ...faults.filter(({ id }) => id !== 'task-failed')] : faults;
  // A Job that failed before these manifests arrived says nothing about them.
  const failed = late.length === 0 && faults.some(({ id }) => id === 'task-failed' || id === 'upgrade-refused');
  return {
    text: [report(seen, waits, stuck), ...(handover?.lines ?? [])].join('\n'),
    summary: [...stuck.map(({ cause }) => cause), ...waits].join('; '),
    state: failed
      ? 'failed'
      : stuck.length > 0 || handover?.safe === false
        ? 'stuck'
        : waits.length > 0
          ? 'progressing'
          : 'settled',
  };
}
