/**
 * A restore drill. Unlike the other tasks it makes one pass, with the configuration that it started with: its node
 * goes with its pod, so there is nothing to carry on with, and nothing that a later commit would have to undo.
 */
import { CLUSTER_ID_KEY, TASK_CONFIG_KEY, type TaskConfig, type DrillConfig } from '../../shared/contract';
import type { DrillRecord } from '../../shared/drill';
import { log, messageOf } from '../../shared/log';
import type { Reason, Result } from '../../shared/reasons';
import { Failed, stepErrorsOf } from '../../shared/step-error';
import type { Context, World } from '../runtime/context';
import { recordOf } from '../runtime/records';
import type { DrillNode } from './node';
import { runQueries } from './queries';
import { publishDrill } from './records';
import { restoreBackup } from './restore';
import { checkRows, tablesThatHadRows } from './rows';
import { drillSession, nodeStarted, POLL_MS, withRetries, type DrillSession } from './session';
import { backupsOf, newestBackup, type Source } from './snapshot';

/** A node that was killed with its container is reported only when Kubernetes has started that again. */
const REPORT_MS = 30_000;

/** A deleted snapshot fails in the same way as a damaged one, and is far less alarming. */
async function restoreOrExplain(session: DrillSession, source: Source): Promise<number> {
  try {
    return await restoreBackup(session, source);
  } catch (cause) {
    const { name } = source.snapshot;
    const listed = await backupsOf(session).catch(() => []);
    const isGone = listed.length > 0 && !listed.some((each) => each.name === name);
    throw isGone ? new Failed({ code: 'drill-snapshot-gone', snapshot: name }) : cause;
  }
}

class Drill {
  private readonly context: Context;
  private readonly node: DrillNode;
  private readonly started: number;
  private readonly deadline: number;
  private snapshot?: string;
  /** The tables that held rows: those of the last drill, until this one has counted. */
  private filled?: readonly string[];
  private stage: Reason = { code: 'drill-starting' };
  private isOver = false;

  constructor(context: Context, node: DrillNode) {
    this.context = context;
    this.node = node;
    this.started = context.clock.now();
    this.deadline = this.started + (context.config.drill?.timeoutMinutes ?? 0) * 60_000;
  }

  async run(): Promise<DrillRecord> {
    const { drill } = this.context.config;
    if (!drill) return this.end('failed', [{ code: 'drill-removed' }]);
    let watch: NodeJS.Timeout | undefined;
    // The work may hang at any point, so this does not go through it.
    const stopped = new Promise<never>((_, reject) => {
      watch = setInterval(() => {
        const stepError = this.stopper(drill);
        if (stepError) reject(stepError);
      }, POLL_MS);
    });
    try {
      return await this.end('done', [await Promise.race([this.prove(drill), stopped])]);
    } catch (cause) {
      const reasons = stepErrorsOf(cause).map(({ reason }) => reason);
      const isUnexplained = reasons.some(({ code }) => code === 'unexpected');
      if (isUnexplained) await Promise.race([stopped.catch(() => undefined), this.context.clock.sleep(REPORT_MS)]);
      const stopper = isUnexplained && this.stopper(drill);
      const all = stopper ? [stopper.reason] : reasons;
      return await this.end('failed', all[0]?.code === 'drill-timeout' ? [...all, this.stage] : all);
    } finally {
      clearInterval(watch);
    }
  }

  private stopper({ timeoutMinutes: minutes }: DrillConfig): Failed | undefined {
    const reason = this.node.ended();
    if (reason) return new Failed(reason);
    return this.context.clock.now() >= this.deadline ? new Failed({ code: 'drill-timeout', minutes }) : undefined;
  }

  private async prove(drill: DrillConfig): Promise<Reason> {
    const { context } = this;
    this.filled = await withRetries(context, () => tablesThatHadRows(context));
    await this.enter(this.stage);
    const state = await withRetries(context, () => context.kube.get('ConfigMap', context.config.stateConfigMap));
    const clusterId = state.data?.[CLUSTER_ID_KEY];
    if (!clusterId) throw new Failed({ code: 'drill-no-backup' });
    const session = drillSession(context, drill, this.node, clusterId);
    await nodeStarted(session);

    const source = await withRetries(context, () => newestBackup(session));
    const snapshot = (this.snapshot = source.snapshot.name);
    await this.enter({ code: 'drill-restoring', snapshot });
    const tables = await restoreOrExplain(session, source);
    const { filled, failure } = await checkRows(session, source, this.filled);
    this.filled = filled;
    await this.enter({ code: 'drill-querying', snapshot });
    await runQueries(session);
    if (failure) throw failure;
    return { code: 'drill-passed', snapshot, tables, queries: drill.queries.length };
  }

  private async enter(stage: Reason): Promise<void> {
    if (!this.isOver) await this.publish('waiting', [(this.stage = stage)]);
  }

  private end(result: Result, reasons: readonly Reason[]): Promise<DrillRecord> {
    this.isOver = true;
    return this.publish(result, reasons);
  }

  private async publish(result: Result, reasons: readonly Reason[]): Promise<DrillRecord> {
    const { context, snapshot, filled } = this;
    const [started, deadline] = [new Date(this.started).toISOString(), new Date(this.deadline).toISOString()];
    const record = {
      ...recordOf(context, result, [{ step: 'drill', result, reasons }]),
      started,
      deadline,
      snapshot,
      filled,
    };
    log[result === 'failed' ? 'error' : 'info'](`${result} - ${record.message.replaceAll('\n', '; ')}`);
    await withRetries(context, () => publishDrill(context, record)).catch((cause: unknown) =>
      log.warn(`Cannot record the result: ${messageOf(cause)}`),
    );
    return record;
  }
}

export async function drillOn(node: DrillNode, world: Omit<World, 'routes'>, configMap: string): Promise<DrillRecord> {
  const { data } = await withRetries(world, () => world.kube.get('ConfigMap', configMap));
  const config = JSON.parse(data?.[TASK_CONFIG_KEY] ?? '') as TaskConfig;
  // It has no way to the live cluster.
  return new Drill({ ...world, config, routes: () => Promise.resolve([]) }, node).run();
}

export { podNode } from './node';
