import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repairQuorum } from '../../../lib/on-call/quorum';
import { fakeCall } from '../../support/on-call';
import { objectsUnder, RELEASED } from '../../support/released';
import { find, render } from '../../support/render';

const pod = (ordinal: number) => `crate-data-hot-db-${ordinal}`;

/** What the tool prints for the disk of a node, in a cluster of five voters with one table of three shards. */
const disk = (node: number, { term = 3, version = 10, held = [node], cluster = 'old' } = {}) => [
  `disk node n${node}`,
  `disk cluster ${cluster}`,
  `disk state ${term} ${version}`,
  ...[0, 1, 2, 3, 4].map((voter) => `disk voter n${voter}`),
  `disk index uuid 3 [${held.join(',')}] iot..partitioned.readings.04132`,
  'disk end',
];
const BLANK = ['disk node new', 'disk state 0 0', 'disk end'];

function stopped(disks: Record<string, string[]>, spec: any = {}, objects?: any[], name?: string) {
  const world = fakeCall({ suspended: true, nodes: { data: [{ replicas: 5 }] }, ...spec }, objects, name);
  for (const each of Object.keys(disks))
    for (const volume of ['data0', 'data1'])
      world.objects.push({
        kind: 'PersistentVolumeClaim',
        metadata: { name: `${volume}-${each}` },
        status: { phase: 'Bound' },
      });
  const runOf = ({ spec: { template } }: any) => ({
    command: template.spec.containers[0].command[4],
    on: template.spec.volumes.at(-1).persistentVolumeClaim.claimName.replace(/^data\d-/, ''),
  });
  world.fate = (job) => {
    const log = disks[runOf(job).on]!;
    return { exitCode: log.includes('disk end') ? 0 : 1, log };
  };
  return {
    world,
    repair: async (options: object = {}): Promise<any> =>
      (await repairQuorum(world.call, { seconds: 60, ask: async () => 'db', ...options })).data,
    changes: () =>
      world.jobs.map(runOf).flatMap(({ command, on }) => (command === 'inspect' ? [] : `${command} ${on}`)),
  };
}

const TWO_LEFT = { [pod(0)]: disk(0, { term: 2, version: 99 }), [pod(1)]: disk(1), [pod(2)]: BLANK };

test('the newest term wins, the other disks with data are detached, and lost shards are named first', async () => {
  const { repair, changes, world } = stopped(TWO_LEFT);
  let shown;
  const ask = async () => ((shown = [world.told.at(-1), changes()]), 'db');
  expect(await repair({ ask })).toMatchObject({ repaired: true, survivor: pod(1) });
  expect(shown).toEqual([expect.stringMatching(/db-4 +yes +no claim[^]*Lost: 1 of 3 shards of iot.readings\./), []]);
  expect([changes(), world.left()]).toEqual([[`unsafe-bootstrap ${pod(1)}`, `detach-cluster ${pod(0)}`], []]);
});

test('within a term the newest version wins, and another survivor gets a warning', async () => {
  const { repair, world } = stopped({ [pod(0)]: disk(0), [pod(1)]: disk(1, { version: 11 }) });
  expect((await repair({ dryRun: true })).survivor).toBe(pod(1));
  expect((await repair({ survivor: pod(0) })).survivor).toBe(pod(0));
  expect(world.told.join()).toContain(`${pod(1)} has a newer state`);
});

test.each([
  ['another answer', TWO_LEFT, { ask: async () => 'yes' }, "That is not the cluster's name"],
  ['no answer', TWO_LEFT, { ask: async () => '' }, "That is not the cluster's name"],
  ['a blank survivor', TWO_LEFT, { survivor: pod(2) }, 'cannot be the survivor'],
  ['only blank disks', { [pod(0)]: BLANK }, {}, 'Start afresh'],
  ['disks of two clusters', { [pod(0)]: disk(0), [pod(1)]: disk(1, { cluster: 'new' }) }, {}, 'Choose with --survivor'],
  [
    'an unreadable disk',
    { ...TWO_LEFT, [pod(3)]: ['CorruptIndexException: x'] },
    {},
    new RegExp(
      `${pod(3)} cannot be read.* annotate --overwrite pvc data0-${pod(3)} \\S+=true && .* delete pvc data0-${pod(3)}$`,
    ),
  ],
])('nothing changes with %s', async (_, disks, options, message) => {
  const { repair, changes, world } = stopped(disks);
  await expect(repair(options)).rejects.toThrow(message);
  expect([changes(), world.left()]).toEqual([[], []]);
});

test('nothing changes in a dry run, or when the disks hold a quorum', async () => {
  const intact = stopped({ [pod(0)]: disk(0), [pod(1)]: disk(1), [pod(2)]: disk(2) });
  const dry = stopped(TWO_LEFT);
  expect([(await intact.repair()).repaired, (await dry.repair({ dryRun: true })).repaired]).toEqual([false, false]);
  expect([...intact.changes(), ...dry.changes()]).toEqual([]);
});

test('a cluster that stopped while its votes moved is told to give them back, and not to start afresh', async () => {
  const master = 'crate-master-db-0';
  const nodes = (drain: number) => ({ nodes: { master: { drain }, data: [{ replicas: 5 }] } });
  const two = { [pod(0)]: disk(0), [pod(1)]: disk(1) };
  const three = { ...two, [pod(2)]: disk(2) };
  for (const [disks, next] of [
    [{ ...three, [master]: BLANK }, 'remove suspended'],
    [{ ...three, [master]: disk(9) }, 'remove suspended'],
    [two, 'run this command again'],
  ] as const) {
    const { repair, changes } = stopped(disks, nodes(0));
    await expect(repair()).rejects.toThrow(new RegExp(`The votes have not left ${pod(0)}.* Then ${next}`));
    expect(changes()).toEqual([]);
  }
  expect((await stopped(three, nodes(3)).repair()).repaired).toBe(false);
  expect(await stopped(two, nodes(3)).repair()).toMatchObject({ repaired: true, survivor: pod(0) });
  expect(await stopped({ ...two, [master]: disk(4) }, nodes(0)).repair()).toMatchObject({ survivor: master });
});

test('it acts only while the cluster is suspended and has no pod, also after the question', async () => {
  await expect(stopped(TWO_LEFT, { suspended: false }).repair()).rejects.toThrow('is not suspended');

  const stopping = stopped(TWO_LEFT);
  const { labels } = find(stopping.world.objects, 'StatefulSet').spec.template.metadata;
  stopping.world.objects.push({ kind: 'Pod', metadata: { name: pod(0), labels } });
  await expect(stopping.repair()).rejects.toThrow('still has 1 pod');

  const { repair, changes, world } = stopped(TWO_LEFT);
  const ask = async () => ((find(world.objects, 'StatefulSet').spec.replicas = 5), 'db');
  await expect(repair({ ask })).rejects.toThrow('is not suspended');
  expect(changes()).toEqual([]);
});

test('a failure halfway says how to finish', async () => {
  const { repair, world } = stopped(TWO_LEFT);
  const { fate } = world;
  world.fate = (job) =>
    JSON.stringify(job).includes('detach-cluster') ? { exitCode: 1, log: ['ERROR: x'] } : fate(job);
  await expect(repair()).rejects.toThrow(`detach-cluster failed on ${pod(0)}: ERROR: x`);
  expect([world.told.at(-1), world.left()]).toEqual([expect.stringContaining(`--survivor ${pod(1)}`), []]);
});

test('a claim that a scale-down left behind is no survivor', async () => {
  const { repair } = stopped({ [pod(0)]: disk(0), [pod(7)]: disk(1, { term: 9 }) });
  expect((await repair()).survivor).toBe(pod(0));
});

test('a restoreSnapshot that would run again is named', async () => {
  const spec = { cluster: { restoreSnapshot: { snapshot: 'latest' } }, backups: { volume: { claimName: 'b' } } };
  const { repair, world } = stopped(TWO_LEFT, spec);
  await repair();
  expect(world.told.join()).toContain('restoreSnapshot would run again');
});

test.for([
  ['6.4.3', 'docker.io/library/eclipse-temurin:25-jdk'],
  ['6.5.0', 'docker.io/library/eclipse-temurin:26-jdk'],
])('the tool for %s runs on %s', async ([version, image]) => {
  const { repair, world } = stopped({ [pod(0)]: disk(0) }, { suspended: true, cluster: { version } });
  await repair({ dryRun: true });
  expect(world.jobs[0].spec.template.spec.containers[0].image).toBe(image);
});

test("the pod has all of the node's disks and its identity, and is no node to a Service", async () => {
  const spec = { suspended: true, nodes: { data: [{ nodepool: 'shared', resources: { disk: { count: 2 } } }] } };
  const { repair, world } = stopped({ [pod(0)]: disk(0) }, spec);
  await repair({ dryRun: true, jdkImage: 'mirror/jdk' });
  const node = find(render(spec), 'StatefulSet').spec.template.spec;
  const { metadata, spec: repairPod } = world.jobs[0].spec.template;
  expect(repairPod).toMatchObject({
    securityContext: node.securityContext,
    tolerations: node.tolerations,
    initContainers: [{ image: node.containers[0].image }],
    containers: [{ image: 'mirror/jdk', command: expect.arrayContaining(['/data/data0,/data/data1']) }],
  });
  expect(repairPod.containers[0].volumeMounts.slice(2)).toEqual(node.containers[0].volumeMounts.slice(0, 2));
  expect(metadata.labels['app.kubernetes.io/component']).toBe('repair');
});

test("it reads the groups and data path of 0.1.0's manifests", async () => {
  const objects = objectsUnder(join(RELEASED, '0.1.0/rendered/data/smallest'));
  const set = find(objects, 'StatefulSet');
  set.spec.replicas = 0;
  const { repair, world } = stopped({ [`${set.metadata.name}-0`]: disk(0) }, {}, objects, 'smallest');
  expect((await repair({ ask: async () => 'smallest' })).repaired).toBe(true);
  expect(world.jobs[1].spec.template.spec.containers[0].command.slice(4)).toEqual(['unsafe-bootstrap', '/data/data0']);
});
