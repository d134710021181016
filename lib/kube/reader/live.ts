/** Reads the state that Kubernetes reports on live objects. */
import { CONTAINERS } from '../names';
import type { Claim, ContainerStatus, Job, Pod, StatefulSet } from './objects';

export const hasCondition = ({ status }: Pod | Job, type: string): boolean =>
  status?.conditions?.some((each) => each.type === type && each.status === 'True') ?? false;

export const isReady = (pod: Pod): boolean => hasCondition(pod, 'Ready') && !pod.metadata.deletionTimestamp;

export const containerStatus = (pod: Pod, container: string = CONTAINERS.crate): ContainerStatus | undefined =>
  pod.status.containerStatuses?.find(({ name }) => name === container);

/** How CrateDB's last run ended, unless it is running again. */
export function lastExit(pod: Pod): NonNullable<ContainerStatus['state']>['terminated'] {
  const status = containerStatus(pod);
  return status?.state?.terminated ?? (status?.state?.waiting && status.lastState?.terminated);
}

export const ordinalOf = ({ metadata }: Pod): number => Number(metadata.name.split('-').at(-1));

export const setNameOf = ({ metadata }: Pod): string => metadata.name.replace(/-\d+$/, '');

export const podsOf = (set: StatefulSet, pods: readonly Pod[]): Pod[] =>
  pods.filter((pod) => setNameOf(pod) === set.metadata.name);

export const isUpdated = (pod: Pod, set: StatefulSet): boolean =>
  pod.metadata.labels?.['controller-revision-hash'] === set.status?.updateRevision;

/** Until the controller has seen a change, the status describes the StatefulSet as it was before. */
export const isObserved = ({ metadata, status }: StatefulSet): boolean =>
  status?.observedGeneration === metadata.generation;

/** The size that a claim has, which lags behind the size that it asks for while it grows. */
export const capacityOf = ({ spec, status }: Claim): string =>
  status.capacity?.storage ?? spec.resources.requests.storage;

/** The Job that came with the commit of this revision, for one task. A run by hand or from a CronJob has no revision. */
export const jobOfCommit = (jobs: readonly Job[], task: string, revision: string | undefined): Job | undefined =>
  newest(
    jobs.filter(({ spec }) =>
      spec.template.spec?.containers.some(({ args = [] }) => revision && args[0] === task && args.includes(revision)),
    ),
  );

/** The object that was created last. */
export const newest = <T extends Pod | Job>(objects: readonly T[]): T | undefined =>
  objects
    .toSorted((a, b) => (a.metadata.creationTimestamp ?? '').localeCompare(b.metadata.creationTimestamp ?? ''))
    .at(-1);

/** The names of the claims that all nodes of a group mount, such as that of the backups. */
export const mountedClaims = (sets: readonly StatefulSet[]): string[] =>
  sets.flatMap(
    ({ spec }) => spec.template.spec?.volumes?.flatMap((each) => each.persistentVolumeClaim?.claimName ?? []) ?? [],
  );
