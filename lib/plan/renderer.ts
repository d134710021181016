/** Tells a restart that only a newer renderer causes from one that the cluster file asks for. In doubt, it is the file's. */
import { leaves, same, type Leaf } from '../base/json';
import { ANNOTATIONS } from '../kube/names';
import { hash } from '../kube/object';
import type { ClusterView, GroupView, StatefulSet } from '../kube/reader';
import { STATE_VARIABLES } from '../manifests/nodes/crate-container';
import { OWN_COMMANDS } from '../manifests/nodes/inputs';
import { GUARD } from '../manifests/nodes/version-guard';
import { PACKAGE_VERSION } from '../spec/package.generated';
import { CRATE_IMAGE, NODE_IMAGE } from '../spec/resolve/images';

type Test = (leaf: Leaf, mark: string, old: GroupView) => boolean;

const from =
  (old: unknown, next: unknown): Test =>
  ({ before, after }) =>
    same(before, old) && same(after, next);

const added = (value: unknown): Test => from(undefined, value);

/** Hashes of 0.1.0's commands. Those of the stop hook, with and without the sidecar, leave out its path and its time limit. */
const OLD_NODE_COMMAND = '882a086c31';
const OLD_STOP_HOOKS = ['bc9a47b484', '7ca963cc42'];

const nodeCommand: Test = ({ before }, mark) => !mark.endsWith(OWN_COMMANDS) && hash(before ?? '') === OLD_NODE_COMMAND;

const stopHook: Test = ({ before, after }, mark) => {
  const [old = '', next = ''] = [before, after].map((command) => (Array.isArray(command) ? command.join(' ') : ''));
  const variable = /\/data\/data0\S*\/nodes|\d+(?= http:)/g;
  return (
    !mark.endsWith(OWN_COMMANDS) &&
    OLD_STOP_HOOKS.includes(hash(old.replace(variable, ''))) &&
    (old.match(variable) ?? []).every((value) => next.includes(value))
  );
};

const startScript: Test = ({ before, after }, mark) =>
  !mark.endsWith(OWN_COMMANDS) &&
  Array.isArray(after) &&
  same(
    before,
    after.map((word) => String(word).replace(GUARD, '')),
  );

const crateImage: Test = ({ before, after }) => after === String(before).replace(/^crate:/, `${CRATE_IMAGE}:`);

/** A `sidecar.image` without a tag takes that of the release. */
const sidecarImage: Test = ({ before, after }) =>
  after ===
  (before === 'node:24.11.1-alpine' ? NODE_IMAGE : String(before).replace(/:0\.1\.0$/, `:${PACKAGE_VERSION}`));

const isNew =
  (pattern: RegExp): Test =>
  ({ before, after }) =>
    before === undefined && pattern.test(JSON.stringify(after));

const butTopology = (names: unknown): string[] =>
  (names as string[]).filter((name) => !/^crate-(topology|state)$/.test(name));

const CRATE = 'spec.containers[crate]';
const SIDECAR = 'spec.initContainers[crate-control]';

/** 0.1.0 did not mark its input. These are all the ways in which today's pods differ from its pods for the same file. */
const SINCE_FIRST_RELEASE: Readonly<Record<string, Test>> = {
  'metadata.annotations.cluster-autoscaler.kubernetes.io/safe-to-evict': added('false'),
  'metadata.annotations.openshift.io/required-scc': (leaf, mark, old) =>
    // On OpenShift alone, 0.1.0 named no user.
    added('nonroot-v2')(leaf, mark, old) && old.template.spec?.securityContext?.runAsUser === undefined,
  'spec.serviceAccountName': isNew(/^"crate-nodes-/),
  'spec.securityContext.runAsUser': added(1000),
  'spec.securityContext.runAsGroup': added(1000),
  'spec.securityContext.fsGroup': added(1000),
  'spec.volumes[crate-topology]': isNew(/"name":"crate-topology-/),
  'spec.volumes[crate-state]': isNew(/"name":"crate-state-/),
  [`${SIDECAR}.volumeMounts[/etc/crate/state]`]: isNew(/"name":"crate-state"/),
  [`metadata.annotations.${ANNOTATIONS.config}`]: ({ before, after }) =>
    before === String(after).replace('ssl.resource_poll_interval: "10s"\n', ''),
  'spec.volumes (order)': ({ before, after }) => same(butTopology(before), butTopology(after)),
  'spec.initContainers[init-sysctl].image': crateImage,
  [`${CRATE}.image`]: crateImage,
  [`${CRATE}.env[LANG]`]: added({ name: 'LANG', value: 'C.UTF-8' }),
  [`${CRATE}.envFrom[1]`]: ({ before, after }) => after === undefined && /"crate-state-/.test(JSON.stringify(before)),
  ...Object.fromEntries(STATE_VARIABLES.map((name) => [`${CRATE}.env[${name}]`, isNew(/"name":"crate-state-/)])),
  [`${CRATE}.volumeMounts[/etc/crate/topology]`]: isNew(/"name":"crate-topology"/),
  [`${CRATE}.volumeMounts[/etc/crate/state]`]: isNew(/"name":"crate-state"/),
  [`${CRATE}.command`]: startScript,
  [`${CRATE}.lifecycle.preStop.exec.command`]: stopHook,
  [`${SIDECAR}.image`]: sidecarImage,
  [`${SIDECAR}.command`]: nodeCommand,
  [`${SIDECAR}.resources.requests.memory`]: from('32Mi', '48Mi'),
  [`${SIDECAR}.resources.limits.memory`]: from('64Mi', '96Mi'),
};

const setOf = ({ objects }: ClusterView, { statefulSet }: GroupView): StatefulSet =>
  objects.get(`StatefulSet/${statefulSet}`) as StatefulSet;

/** A JSON patch comes after the marks were made, so they say nothing of it. */
const isPatched = ({ metadata, spec }: StatefulSet): boolean =>
  metadata.annotations?.[ANNOTATIONS.template] !== hash(spec.template);

/** For a group whose pod template differs. The pods of a group that was held may be behind by any earlier edit. */
export function isRendererOnly(before: ClusterView, after: ClusterView, old: GroupView, next: GroupView): boolean {
  const sets = [setOf(before, old), setOf(after, next)] as const;
  const [oldMark, mark] = sets.map(({ metadata }) => metadata.annotations?.[ANNOTATIONS.inputs]);
  if (old.held || !mark || (oldMark && oldMark !== mark) || sets.some(isPatched)) return false;
  return (
    oldMark === mark ||
    leaves(old.template, next.template).every((leaf) => SINCE_FIRST_RELEASE[leaf.path]?.(leaf, mark, old))
  );
}
