/** What the tests of promotion share. */
import { reviewedPlan } from '../../lib/plan';
import { liveReviewer } from '../../lib/plan/live';
import type { ClusterPlan } from '../../lib/plan/types';
import type { TaskRecord } from '../../sidecar/shared/contract';
import { liveCluster } from './live-cluster';
import { render } from './render';

export const verdictsOf = ({ findings }: ClusterPlan) => findings.map(({ verdict, rule }) => `${verdict} ${rule}`);

/** `status` and `plan --live` for a cluster that runs `spec`, and whose Job has ended with this record. Neither gets SQL. */
export function afterConverge(spec: object, record: TaskRecord) {
  const live = liveCluster(spec);
  live.record('converge', record);
  live.job.status.conditions[0].type = record.result === 'done' ? 'Complete' : 'Failed';
  const reader = { ...live.reader, sql: () => () => Promise.reject(new Error('cannot create resource "pods/exec"')) };
  return {
    status: async () => (await live.status()).text,
    async plan(next: object) {
      const whole = { before: render(spec), after: render(next) };
      return (
        await reviewedPlan({ parts: [whole], whole, unread: [], guard: whole }, {}, () => liveReviewer(() => reader))
      ).clusters[0]!;
    },
  };
}
