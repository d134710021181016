import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { clusterOf } from '../../lib/kube/names';
import { find, ids, problems, render } from '../support/render';
import { awkward, SEED } from '../support/specs';

const generate = { generate: true };
const given = { secretKeyRef: { name: 'given', key: 'k' } };
const withUser = (fields: any, spec: any = {}) => ({
  ...spec,
  cluster: { exposure: 'clusterip', ...spec.cluster },
  users: [{ name: 'ingest', password: generate, grants: [], ...fields }],
});
const elsewhere = { connectionSecret: { name: 'crate-ingest', namespace: 'app' } };
const principal = (objects: any[]) =>
  JSON.parse(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']).principals[0];
const secretRules = (role: any) =>
  role.rules.flatMap(({ resources, verbs, resourceNames }: any) =>
    resources[0] === 'secrets' ? `${verbs}: ${resourceNames}` : [],
  );

describe('passwords', () => {
  test('a generated one has an empty Secret that is never pruned, and that the tasks may fill', () => {
    const objects = render(withUser({}));
    const secret = find(objects, 'Secret', 'crate-user-ingest-db');
    expect([secret.data, secret.metadata.annotations['kustomize.toolkit.fluxcd.io/prune']]).toEqual([
      undefined,
      'disabled',
    ]);
    expect(secretRules(find(objects, 'Role'))).toEqual([
      'get,patch: crate-control-db,crate-user-ingest-db,user-system-db',
    ]);
  });

  test.for([
    [{ externalSecret: { secretStoreRef: { name: 'vault' }, remoteRef: { key: 'db' } } }, 'ExternalSecret'],
    [{ sealedSecret: { encryptedData: 'A'.repeat(100) }, generate: false }, 'SealedSecret'],
  ] as const)('%j is fetched by its controller, and the tasks may only read it', ([password, kind]) => {
    const objects = render(withUser({ password }));
    expect(ids(objects)).toContain(`${kind}/crate-user-ingest-db`);
    expect(secretRules(find(objects, 'Role'))).toContain('get: crate-user-ingest-db');
    expect(principal(objects).generate).toBeUndefined();
  });

  test("any two users' Secrets have valid names of their own", () => {
    const name = awkward.filter((text) => !/[:\n]/.test(text));
    fc.assert(
      fc.property(name, name, (a, b) => {
        fc.pre(a !== b);
        const users = [a, b].map((each) => ({ name: each, password: generate, grants: [] }));
        const secrets = ids(render({ users })).filter((id) => /^Secret\/crate-user(-[a-z0-9]+)+-db$/.test(id));
        expect(new Set(secrets).size).toBe(2);
      }),
      { seed: SEED, numRuns: 30 },
    );
  });
});

describe('connection Secrets', () => {
  test("in another namespace there are three objects, which belong to the cluster and escape kubectl's pruning", () => {
    const objects = render(withUser(elsewhere)).filter(({ metadata }) => metadata.namespace === 'app');
    expect(ids(objects)).toEqual([
      'Secret/crate-ingest',
      'Role/crate-tasks-db.data',
      'RoleBinding/crate-tasks-db.data',
    ]);
    expect([objects[0].data, objects[1].rules.length, secretRules(objects[1]), objects[2].subjects]).toEqual([
      undefined,
      1,
      ['get,patch: crate-ingest'],
      [{ kind: 'ServiceAccount', name: 'crate-tasks-db', namespace: 'data' }],
    ]);
    for (const object of objects) {
      expect(clusterOf(object)).toEqual({ namespace: 'data', name: 'db' });
      expect(JSON.stringify(object.metadata)).not.toMatch(/prune|kubernetes\.io\/name/i);
    }
  });

  test('a suspended cluster keeps them', () => {
    expect(ids(render(withUser(elsewhere, { suspended: true })))).toContain('Secret/crate-ingest');
  });

  test('the host is one that the certificate has, or there is a warning', () => {
    const tls = (certManager: object, cluster = {}) => ({
      cluster: { ...cluster, ssl: { certManager: { issuerRef: { name: 'ca' }, ...certManager } } },
    });
    const objects = render(withUser(elsewhere, tls({ dnsNames: ['crate-db.data.svc'] })));
    expect(principal(objects).connection).toMatchObject({
      host: 'crate-db.data.svc',
      tls: { ca: { name: 'crate-tls-db', key: 'ca.crt' } },
    });
    expect(secretRules(find(objects, 'Role'))).toContain('get: crate-tls-db');
    const outside = tls({}, { externalDNS: 'db.example.com' });
    expect(problems('warning', withUser(elsewhere, outside))).toEqual([
      expect.stringMatching(/not in the certificate/),
    ]);
    const connectionSecret = { name: 'app', host: 'db.example.com' };
    expect(problems('warning', withUser({ connectionSecret }, outside))).toEqual([]);
  });
});

test.for([
  [{ password: {} }, /password: has no source/],
  [{ password: 'hunter2' }, /password: must be a map, but is a single value.*generate: true/],
  [{ password: { ...given, generate: true } }, /has secretKeyRef and generate/],
  [{ password: { ...given, rotate: 'now' } }, /rotate: makes another password only with generate/],
  [{ password: undefined, jwt: { issuer: 'https://a.example' }, ...elsewhere }, /needs a password/],
  [{ connectionSecret: { name: 'ingest', namespace: 'app' } }, /someone else's Secret.*Write crate-ingest/],
  [{ connectionSecret: { name: 'crate-control-other', namespace: 'app' } }, /a cluster's credentials/],
  [{ connectionSecret: { name: 'user-system-db' } }, /a cluster's credentials/],
  [{ password: given, connectionSecret: { name: 'given' } }, /would be overwritten/],
] as const)('the user %j is refused', ([fields, message]) => {
  expect(problems('error', withUser(fields))).toEqual([expect.stringMatching(message)]);
});

test('two users cannot share a connection Secret', () => {
  const users = ['a', 'b'].map((name) => ({ name, password: generate, grants: [], ...elsewhere }));
  expect(problems('error', { users })).toEqual([
    expect.stringMatching(/users\[1\].* also the connection Secret of "a"/),
  ]);
});

describe('networkPolicy.clients', () => {
  const spec = (networkPolicy: any, cluster: any = { exposure: 'clusterip' }, platform?: string) => ({
    networkPolicy,
    cluster,
    platform,
  });
  const sources = (...args: Parameters<typeof spec>) =>
    find(render(spec(...args)), 'NetworkPolicy').spec.ingress.flatMap(({ ports, from }: any) =>
      ports[0].port === 4200 ? [from] : [],
    );
  const namespace = (name: string) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } });
  const nodes = {
    podSelector: { matchLabels: { 'app.kubernetes.io/component': 'cratedb', 'app.kubernetes.io/name': 'db' } },
  };
  const nobody = { clients: [] };

  test('true leaves the ports open, and an empty list closes them', () => {
    expect([sources(true), sources(nobody)]).toEqual([[undefined], [[nodes]]]);
  });

  test('the namespace and the labels of one entry must both match', () => {
    const clients = [{ namespace: 'app', podLabels: { a: 'b' } }, {}, { cidr: '192.0.2.7' }];
    expect(sources({ clients })).toEqual([
      [
        nodes,
        { ...namespace('app'), podSelector: { matchLabels: { a: 'b' } } },
        namespace('data'),
        { ipBlock: { cidr: '192.0.2.7/32' } },
      ],
    ]);
  });

  test.for([
    [{ allowedCIDRs: ['192.0.2.0/24'] }, 'aws', /^\[{"ipBlock":{"cidr":"192.0.2.0\/24"}}\]$/, undefined],
    [{ allowedCIDRs: ['192.0.2.0/24'] }, 'generic', /192.0.2.0/, /addresses of its own/],
    [{ exposure: 'traefik' }, 'aws', /"app.kubernetes.io\/name":"traefik"/, /labels of Traefik/],
    [{ exposure: 'gateway', gateway: { name: 'edge' } }, 'aws', /gateway-name":"edge"/, /labels of the Gateway/],
  ] as const)(
    'the exposure %j on %s is admitted, with a warning where that is a guess',
    ([cluster, platform, from, doubt]) => {
      expect(JSON.stringify(sources(nobody, cluster, platform)[1])).toMatch(from);
      const doubts = (policy: object) =>
        problems('warning', spec(policy, cluster, platform)).filter((each) => each.includes('exposureFrom'));
      expect(doubts(nobody)).toEqual(doubt ? [expect.stringMatching(doubt)] : []);
      const named = { ...nobody, exposureFrom: [{ namespace: 'edge' }] };
      expect([sources(named, cluster, platform)[1], doubts(named)]).toEqual([[namespace('edge')], []]);
    },
  );

  test.for([
    [{ clients: null }, /clients: must be a list/],
    [{ clients: [{ namespace: 'app', podLabels: null }] }, /podLabels: is empty/],
    [{ clients: [{ namespace: 'app', cidr: '10.0.0.0/8' }] }, /entry of its own/],
  ] as const)('%j is refused', ([policy, message]) => {
    expect(problems('error', spec(policy))).toEqual([expect.stringMatching(message)]);
  });

  test('a connection Secret for a namespace that is shut out gets a warning', () => {
    expect(problems('warning', withUser(elsewhere, { networkPolicy: nobody }))).toEqual([
      expect.stringMatching(/cannot connect/),
    ]);
  });
});

test("none of these fields changes the nodes' StatefulSet", () => {
  const fields = withUser(elsewhere, { networkPolicy: { clients: [] } });
  expect(find(render(fields), 'StatefulSet')).toEqual(find(render({ cluster: fields.cluster }), 'StatefulSet'));
});

test("a clone mounts the other cluster's claim read-only, and has no backup task", () => {
  const restoreSnapshot = { snapshot: 'latest', claimName: 'theirs', basePath: 'prod/db' };
  const objects = render({ cluster: { restoreSnapshot } });
  const { volumes, containers } = find(objects, 'StatefulSet').spec.template.spec;
  expect(volumes).toContainEqual({ name: 'restore', persistentVolumeClaim: { claimName: 'theirs', readOnly: true } });
  expect(containers[0].volumeMounts).toContainEqual({ name: 'restore', mountPath: '/restore', readOnly: true });
  expect(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']).toContain('"/restore/prod/db"');
  expect(ids(objects)).not.toContain('CronJob/crate-backup-db');
});
