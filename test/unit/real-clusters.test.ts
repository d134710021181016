/** What the pods need on infrastructure that the lab does not have. */
import { describe, expect, test } from 'vitest';
import { run } from '../support/process';
import { find, ids, render } from '../support/render';
import { workspace } from '../support/workspace';

const nodePod = (spec: any = {}) => find(render(spec), 'StatefulSet').spec.template;
const topology = (cluster: any) => find(render({ cluster }), 'ConfigMap', 'crate-topology-db').data;
const backups = { volume: { claimName: 'backups' } };

test('every default image names its registry, and none is built on musl', () => {
  const images = JSON.stringify(render({ backups }).map(({ spec }) => spec)).match(/(?<="image":")[^"]+/g)!;
  expect(images).toHaveLength(7);
  for (const image of images) expect(image).toMatch(/^docker\.io\/library\/(?!.*alpine)/);
});

test("Node gets documented heap limits only, which follow the container's limit", () => {
  const flags = (spec: any) => nodePod(spec).spec.initContainers[0].command.slice(1, -1);
  expect(flags({})).toEqual(['--max-semi-space-size=1', '--max-old-space-size=48']);
  expect(flags({ sidecar: { resources: { limits: { memory: '1Gi' } } } })).toContain('--max-old-space-size=512');
});

test('a held group keeps the runtime ConfigMap through a switch to sidecar.image', () => {
  const objects = (hold: boolean) => ids(render({ sidecar: { image: 'example.com/cc' }, nodes: { data: [{ hold }] } }));
  const added = objects(true).filter((id) => id.startsWith('ConfigMap/') && !objects(false).includes(id));
  expect(added).toEqual(['ConfigMap/crate-runtime-db']);
});

test('pods say whether they are safe to evict, and a group can say otherwise', () => {
  const key = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
  const pods = [
    nodePod(),
    find(render(), 'Job').spec.template,
    nodePod({ nodes: { data: [{ annotations: { [key]: 'true' } }] } }),
  ];
  expect(pods.map(({ metadata }) => metadata.annotations[key])).toEqual(['false', 'true', 'true']);
});

test('no CronJob waits for a Job that never ends', () => {
  const cronJobs = render({ backups }).filter(({ kind }) => kind === 'CronJob');
  expect(cronJobs.map(({ spec }) => spec.concurrencyPolicy)).toEqual(['Replace', 'Replace', 'Replace']);
});

describe('the pause before a stop', () => {
  test.for<[object, string]>([
    [{}, '45'],
    [{ exposure: 'traefik' }, '4'],
    [{ stopGracePeriodSeconds: 60 }, '20'],
    [{ stopPauseSeconds: 120 }, '120'],
  ])('with %j is %s s', ([cluster, seconds]) => {
    expect(topology(cluster).CRATE_STOP_PAUSE).toBe(seconds);
  });

  test('and the rebuild delay restart nothing', () => {
    expect(nodePod({ cluster: { exposure: 'clusterip', stopPauseSeconds: 9, rebuildDelaySeconds: 0 } })).toEqual(
      nodePod(),
    );
  });
});

test.for([
  ['65530', '262144'],
  ['2566080', '2566080'],
])("memoryMapping: sysctl takes a host's limit of %s to %s, and never lowers it", async ([before, after]) => {
  const { cwd, read } = workspace({ limit: `${before}\n` });
  const [, , script] = nodePod({ cluster: { memoryMapping: 'sysctl' } }).spec.initContainers[0].command;
  const harmless = script.replaceAll('/proc/sys/vm/max_map_count', 'limit');
  expect(harmless).not.toContain('/proc');
  await run('sh', ['-c', harmless], { cwd });
  expect(read('limit')).toBe(`${after}\n`);
});

describe('the certificate', () => {
  const long = `${'a'.repeat(60)}.example.com`;
  const certificate = (dnsNames?: string[], nodeToNode = false) =>
    find(
      render({ cluster: { ssl: { certManager: { issuerRef: { name: 'i' }, dnsNames }, nodeToNode } } }),
      'Certificate',
    ).spec;

  test('has a common name from among its host names, as a public issuer demands', () => {
    expect([certificate().commonName, certificate([long, 'db.example.com']).commonName]).toEqual([
      'crate-db',
      'db.example.com',
    ]);
  });

  test('has a subject even when every name is too long for one', () => {
    expect([certificate([long]).commonName, certificate([long]).subject]).toEqual([
      undefined,
      { organizations: ['CrateDB'] },
    ]);
    expect(certificate([long], true).commonName).toBe('crate-db');
  });
});
