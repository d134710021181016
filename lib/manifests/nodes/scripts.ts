/** The shell scripts of the `crate` container. Only validated names and paths go into them, never a user's free text. */
import { CLUSTER_HEALTH } from '../../../sidecar/shared/cluster-state';
import { PORTS, RECOVERED_FILE, RUN_DIR, STOP_TIMES, TOPOLOGY_DIR } from '../../../sidecar/shared/contract';
import { nodePrefix, ZONE_LABEL } from '../../kube/names';
import { when } from '../../kube/object';
import { ordinals, type Cluster, type Group } from '../../spec/cluster';
import { SERVICE_PAUSE_SECONDS, SHUTDOWN_SECONDS } from '../../spec/stop';
import { dataPaths, diskMount, hasZone, localUrl } from './crate-yml';
import { versionGuard } from './version-guard';

export const MAX_MAP_COUNT = 262_144;

/** Enough for an election on a busy machine. Without a quorum, nobody removes the node. */
const LEAVE_SECONDS = 8;

const CURL = "curl --silent --insecure --noproxy '*'";

/** CrateDB writes and deletes this file to check its disk. A folder in its place fails the check. */
const diskCheckFile = (group: Group): string => `${dataPaths(group)[0]}/nodes/0/.es_temp_file`;

/** How many folders deep the guard looks for data. The image may lack `find`. */
const GUARD_DEPTH = 6;

/** Keeps a node with a wrong data path from starting empty beside its data. */
function dataPathGuard(group: Group): string[] {
  const [volume, path] = [diskMount(0), dataPaths(group)[0]];
  const places = ordinals(GUARD_DEPTH + 1).map((depth) => `${volume}${'/*'.repeat(depth)}/nodes/0/_state`);
  return [
    `[ -d ${path}/nodes/0/_state ] || for state in ${places.join(' ')}; do`,
    '  if [ -d "$state" ]; then',
    `    echo "Wrong data path: ${path} holds no data, but \${state%/nodes/0/_state} does. Set adopt.dataPath to that folder, relative to ${volume}." >&2`,
    '    exit 1',
    '  fi',
    'done',
  ];
}

/** Keeps a node that takes its zone from the pod's label from starting without one. */
const ZONE_GUARD = [
  'if [ -z "${CRATE_ZONE-}" ]; then',
  `  echo "The pod has no ${ZONE_LABEL} label, which needs Kubernetes 1.35. Give the group a zone." >&2`,
  '  exit 1',
  'fi',
];

export function startScript(cluster: Cluster, group: Group): string {
  return [
    'set -eu',
    ...when(cluster.sidecar, `rm -f ${RUN_DIR}/${RECOVERED_FILE}`),
    `rm -rf ${diskCheckFile(group)}`,
    ...dataPathGuard(group),
    ...versionGuard(cluster, group),
    ...when(hasZone(cluster, group) && !group.zone, ...ZONE_GUARD),
    ...when(
      cluster.memoryMapping === 'auto',
      'export CRATE_ALLOW_MMAP=false',
      `if [ "$(cat /proc/sys/vm/max_map_count)" -ge ${MAX_MAP_COUNT} ]; then CRATE_ALLOW_MMAP=true; fi`,
    ),
    `export CRATE_NODE_NAME="${nodePrefix(group)}\${POD_NAME##*-}"`,
    'exec /crate/bin/crate',
    '',
  ].join('\n');
}

/**
 * CrateDB cannot say that it is leaving, and reads fail between a node's exit and the master's noticing it. But a node
 * that fails its disk check is removed, and replaced as master, while it still answers. The others then hang up on it.
 * Having no master would not prove that, since the master may be leaving too.
 */
function leave(group: Group): string[] {
  const file = diskCheckFile(group);
  const establishedInbound = `:${PORTS.transport.toString(16).toUpperCase()} [0-9A-F:]* 01 `;
  return [
    `for try in ${ordinals(LEAVE_SECONDS * 2).join(' ')}; do`,
    `  grep -qs '${establishedInbound}' /proc/net/tcp /proc/net/tcp6 || break`,
    // In the loop, because the first try can meet the file itself.
    `  mkdir -p ${file}/leaving`,
    '  sleep 0.5',
    'done',
    `rm -rf ${file}`,
  ];
}

/**
 * The pause is read from a file, so that changing it restarts nothing. Most of it comes before the stop check, whose
 * answer would otherwise be stale. The rest comes after, so that in a suspended cluster all pass before any stops.
 */
export function stopScript(cluster: Cluster, group: Group): string {
  const retries = '--retry 10 --retry-connrefused --retry-delay 1 --retry-max-time 10';
  const limit = cluster.stopGracePeriodSeconds - SHUTDOWN_SECONDS;
  return [
    `pause=$(cat ${TOPOLOGY_DIR}/${STOP_TIMES.pause}) || pause=${SERVICE_PAUSE_SECONDS}`,
    `early=$((pause - ${SERVICE_PAUSE_SECONDS}))`,
    'sleep $early',
    ...when(
      cluster.sidecar,
      `${CURL} ${retries} --max-time $((${limit} - early)) http://127.0.0.1:${PORTS.control}/stop-check`,
    ),
    `sleep ${SERVICE_PAUSE_SECONDS}`,
    ...leave(group),
    '',
  ].join('\n');
}

/** Readiness without the sidecar. `GET /` needs a master, but from CrateDB 6.2 it no longer needs recovered state. */
export function readyScript(cluster: Cluster): string {
  return [
    `${CURL} --fail --output /dev/null ${localUrl(cluster)}/ || exit 1`,
    `health=$(${CURL} --data '{"stmt":"${CLUSTER_HEALTH}"}' ${localUrl(cluster)}/_sql) || exit 1`,
    `case $health in *'state not recovered'*) exit 1 ;; esac`,
    '',
  ].join('\n');
}
