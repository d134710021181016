/** The parts of a node's pod that a patch can take away by accident, mostly by replacing a list. */
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { PORTS, TOPOLOGY } from '../../../sidecar/shared/contract';
import { error, warning } from '../../base/problem';
import { CONTAINERS, names } from '../../kube/names';
import type { Container } from '../../kube/object';
import { crateContainer } from '../../manifests/nodes/crate-container';
import { crateYml } from '../../manifests/nodes/crate-yml';
import { containersOf } from '../api/common';
import { under, type Findings, type Node } from '../finding';

function* environment({ cluster, group, crate }: Node, ours: Container): Findings {
  const sources = (container: Container): string[] =>
    (container.envFrom ?? []).flatMap(({ configMapRef, prefix }) => (prefix ? [] : (configMapRef?.name ?? [])));
  const needed = sources(ours);
  if (!needed.every((name) => sources(crate).includes(name))) {
    const entries = needed.map((name) => `{configMapRef: {name: ${name}}}`).join(', ');
    yield error(
      ['envFrom'],
      `replaces the list from which a node learns the cluster's size. Start it with ${entries}, or use the group's env.`,
    );
  }
  const [founders, kept] = [ours, crate].map(({ env }) =>
    env?.findLast(({ name }) => name === TOPOLOGY.initialMasters),
  );
  // A patch may take the whole state ConfigMap in place of the one variable.
  if (kept ? !isDeepStrictEqual(founders, kept) : !sources(crate).includes(names.state(cluster)))
    yield error(
      ['env'],
      `changes ${TOPOLOGY.initialMasters}, from which a node learns that the cluster has formed. Nodes with blank disks could found a second one. Keep it as it is rendered.`,
    );
  const read = `${crateYml(cluster, group)} ${ours.command?.join(' ')} CRATE_HEAP_SIZE`;
  const lost = (ours.env ?? [])
    .map(({ name }) => name)
    .filter((name) => name !== TOPOLOGY.initialMasters)
    .filter((name) => new RegExp(`\\b${name}\\b`).test(read) && !crate.env?.some((each) => each.name === name));
  if (lost.length > 0)
    yield warning(['env'], `removes ${lost.join(', ')}, which the node reads when it starts. Keep them.`);
}

function* mounts({ crate, claims }: Node, ours: Container): Findings {
  for (const { name, mountPath } of ours.volumeMounts ?? []) {
    // The disks have rules of their own, and any volume will do for /tmp.
    if (claims.includes(name) || mountPath.startsWith('/data/')) continue;
    const index = (crate.volumeMounts ?? []).findLastIndex((m) => posix.resolve('/', m.mountPath) === mountPath);
    const found = crate.volumeMounts?.[index];
    if (!found) {
      yield warning(['volumeMounts'], `removes the mount at ${mountPath}, which the node needs. Keep it.`);
    } else if (found.name !== name && mountPath.endsWith('/crate.yml')) {
      yield warning(
        ['volumeMounts', index],
        'replaces crate.yml, which has the data path, discovery and the rules for logging in. Use settings instead.',
      );
    }
  }
}

function* lifecycle({ crate }: Node, ours: Container): Findings {
  if (!isDeepStrictEqual(crate.command, ours.command)) {
    yield warning(
      ['command'],
      'replaces the start script, which names the node and keeps it from starting empty beside its data. Use settings, javaOptions or an init container.',
    );
  } else if (crate.args?.length) {
    yield warning(['args'], 'has no effect, because the start script passes no arguments to CrateDB. Use settings.');
  }
  if (!isDeepStrictEqual(crate.lifecycle?.preStop?.exec, ours.lifecycle?.preStop?.exec)) {
    yield warning(
      ['lifecycle', 'preStop'],
      'replaces the hook that waits until the node can stop safely, so queries can fail at each restart. Keep it.',
    );
  }
  if (!crate.readinessProbe) {
    yield warning(
      ['readinessProbe'],
      'removes the probe that makes a restart wait for each node, so several can be down at once. Keep it.',
    );
  }
}

export function* partRules(node: Node): Findings {
  const { cluster, group, pod, crate, at } = node;
  const ours = crateContainer(cluster, group);
  for (const rules of [environment, mounts, lifecycle]) yield* under(at, rules(node, ours));
  if (cluster.sidecar && !containersOf(pod).some(({ value }) => value.name === CONTAINERS.sidecar)) {
    yield {
      severity: crate.readinessProbe?.httpGet?.port === PORTS.control ? 'error' : 'warning',
      path: ['initContainers'],
      message: `removes the sidecar "${CONTAINERS.sidecar}", on which readiness and the tasks rest. Keep it, or set sidecar.enabled to false.`,
    };
  }
  const grace = pod.terminationGracePeriodSeconds ?? 30;
  if (grace < cluster.stopGracePeriodSeconds) {
    yield warning(
      ['terminationGracePeriodSeconds'],
      `kills a node after ${grace} s, while its stop may take ${cluster.stopGracePeriodSeconds} s. Set cluster.stopGracePeriodSeconds instead.`,
    );
  }
  if (group.nodepool === 'shared' && !pod.tolerations?.some(({ key }) => !key || key === 'cratedb')) {
    yield warning(
      ['tolerations'],
      'replaces the toleration of nodepool: shared. Add {key: cratedb, value: shared, effect: NoSchedule}.',
    );
  }
  if (pod.hostNetwork && (pod.dnsPolicy || 'ClusterFirst') === 'ClusterFirst') {
    yield warning(
      ['hostNetwork'],
      "gives the pod the host's name servers, where the nodes do not find each other. Add dnsPolicy: ClusterFirstWithHostNet.",
    );
  }
}
