/** What the stories of supervised rollouts do and check again and again. */
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { cli, until } from '../../support/process';
import { Database } from '../support/database';
import { isReady } from '../support/observe';
import { acrossStops } from '../support/traffic';
import type { Applier } from './appliers';

/** The lab's volumes can be mounted on any host, but call themselves ReadWriteOnce. */
export const backupsToVolume = () => ({
  backups: { volume: { size: '1Gi', cron: '0 0 1 1 *' } },
  patches: [{ kind: 'PersistentVolumeClaim', patch: { spec: { accessModes: ['ReadWriteOnce'] } } }],
});

export const statusOf = (db: Database, ...flags: string[]) => cli(['status', db.rendered, ...flags]);

/** Waits until `status` says this of the last commit. */
export async function says(db: Database, words: string | RegExp, seconds = 240) {
  let text = '';
  await until(
    `status to say ${words}`,
    async () => {
      text = (await statusOf(db)).stdout;
      if (!text.includes('not applied yet') && text.match(words)) return true;
      // Each look takes CPU from the nodes.
      await sleep(3000);
      throw new Error(text);
    },
    seconds,
  );
  return text;
}

/** By the time the applier calls the commit healthy, the last pod has to be ready. */
export async function settled({ db, isHealthy }: Applier) {
  await until('the commit to be healthy', isHealthy, 780);
  expect((await db.pods()).filter((pod) => !isReady(pod)).map((pod) => pod.metadata.name)).toEqual([]);
  const pods = await db.incarnations();
  const { code, stdout } = await statusOf(db, '--wait', '--timeout', '120');
  expect(code, stdout).toBe(0);
  expect(await db.incarnations()).toEqual(pods);
}

/** Commits a change that plan refuses by this rule, with the id that it prints. */
export async function commitAccepting({ db, commit }: Omit<Applier, 'isHealthy'>, rule: string) {
  const refusal = await commit().then(() => '', String);
  db.spec.accept = [new RegExp(`${rule}-[0-9a-f]{10}`).exec(refusal)?.[0] ?? expect.fail(`No ${rule}: ${refusal}`)];
  await commit();
  delete db.spec.accept;
}

/** Plans the edits of `spec` against the last commit, as a pull request would. */
export async function planLive(db: Database) {
  const proposal = new Database(db.namespace, db.name, db.spec);
  await proposal.render();
  return cli(['plan', join(proposal.folder, 'rendered'), '--against', join(db.folder, 'rendered'), '--live']);
}

/** Runs the action under a client that never retries. No more may fail than the manual says, and never may two nodes be down. */
export async function unnoticed(db: Database, action: () => Promise<unknown>) {
  const fields =
    '{.metadata.name},{.metadata.deletionTimestamp},{.status.conditions[?(@.type=="Ready")].status}{"\\n"}';
  const selector = ['-n', db.namespace, '-l', 'app.kubernetes.io/component=cratedb'];
  const watch = spawn('kubectl', ['get', 'pods', ...selector, '--watch', '-o', `jsonpath=${fields}`]);
  const [down, together] = [new Set<string>(), [] as string[]];
  createInterface(watch.stdout).on('line', (line) => {
    const [name = '', deleted, ready] = line.split(',');
    if (deleted || ready !== 'True') down.add(name);
    else down.delete(name);
    if (down.size > 1) together.push(`${new Date().toISOString()} ${[...down].join(' and ')}`);
  });
  try {
    await acrossStops(db, action);
    expect(together).toEqual([]);
    expect(watch.exitCode).toBeNull();
  } finally {
    watch.kill();
  }
}

export const versions = (db: Database) =>
  until('the versions', () => db.column("SELECT DISTINCT version['number'] FROM sys.nodes ORDER BY 1"));

/** The pods that are not the same as `before`, in the order in which they were created. */
export async function replacedSince(db: Database, before: Record<string, string>) {
  return (await db.pods())
    .filter(({ metadata }) => !before[metadata.name]?.startsWith(metadata.uid))
    .sort((a, b) => a.metadata.creationTimestamp.localeCompare(b.metadata.creationTimestamp))
    .map(({ metadata }) => metadata.name as string);
}

export const awaitsApproval = (db: Database, pod: string) =>
  until(`${pod} to wait for the approval`, async () =>
    (await db.kubectl('logs', pod)).startsWith('Waiting for the upgrade to be approved'),
  );
