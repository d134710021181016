import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatPath } from '../../../lib/base/problem';
import { renderCluster } from '../../../lib/render';
import { patchProblems } from '../../../lib/verify';
import { file, find, problems } from '../../support/render';
import { knobs, SEED, specOf } from '../../support/specs';

const AWARENESS = 'cluster.routing.allocation.awareness.attributes';

const said = (severity: 'error' | 'warning', spec: any) =>
  problems(severity, { ...spec, cluster: { exposure: 'clusterip', ...spec.cluster } });
const group = (fields: object) => ({ nodes: { data: [fields] } });
const crate = (fields: object, pod = {}) => ({ spec: { ...pod, containers: [{ name: 'crate', ...fields }] } });

test('the objects that render does not stop to judge would pass', () => {
  fc.assert(
    fc.property(knobs, (k) => {
      const { cluster, objects } = renderCluster(file(specOf({ ...k, podTemplate: undefined })));
      fc.pre(cluster !== undefined);
      // With no originals, every object counts as changed.
      expect(objects.flatMap((object) => patchProblems(cluster, object, undefined))).toEqual([]);
    }),
    { seed: SEED, numRuns: 60 },
  );
});

describe('objects that were changed after the render', () => {
  function afterChange(kind: string, change: (object: any) => unknown, spec = {}) {
    const { cluster, objects } = renderCluster(file(spec));
    const original = find([...objects], kind);
    const changed = structuredClone(original);
    change(changed);
    return patchProblems(cluster, changed, original).map(({ severity, path }) => {
      return `${severity} ${String(path[0]).split('/')[0]} ${formatPath(path.slice(1))}`;
    });
  }
  const POD = 'spec.template.spec';

  test.for<[string, (object: any) => unknown, string]>([
    ['StatefulSet', (o) => (o.spec.replica = 5), 'spec.replica'],
    ['StatefulSet', (o) => (o.spec.minReadySeconds = '5'), 'spec.minReadySeconds'],
    ['StatefulSet', (o) => delete o.spec.volumeClaimTemplates, `${POD}.containers[0].volumeMounts[0].name`],
    ['StatefulSet', (o) => (o.spec.template.spec.containers[0].image = 'crate'), `${POD}.containers[0].image`],
    ['StatefulSet', (o) => (o.spec.selector.matchLabels.a = 'b'), 'spec.template.metadata.labels.a'],
    ['StatefulSet', (o) => delete o.spec, 'spec'],
    ['Job', (o) => (o.spec.backoffLimit = -1), 'spec.backoffLimit'],
    ['CronJob', (o) => (o.spec.concurrencyPolicy = 'forbid'), 'spec.concurrencyPolicy'],
    ['Service', (o) => o.spec.ports.splice(1, 0, { ...o.spec.ports[0], port: 1 }), 'spec.ports[1].name'],
    ['ConfigMap', (o) => (o.data = { a: 1 }), 'data.a'],
    ['ConfigMap', (o) => (o.data = { a: 'ä'.repeat(2 ** 19 + 1) }), 'data'],
  ])('%s: %s', ([kind, change, path]) => {
    expect(afterChange(kind, change)).toEqual([`error ${kind} ${path}`]);
  });

  test('a custom resource is judged by its metadata', () => {
    const change = (o: any) => Object.assign(o, { spec: { any: 1 }, metadata: { ...o.metadata, labels: { a: 1 } } });
    expect(afterChange('PodMonitor', change, { monitoring: { podMonitor: true } })).toEqual([
      'error PodMonitor metadata.labels.a',
    ]);
  });

  test("a harmless change is quiet, and does not repeat the render's warnings", () => {
    const spec = group({ podTemplate: crate({ image: 'crate:6.3.6' }) });
    expect(afterChange('StatefulSet', (o) => (o.spec.minReadySeconds = 5), spec)).toEqual([]);
  });
});

describe('the path', () => {
  test('leads to the group, and to the entry as the user ordered it', () => {
    const env = [{ name: 'A', value: 1 }];
    const containers = [
      { name: 'logs', image: 'logs' },
      { name: 'crate', env },
    ];
    expect(
      said('error', { nodes: { master: {}, data: [{}, { name: 'b', podTemplate: { spec: { containers } } }] } }),
    ).toEqual([expect.stringContaining('spec.nodes.data[1].podTemplate.spec.containers[1].env[0].value: ')]);
  });

  test('leads to an entry that cannot be merged', () => {
    expect(said('error', group({ podTemplate: crate({ env: [{ name: 'A' }, { value: 'b' }] }) }))).toEqual([
      expect.stringContaining('podTemplate.spec.containers[0].env[1]: is an entry with no name'),
    ]);
  });
});

describe('the data', () => {
  const mount = (name: string, mountPath: string, more = {}) => crate({ volumeMounts: [{ name, mountPath, ...more }] });

  test('is guarded on every disk, and under an adopted path', () => {
    const second = { resources: { disk: { count: 2 } }, podTemplate: mount('crate-tmp', '/data/data1') };
    const adopted = { adopt: { dataPath: 'data' }, podTemplate: mount('crate-tmp', '/data/data0/data') };
    for (const fields of [second, adopted])
      expect(said('error', group(fields))).toEqual([expect.stringContaining('would empty the node')]);
  });

  test('is guarded beside a field that may be newer', () => {
    const podTemplate = mount('crate-tmp', '/data/data0', { quantumSafe: true });
    expect(said('error', group({ podTemplate }))).toEqual([expect.stringContaining('would empty the node')]);
  });
});

test("tolerations that drop the shared pool's own are warned of", () => {
  const podTemplate = { spec: { tolerations: [{ key: 'storage', operator: 'Exists' }] } };
  expect(said('warning', group({ nodepool: 'shared', podTemplate }))).toEqual([
    expect.stringContaining('replaces the toleration of nodepool: shared'),
  ]);
});

describe('awareness', () => {
  const racks = (...settings: object[]) => ({
    cluster: { settings: { [AWARENESS]: 'rack' } },
    nodes: { master: {}, data: settings.map((each, i) => ({ name: `g${i}`, settings: each })) },
  });
  const rack = { 'node.attr.rack': 'one' };

  test('is quiet when every data node has the attribute', () => {
    expect([...said('error', racks(rack, rack)), ...said('warning', racks(rack, rack))]).toEqual([]);
  });

  test('warns of a group that would get no shard', () => {
    expect(said('warning', racks(rack, {}))).toEqual([expect.stringContaining('"g1" lack node.attr.rack')]);
  });

  test.for([
    { cluster: { settings: { [AWARENESS]: 'node_name, rack' } } },
    { cluster: { settings: { [AWARENESS]: ['node_name', 'rack'] } } },
    group({ settings: { [AWARENESS]: 'rack' } }),
  ])('refuses an attribute that no node has: %j', (spec) => {
    expect(said('error', spec)).toEqual([expect.stringContaining('no data node has node.attr.rack')]);
  });
});

describe('size', () => {
  const users = (count: number) => ({
    users: Array.from({ length: count }, (_, i) => ({
      name: `user${i}`,
      password: { secretKeyRef: { name: 'users', key: `user${i}` } },
      grants: Array.from({ length: 20 }, (_, j) => ({ privileges: ['DQL'], schema: `schema${j}` })),
    })),
  });

  test("the tasks' ConfigMap grows with the users", () => {
    expect(said('warning', users(10))).toEqual([]);
    expect(said('warning', users(150))).toEqual([expect.stringMatching(/^spec\.users: .*client-side apply fails/)]);
    expect(said('error', users(800))).toEqual([expect.stringMatching(/^spec\.users: .*Kubernetes allows 1024/)]);
  });

  test("a pod's annotations have a limit", () => {
    expect(said('error', group({ annotations: { note: 'a'.repeat(2 ** 18) } }))).toEqual([
      expect.stringMatching(/^spec\.nodes\.data\[0\]: the annotations of the pods/),
    ]);
  });
});
