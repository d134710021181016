/** The expression of the alert that a disk is near the cap of `autoGrow`. It is the rule of the note in `status`. */
import { NEAR_CAP } from '../../../sidecar/shared/growth/policy';
import { lowReserve } from '../../../sidecar/shared/watermarks';
import { names } from '../../kube/names';
import type { Cluster } from '../../spec/cluster';
import { seriesOf } from './series';

const DISK = 'cluster.routing.allocation.disk';

/** Undefined if no group has a cap. It goes by the watermark of the cluster file, since no metric has the live one. */
export function nearCapExpression(cluster: Cluster): string | undefined {
  const { [`${DISK}.threshold_enabled`]: enabled, [`${DISK}.watermark.low`]: low = '85%' } = cluster.runtimeSettings;
  const { share, bytes } = lowReserve({ threshold_enabled: enabled !== 'false', watermark: { low } });
  const terms = cluster.groups.flatMap((group) => {
    if (!group.disk.autoGrow) return [];
    const pods = `pod=~"${names.statefulSet(cluster, group)}-[0-9]+"`;
    const [size, available] = ['size', 'available'].map((name) => seriesOf(cluster)(`disk_${name}_bytes`, pods));
    const room = `${Number((1 - share).toFixed(4))} * clamp_min(${size}, ${group.disk.autoGrow.upTo}) - ${bytes}`;
    return `${size} - ${available} > ${NEAR_CAP} * (${room})`;
  });
  return terms.length > 0 ? `max by (pod) (${terms.join(' or ')})` : undefined;
}
