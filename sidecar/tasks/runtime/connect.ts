import { formedClusterId, isStateHidden } from '../../shared/cluster-state';
import { messageOf } from '../../shared/log';
import type { Reason } from '../../shared/reasons';
import { SqlError, sqlOver, type Sql } from '../../shared/sql';
import { PATIENT_TRIES, StepError, Waiting } from '../../shared/step-error';
import type { Context, Session } from './context';

const STATEMENT_SECONDS = 30;
/** An address can outlive its pod, and then never answers. */
const PROBE_SECONDS = 2;

/**
 * A session on the first pod that can serve one. Pods that lack a master, or the sidecar, are passed over, and waited for.
 * But if every node is there and answers with an error for ten minutes, more waiting will not cure that.
 */
export async function connect(context: Context): Promise<Session> {
  let reason: Reason = { code: 'cluster-unreachable', detail: 'no pod is running' };
  let tried = 0;
  const refusals: string[] = [];
  for await (const route of await context.routes(context)) {
    tried++;
    const sqlWithin = (seconds: number): Sql => sqlOver((body) => route(body, seconds));
    const sql = sqlWithin(STATEMENT_SECONDS);
    try {
      // An exec goes through the API server, which knows at once when a pod is gone.
      const clusterId = await formedClusterId(context.config.sql.via === 'exec' ? sql : sqlWithin(PROBE_SECONDS));
      if (clusterId && !(await isStateHidden(sql))) return { ...context, sql, sqlWithin, clusterId };
      reason = { code: clusterId ? 'state-not-recovered' : 'no-master' };
    } catch (cause) {
      if (cause instanceof SqlError) refusals.push(cause.message);
      reason = { code: 'cluster-unreachable', detail: messageOf(cause) };
    }
  }
  if (refusals[0] && refusals.length === tried)
    throw new StepError({ code: 'sql-refused', detail: refusals[0] }, PATIENT_TRIES);
  throw new Waiting(reason);
}
