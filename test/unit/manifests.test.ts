import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { find, ids, problems, render } from '../support/render';
import { awkward, knobs, SEED, specOf } from '../support/specs';

const secret = { secretKeyRef: { name: 's', key: 'k' } };
const template = (spec: any) => find(render(spec), 'StatefulSet').spec.template;
const settings = (spec: any) => parse(template(spec).metadata.annotations['cloud.crate.io/crate-yml']);
const exposed = (cluster: any, platform?: string) => render({ cluster, platform });

test("the smallest file is three durable, authenticated nodes under the official operator's names", () => {
  const { spec } = find(render(), 'StatefulSet', 'crate-data-hot-db');
  expect(spec).toMatchObject({
    replicas: 3,
    selector: {
      matchLabels: {
        'app.kubernetes.io/component': 'cratedb',
        'app.kubernetes.io/name': 'db',
        'cloud.crate.io/node-name': 'hot',
      },
    },
    volumeClaimTemplates: [{ metadata: { name: 'data0' } }],
  });
  expect(spec.volumeClaimTemplates[0].spec).not.toHaveProperty('storageClassName');
  expect(settings({})).toMatchObject({
    'path.data': '/data/data0',
    'auth.host_based.config.0.address': '127.0.0.1',
    'auth.host_based.config.99.method': 'password',
  });
});

test("the operator's resources give heap, requests and disk", () => {
  const resources = { limits: { cpu: 1.5, memory: '4Gi' }, heapRatio: 0.25, disk: { size: '48GiB' } };
  const { spec } = find(render({ nodes: { data: [{ resources }] } }), 'StatefulSet');
  const [crate] = spec.template.spec.containers;
  const amounts = { cpu: '1500m', memory: '4Gi' };
  expect(crate.resources).toEqual({ limits: amounts, requests: amounts });
  expect(crate.env).toContainEqual({ name: 'CRATE_HEAP_SIZE', value: '1024m' });
  expect(spec.volumeClaimTemplates[0].spec.resources.requests.storage).toBe('48Gi');
});

test('run-time settings go to converge, and the rest into crate.yml', () => {
  const spec = { cluster: { settings: { 'stats.jobs_log_size': 5, 'node.sql.read_only': true } } };
  const config = JSON.parse(find(render(spec), 'ConfigMap', 'crate-tasks-db').data['config.json']);
  expect(config.settings).toEqual({ 'stats.jobs_log_size': '5' });
  expect(Object.keys(settings(spec)).filter((name) => !(name in settings({})))).toEqual(['node.sql.read_only']);
});

test("the sidecar's image starts Node as the pods do", () => {
  const entryPoint = /^ENTRYPOINT ([^]*)/m.exec(readFileSync('sidecar/Dockerfile', 'utf8'))![1]!;
  expect(JSON.parse(entryPoint.replaceAll('\\\n', ''))).toEqual(template({}).spec.initContainers[0].command);
});

test('the sidecar image takes the package version unless it has a tag, and replaces the ConfigMap', () => {
  const image = (name: string) => template({ sidecar: { image: name } }).spec.initContainers[0].image;
  expect(image('example.com:5000/cc')).toBe(`example.com:5000/cc:${require('../../package.json').version}`);
  expect(image('example.com/cc:1')).toBe('example.com/cc:1');
  expect(ids(render({ sidecar: { image: 'cc' } }))).not.toContain('ConfigMap/crate-runtime-db');
});

describe('exposure', () => {
  test("a platform's balancer annotations come with a balancer only", () => {
    const annotations = (exposure: string) =>
      Object.keys(find(exposed({ exposure }, 'aws'), 'Service', 'crate-db').metadata.annotations).join();
    expect(annotations('loadbalancer')).toContain('aws-load-balancer-type');
    expect(annotations('traefik')).not.toContain('aws');
  });

  test.for([[[]], [['192.0.2.1', '192.0.2.1/32']]])(
    'routes refer to the middleware exactly when it exists: %j',
    ([cidrs]) => {
      const objects = exposed({ exposure: 'traefik', allowedCIDRs: cidrs });
      const listed = cidrs!.length > 0;
      expect(find(objects, 'MiddlewareTCP')?.spec.ipAllowList.sourceRange).toEqual(
        listed ? ['192.0.2.1/32'] : undefined,
      );
      for (const name of ['crate-http-db', 'crate-pg-db']) {
        const [{ match, middlewares }] = find(objects, 'IngressRouteTCP', name).spec.routes;
        expect([match, middlewares]).toEqual(['HostSNI(`*`)', listed ? [{ name: 'cratedb-allow-db' }] : undefined]);
      }
    },
  );

  test.for([
    ['loadbalancer', 'Service', 'hostname'],
    ['clusterip', 'Service', 'internal-hostname'],
    ['traefik', 'IngressRouteTCP', 'hostname'],
    ['gateway', 'TCPRoute', 'hostname'],
  ])('with %s, external-dns finds the name on the %s', ([exposure, kind, key]) => {
    const service = { annotations: { 'example.com/note': 'on' } };
    const objects = exposed({ exposure, externalDNS: 'db.example.com', gateway: { name: 'e' }, service });
    const carrier = kind === 'Service' ? find(objects, kind, 'crate-db') : find(objects, kind!);
    expect(carrier.metadata.annotations[`external-dns.alpha.kubernetes.io/${key}`]).toBe('db.example.com');
    expect(find(objects, 'Service', 'crate-db').metadata.annotations).toMatchObject(service.annotations);
  });

  test.for([{ suspended: true }, { nodes: { master: {}, data: [{ replicas: 0 }] } }])('%j stops everything', (spec) => {
    const objects = render({ ...spec, cluster: { exposure: 'traefik', allowedCIDRs: ['192.0.2.1'] } });
    expect(ids(objects).filter((id) => /Job|TCP|Service\/crate-db/.test(id))).toEqual([]);
    expect(new Set(objects.flatMap(({ spec: { replicas } = {} }) => replicas ?? []))).toEqual(new Set([0]));
  });
});

test('whatever the spec: state is never pruned, no Secret has a value, and the tasks may touch named objects only', () => {
  fc.assert(
    fc.property(knobs, (k) => {
      const objects = render(specOf(k));
      for (const { kind, metadata, data } of objects) {
        const holdsState = kind === 'Secret' || metadata.name === 'crate-state-db';
        expect('cloud.crate.io/prune' in metadata.labels).toBe(!holdsState);
        expect(metadata.annotations['kustomize.toolkit.fluxcd.io/substitute']).toBe('disabled');
        if (holdsState)
          expect([data, metadata.annotations['kustomize.toolkit.fluxcd.io/prune']]).toEqual([undefined, 'disabled']);
      }
      const { rules } = find(objects, 'Role');
      for (const rule of rules) expect(rule.resourceNames.length).toBeGreaterThan(0);
      expect(JSON.stringify(rules).includes('pods/exec')).toBe('enabled' in k.sidecar);
      const jobs = objects.filter(({ kind }) => kind.endsWith('Job'));
      for (const job of jobs) expect(/runAsUser|fsGroup"/.test(JSON.stringify(job))).toBe(k.platform !== 'openshift');
    }),
    { seed: SEED, numRuns: 60 },
  );
});

test("a user's text reaches its place unchanged, or is refused", () => {
  const inGroup = (fields: any) => ({ nodes: { data: [fields] } });
  const config = (spec: any) => JSON.parse(find(render(spec), 'ConfigMap', 'crate-tasks-db').data['config.json']);
  const places: [(text: string) => any, (spec: any) => unknown][] = [
    [(note) => inGroup({ annotations: { note } }), (spec) => template(spec).metadata.annotations.note],
    [(note) => inGroup({ labels: { note } }), (spec) => template(spec).metadata.labels.note],
    [(note) => inGroup({ settings: { 'node.attr.note': note } }), (spec) => settings(spec)['node.attr.note']],
    // The kubelet halves each `$$`, and would expand a single `$(`.
    [
      (NOTE) => inGroup({ env: { NOTE } }),
      (spec) =>
        template(spec)
          .spec.containers[0].env.findLast((each: any) => !each.valueFrom)
          .value.replace(/\$(\$?)/g, '$1'),
    ],
    [(name) => ({ users: [{ name, password: secret, grants: [] }] }), (spec) => config(spec).principals[0].name],
    [(bucket) => ({ backups: { aws: { bucket } } }), (spec) => config(spec).backup.store.options.bucket],
  ];
  fc.assert(
    fc.property(awkward, fc.constantFrom(...places), (text, [put, read]) => {
      const errors = problems('error', put(text));
      if (errors.length > 0) expect(errors).toEqual([expect.stringMatching(/Write|Define|Replace/)]);
      else expect(read(put(text))).toBe(text);
    }),
    { seed: SEED, numRuns: 400 },
  );
});
