/** The real scheduler places pods that have the nodes' labels and placement, and that never start. */
import { afterEach, expect, test } from 'vitest';
import { ZONE_LABEL } from '../../lib/kube/names';
import { run, until } from '../support/process';
import { database, labGroup } from './support/database';
import { applyObjects, HOSTS, kubectl, suite } from './support/lab';
import { status } from './support/observe';
import { scriptContainer } from './support/pods';

const TWO_GROUPS = { data: [labGroup({ name: 'hot' }), labGroup({ name: 'cold', replicas: 1 })] };
const MASTERS = { master: labGroup(), data: [labGroup({ replicas: 4 })] };
const FIVE_VOTERS = { data: [labGroup({ name: 'hot', replicas: 5 }), labGroup({ name: 'cold', replicas: 2 })] };

/** The kubelet waits for the ConfigMap for ever, so the pod takes room and no work. */
const idle = (requests: object) => ({
  terminationGracePeriodSeconds: 0,
  containers: [
    { ...scriptContainer('idle'), resources: { requests }, volumeMounts: [{ name: 'never', mountPath: '/never' }] },
  ],
  volumes: [{ name: 'never', configMap: { name: 'never' } }],
});

suite('the scheduler', {}, () => {
  const db = database('scheduling', { cluster: { version: '6.4.1' }, rollout: 'rolling' });
  let sets: any[] = [];

  /** For each group, how many of its pods each host has, most first. It waits until all have a host. */
  const spread = () =>
    until('every pod to have a host', async () => {
      const pods = (await db.pods()).filter((pod) => pod.spec.nodeName && !pod.metadata.deletionTimestamp);
      if (pods.length < sets.reduce((sum, set) => sum + set.spec.replicas, 0)) return undefined;
      const count = (set: any, name: string) =>
        pods.filter(({ metadata, spec }) => metadata.name.startsWith(set.metadata.name) && spec.nodeName === name);
      const counts = (set: any) => HOSTS.map((name) => count(set, name).length).sort((a, b) => b - a);
      return Object.fromEntries(
        sets.map((set) => [set.metadata.labels['cloud.crate.io/node-name'], counts(set).join(' ')]),
      );
    });

  /** `zoneLabel` takes the place of the zone's label, to stand for hosts that are labelled otherwise. */
  async function start(name: string, nodes: object, zoneLabel = ZONE_LABEL) {
    Object.assign(db, { name }).spec.nodes = nodes;
    await run('rm', ['-rf', `${db.folder}/rendered`]);
    sets = (await db.render()).filter(({ kind }) => kind === 'StatefulSet');
    for (const { spec } of sets) {
      const { affinity, topologySpreadConstraints, nodeSelector } = spec.template.spec;
      const placement = JSON.stringify({ affinity, topologySpreadConstraints, nodeSelector });
      spec.template.spec = {
        ...JSON.parse(placement.replaceAll(ZONE_LABEL, zoneLabel)),
        ...idle({ cpu: '50m', memory: '64Mi' }),
      };
      delete spec.volumeClaimTemplates;
    }
    await applyObjects(sets);
    return spread();
  }

  /** Takes that share of a host's processors, which makes the scheduler favour the others. */
  async function occupy(nodeName: string, share: number) {
    const { cpu, memory } = (await db.get('node', nodeName)).status.allocatable;
    const requests = {
      cpu: `${Math.floor(Number.parseInt(cpu) * (cpu.endsWith('m') ? 1 : 1000) * share)}m`,
      memory: `${Math.floor(Number.parseInt(memory) * 0.5)}Ki`,
    };
    const metadata = { name: 'ballast', namespace: db.namespace };
    const pod = { apiVersion: 'v1', kind: 'Pod', metadata, spec: { nodeName, ...idle(requests) } };
    await until('the namespace to take pods', () => applyObjects([pod]));
  }

  const restart = (...pods: string[]) => db.kubectl('delete', 'pod', ...pods, '--force');

  afterEach(async () => {
    await kubectl(['uncordon', ...HOSTS]);
    await db.kubectl('delete', 'statefulsets', '--all');
    await db.kubectl('delete', 'pods', '--all', '--force');
  });

  test.each([
    ['two groups', 'zones', TWO_GROUPS, ZONE_LABEL, { hot: '1 1 1' }],
    ['two groups', 'no-zone-labels', TWO_GROUPS, 'example.com/absent', { hot: '1 1 1' }],
    ['dedicated masters', 'one-zone', MASTERS, 'kubernetes.io/os', { master: '1 1 1', hot: '2 1 1' }],
    ['five voters', 'three-zones', FIVE_VOTERS, ZONE_LABEL, { hot: '2 2 1', cold: '1 1 0' }],
  ])('spreads %s evenly after every restart, though one host is busy: %s', async (_, name, nodes, label, even) => {
    await occupy('node-c', 0.75);
    expect(await start(name, nodes, label)).toMatchObject(even);
    const pods: string[] = (await db.pods()).map(({ metadata }) => metadata.name);
    for (const batch of [...pods.map((pod) => [pod]), pods, pods.slice(0, 2), pods.slice(-3), pods]) {
      await restart(...batch);
      expect(await spread(), `after a restart of ${batch.join(', ')}`).toMatchObject(even);
    }
  });

  test('starts a cluster on a single host', async () => {
    await kubectl(['cordon', 'node-b', 'node-c']);
    expect(await start('single', MASTERS)).toEqual({ master: '3 0 0', hot: '4 0 0' });
  });

  test('leaves no pod waiting for a host that is full', async () => {
    await occupy('node-c', 0.99);
    expect(await start('full', FIVE_VOTERS)).toEqual({ hot: '3 2 0', cold: '1 1 0' });
  });

  test('doubles voters up while a host is cordoned, and the remedy of status parts them again', async () => {
    await kubectl(['cordon', 'node-c']);
    expect((await start('cordoned', TWO_GROUPS)).hot).toBe('2 1 0');
    await kubectl(['uncordon', 'node-c']);
    const [, remedy] = /\[quorum-on-one-host\].* it has 2 of 3 .*: kubectl (.*)/.exec(await status(db))!;
    await kubectl(remedy!.split(' '));
    expect((await spread()).hot).toBe('1 1 1');
    expect(await status(db)).not.toContain('quorum-on-one');
  });
});
