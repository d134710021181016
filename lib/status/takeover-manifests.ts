/** Compares rendered manifests with the operator's running pods. `plan` cannot: a first render has no predecessor. */
import { AWARENESS } from '../../sidecar/shared/allocation';
import { manual } from '../base/manual';
import { toKeep } from '../base/problem';
import { launchSettings } from '../import/launch';
import { accessOf, balancerOfService } from '../kube/access';
import { CONTAINERS } from '../kube/names';
import type { KubeObject } from '../kube/object';
import {
  crateContainerOf,
  groupView,
  imageOf,
  isSupervised,
  ofKind,
  podsOf,
  taskConfigOf,
  type GroupView,
  type Pod,
  type StatefulSet,
} from '../kube/reader';
import { everyAddress } from '../spec/balancer';
import { outside } from '../spec/cidr';
import type { Facts } from './takeover-facts';

/** A new node that differs in one of these cannot join the old ones, find its data or serve the same clients. */
const FIXED: Readonly<Record<string, string>> = {
  'cluster.name': 'spec.cluster.name',
  'path.data': 'resources.disk.count',
  'node.master': 'the order of the groups',
  'ssl.http.enabled': 'spec.cluster.ssl',
};

function* differences(group: GroupView, pods: readonly Pod[]): Iterable<string> {
  const { statefulSet: name, running: replicas, template, settings } = group;
  const running = crateContainerOf(pods[0]!) ?? { name: CONTAINERS.crate };
  const theirs = launchSettings(running);
  const ours = new Map(Object.entries(settings).map(([setting, value]) => [setting, String(JSON.parse(value))]));
  const [from, to] = [running, crateContainerOf(template)].map((container) => imageOf(container).tag);

  if (replicas < pods.length)
    yield `${name} runs ${pods.length} nodes, and the manifests have ${replicas}. Keep them all, and scale afterwards.`;
  if (from !== to)
    yield `${name} runs ${from}, and the manifests have ${to}. Keep the version, and upgrade afterwards.`;
  for (const [setting, field] of Object.entries(FIXED)) {
    const [old = 'unset', next = 'unset'] = [theirs.get(setting), ours.get(setting)];
    if (old !== next) yield `${name} runs with ${setting} ${old}, and the manifests have ${next}. Correct ${field}.`;
  }
  if ((theirs.get('ssl.transport.mode') === 'on') !== ours.has('ssl.transport.mode'))
    yield `${name} and its new nodes would differ in TLS between nodes, and could not talk. Correct spec.cluster.ssl.nodeToNode, and switch it afterwards.`;
  const hasZone = ours.has(AWARENESS) || ours.get('node.attr.zone')?.startsWith('$') === false;
  if (theirs.get(AWARENESS)?.includes('zone') && !hasZone)
    yield `${name} places shards by zone, and its new nodes would have none. Follow ${manual('cluster.md#spread-over-zones')}.`;
}

/** StatefulSets roll side by side, so two data groups could take both copies of a shard away at once. */
export function* rollingTogether(sets: readonly StatefulSet[], pods: readonly Pod[]): Iterable<string> {
  const rolling = sets.filter((set) => {
    const { data, held } = groupView(set);
    return data && !held && !isSupervised(set) && podsOf(set, pods).length > 0;
  });
  if (rolling.length > 1)
    yield `${rolling.map((set) => set.metadata.name).join(' and ')} restart together. Set hold: true on all but one.`;
}

/** The operator's balancer admits every address by default, and ours only private ones. */
function* cutOff(service: KubeObject | undefined, rendered: readonly KubeObject[]): Iterable<string> {
  const [old, next] = [accessOf(service ? [service] : []), accessOf(rendered)];
  if (old.mode !== 'loadbalancer' || next.mode !== 'loadbalancer' || next.allowedCIDRs.length === 0) return;
  const today = old.allowedCIDRs.length > 0 ? old.allowedCIDRs : everyAddress(balancerOfService(service));
  if (outside(today, next.allowedCIDRs).length > 0)
    yield `The manifests would cut off clients of the load balancer, which admits ${today.join(', ')}. ${toKeep(['spec', 'cluster', 'allowedCIDRs'], `['${today.join("', '")}']`)} Narrow it afterwards.`;
}

export function* mismatches(facts: Facts, rendered: readonly KubeObject[]): Iterable<string> {
  const { name, theirPods: pods, theirService } = facts;
  const sets = ofKind(rendered, 'StatefulSet');
  const strays = pods.filter((pod) => sets.every((set) => podsOf(set, [pod]).length === 0));
  if (strays.length > 0)
    yield `The manifests have no group for ${strays.map((pod) => pod.metadata.name).join(', ')}. Keep every group and its name.`;
  for (const set of sets) {
    const own = podsOf(set, pods);
    if (own.length > 0) yield* differences(groupView(set), own);
  }
  if (pods.length > 0 && sets.some(isSupervised))
    yield "The rollout task cannot ask the operator's pods whether a node may stop. Set rollout: rolling until the takeover is done.";
  yield* rollingTogether(sets, pods);
  yield* cutOff(theirService, rendered);
  const config = taskConfigOf(rendered, name);
  if (config?.certificate?.kind === 'generated' && pods.length > 0)
    yield 'ssl.generate would give clients a certificate that they do not trust yet. Keep the TLS that the nodes have, and switch afterwards.';
  if (config?.restore)
    yield 'The manifests would restore a snapshot into this cluster, which can replace its users. Remove restoreSnapshot.';
}
