/** Compares rendered manifests with the operator's running pods. `plan` cannot: a first render has no predecessor. */
import { TASK_CONFIG_KEY, type TaskConfig } from '../../sidecar/contract';
import { launchSettings } from '../import/launch';
import { ANNOTATIONS, CONTAINERS, LABELS } from '../manifests/names';
import type { Container, KubeObject, PodTemplate } from '../manifests/object';
import { isHeld, podsOf, type StatefulSet } from './live';
import type { OperatorPod } from './takeover-facts';

type RenderedSet = StatefulSet & { readonly spec: { readonly template: PodTemplate } };

/** A new node that differs in one of these cannot join the old ones, find its data or serve the same clients. */
const FIXED: Readonly<Record<string, string>> = {
  'cluster.name': 'spec.cluster.name',
  'path.data': 'resources.disk.count',
  'node.master': 'the order of the groups',
  'ssl.http.enabled': 'spec.cluster.ssl',
};

const crateOf = (containers: readonly Container[] = []): Container =>
  containers.find(({ name }) => name === CONTAINERS.crate) ?? { name: CONTAINERS.crate };

function* differences(set: RenderedSet, pods: readonly OperatorPod[]): Iterable<string> {
  const { name } = set.metadata;
  const { replicas, template } = set.spec;
  const running = crateOf(pods[0]!.spec.containers);
  const theirs = launchSettings(running);
  const lines = template.metadata?.annotations?.[ANNOTATIONS.config]?.matchAll(/^(\S+): (.*)$/gm) ?? [];
  const ours = new Map([...lines].map(([, setting, value]) => [setting, String(JSON.parse(value!))]));
  const [from, to] = [running, crateOf(template.spec?.containers)].map(({ image }) => image?.split(':').at(-1));

  if (replicas < pods.length)
    yield `${name} runs ${pods.length} nodes, and the manifests have ${replicas}. Keep them all, and scale afterwards.`;
  if (from !== to)
    yield `${name} runs ${from}, and the manifests have ${to}. Keep the version, and upgrade afterwards.`;
  for (const [setting, field] of Object.entries(FIXED)) {
    const [old = 'unset', next = 'unset'] = [theirs.get(setting), ours.get(setting)];
    if (old !== next) yield `${name} runs with ${setting} ${old}, and the manifests have ${next}. Correct ${field}.`;
  }
  if (theirs.get('cluster.routing.allocation.awareness.attributes')?.includes('zone') && !ours.has('node.attr.zone'))
    yield `${name} places shards by zone, and its new nodes would have none. Follow docs/zones.md.`;
}

/** StatefulSets roll side by side, so two data groups could take both copies of a shard away at once. */
export function* rollingTogether(sets: readonly StatefulSet[], pods: readonly OperatorPod[]): Iterable<string> {
  const rolling = sets.filter(
    (set) => set.metadata.labels?.[LABELS.data] === 'true' && !isHeld(set) && podsOf(set, pods).length > 0,
  );
  if (rolling.length > 1)
    yield `${rolling.map((set) => set.metadata.name).join(' and ')} restart together. Set hold: true on all but one.`;
}

export function* mismatches(rendered: readonly KubeObject[], pods: readonly OperatorPod[]): Iterable<string> {
  const sets = rendered.filter(({ kind }) => kind === 'StatefulSet') as unknown as RenderedSet[];
  const strays = pods.filter((pod) => sets.every((set) => podsOf(set, [pod]).length === 0));
  if (strays.length > 0)
    yield `The manifests have no group for ${strays.map((pod) => pod.metadata.name).join(', ')}. Keep every group and its name.`;
  for (const set of sets) {
    const own = podsOf(set, pods) as OperatorPod[];
    if (own.length > 0) yield* differences(set, own);
  }
  yield* rollingTogether(sets, pods);
  const config = rendered
    .map(({ data }) => (data as Record<string, string> | undefined)?.[TASK_CONFIG_KEY])
    .find(Boolean);
  if (config && (JSON.parse(config) as TaskConfig).restore)
    yield 'The manifests would restore a snapshot into this cluster, which can replace its users. Remove restoreSnapshot.';
}
