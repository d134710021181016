import { describe, expect, test } from 'vitest';
import { fault } from '../../support/fault-files';
import { find, problems, render } from '../../support/render';

const secret = { secretKeyRef: { name: 's', key: 'k' } };
const cluster = (fields: any, rest: any = {}) => ({ ...rest, cluster: { exposure: 'clusterip', ...fields } });
const group = (fields: any) => cluster({}, { nodes: { data: [fields] } });

test.for<[any, RegExp]>([
  [cluster({ settings: { 'monitor.fs.health.enabled': false } }), /leaves the cluster through this check/],
  [group({ settings: { monitor: { fs: { health: { refresh_interval: '2m' } } } } }), /through this check/],
  [cluster({ settings: { 'cluster.fault_detection.follower_check.interval': '30s' } }), /through this check/],
  [cluster({ settings: { 'force.monitor.fs.health.enabled': false } }), /would override any other value/],
  [group({ javaOptions: ['-Des.path.data=/tmp'] }), /would override path\.data/],
  [group({ javaOptions: ['-XX:MaxHeapSize=9g'] }), /sets the heap/],
  [group({ env: { JAVA_TOOL_OPTIONS: '-Da=b "-Des.path.conf=/tmp"' } }), /would override path\.conf/],
  [group({ env: { properties: '-Cmonitor.fs.health.enabled=false' } }), /would override crate\.yml/],
  [group({ env: { PATH: '/opt/bin' } }), /where the stop hook finds its tools/],
])('what the stop hook depends on cannot be overridden: %j', ([spec, message]) => {
  expect(problems('error', spec)).toEqual([expect.stringMatching(message)]);
});

describe('a password among the Java options', () => {
  test.for([fault('java-option-password')[0], group({ env: { JAVA_OPTS: '-Daws.secretKey=example-only' } })])(
    'is refused, and not repeated',
    (spec) => {
      const found = problems('error', spec);
      expect(found).toEqual([expect.stringContaining('would put a secret in Git')]);
      expect(found[0]).not.toContain('example-only');
    },
  );

  test('may come from a file or a Secret, or be the published default', () => {
    const javaOptions = ['-XX:VMOptionsFile=/jvm/options', '-Djavax.net.ssl.trustStorePassword=changeit'];
    expect(problems('error', group({ javaOptions, env: { JAVA_OPTS: secret, PATH: '/opt:/usr/bin' } }))).toEqual([]);
  });
});

describe('an empty key', () => {
  test('is an error in a grant', () => {
    expect(problems('error', ...fault('grant-empty-schema', 'before'))).toEqual([]);
    expect(problems('error', ...fault('grant-empty-schema', 'after'))).toEqual([
      expect.stringMatching(/^spec\.users\[0\]\.grants\[0\]\.schema: is empty/),
    ]);
    for (const scope of ['table', 'view']) {
      const roles = [{ name: 'r', grants: [{ privileges: ['DQL'], [scope]: null }] }];
      expect(problems('error', cluster({}, { roles }))).toEqual([expect.stringContaining(`Name the ${scope}`)]);
    }
  });

  const rule = (fields: object, step: object = {}) => ({
    lifecycle: [{ table: 'doc.t', column: 'day', steps: [{ after: '7d', drop: true, ...step }], ...fields }],
  });
  test.for<[string, (value: null | undefined) => any]>([
    ['cluster.exposure', (exposure) => cluster({ exposure })],
    ['cluster.ssl', (ssl) => cluster({ ssl })],
    ['cluster.ssl.nodeToNode', (nodeToNode) => cluster({ ssl: { generate: true, nodeToNode } })],
    ['cluster.traefik.terminateTls', (terminateTls) => cluster({ exposure: 'traefik', traefik: { terminateTls } })],
    ['lifecycle[0].dryRun', (dryRun) => cluster({}, rule({ dryRun }))],
    ['lifecycle[0].steps[0].archive', (archive) => cluster({}, rule({}, { archive }))],
    ['migrations.target', (target) => cluster({}, { migrations: { files: {}, target } })],
    ['networkPolicy', (networkPolicy) => cluster({}, { networkPolicy })],
  ])('is an error in %s, which would drop a guard, until it is removed', ([field, spec]) => {
    expect(problems('error', spec(null))).toEqual([expect.stringContaining(`spec.${field}: is empty, so `)]);
    expect(problems('error', spec(undefined))).toEqual([]);
  });

  const routed = { exposure: 'traefik', traefik: { entryPoints: {} } };
  test.for<[any, RegExp]>([
    [cluster({ ...routed, allowedCIDRs: [] }), /Traefik every address/],
    [cluster({ exposure: 'loadbalancer', allowedCIDRs: [] }), /admits all private addresses/],
    [cluster({ service: { annotations: null } }), /annotations: is empty/],
    [cluster({ restoreSnapshot: { snapshot: 'latest', bucket: 'b', tables: [] } }), /restores everything/],
    [cluster({}, { monitoring: { namespace: null } }), /namespace: is empty, so it has its default/],
    [group({ hold: null }), /hold: is empty, so it has its default/],
  ])('is one warning: %j', ([spec, message]) => {
    expect([problems('error', spec), problems('warning', spec)]).toEqual([[], [expect.stringMatching(message)]]);
  });

  test('is passed over where nothing follows from it', () => {
    const spec = group({ labels: null, env: null, settings: null, podTemplate: { spec: { affinity: null } } });
    expect(problems('warning', spec, { labels: null })).toEqual([]);
  });
});

describe('annotations that steer Argo CD or Flux', () => {
  const SYNC = 'argocd.argoproj.io/sync-options';
  const PRUNE = 'kustomize.toolkit.fluxcd.io/prune';

  /** The objects, without render's warnings and the recorded file, which name what was left out. */
  const steeringOf = (objects: unknown) =>
    JSON.stringify(objects, (key, value) =>
      ['cloud.crate.io/warnings', 'cluster.yaml'].includes(key) ? undefined : value,
    );

  test('no object becomes a hook', () => {
    const file = fault('hook-annotation-spreads');
    expect(steeringOf(render(...file))).not.toContain('argoproj.io/hook');
    expect(problems('warning', ...file)).toEqual([expect.stringMatching(/hook"\]: could have .* left out/)]);
  });

  test('no object is replaced by force', () => {
    const metadata = {
      labels: { 'kustomize.toolkit.fluxcd.io/force': 'enabled' },
      annotations: { [SYNC]: 'Force=true, Replace=true,ServerSideApply=true', 'argocd.argoproj.io/sync-wave': '2' },
    };
    const objects = render(cluster({}), metadata);
    expect(steeringOf(objects)).not.toMatch(/fluxcd\.io\/force|Force=true|Replace=true/);
    expect(find(objects, 'StatefulSet').metadata.annotations).toMatchObject({
      [SYNC]: 'ServerSideApply=true',
      'argocd.argoproj.io/sync-wave': '2',
    });
    expect(problems('warning', cluster({}), metadata)).toHaveLength(2);
  });

  test('a protected cluster keeps its nodes, but no old route, Service or task', () => {
    const objects = render(...fault('prune-annotation-spreads', 'before'));
    const steering = ({ metadata }: any) => [metadata.annotations[SYNC], metadata.annotations[PRUNE]];
    expect(steering(find(objects, 'StatefulSet'))).toEqual(['Prune=false,Delete=false', 'disabled']);
    for (const [kind, name] of [['IngressRouteTCP'], ['Service', 'crate-events'], ['Job'], ['CronJob']])
      expect(steering(find(objects, kind!, name)), kind).toEqual(['Delete=false', undefined]);
  });
});
