/** The part of the start script that keeps a node from beginning an upgrade which nobody has approved. */
import { CLUSTER_ID_KEY, TOPOLOGY_DIR } from '../../../sidecar/shared/contract';
import { APPROVED_KEY, AWAITING_APPROVAL } from '../../../sidecar/shared/rollout/contract';
import { STATE_DIR } from '../../../sidecar/shared/tasks';
import { lineOf } from '../../../sidecar/shared/version';
import type { Cluster, Group } from '../../spec/cluster';
import { dataPaths } from './crate-yml';

/** CrateDB stores 6.4.1 as 9040199, in the commit file of the node's own metadata. */
const MAJOR_OFFSET = 3;

/**
 * A node starts if its disk has seen this line, or if a ConfigMap approves the line. A blank disk needs that too once the
 * cluster has formed, since shards would move to it. Without an approval it waits, so no order of applying gets past it.
 */
export const versionGuard = (cluster: Cluster, group: Group): string[] => [
  `line=${lineOf(cluster.version)}`,
  `reaches() { [ "$(printf '%s\\n' "$1" $line | sort -V | head -n 1)" = $line ]; }`,
  `id=$(LC_ALL=C grep -saoh 'node_version.[0-9]\\{7,8\\}' ${dataPaths(group)[0]}/nodes/0/_state/segments_* | cut -b 14- | sort -n | tail -n 1)`,
  `if [ -n "$id" ]; then seen=$((id / 1000000 - ${MAJOR_OFFSET})).$((id / 10000 % 100))`,
  `elif [ -n "\${${CLUSTER_ID_KEY}:-}" ]; then seen=`,
  'else seen=$line; fi',
  // As process 1, the shell would ignore the signal.
  "trap 'exit 143' TERM",
  // The variable is as new as this container, and the files follow the ConfigMaps from then on.
  `until reaches "$seen" || reaches "\${${APPROVED_KEY}:-}" || reaches "$(grep -sh . ${TOPOLOGY_DIR}/${APPROVED_KEY})" || reaches "$(grep -sh . ${STATE_DIR}/${APPROVED_KEY})"; do`,
  `  [ -n "\${told:-}" ] || echo "${AWAITING_APPROVAL}: this is CrateDB $line, and the disk is \${seen:+of }\${seen:-blank}. cdk8s-cratedb status says more."`,
  '  told=yes',
  '  sleep 1',
  'done',
  'trap - TERM',
];
