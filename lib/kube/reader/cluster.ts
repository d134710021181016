/** Reads a cluster back from its objects, rendered or live. That is what will be applied, patches included. */
import { TASK_CONFIG_KEY, type TaskConfig } from '../../../sidecar/shared/contract';
import { ROLLOUT_ANNOTATIONS } from '../../../sidecar/shared/rollout/contract';
import { same } from '../../base/json';
import type { Cluster } from '../../spec/cluster';
import { accessOf, clientServiceOf, type Access } from '../access';
import { ANNOTATIONS, isExtra, LABELS, names } from '../names';
import type { KubeObject, PodTemplate } from '../object';
import { named, objectId, ofKind, type ClaimTemplate, type StatefulSet } from './objects';
import { crateContainerOf, imageOf, settingsOf } from './pod';
import { asStored } from './stored';

export interface GroupView {
  readonly name: string;
  readonly statefulSet: string;
  readonly data: boolean;
  readonly masterEligible: boolean;
  /** As described, also while suspended. */
  readonly replicas: number;
  readonly running: number;
  readonly drain: number;
  readonly held: boolean;
  readonly growTo?: string;
  /** The cap of `autoGrow`, if it has that. */
  readonly upTo?: string;
  readonly version?: string;
  /** crate.yml, with each value as written there. */
  readonly settings: Readonly<Record<string, string>>;
  readonly template: PodTemplate;
  readonly claims: readonly ClaimTemplate[];
}

export interface ClusterView {
  readonly namespace: string;
  readonly name: string;
  /** By `objectId`. The user's extra objects are among them, but say nothing of the other fields here. */
  readonly objects: ReadonlyMap<string, KubeObject>;
  readonly groups: readonly GroupView[];
  readonly suspended: boolean;
  /** False when it was suspended by setting every data group to 0. */
  readonly sizeKnown: boolean;
  readonly accept: readonly string[];
  readonly rollout: Cluster['rollout']['mode'];
  readonly access: Access;
  readonly service?: KubeObject;
  readonly config?: TaskConfig;
}

/** Whether a setting has this value on any group. */
export const hasSetting = ({ groups }: ClusterView, name: string, value: string): boolean =>
  groups.some((group) => group.settings[name] === JSON.stringify(value));

/** The size that a new claim of the group gets from the cluster file alone. */
export const startingSizeOf = ({ growTo, claims }: GroupView): string | undefined =>
  growTo ?? claims[0]?.spec.resources.requests.storage;

export const isSupervised = ({ metadata, spec }: StatefulSet): boolean =>
  metadata.annotations?.[ROLLOUT_ANNOTATIONS.mode] === 'supervised' && spec.updateStrategy?.type === 'OnDelete';

/** A group is held when neither Kubernetes nor the rollout task replaces its pods after a change of the template. */
export function isHeld(set: StatefulSet): boolean {
  const { type, rollingUpdate } = set.spec.updateStrategy ?? {};
  if (isSupervised(set)) return set.metadata.annotations?.[ROLLOUT_ANNOTATIONS.hold] === 'true';
  return type === 'OnDelete' || (rollingUpdate?.partition ?? 0) > 0;
}

export function groupView(set: StatefulSet, config?: TaskConfig, earlier?: ClusterView): GroupView {
  const { name, labels = {}, annotations = {} } = set.metadata;
  const { replicas = 1, template, volumeClaimTemplates = [] } = set.spec;
  const unchanged = earlier?.groups.find(
    ({ statefulSet }) =>
      statefulSet === name && same((earlier.objects.get(objectId(set)) as StatefulSet).spec.template, template),
  );
  return {
    name: labels[LABELS.group] ?? name,
    statefulSet: name,
    data: labels[LABELS.data] === 'true',
    masterEligible: annotations[ANNOTATIONS.masterEligible] === 'true',
    replicas: replicas || Number(annotations[ANNOTATIONS.replicas] ?? 0),
    running: replicas,
    drain: Number(annotations[ANNOTATIONS.drain] ?? 0),
    held: isHeld(set),
    growTo: annotations[ANNOTATIONS.growTo],
    upTo: annotations[ANNOTATIONS.upTo],
    version: imageOf(crateContainerOf(template)).version ?? config?.version,
    settings: unchanged?.settings ?? settingsOf(template),
    template: unchanged?.template ?? asStored(template),
    claims: volumeClaimTemplates,
  };
}

/** What the tasks of a cluster are told to do, if that ConfigMap is among the objects. */
export function taskConfigOf(objects: readonly KubeObject[], name: string): TaskConfig | undefined {
  const json = named(objects, 'ConfigMap', names.tasks({ name }))?.data?.[TASK_CONFIG_KEY];
  return json ? (JSON.parse(json) as TaskConfig) : undefined;
}

/** A pod template that is as in the `earlier` view is not read again, and is the very same object in both. */
export function clusterView(
  namespace: string,
  name: string,
  given: readonly KubeObject[],
  earlier?: ClusterView,
): ClusterView {
  const objects = new Map(given.map((object) => [objectId(object), object]));
  const all = given.filter((object) => !isExtra(object));
  const config = taskConfigOf(all, name);
  const sets = ofKind(all, 'StatefulSet');
  const groups = sets.map((set) => groupView(set, config, earlier));
  // An exposure that stands alone has only its Service to carry them.
  const annotations = (sets[0] ?? clientServiceOf(all))?.metadata.annotations ?? {};
  return {
    namespace,
    name,
    objects,
    groups,
    suspended: groups.length > 0 && groups.every((group) => group.running === 0),
    sizeKnown: groups.some((group) => group.data && group.replicas > 0),
    accept: annotations[ANNOTATIONS.accept]?.split(' ') ?? [],
    // A patch of one group's update strategy hands that group to Kubernetes.
    rollout:
      sets.length > 0 && sets.every(isSupervised)
        ? 'supervised'
        : annotations[ROLLOUT_ANNOTATIONS.mode] === 'leaving'
          ? 'leaving'
          : 'rolling',
    access: (JSON.parse(annotations[ANNOTATIONS.access] ?? 'null') as Access | null) ?? accessOf(all),
    service: clientServiceOf(all),
    config,
  };
}
