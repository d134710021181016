import {
  either,
  flag,
  fragment,
  line,
  list,
  map,
  matching,
  numeric,
  object,
  optional,
  required,
  text,
  type Parsed,
} from './fields';
import { amounts, annotations, cpu, dnsLabel, labels, labelValue, objectName, secret, size } from './kubernetes';
import { settings } from './settings';

export const MAX_REPLICAS = 1000;

const autoGrow = object('AutoGrow', {
  upTo: required(size, 'The largest size that converge gives a claim.'),
});

const disk = object('Disk', {
  size: optional(
    size,
    'The size of each disk when it is created. It cannot change later; use `growTo`. Default: `32Gi`, or `8Gi` for masters.',
  ),
  count: optional(numeric('integer', 1, 16), 'Disks per node. It cannot change later. Default: 1.'),
  storageClass: optional(objectName, "The storage class. It cannot change later. Default: Kubernetes' default class."),
  labels: optional(labels, 'Labels for the claims, for backup tools and cost reports. They cannot change later.'),
  annotations: optional(annotations, 'Annotations for the claims. They cannot change later.'),
  growTo: optional(size, 'Has converge raise every claim of the group to this size, with no restart.'),
  autoGrow: optional(
    autoGrow,
    "Has converge raise all the group's claims, to between two and four times their size, before one reaches the low disk watermark. That of a later node catches up with the others. The storage class has to allow expansion.",
  ),
});

const nodeResources = object('NodeResources', {
  requests: optional(amounts, 'What the scheduler reserves. Default: the limits, else `500m` and `2Gi`.'),
  limits: optional(amounts, 'What a node may use at most. Default: the requested memory, and no CPU limit.'),
  heap: optional(size, 'The JVM heap, as an alternative to `heapRatio`.'),
  heapRatio: optional(
    numeric('number', 0.01, 0.9),
    'The JVM heap as a share of the memory limit. Default: 0.5, up to 30Gi.',
  ),
  disk: optional(disk, 'The data disks of each node.'),
  cpus: optional(cpu, 'The older form of `requests.cpu` and `limits.cpu`.'),
  memory: optional(size, 'The older form of `requests.memory` and `limits.memory`.'),
});

const innerPath = matching(
  /^(\.|[\w-][\w.-]*(\/[\w-][\w.-]*)*)$/,
  'a path inside the volume, such as data, or "." for its top',
);

const adopt = object('Adopt', {
  statefulSet: optional(dnsLabel, "The StatefulSet's name, which is part of each claim's name."),
  claimTemplate: optional(dnsLabel, "The claim template's name. Default: `data0`."),
  dataPath: optional(innerPath, 'The folder inside the volume that holds `nodes/`. Default: `.`, the top.'),
  blobsPath: optional(innerPath, 'The folder inside the volume that holds blob tables. Default: `blobs`.'),
});

const common = {
  replicas: optional(numeric('integer', 0, MAX_REPLICAS), 'The number of nodes. Default: 3.'),
  hold: optional(flag, "Keeps this group's pods as they are while another group restarts. Default: false."),
  restart: optional(line, 'Any text, such as a date. Changing it restarts this group, one node at a time.'),
  resources: optional(nodeResources, 'CPU, memory, heap and disks of each node.'),
  zone: optional(
    labelValue,
    'Keeps the pods in this zone, and tells CrateDB so. Once every data group has one, all nodes restart with zone awareness. If your hosts mark zones with another label, replace `topology.kubernetes.io/zone` in the `nodeSelector` of `podTemplate`.',
  ),
  nodepool: optional(
    text,
    '`shared` runs on hosts labelled and tainted `cratedb=shared`. `dedicated`, like any other text, requires a host of its own for each node. Default: spread where possible, which a `PreferNoSchedule` taint or a preferred affinity of yours can outweigh.',
  ),
  labels: optional(labels, 'More labels for the pods.'),
  annotations: optional(annotations, 'More annotations for the pods.'),
  settings: optional(settings, "CrateDB settings for this group's crate.yml. A change restarts the group."),
  javaOptions: optional(
    list(matching(/^-\S+( \S+)*$/, 'one JVM option that starts with "-", on one line')),
    'More JVM options, one per entry.',
  ),
  env: optional(
    map(matching(/^[A-Za-z_]\w*$/, 'a variable name such as TZ'), either(text, secret)),
    'More environment for CrateDB, as literal text or from a Secret. Settings can use it as `${NAME}`.',
  ),
  podTemplate: optional(fragment, 'Merged into the pod template last, as a strategic merge patch.'),
};

const dataGroup = object('DataGroup', {
  name: optional(dnsLabel, 'Part of the names of its pods and claims, so it cannot change later. Default: `hot`.'),
  drain: optional(
    numeric('integer', 0, MAX_REPLICAS),
    'Moves all shards off this many nodes, counted from the last. Do this before lowering `replicas` or removing the group. Default: 0.',
  ),
  adopt: optional(adopt, 'Names and paths of disks that something else created. `import` writes this.'),
  ...common,
});

const masterGroup = object('MasterGroup', {
  drain: optional(
    numeric('integer', 0, MAX_REPLICAS),
    'Set it to `replicas` to move the votes to the first data group. Do this before removing `master`. Default: 0.',
  ),
  ...common,
});

export const nodes = object('Nodes', {
  master: optional(
    masterGroup,
    'Dedicated masters, which hold no data. Default: none, and the first data group that is not wholly drained is master-eligible.',
  ),
  data: optional(list(dataGroup), 'The groups of data nodes. Default: one group `hot` of three nodes.'),
});

export type GroupSpec = Parsed<typeof dataGroup>;
