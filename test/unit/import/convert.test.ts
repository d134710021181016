import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { importCluster } from '../../../lib/import';
import { launchSettings } from '../../../lib/import/launch';
import type { Overrides } from '../../../lib/import/source';
import { renderCluster } from '../../../lib/render';
import { cli, ROOT, scratch } from '../../support/process';
import { find } from '../../support/render';
import { smallOperatorObjects } from '../../support/small-operator';

const FACTS = { clusterName: 'crate', dataPath: '/data/data' };

type Edit = (parts: { set: any; pod: any; crate: any; service: any; objects: any[] }) => unknown;

/** Imports the small operator's objects, after an edit. */
function imported(edit: Edit = () => {}, overrides: Overrides = FACTS) {
  const objects: any[] = JSON.parse(JSON.stringify(smallOperatorObjects()));
  const [set, service] = objects;
  const pod = set.spec.template.spec;
  edit({ set, pod, crate: pod.containers[0], service, objects });
  const { file, warnings } = importCluster(objects, overrides);
  const { spec } = file as any;
  return { file, spec, group: spec.nodes.data[0], warnings: warnings.join('\n') };
}

describe("the small operator's StatefulSet", () => {
  test('becomes the example, which keeps its names, claims and labels', () => {
    const { file } = imported();
    expect(file).toEqual(parse(readFileSync(join(ROOT, 'examples/imported.yaml'), 'utf8')));
    const objects = [...renderCluster(file).objects];
    const { spec } = find(objects, 'StatefulSet', 'simple');
    expect(spec.volumeClaimTemplates.map((claim: any) => claim.metadata.name)).toEqual(['data']);
    expect(spec.template.metadata.labels.app).toBe('simple');
    expect(spec.template.metadata.annotations['cloud.crate.io/crate-yml']).toContain('path.data: "/data/data0/data"');
    expect(find(objects, 'Service', 'simple').spec.type).toBe('ClusterIP');
    expect(find(objects, 'Service', 'simple-headless').spec.clusterIP).toBe('None');
  });

  test('warns of the new limit, the sysctl container and the password', () => {
    expect(imported().warnings).toMatch(/no memory limit.*1Gi[^]*initContainers\[init-sysctl\][^]*needs a password/);
  });

  test('has every unknown fact asked for at once', () => {
    expect(() => imported(({ crate }) => (crate.image = 'crate:latest'), {})).toThrow(
      /--crate-version[^]*--cluster-name[^]*--data-path/,
    );
  });
});

test("a chart's StatefulSet with one headless Service needs no option", () => {
  const { spec, group, warnings } = imported(({ set, crate, objects }) => {
    objects.splice(1, 1);
    set.spec.volumeClaimTemplates[0].spec.storageClassName = 'retain';
    crate.image = 'registry.example.com:5000/db/crate:6.3.6@sha256:0123';
    crate.args = ['-Ccluster.name=${CLUSTER}', '-Cpath.data=/data', '-Chttp.cors.enabled=true', '-Cprocessors="$CPUS"'];
    crate.env = [
      { name: 'CRATE_HEAP_SIZE', value: '1g' },
      { name: 'CLUSTER', value: 'charted' },
    ];
    crate.resources = { limits: { cpu: 1, memory: '3221225472' } };
  }, {});
  expect(spec.cluster).toEqual({
    version: '6.3.6',
    name: 'charted',
    imageRegistry: 'registry.example.com:5000/db/crate',
    exposure: 'clusterip',
    service: { discoveryName: 'simple-headless' },
    settings: { 'http.cors.enabled': 'true' },
  });
  expect(group.adopt.dataPath).toBe('.');
  expect(group.resources).toEqual({
    limits: { cpu: 1, memory: '3Gi' },
    heap: '1Gi',
    disk: { size: '1Gi', storageClass: 'retain' },
  });
  expect(warnings).toContain('not copied: processors.');
});

test.each(['crate', 'library/crate', 'docker.io/crate', 'docker.io/library/crate'])(
  '%s is the default image',
  (name) => {
    const { spec, warnings } = imported(({ crate }) => (crate.image = `${name}:6.4.1`));
    expect(spec.cluster.imageRegistry).toBeUndefined();
    expect(warnings).not.toContain('image');
  },
);

test('a NodePort Service and a balancer class are kept', () => {
  const nodePort = imported(({ service }) => {
    service.spec.type = 'NodePort';
    service.spec.ports[0].nodePort = 30420;
  });
  expect(find([...renderCluster(nodePort.file).objects], 'Service', 'simple').spec.type).toBe('NodePort');
  expect(nodePort.warnings).toContain('keeps its node ports only until it is created anew');
  const { spec } = imported(({ service }) =>
    Object.assign(service.spec, { type: 'LoadBalancer', loadBalancerClass: 'example.com/own' }),
  );
  expect(spec.cluster.service.loadBalancerClass).toBe('example.com/own');
});

test('settings are read from a shell script too', () => {
  const script = `# -Cold=1\nexec crate -Ca=1 \\\n "-Cb=x y" -C c='$(NAME)' -Cd=$(hostname -s) -Ce=\`id -u\`; true`;
  const container = { name: 'crate', command: ['sh', '-c', script], env: [{ name: 'NAME', value: 'n' }] };
  expect(Object.fromEntries(launchSettings(container))).toStrictEqual({
    a: '1',
    b: 'x y',
    c: 'n',
    d: undefined,
    e: undefined,
  });
});

describe('the data path', () => {
  test.each([
    ['/data', {}, '.'],
    ['/data/data/nodes/0', {}, 'data'],
    ['./a/b/', {}, 'a/b'],
    ['/data/x', { subPath: 'crate' }, 'crate/x'],
  ])('%s, mounted with %o, is %s', (dataPath, mount, expected) => {
    const { group } = imported(({ crate }) => Object.assign(crate.volumeMounts[0], mount), { ...FACTS, dataPath });
    expect(group.adopt.dataPath).toBe(expected);
  });

  test('picks the claim template, and the others are named', () => {
    const { group, warnings } = imported(({ set, crate }) => {
      set.spec.volumeClaimTemplates.push({ ...set.spec.volumeClaimTemplates[0], metadata: { name: 'fast' } });
      crate.volumeMounts.push({ name: 'fast', mountPath: '/data/data' });
      crate.args.push('-Cblobs.path=/data/data/files');
    });
    expect(group.adopt).toEqual({ statefulSet: 'simple', claimTemplate: 'fast', dataPath: '.', blobsPath: 'files' });
    expect(warnings).toContain('no longer mounted: data');
  });
});

test('a load balancer keeps its ranges, ports and annotations', () => {
  const annotations = { 'example.com/internal': 'true' };
  const { spec } = imported(({ service }) => {
    Object.assign(service.spec, { type: 'LoadBalancer', loadBalancerSourceRanges: ['10.0.0.0/8'] });
    service.spec.ports[0].port = 80;
    service.metadata.annotations = { ...annotations, 'meta.helm.sh/release-name': 'old' };
  });
  expect(spec.cluster).toMatchObject({ exposure: 'loadbalancer', allowedCIDRs: ['10.0.0.0/8'] });
  expect(spec.cluster.service.annotations).toEqual(annotations);
  expect(spec.ports).toEqual({ http: 80 });
});

test('without its Services, the names come from the options', () => {
  const { file, spec } = imported(({ objects }) => objects.splice(1), { ...FACTS, name: 'db', service: 'sql' });
  expect(file.metadata.name).toBe('db');
  expect(spec.cluster.service).toEqual({ name: 'sql', discoveryName: 'simple-headless' });
});

test('no secret reaches the file or a warning', () => {
  const reference = { secretKeyRef: { name: 's3', key: 'id' } };
  const { file, group, warnings } = imported(({ set, crate, service }) => {
    crate.args.push('-Cssl.http.enabled=true', '-Cssl.keystore_password=hunter2', '-Cdiscovery.ec2.secret_key=hunter2');
    crate.args.push('-Cnode.attr.token=$(PLAIN)', '-Cunknown.thing=hunter2', '-Cauth.host_based.config.1.user=hunter2');
    crate.env.push({ name: 'PLAIN', value: 'hunter2' }, { name: 'CRATE_JAVA_OPTS', value: '-Dx=hunter2' });
    crate.env.push({ name: 'AWS_ACCESS_KEY_ID', valueFrom: reference });
    set.spec.template.metadata.annotations = { note: 'hunter2' };
    service.metadata.annotations = { 'kubectl.kubernetes.io/last-applied-configuration': 'hunter2', token: 'hunter2' };
  });
  expect(JSON.stringify(file) + warnings).not.toContain('hunter2');
  expect(group.env).toEqual({ AWS_ACCESS_KEY_ID: reference });
  expect(warnings).toMatch(/It serves TLS[^]*ssl.keystore_password[^]*env\[PLAIN\][^]*env\[CRATE_JAVA_OPTS\]/);
});

test.each<[string, Edit, Overrides, RegExp]>([
  ['half a StatefulSet', ({ set }) => delete set.spec.template, {}, /incomplete or malformed/],
  ['no claims', ({ set }) => delete set.spec.volumeClaimTemplates, {}, /no claim template/],
  ['data beside the claim', () => {}, { dataPath: '/database' }, /not in a fixed folder.*mounted at: \/data\)/],
  ['a path out of the volume', () => {}, { dataPath: '../../x' }, /adopt.dataPath/],
  ['several data paths', () => {}, { dataPath: '/data/a,/data/b' }, /several data paths/],
  ['an unknown claim template', () => {}, { claimTemplate: 'disk' }, /--claim-template.*It has: data/],
  ['an unknown container', () => {}, { container: 'db' }, /--container.*It has: simple/],
  ['an unknown name', () => {}, { statefulSet: 'other' }, /Name one StatefulSet of: simple/],
  ['a headless client Service', () => {}, { service: 'simple-headless' }, /is headless/],
  ['dedicated masters', ({ crate }) => crate.args.push('-Cnode.data=false'), {}, /only one role/],
  ['a version that is too old', ({ crate }) => (crate.image = 'crate:5.0.0'), {}, /older than 5.6/],
  [
    'two client Services',
    ({ objects, service }) => objects.push({ ...service, metadata: { ...service.metadata, name: 'public' } }),
    {},
    /--service, with one of: simple, public/,
  ],
  [
    "the official operator's",
    ({ set }) => (set.metadata.labels['app.kubernetes.io/managed-by'] = 'crate-operator'),
    {},
    /import its CrateDB resource/,
  ],
])('refuses %s', (_, edit, overrides, message) => {
  expect(() => imported(edit, { ...FACTS, ...overrides })).toThrow(message);
});

describe('the command', () => {
  const args = ['import', '-f', '-', '--cluster-name', 'crate', '--data-path', 'data'];
  const input = stringify({ kind: 'List', items: smallOperatorObjects() });

  test('writes the file to stdout and the warnings to stderr', async () => {
    const { code, stdout, stderr } = await cli(args, { input });
    expect([code, parse(stdout)]).toEqual([0, imported().file]);
    expect(stderr).toMatch(/^warning: Every client needs a password/m);
  });

  test('reads a folder', async () => {
    const folder = scratch();
    smallOperatorObjects().forEach((object, i) => writeFileSync(join(folder, `${i}.json`), JSON.stringify(object)));
    writeFileSync(join(folder, 'NOTES.txt'), 'not: a: manifest');
    expect(parse((await cli(args.with(2, folder))).stdout)).toEqual(imported().file);
  });

  test('overwrites nothing', async () => {
    const output = join(scratch(), 'cluster.yaml');
    writeFileSync(output, 'mine');
    const { code, stderr } = await cli([...args, '-o', output], { input });
    expect([code, readFileSync(output, 'utf8')]).toEqual([1, 'mine']);
    expect(stderr).toContain('overwrites nothing');
  });

  test('does not quote a broken file', async () => {
    const { code, stderr } = await cli(args, { input: 'kind: Secret\npassword: hunter2: x\n' });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: <stdin>:2: /)]);
    expect(stderr).not.toContain('hunter2');
  });
});

describe('what really runs is written out', () => {
  const RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';

  test.for<[object, string[] | undefined]>([
    [{}, ['0.0.0.0/0']],
    [{ [RANGES]: '192.0.2.0/24' }, undefined],
  ])('a balancer with no ranges and the annotations %j gets %j', ([annotations, ranges]) => {
    const { file, spec } = imported(({ service }) => {
      service.spec.type = 'LoadBalancer';
      service.metadata.annotations = annotations;
    });
    const rendered = find([...renderCluster(file).objects], 'Service', 'simple');
    expect([spec.cluster.allowedCIDRs, rendered.spec.loadBalancerSourceRanges]).toEqual([ranges, ranges]);
  });

  const resource = (cluster: object = {}) => {
    const { spec, ...saved } = parse(readFileSync(join(ROOT, 'examples/from-operator.yaml'), 'utf8'));
    const users = [{ name: 'admin', password: { secretKeyRef: { name: 'admin', key: 'password' } } }];
    return { ...saved, spec: { ...spec, users, cluster: { ...spec.cluster, ...cluster } }, status: {} };
  };

  test("the official operator's resource keeps its open balancer and its administrators", () => {
    const { file, warnings } = importCluster([resource()]);
    const { cluster } = renderCluster(file);
    expect([cluster!.exposure.allowedCIDRs, cluster!.rollout.mode]).toEqual([['0.0.0.0/0'], 'rolling']);
    expect(cluster!.principals[0]!.privileges.map(({ type }) => type)).toEqual(['DQL', 'DML', 'DDL', 'AL']);
    expect(warnings).toEqual([expect.stringContaining('every address'), expect.stringContaining('admin an admin')]);
  });

  test.for([{ allowedCIDRs: ['192.0.2.0/24'] }, { exposure: 'traefik' }])('one with %j keeps that', (cluster) => {
    expect(importCluster([resource(cluster)]).file.spec.cluster).toEqual(resource(cluster).spec.cluster);
  });
});
