/** Finds a live cluster, and says what it lacks for a command. */
import type { TaskConfig } from '../../sidecar/shared/contract';
import { manual } from '../base/manual';
import { LABELS, MANAGER, names } from '../kube/names';
import { containerStatus, isReady, ofKind, taskConfigOf, type Pod, type StatefulSet } from '../kube/reader';
import { environmentOf } from '../spec/environment';
import type { Call } from './call';

export interface LiveCluster {
  readonly statefulSets: readonly StatefulSet[];
  /** The pods of its nodes. */
  readonly pods: readonly Pod[];
  readonly config?: TaskConfig;
  readonly suspended: boolean;
}

export const titleOf = ({ namespace, name }: Call): string => `${namespace}/${name}`;

export const selectorOf = ({ name }: Call, component: string): string =>
  `--selector=${LABELS.name}=${name},${LABELS.component}=${component}`;

const contextOf = ({ context }: Call): string => (context ? `kubectl context ${context}` : 'no kubectl context');

/** Every command begins here, and says where it is, since environments have clusters of the same name. */
async function findNodes(call: Call): Promise<LiveCluster> {
  const objects = await call.get('statefulsets,pods', selectorOf(call, 'cratedb'));
  const all = ofKind(objects, 'StatefulSet');
  const statefulSets = all.filter(({ metadata }) => metadata.labels?.[LABELS.managedBy] === MANAGER);
  if (statefulSets.length === 0)
    throw new Error(
      all.length > 0
        ? `${titleOf(call)} is run by another tool, such as the official operator. Take it over first: see ${manual('takeover.md')}.`
        : `${titleOf(call)}: no such cluster (${contextOf(call)}). Check the name, --namespace and --context.`,
    );
  const environment = environmentOf(statefulSets[0]!.metadata);
  call.progress(`${titleOf(call)}, ${environment ? `environment ${environment}, ` : ''}${contextOf(call)}.`);
  return {
    statefulSets,
    pods: ofKind(objects, 'Pod'),
    suspended: statefulSets.every(({ spec }) => spec.replicas === 0),
  };
}

export async function findCluster(call: Call): Promise<LiveCluster> {
  const [nodes, maps] = await Promise.all([findNodes(call), call.get('configmaps', names.tasks(call))]);
  return { ...nodes, config: taskConfigOf(maps, call.name) };
}

function unlessSuspended(call: Call, cluster: LiveCluster): LiveCluster {
  if (cluster.suspended)
    throw new Error(
      `${titleOf(call)} is suspended, so it has no node and runs no task. Remove suspended from its file, and apply that.`,
    );
  return cluster;
}

export const findRunning = async (call: Call): Promise<LiveCluster> => unlessSuspended(call, await findCluster(call));

export const noBackups = (call: Call): Error =>
  new Error(
    `${titleOf(call)} has no backups. Name a store under spec.backups, and apply that: see ${manual('backup.md')}.`,
  );

/** A node that is not ready still answers, and that is when a person most needs to ask it. */
export function podToAsk(call: Call, { pods }: LiveCluster): Pod {
  const running = pods.filter((pod) => containerStatus(pod)?.state?.running);
  const pod = running.find(isReady) ?? running.find(({ metadata }) => !metadata.deletionTimestamp) ?? running[0];
  if (!pod) throw new Error(`No node of ${titleOf(call)} is running. To learn why: ${call.commandLine('status')}`);
  return pod;
}

/** For a command that needs nothing of the cluster but a node. */
export const findPod = async (call: Call): Promise<Pod> => podToAsk(call, unlessSuspended(call, await findNodes(call)));
