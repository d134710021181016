/** The one schema behind the TypeScript props, the validation, the JSON Schema and the field reference. */
import { stopFields } from '../stop';
import { parseVersion, RECOMMENDED_VERSION } from '../version';
import { clusterJwt, issuer, role, secretSource, user } from './access';
import { backups, cron, restoreSnapshot, timeZone } from './backups';
import { drained } from './drained';
import { exposureFields } from './exposure';
import {
  choice,
  flag,
  fragment,
  ignored,
  line,
  list,
  matching,
  numeric,
  object,
  optional,
  required,
  scalar,
  type Parsed,
} from './fields';
import { annotations, dnsLabel, labels, objectName, port, pullSecrets, resources } from './kubernetes';
import { lifecycle } from './lifecycle';
import { migrations, schedule } from './migrations';
import { monitoring } from './monitoring';
import { client, networkPolicy } from './network-policy';
import { nodes } from './nodes';
import { objectPatch } from './objects';
import { rolloutFields } from './rollout';
import { settings } from './settings';

const REPOSITORY = '([a-zA-Z0-9.-]+(:\\d+)?/)?[a-z0-9][a-z0-9._-]*(/[a-z0-9][a-z0-9._-]*)*';
const repository = matching(
  new RegExp(`^${REPOSITORY}$`),
  'an image name without a tag, such as registry.example.com/crate',
);
const image = matching(
  new RegExp(`^${REPOSITORY}(:\\w[\\w.-]*)?(@sha256:[0-9a-f]{64})?$`),
  'an image, such as registry.example.com/crate-control',
);

const cluster = object('ClusterOptions', {
  version: required(
    scalar({ type: 'string' }, parseVersion),
    `The CrateDB release, such as \`${RECOMMENDED_VERSION}\`. Add \`@sha256:…\` to pin its image by digest.`,
  ),
  name: optional(dnsLabel, "CrateDB's own `cluster.name`. It cannot change later. Default: `metadata.name`."),
  imageRegistry: optional(repository, 'The CrateDB image, without its tag. Default: `docker.io/library/crate`.'),
  imagePullSecrets: optional(pullSecrets, 'Pull secrets for all pods.'),
  domain: optional(objectName, "Kubernetes' DNS domain. Default: `cluster.local`."),
  memoryMapping: optional(
    choice('auto', 'enabled', 'disabled', 'sysctl'),
    "`auto` maps index files where the host's `vm.max_map_count` is at least 262144. `sysctl` raises that limit from a privileged init container, which Pod Security `restricted` refuses. Default: `auto`.",
  ),
  ...stopFields,
  restart: optional(line, 'Any text, such as a date. Changing it restarts every group, one node at a time.'),
  zoneAwareness: optional(
    flag,
    "Keeps the copies of a shard in different zones. Groups without a `zone` use the pod's topology label (Kubernetes 1.35+), and with `true` their nodes do not start without it. If that stops a new cluster, correct the file and delete the pods. `false` still keeps copies on different hosts. Default: on when every data node has a zone.",
  ),
  settings: optional(
    settings,
    'CrateDB settings. Those that can change at run time restart nothing; the rest go into crate.yml.',
  ),
  jwt: optional(
    clusterJwt,
    'Lets every user log in over HTTP with a token of this issuer. It excludes `jwt` on single users, and needs CrateDB 5.10.1.',
  ),
  restoreSnapshot: optional(restoreSnapshot, 'Restores a snapshot, once.'),
  license: optional(ignored, 'Has no effect: CrateDB needs no licence key.'),
  ...exposureFields,
});

export const ports = object('Ports', {
  http: optional(port, "The Service's HTTP port. Default: 4200."),
  postgres: optional(port, "The Service's PostgreSQL port. Default: 5432."),
  prometheus: optional(numeric('integer', 1024, 65_535), "The sidecar's metrics port. Default: 7071."),
  jmx: optional(ignored, 'Has no effect: JMX is off.'),
  exporter: optional(ignored, 'Has no effect: the sidecar serves the metrics.'),
});

const sidecar = object('Sidecar', {
  enabled: optional(
    flag,
    'Without the sidecar, tasks use pod exec, no stop is held for the last copy or the quorum, readiness does not wait for shards, rebuilding is not paused, and there are no metrics. So draining hosts, or `rollout: rolling`, can take every copy of a shard down. A change restarts the nodes. Default: true.',
  ),
  image: optional(
    image,
    "An image built from `sidecar/Dockerfile`, for the sidecar and the tasks. Without a tag it gets this package's version. Default: the code travels in a ConfigMap.",
  ),
  nodeImage: optional(
    image,
    'The stock Node image that runs the code from the ConfigMap, for a mirror. Default: `docker.io/library/node:24.11.1-bookworm-slim`.',
  ),
  callers: optional(
    list(client),
    "Who may reach `/exec` on port 5050, beside the cluster's own tasks. `[{}]` is every pod of the cluster's namespace. Default: nobody.",
  ),
  resources: optional(
    resources,
    'Results stream through, but a request is held whole, so raise the limit before you send several large ones at once. Default: requests of `25m` and `48Mi`, and a limit of `96Mi`.',
  ),
});

const tasks = object('Tasks', {
  periodic: optional(
    flag,
    'Whether a CronJob repeats converge, which picks up rotated passwords and repairs lost Secrets. A generated certificate needs it for its renewal. Default: true.',
  ),
  cron: optional(cron, 'When it does. Default: `*/15 * * * *`.'),
  lifecycleCron: optional(cron, 'When the rules of `lifecycle` are applied. Default: `20 * * * *`.'),
  timeZone: optional(timeZone, 'The time zone of `cron` and `lifecycleCron`. Default: `Etc/UTC`.'),
  resources: optional(resources, 'Default: requests of `25m` and `64Mi`, and a limit of `128Mi`.'),
  nodeSelector: optional(labels, 'The hosts that task pods may run on.'),
  tolerations: optional(list(fragment), 'Tolerations of task pods.'),
  imagePullSecrets: optional(pullSecrets, 'Default: `cluster.imagePullSecrets`.'),
  podTemplate: optional(
    fragment,
    "Merged into the tasks' pod template last, as a strategic merge patch. The container is `task`.",
  ),
});

const secrets = object('Secrets', {
  token: optional(secretSource, "The sidecar's token. Default: generated once, in the cluster."),
  systemPassword: optional(secretSource, 'The password of the user `system`. Default: generated once, in the cluster.'),
});

const grandCentral = object('GrandCentral', {
  jwkUrl: optional(issuer, 'Sets `cluster.jwt.issuer`.'),
  backendEnabled: optional(ignored, 'Has no effect.'),
  backendImage: optional(ignored, 'Has no effect.'),
  apiUrl: optional(ignored, 'Has no effect.'),
  exposure: optional(ignored, 'Has no effect.'),
});

const openshift = object('OpenShift', {
  scc: optional(
    choice('nonroot-v2', 'restricted-v2'),
    'The security context constraint that the nodes run under. The official image needs its own user, 1000, and so `nonroot-v2`. `restricted-v2` assigns a user, and needs an image whose `/crate` any user can read. Default: `nonroot-v2`.',
  ),
});

export const platform = choice('generic', 'aws', 'azure', 'gcp', 'stackit', 'openshift');

const spec = object('CrateDbSpec', {
  cluster: required(cluster, 'What holds for the whole cluster.'),
  nodes: optional(nodes, 'The groups of nodes. Default: three nodes in a group `hot`.'),
  platform: optional(
    platform,
    'Sets load balancer annotations, and on OpenShift asks for the rights that the image needs. Default: `generic`.',
  ),
  openshift: optional(openshift, 'Options of `platform: openshift`.'),
  suspended: optional(flag, 'Stops all nodes and tasks. Disks and Secrets stay. Default: false.'),
  ...rolloutFields,
  accept: optional(
    list(matching(/^\S+$/, 'the id that plan printed')),
    'Ids of refused changes that the team has agreed to.',
  ),
  drained: optional(
    drained,
    'In the commit that removes drained nodes: the proof that `status` printed when their drain had finished. It has no effect later. A cluster that cannot give one takes `abandon`.',
  ),
  createNamespace: optional(flag, 'Renders the Namespace too, protected from pruning. Default: false.'),
  networkPolicy: optional(
    networkPolicy,
    'Renders the NetworkPolicy that guards ports 4300 and 5050. With `clients`, it guards the SQL ports too. With `false`, an egress policy on the tasks can hide an open port 4300 from `status`. Default: true.',
  ),
  ports: optional(ports, 'Port numbers.'),
  sidecar: optional(sidecar, 'The `crate-control` container in each pod.'),
  tasks: optional(tasks, 'The pods that run converge and backups.'),
  secrets: optional(secrets, 'Where the two credentials come from.'),
  users: optional(list(user), 'Database users.'),
  roles: optional(list(role), 'Database roles.'),
  backups: optional(
    backups,
    'Scheduled snapshots, to one store. `false` says that the cluster is meant to have none. With neither, a new minor version is refused.',
  ),
  migrations: optional(
    migrations,
    'SQL files that create and change tables. Each runs once, in the order of their versions.',
  ),
  schedules: optional(list(schedule), 'SQL that runs on a schedule, such as a roll-up.'),
  lifecycle: optional(lifecycle, 'Moves, archives and drops the partitions of tables as they age.'),
  monitoring: optional(monitoring, 'Opens the metrics port, and renders objects for Prometheus and Grafana.'),
  extraObjects: optional(list(fragment), 'Kubernetes objects of your own, which are rendered beside the cluster.'),
  patches: optional(list(objectPatch), 'Changes to the rendered objects, made in this order.'),
  grandCentral: optional(grandCentral, "The official operator's hosted service, of which only `jwkUrl` applies."),
});

export const metadata = object('CrateDbMetadata', {
  name: required(dnsLabel, 'Part of the name of every object, so it cannot change later.'),
  namespace: optional(dnsLabel, 'Default: `--namespace`, else `default`.'),
  environment: optional(
    dnsLabel,
    'Tells this cluster from those of the same name in other Kubernetes clusters, such as `prod`. It is part of the rendered folder, the ids of plan and the default backup path. Default: none.',
  ),
  labels: optional(labels, 'Labels for the rendered objects. Pods do not get them, so a change restarts nothing.'),
  annotations: optional(annotations, 'Annotations for the rendered objects, likewise.'),
});

export const clusterFile = object('CrateDbFile', {
  apiVersion: optional(choice('cloud.crate.io/v1'), "The official operator's API version."),
  kind: optional(choice('CrateDB'), "The official operator's kind."),
  metadata: required(metadata, "The cluster's name and namespace."),
  spec: required(spec, 'The cluster.'),
});

export type ClusterFile = Parsed<typeof clusterFile>;
export type Spec = ClusterFile['spec'];
