/** Watching a cluster, and putting faults into it. */
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { cli, until } from '../../support/process';
import type { Database } from './database';
import { applyObjects } from './lab';

export const status = async (db: Database) => (await cli(['status', db.name, '-n', db.namespace])).stdout;

export const green = (db: Database) =>
  until('green tables', async () => (await db.column('SELECT max(severity) FROM sys.health'))[0] === 1);

const isReady = (pod: any) =>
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
  const release = async () => {
    await db.kubectl('uncordon', nodeName);
  };
  onTestFinished(release);
  await db.kubectl('cordon', nodeName);
  await db.kubectl('delete', 'pod', pod);
  return release;
}

/** Sends SIGKILL to the main process of a container, from outside it. */
export async function kill(db: Database, pod: string, container: string) {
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
  process.kill(Number(pid), 'SIGKILL');
}
