/** What a reader has to know of a cluster, although nothing waits for it. No note changes the exit code. */
import { explain, explainSteps } from '../../sidecar/shared/reasons/words';
import { groupView, isUpdated, podsOf } from '../kube/reader';
import { backupNotes } from './backups';
import { certificateNotes } from './certificate';
import { claimNotes } from './claims';
import { known } from './database';
import { fillingDisks } from './disks';
import { drainNotes } from './drain';
import { drillNotes } from './drill';
import type { Note } from './findings';
import { capNotes } from './growth';
import { jobResult, lingering } from './jobs';
import { lifecycleNotes } from './lifecycle';
import { loadNotes } from './load';
import { sqlNotes } from './migrations';
import { currentConverge, type Observation } from './observe';
import { placementNotes } from './placement';
import { isSuspended } from './progress';
import { reasonsOf } from './records';
import { rolloutNotes } from './rollout';
import { voteNotes } from './votes';

function* heldGroups({ statefulSets, pods }: Observation): Iterable<Note> {
  for (const set of statefulSets) {
    const { name, held } = groupView(set);
    const behind = podsOf(set, pods).filter((pod) => !isUpdated(pod, set));
    if (held && behind.length > 0)
      yield {
        id: 'held-behind',
        caveat: 'a held group is behind',
        text: `${behind.length} pod(s) of the group "${name}" still run an earlier commit. Remove its hold to restart them.`,
      };
  }
}

/** Remarks of a step that is done, which mean that the database is not all that the file says. */
const CAVEATS = [
  ['transport-open', 'any pod can join it'],
  ['grant-waiting', 'a grant is waiting'],
  ['grant-denied', 'a DENY overrides a grant'],
  ['not-dropped', 'a removed user or role still exists'],
  ['authority-replaced', 'its certificate authority is being replaced'],
  ['baseline-spent', 'its baseline is spent'],
] as const;

function* converge(seen: Observation): Iterable<Note> {
  const current = currentConverge(seen);
  const result = jobResult(seen);
  for (const [id, caveat] of CAVEATS)
    for (const reason of reasonsOf(current, id)) yield { id, caveat, text: explain(reason) };
  const request = seen.config?.restore?.request;
  if (request && (result === 'done' || reasonsOf(current, 'restore-spent').length > 0))
    yield {
      id: 'restore-spent',
      caveat: 'its restore request is spent',
      text:
        reasonsOf(current, 'restored').length > 0
          ? `The request to restore "${request.snapshot}" has succeeded. It runs only once, so you can remove restoreSnapshot.`
          : explain({ code: 'restore-spent', snapshot: request.snapshot }),
    };
  // The Job runs once for a commit, and the CronJob's runs can go wrong long after it.
  const unfinished = explainSteps(current?.steps.filter((step) => step.result !== 'done') ?? []).join('; ');
  if (current?.result === 'failed' && result !== 'failed')
    yield { id: 'converge-failed', caveat: 'the last converge failed', text: unfinished };
  if (current?.result === 'waiting' && result === 'done')
    yield { id: 'converge-waiting', caveat: 'a later converge is waiting', text: unfinished };
}

function* absences({ away }: Observation): Iterable<Note> {
  for (const { node, until } of known(away))
    yield {
      id: 'rebuild-paused',
      text: `${node} is away for a planned restart. Rebuilding of its shards on other nodes is paused until it is back, or until ${new Date(until).toJSON()}.`,
    };
}

function* proxies({ taskPods }: Observation): Iterable<Note> {
  for (const { job, exitCode, keptBy } of taskPods.flatMap((pod) => lingering(pod) ?? []))
    yield {
      id: 'proxy-running',
      text: `The task of the Job ${job} has ${exitCode === 0 ? 'succeeded' : 'failed'}, and counts as that, but ${keptBy.join(' and ')} keeps its pod running. Kubernetes does not end the Job, so have the proxy injected as a native sidecar.`,
    };
}

export const notes = (seen: Observation): Note[] =>
  isSuspended(seen)
    ? [...drainNotes(seen)]
    : [
        heldGroups,
        drainNotes,
        voteNotes,
        rolloutNotes,
        converge,
        certificateNotes,
        backupNotes,
        drillNotes,
        lifecycleNotes,
        sqlNotes,
        fillingDisks,
        capNotes,
        loadNotes,
        claimNotes,
        placementNotes,
        absences,
        proxies,
      ].flatMap((find) => [...find(seen)]);
