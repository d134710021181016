/** Marks what the cluster file put into a group's pods, so that plan can tell an edit of it from a newer renderer. */
import { leaves } from '../../base/json';
import { hash } from '../../kube/object';
import type { Cluster, Group } from '../../spec/cluster';
import { resolve } from '../../spec/resolve';

/** Follows the hash when a podTemplate may have replaced a command or a hook of the renderer's. */
export const OWN_COMMANDS = '+commands';

export const setPatches = ({ patches }: Cluster): Cluster['patches'] =>
  patches.filter(({ kind }) => kind === 'StatefulSet');

/** It leaves out what is known not to reach the pods. A field that it does not know therefore counts. */
function podInputs(cluster: Cluster, group: Group): object {
  return {
    ...cluster,
    ...NOT_IN_PODS,
    exposure: cluster.exposure.service.discoveryName,
    patches: setPatches(cluster),
    ports: cluster.ports.metrics,
    secrets: cluster.secrets.token?.secretKeyRef,
    runtime: cluster.runtime.followsRelease ? cluster.runtime.image.replace(/:[^:]+$/, '') : cluster.runtime,
    groups: {
      ...group,
      path: undefined,
      replicas: undefined,
      drain: undefined,
      hold: undefined,
      disk: group.disk.count,
    },
  };
}

const NOT_IN_PODS: Partial<Record<keyof Cluster, undefined>> = {
  accept: undefined,
  admitted: undefined,
  annotations: undefined,
  backup: undefined,
  backupVolume: undefined,
  createNamespace: undefined,
  extraObjects: undefined,
  labels: undefined,
  lifecycle: undefined,
  logins: undefined,
  migrations: undefined,
  monitoring: undefined,
  networkPolicy: undefined,
  platform: undefined,
  principals: undefined,
  rebuildDelaySeconds: undefined,
  restore: undefined,
  rollout: undefined,
  runtimeSettings: undefined,
  schedules: undefined,
  stopPauseSeconds: undefined,
  suspended: undefined,
  tasks: undefined,
};

/** A hash of where the inputs depart from the defaults. It stays the same when a release changes a default or adds a field. */
export function inputsMark(cluster: Cluster, group: Group): string {
  const { name, namespace, version } = cluster;
  const plain = resolve({ metadata: { name, namespace }, spec: { cluster: { version } } });
  const chosen = leaves(podInputs(plain, plain.groups[0]!), podInputs(cluster, group));
  const commands = /"(command|lifecycle)":/.test(JSON.stringify([group.podTemplate, setPatches(cluster)]));
  return hash([version, chosen.map(({ path, after }) => [path, after])]) + (commands ? OWN_COMMANDS : '');
}
