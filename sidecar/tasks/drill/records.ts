/** What a drill leaves on the state ConfigMap: records for `status` and for retention, and keys for the metrics. */
import { DRILL_KEYS, DRILL_RECORDS, type DrillRecord } from '../../shared/drill';
import type { Context } from '../runtime/context';
import { annotationOf } from '../runtime/records';

function keysOf({ result, started, at }: DrillRecord): Record<string, string | null> {
  if (result !== 'done') return result === 'failed' ? { [DRILL_KEYS.failed]: 'true' } : {};
  return {
    [DRILL_KEYS.failed]: null,
    [DRILL_KEYS.passedAt]: String(Math.floor(Date.parse(at) / 1000)),
    [DRILL_KEYS.seconds]: String(Math.round((Date.parse(at) - Date.parse(started)) / 1000)),
  };
}

export function publishDrill({ kube, config }: Context, record: DrillRecord): Promise<void> {
  const json = JSON.stringify(record);
  const annotations = { [DRILL_RECORDS.last]: json, ...(record.result === 'done' && { [DRILL_RECORDS.passed]: json }) };
  return kube.patch('ConfigMap', config.stateConfigMap, { metadata: { annotations }, data: keysOf(record) });
}

/** The snapshot that a drill is reading now. It uses another node, so CrateDB would not keep that from being dropped. */
export async function drilledSnapshot(context: Context): Promise<string | undefined> {
  if (!context.config.drill) return undefined;
  const { value: last } = await annotationOf<DrillRecord>(context, DRILL_RECORDS.last);
  return last?.result === 'waiting' && context.clock.now() < Date.parse(last.deadline) ? last.snapshot : undefined;
}
