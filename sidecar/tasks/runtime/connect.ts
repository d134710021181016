import { formedClusterId, isStateHidden } from '../../shared/cluster-state';
import { messageOf } from '../../shared/log';
import type { Reason } from '../../shared/reasons';
import { Waiting } from '../../shared/setback';
import { sqlOver, type Sql } from '../../shared/sql';
import type { Context, Session } from './context';

const STATEMENT_SECONDS = 30;
/** An address can outlive its pod, and then never answers. */
const PROBE_SECONDS = 2;

/** A session on the first pod that can serve one. Pods that lack a master, or the sidecar, are passed over. */
export async function connect(context: Context): Promise<Session> {
  let reason: Reason = { code: 'cluster-unreachable', detail: 'no pod is running' };
  for (const route of await context.routes(context)) {
    const sqlWithin = (seconds: number): Sql => sqlOver((body) => route(body, seconds));
    const sql = sqlWithin(STATEMENT_SECONDS);
    try {
      // An exec goes through the API server, which knows at once when a pod is gone.
      const clusterId = await formedClusterId(context.config.sql.via === 'exec' ? sql : sqlWithin(PROBE_SECONDS));
      if (clusterId && !(await isStateHidden(sql))) return { ...context, sql, sqlWithin, clusterId };
      reason = { code: clusterId ? 'state-not-recovered' : 'no-master' };
    } catch (cause) {
      reason = { code: 'cluster-unreachable', detail: messageOf(cause) };
    }
  }
  throw new Waiting(reason);
}
