/** What has to agree across a pod, for the API server to take it and for the kubelet to start it. */
import type { k8s } from 'cdk8s-plus-28';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { error, shown, warning } from '../../base/problem';
import { CONTAINERS } from '../../kube/names';
import type { Container, Wire } from '../../kube/object';
import { sharing, under, type Findings, type PodSpec } from '../finding';
import { containersOf, distinct, placed, type TypeRules } from './common';

function* named(pod: PodSpec): Findings {
  const containers = containersOf(pod);
  const withImage = containers.filter(({ value }) => value.image);
  yield* distinct(withImage, 'name', 'containers');
  for (const { path, value } of containers) {
    if (value.image || !value.name) continue;
    const other = withImage.find((each) => each.value.name === value.name)?.path[0];
    const subject = value.name === CONTAINERS.sidecar ? 'The sidecar' : 'The container of that name';
    const remedy = other ? `${subject} is under ${other}.` : 'Check its name, or give it one.';
    yield error([...path, 'image'], `the container ${shown(value.name)} has no image. ${remedy}`);
  }
}

function* lifetime(container: Container, isInit: boolean): Findings {
  const { restartPolicy } = container;
  if (restartPolicy && !(isInit && restartPolicy === 'Always')) {
    yield warning(
      ['restartPolicy'],
      'needs Kubernetes 1.35 here. Older ones refuse or drop all but restartPolicy: Always under initContainers.',
    );
  }
  if (!isInit || restartPolicy === 'Always') return;
  for (const field of ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'] as const) {
    if (!container[field]) continue;
    const message = `an init container that runs once cannot have a ${field}. Remove it, or set restartPolicy: Always.`;
    yield sharing(error([field], message), ['restartPolicy']);
  }
}

function* ports(pod: PodSpec): Findings {
  const of = (containers: ReturnType<typeof containersOf>): ReturnType<typeof placed<Wire<k8s.ContainerPort>>> =>
    containers.flatMap(({ path, value }) => placed([...path, 'ports'], value.ports));
  const all = containersOf(pod);
  const onHost = (port: Wire<k8s.ContainerPort> & { hostIP?: string }): unknown =>
    port.hostPort && `${port.hostIP ?? ''}/${port.protocol || 'TCP'}/${port.hostPort}`;
  yield* distinct(of(placed(['containers'], pod.containers)), 'hostPort', 'ports', onHost);
  const lasting = of(all.filter(({ path, value }) => path[0] === 'containers' || value.restartPolicy === 'Always'));
  const inPod = (port: Wire<k8s.ContainerPort>): unknown => `${port.protocol || 'TCP'}/${port.containerPort}`;
  // A server-side apply refuses a repeat within one container. Across containers the second to listen fails.
  for (const clash of distinct(lasting, 'containerPort', 'ports', inPod)) {
    const isOneContainer = clash.also![0]!.slice(0, 2).join() === clash.path.slice(0, 2).join();
    yield isOneContainer && !pod.hostNetwork ? clash : { ...clash, severity: pod.hostNetwork ? 'error' : 'warning' };
  }
  for (const { path, value } of pod.hostNetwork ? of(placed(['containers'], pod.containers)) : []) {
    if (value.hostPort && value.hostPort !== value.containerPort)
      yield error([...path, 'hostPort'], 'must equal containerPort under hostNetwork. Remove it.');
  }
}

/** The API server takes these, and then the kubelet refuses to start the container. */
function* unstartable(pod: PodSpec): Findings {
  const shared = pod.securityContext ?? {};
  const asRoot = containersOf(pod).filter(({ value: { securityContext: own } }) => {
    return (own?.runAsUser ?? shared.runAsUser) === 0 && (own?.runAsNonRoot ?? shared.runAsNonRoot);
  });
  const owners = asRoot.map(({ path, value }) => (value.securityContext?.runAsUser === 0 ? path : []));
  for (const path of new Map(owners.map((owner) => [owner.join(), owner])).values()) {
    yield error(
      [...path, 'securityContext', 'runAsUser'],
      'is root while runAsNonRoot is true, so the container would never start. Add runAsNonRoot: false beside it.',
    );
  }
  for (const { path, value } of placed(['securityContext', 'sysctls'], shared.sysctls)) {
    if (/^vm[./]/.test(value.name))
      yield error(
        [...path, 'name'],
        `${value.name} belongs to the host, so no pod that sets it starts. For vm.max_map_count, use cluster.memoryMapping.`,
      );
  }
}

function* withinPodLimits(pod: PodSpec): Findings {
  for (const [name, most] of Object.entries(pod.resources?.limits ?? {})) {
    for (const { path, value } of placed(['containers'], pod.containers)) {
      const side = (['limits', 'requests'] as const).find((each) => {
        return parseQuantity(value.resources?.[each]?.[name]) > parseQuantity(most);
      });
      if (!side) continue;
      const message = `the container ${shown(value.name)} has more ${name} than the pod's limit of ${most}. Raise the pod's limit.`;
      yield sharing(error([...path, 'resources', side, name], message), ['resources', 'limits', name]);
    }
  }
}

function* podSpec(pod: PodSpec): Findings {
  yield* named(pod);
  for (const { path, value } of containersOf(pod)) yield* under(path, lifetime(value, path[0] === 'initContainers'));
  yield* ports(pod);
  yield* unstartable(pod);
  yield* withinPodLimits(pod);
  yield* distinct(placed(['volumes'], pod.volumes), 'name', 'volumes');
  yield* distinct(
    placed(['topologySpreadConstraints'], pod.topologySpreadConstraints),
    'topologyKey',
    'constraints',
    ({ topologyKey, whenUnsatisfiable }) => `${topologyKey} ${whenUnsatisfiable}`,
  );
  const servers = pod.dnsConfig?.nameservers?.length ?? 0;
  if (pod.dnsPolicy === 'None' && servers === 0)
    yield error(['dnsPolicy'], 'None leaves the pod without a name server. Add dnsConfig.nameservers.');
  if (servers > 3) yield error(['dnsConfig', 'nameservers'], `has ${servers} servers. Keep three at most.`);
  if (pod.shareProcessNamespace && pod.hostPID)
    yield error(['shareProcessNamespace'], 'cannot go with hostPID. Keep one of them.');
  if (pod.ephemeralContainers?.length)
    yield error(['ephemeralContainers'], 'can only be added to a running pod. Remove it, and use kubectl debug.');
}

/** `claims` names the volumes that a StatefulSet adds to its pods. */
export function* mountedVolumes(pod: PodSpec, claims: readonly string[] = []): Findings {
  const known = [...claims, ...(pod.volumes ?? []).map(({ name }) => name)];
  for (const { path, value: container } of containersOf(pod)) {
    for (const { path: at, value } of placed([...path, 'volumeMounts'], container.volumeMounts)) {
      if (known.includes(value.name)) continue;
      const message = `the container ${shown(container.name)} mounts ${shown(value.name)}, and the pod has no such volume. Add it under volumes, or use one of: ${known.join(', ')}.`;
      yield sharing(error([...at, 'name'], message), ['volumes']);
    }
  }
}

export const podRules: TypeRules = {
  PodSpec: podSpec,
  *PersistentVolumeClaimSpec({ resources }: Wire<k8s.PersistentVolumeClaimSpec>) {
    if (!(parseQuantity(resources?.requests?.storage) > 0))
      yield error(['resources', 'requests', 'storage'], 'a claim needs a size. Set resources.requests.storage.');
  },
};
