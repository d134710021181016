import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { attempt, until } from '../support/process';
import { database } from './support/database';
import { applyObjects, CRATEDB, kubectl, suite } from './support/lab';
import { green, status } from './support/observe';
import { trustingGroup, underTraffic } from './support/traffic';

const POD = 'crate-data-hot-db-0';
const CLAIM = `data0-${POD}`;
const CLASS = 'auto-grow';

/** Adds two thirds of the first size a minute, until told to stop. Each second it prints the disk's size and how full it is. */
const STEADY_FILLER = `cd /data/data0; written=0
  while [ ! -e stop ]; do
    head -c $((SECONDS * 570 - written))K /dev/zero >>filler; written=$(($(stat -c %s filler) / 1024))
    df -m --output=size,pcent . | tail -n 1; sleep 1
  done`;

/** The lab's provider gives every size. This keeps it from reporting one of 500Mi in the namespace. */
function providerLimit(namespace: string) {
  const [apiVersion, metadata] = ['admissionregistration.k8s.io/v1', { name: CLASS }];
  const resources = ['persistentvolumes', 'persistentvolumeclaims/status'];
  const expression = `object.kind == 'PersistentVolume'
    ? !has(object.spec.claimRef) || object.spec.claimRef.namespace != '${namespace}' || object.spec.capacity.storage != '500Mi'
    : request.namespace != '${namespace}' || !has(object.status.capacity) || object.status.capacity.storage != '500Mi'`;
  const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['UPDATE'], resources }];
  const policy = { failurePolicy: 'Ignore', matchConstraints: { resourceRules }, validations: [{ expression }] };
  const binding = { policyName: CLASS, validationActions: ['Deny'] };
  return [
    { apiVersion, kind: 'ValidatingAdmissionPolicy', metadata, spec: policy },
    { apiVersion, kind: 'ValidatingAdmissionPolicyBinding', metadata, spec: binding },
  ];
}

suite('a disk with autoGrow', CRATEDB, () => {
  const group = trustingGroup({ replicas: 1 });
  const disk = { size: '50Mi', storageClass: CLASS, autoGrow: { upTo: '250Mi' } };
  // The lab's disks count as memory.
  Object.assign(group.resources, { disk, limits: { memory: '1536Mi' } });
  const db = database('grow', { nodes: { data: [group] }, tasks: { cron: '* * * * *' } });

  const inPod = (script: string) =>
    attempt('kubectl', ['-n', db.namespace, 'exec', POD, '-c', 'crate', '--', 'bash', '-c', script]);
  const sizes = async () => {
    const { spec, status: has } = await db.get('pvc', CLAIM);
    return [spec.resources.requests.storage, has.capacity.storage];
  };
  const putClass = (allowVolumeExpansion: boolean) =>
    applyObjects([
      {
        apiVersion: 'storage.k8s.io/v1',
        kind: 'StorageClass',
        metadata: { name: CLASS },
        provisioner: 'kubernetes.io/no-provisioner',
        allowVolumeExpansion,
      },
    ]);
  /** Writes what a CSI resizer would. */
  const report = (fields: object) =>
    db.kubectl('patch', 'pvc', CLAIM, '--subresource=status', '--type=merge', '-p', JSON.stringify({ status: fields }));
  /** Waits for the commit's Job to fail for this reason, and gives the retry that status prints. */
  async function failsWith(reason: RegExp) {
    expect(await db.jobResult(undefined, 90)).toBe('Failed');
    const text = await status(db);
    expect(text).toMatch(reason);
    return () => db.kubectl('delete', 'job', /delete job (\S+), and apply/.exec(text)![1]!).then(() => db.apply());
  }

  beforeAll(async () => {
    await Promise.all([putClass(true), applyObjects(providerLimit(db.namespace))]);
    await db.deploy();
  });
  afterAll(() => kubectl(['delete', 'storageclass,validatingadmissionpolicy,validatingadmissionpolicybinding', CLASS]));

  test('fills steadily, grows twice by its CronJob alone, and never blocks a write', async () => {
    const before = await db.incarnations();
    let seen: number[][] = [];
    const failures = await underTraffic(db, async () => {
      // The disk lasts a minute and a half, so it starts to fill at about the time of a run.
      await sleep((65_000 - (Date.now() % 60_000)) % 60_000);
      const filling = inPod(STEADY_FILLER);
      await until('the second growth', async () => (await sizes())[1] === '250Mi', 330)
        .then(() => sleep(2000))
        .finally(() => inPod('touch /data/data0/stop'));
      seen = (await filling).stdout
        .trim()
        .split('\n')
        .map((line) => line.match(/\d+/g)!.map(Number));
    });
    const fullest = Math.max(...seen.map(([, percent]) => percent!));
    console.log(`At its fullest, the disk was at ${fullest}%`);
    expect([...new Set(seen.map(([size]) => size))]).toEqual([50, 200, 250]);
    expect(fullest).toBeLessThan(90);
    expect(failures).toEqual([]);
    expect(await db.incarnations()).toEqual(before);
  });

  test('reaches its cap, meets three refusals, and each printed remedy leads on', async () => {
    await db.kubectl('patch', 'cronjob', 'crate-converge-db', '-p', '{"spec": {"suspend": true}}');
    const failures = await underTraffic(db, async () => {
      await inPod('cd /data/data0; head -c $((196 - $(df -m --output=used . | tail -n 1)))M /dev/zero >>filler');
      expect(await db.runTask('converge')).toMatchObject({
        result: 'Complete',
        log: expect.stringContaining('autoGrow.upTo allows no more'),
      });
      const json = JSON.parse((await db.command('status', '--format', 'json')).stdout);
      expect(JSON.stringify(json)).toMatch(/"id":"disk-near-cap"[^}]*autoGrow.upTo: 500Mi/);

      await putClass(false);
      disk.autoGrow.upTo = '500Mi';
      await db.commit();
      let retry = await failsWith(/\[task-failed\].*Set allowVolumeExpansion on the class/);

      await putClass(true);
      await db.kubectl('create', 'quota', 'disks', '--hard=requests.storage=300Mi');
      await until('the quota to hold', async () => (await db.get('quota', 'disks')).status.used);
      await retry();
      retry = await failsWith(/\[task-failed\].*exceeded quota.*Raise that limit/);

      await db.kubectl('patch', 'quota', 'disks', '-p', '{"spec": {"hard": {"requests.storage": "1Gi"}}}');
      await retry();
      await until('the wait', async () => /is growing to 500Mi/.test((await db.record('last-converge')).message), 60);
      expect(await sizes()).toEqual(['500Mi', '250Mi']);
      await report({
        allocatedResources: { storage: '500Mi' },
        allocatedResourceStatuses: { storage: 'ControllerResizeInfeasible' },
        conditions: [{ type: 'ControllerResizeError', status: 'True', message: 'the largest volume has 400Mi' }],
      });
      await failsWith(/\[task-failed\].*the largest volume has 400Mi.*lower autoGrow.upTo/);

      disk.autoGrow.upTo = '400Mi';
      await db.deploy();
      expect(await sizes()).toEqual(['400Mi', '400Mi']);
      await report({ allocatedResources: null, allocatedResourceStatuses: null, conditions: null });
      expect(await status(db)).toMatch(/matches its manifests(?![^]*near)[^]*Disks of hot: 400Mi/);
    });
    expect(failures).toEqual([]);
  });

  test('full to the last byte at its cap, it grows with a higher one although its node has left', async () => {
    expect((await inPod('cat /dev/zero >>/data/data0/filler')).stderr).toContain('No space left on device');
    await until('CrateDB to notice', async () => (await db.kubectl('logs', POD)).includes('No space left'), 60);
    const remedy = async () => /\[disk-full\].*\n.*autoGrow.upTo: (\w+)/.exec(await status(db))?.[1];
    disk.autoGrow.upTo = await until('status to name it', remedy, 60);
    await db.deploy();
    expect(await sizes()).toEqual(['800Mi', '800Mi']);
    await green(db);
  });
});
