/** Watching a cluster, and putting faults into it. */
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { until } from '../../support/process';
import type { Database } from './database';
import { applyObjects } from './lab';
import { scriptContainer, startPod } from './pods';

export const status = async (db: Database) => (await db.command('status')).stdout;

export const green = (db: Database) =>
  until('green tables', async () => (await db.column('SELECT max(severity) FROM sys.health'))[0] === 1);

export const isReady = (pod: any) =>
  !pod.metadata.deletionTimestamp &&
  pod.status.conditions?.some((each: any) => each.type === 'Ready' && each.status === 'True');

/** The fewest ready pods seen while `action` runs. */
export async function watchPods(db: Database, action: () => Promise<unknown>) {
  let leastReady = Infinity;
  const done = action().then(() => true);
  do leastReady = Math.min(leastReady, (await db.pods()).filter(isReady).length);
  while (!(await Promise.race([done, sleep(1500, false)])));
  return { leastReady };
}

/** Deletes a pod and keeps it from coming back, by a quota, until the returned function is called. */
export async function keepDown(db: Database, ...pods: string[]) {
  await applyObjects([
    {
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      metadata: { name: 'no-pods', namespace: db.namespace },
      spec: { hard: { pods: '0' } },
    },
  ]);
  await until('the quota to hold', async () => (await db.get('resourcequota', 'no-pods')).status.used);
  await db.kubectl('delete', 'pod', ...pods);
  return async () => {
    await db.kubectl('delete', 'resourcequota', 'no-pods');
    // The controller backs off after each refusal; any change makes it try again.
    await db.kubectl('annotate', 'statefulsets', '--all', '--overwrite', `example.com/nudge=${Date.now()}`);
  };
}

/** Deletes a pod and keeps its successor Pending. Unlike a quota, this does not stop the StatefulSet's controller. */
export async function keepPending(db: Database, pod: string) {
  const { nodeName } = (await db.get('pod', pod)).spec;
  // A pod that will not run on any Linux host beside that one. Naming its own host takes it past the scheduler.
  const labelSelector = { matchLabels: { 'statefulset.kubernetes.io/pod-name': pod } };
  const terms = [{ labelSelector, topologyKey: 'kubernetes.io/os' }];
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } };
  await startPod(db.namespace, 'obstacle', scriptContainer('obstacle'), { nodeName, affinity });
  const release = async () => {
    await db.kubectl('delete', 'pod', 'obstacle', '--ignore-not-found');
    // The scheduler would look at the pod again only after five minutes, and at its successor at once.
    await db.kubectl('delete', 'pods', `--field-selector=metadata.name=${pod},spec.nodeName=`);
  };
  onTestFinished(release);
  await db.kubectl('delete', 'pod', pod);
  return release;
}

/** The pod of the elected master. */
export const masterPod = async (db: Database): Promise<string> =>
  (await db.column('SELECT n.hostname FROM sys.nodes n JOIN sys.cluster c ON c.master_node = n.id'))[0];

export const nodeCount = (db: Database, count: number) =>
  until(`${count} nodes`, async () => (await db.column('SELECT name FROM sys.nodes')).length === count);

/** The main process of a container, as the lab numbers it. */
export async function pidOf(db: Database, pod: string, container: string) {
  const { containerStatuses, initContainerStatuses = [] } = (await db.get('pod', pod)).status;
  const id = [...containerStatuses, ...initContainerStatuses]
    .find((each) => each.name === container)
    .containerID.split('//')[1];
  const read = (pid: string, file: string) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8');
    } catch {
      return '';
    }
  };
  const pid = readdirSync('/proc').find(
    (each) => read(each, 'cgroup').includes(id) && /^NSpid:.*\t1$/m.test(read(each, 'status')),
  );
  return Number(pid);
}

/** Sends SIGKILL to the main process of a container, from outside it. */
export const kill = async (db: Database, pod: string, container: string) =>
  void process.kill(await pidOf(db, pod, container), 'SIGKILL');
