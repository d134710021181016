/** The container of a drill's throw-away node. */
import { PORTS } from '../../../sidecar/shared/contract';
import { DRILL_DIR, DRILL_FILES, DRILL_USER } from '../../../sidecar/shared/drill';
import { when, type Container } from '../../kube/object';
import { BACKUP_MOUNT, type Cluster, type Drill } from '../../spec/cluster';
import { MiB } from '../../spec/quantity';
import { javaOptionsFor } from '../nodes/crate-container';
import { MAX_MAP_COUNT } from '../nodes/scripts';
import { storeTrustEnv, storeTrustMounts } from '../nodes/store-trust';
import { literalEnv, resources, RESTRICTED } from '../pod/containers';

export const DRILL_NODE = 'drill-node';

/** Where the node finds its program, its folders and its ports. */
export interface PathsAndPorts {
  readonly home: string;
  readonly shared: string;
  readonly scratch: string;
  readonly data: string;
  readonly stores: string;
  readonly http: number;
  readonly transport: number;
}

const IN_POD: PathsAndPorts = {
  home: '/crate',
  shared: DRILL_DIR,
  scratch: '/tmp',
  data: '/data/drill',
  stores: BACKUP_MOUNT,
  http: PORTS.http,
  transport: PORTS.transport,
};

/** No rule takes a password, so the restored users cannot log in. */
const trusted = (...users: string[]): [string, string][] =>
  users.flatMap((user, order) =>
    Object.entries({ user, address: '127.0.0.1', protocol: 'http', method: 'trust' }).map(
      ([field, value]): [string, string] => [`auth.host_based.config.${order}.${field}`, value],
    ),
  );

/** The node has no name and no attribute here. The task adds those that a table asks for. */
function crateYml({ scratch, data, stores, http, transport }: PathsAndPorts): string {
  const settings = {
    'cluster.name': 'drill',
    'discovery.type': 'single-node',
    'network.host': '127.0.0.1',
    'http.port': http,
    'transport.port': transport,
    'psql.enabled': false,
    'udc.enabled': false,
    'path.data': `${data}/node`,
    'path.logs': `${scratch}/logs`,
    'path.repo': stores,
    'node.store.allow_mmap': '${CRATE_ALLOW_MMAP}',
    'cluster.max_shards_per_node': 1_000_000,
    // Nothing is written after the restore, so the disk may fill to the brim.
    'cluster.routing.allocation.disk.threshold_enabled': false,
    // The default of 40 MB a second spares a live node's clients, and would be most of a drill's duration.
    'indices.recovery.max_bytes_per_sec': '0b',
    'auth.host_based.enabled': true,
    ...Object.fromEntries(trusted('crate', DRILL_USER)),
  };
  return Object.entries(settings)
    .map(([name, value]) => `${name}: ${value}`)
    .join('\n');
}

/**
 * Runs CrateDB, restarts it when the task asks, and tells the task if it ends. It never starts a node that has ended
 * again. The data is deleted at the end, because a storage class may retain the disk.
 */
export function nodeScript(places: PathsAndPorts = IN_POD): string {
  const { home, shared, scratch, data } = places;
  const [request, ended] = [`${shared}/${DRILL_FILES.settings}`, `${shared}/${DRILL_FILES.ended}`];
  const [config, log] = [`${scratch}/config`, `${scratch}/crate.log`];
  return `trap 'kill -9 $crate $copy 2>/dev/null; wait $crate; rm -rf ${data}/node; exit 0' TERM
pause() { sleep 0.5 & wait $!; }
end() {
  [ -e ${ended} ] || { { echo "$1"; tail -n 60 ${log}; } >${ended}.new; mv ${ended}.new ${ended}; }
  while :; do pause; done
}
# A second start of this container means that the kernel has killed the first.
[ ! -e ${log} ] || end 137
: >${log}
tail -f ${log} & copy=$!
cp -R ${home}/config ${config}
read -r maps </proc/sys/vm/max_map_count
export CRATE_ALLOW_MMAP=false
[ "$maps" -lt ${MAX_MAP_COUNT} ] || CRATE_ALLOW_MMAP=true
while :; do
  cat >${config}/crate.yml <<'END'
${crateYml(places)}
END
  [ ! -e ${request} ] || { cat ${request} >>${config}/crate.yml; rm ${request}; }
  ${home}/bin/crate -Cpath.conf=${config} >>${log} 2>&1 & crate=$!
  while [ ! -e ${request} ]; do
    kill -0 $crate 2>/dev/null || { wait $crate; end $?; }
    pause
  done
  kill $crate
  wait $crate
done
`;
}

/** A native sidecar, so that Kubernetes stops it when the task has ended. It declares no port, and has no API token. */
export function drillNode(cluster: Cluster, drill: Drill): Container {
  return {
    name: DRILL_NODE,
    restartPolicy: 'Always',
    image: cluster.image,
    command: ['/bin/sh', '-c', nodeScript()],
    workingDir: IN_POD.scratch,
    env: [
      literalEnv('CRATE_HEAP_SIZE', `${drill.heap / MiB}m`),
      literalEnv('CRATE_JAVA_OPTS', javaOptionsFor(cluster).join(' ')),
      literalEnv('CRATE_DISABLE_GC_LOGGING', 'true'),
      literalEnv('LANG', 'C.UTF-8'),
      ...storeTrustEnv(cluster),
    ],
    resources: resources(drill.resources),
    securityContext: RESTRICTED,
    volumeMounts: [
      { name: 'data', mountPath: IN_POD.data },
      { name: 'drill-run', mountPath: IN_POD.shared },
      { name: 'drill-tmp', mountPath: IN_POD.scratch },
      ...when(cluster.backupClaim, { name: 'backups', mountPath: BACKUP_MOUNT, readOnly: true }),
      ...storeTrustMounts(cluster),
    ],
  };
}
