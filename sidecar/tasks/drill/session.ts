import { formedClusterId, isStateHidden } from '../../shared/cluster-state';
import type { DrillConfig } from '../../shared/contract';
import { sqlOver, type Sql } from '../../shared/sql';
import { stepErrorsOf } from '../../shared/step-error';
import type { Context, Session } from '../runtime/context';
import type { DrillNode } from './node';

/** `sql` reaches the throw-away node. `clusterId` is that of the live cluster, whose backups are meant. */
export interface DrillSession extends Session {
  readonly drill: DrillConfig;
  readonly node: DrillNode;
}

export const POLL_MS = 1000;

export function drillSession(context: Context, drill: DrillConfig, node: DrillNode, clusterId: string): DrillSession {
  const sqlWithin = (seconds: number): Sql => sqlOver((body) => node.post(body, seconds, 'crate'));
  // A busy node is slow to answer, and only the drill's own time limit says how slow is too slow.
  return { ...context, drill, node, clusterId, sqlWithin, sql: sqlWithin(drill.timeoutMinutes * 60) };
}

/** Waits until the node has started. */
export async function nodeStarted({ sql, clock }: DrillSession): Promise<void> {
  const isUp = async (): Promise<boolean> => Boolean(await formedClusterId(sql)) && !(await isStateHidden(sql));
  while (!(await isUp().catch(() => false))) await clock.sleep(POLL_MS);
}

const MOST_TRIES = 5;

/** Tries for about half a minute. Other tasks would wait longer for a Secret, but a drill holds a disk and a node. */
export async function withRetries<T>({ clock }: Pick<Context, 'clock'>, action: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await action();
    } catch (cause) {
      const isFinal = stepErrorsOf(cause).some((stepError) => tries >= stepError.tries);
      if (isFinal || tries === MOST_TRIES) throw cause;
      await clock.sleep(POLL_MS * 2 ** tries);
    }
  }
}
