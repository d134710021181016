/** What the real API server makes of the manifests. No node is started, so no CrateDB is needed. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { strategicMerge } from '../../lib/kube/strategic-merge';
import { docPage } from '../support/docs';
import { attempt, until } from '../support/process';
import { find, ids, render } from '../support/render';
import { database, Database, TRAEFIK_KINDS } from './support/database';
import { applyObjects, asList, CRDS, installCrds, kubectl, suite } from './support/lab';

const secret = (key: string) => ({ secretKeyRef: { name: 'given', key } });
const tls = {
  externalDNS: 'db.example.com',
  ssl: { certManager: { issuerRef: { name: 'ca' }, duration: '2160h' }, nodeToNode: true },
};
const entryPoints = { http: 'other-http', postgres: 'other-pg' };
const GATEWAY_KINDS = ['gateway.networking.k8s.io/v1/TLSRoute', 'gateway.networking.k8s.io/v1alpha2/TCPRoute'];

/** For each variant: its spec, the rows of the manual's permissions that it needs, and its extra kinds. */
const VARIANTS: Record<string, [any, string[], string[]]> = {
  loadbalancer: [{ platform: 'aws', cluster: { allowedCIDRs: ['203.0.113.0/24', '2001:db8::/32'] } }, [], []],
  clusterip: [
    {
      platform: 'openshift',
      cluster: { exposure: 'clusterip' },
      nodes: { master: {}, data: [{ hold: true }, { name: 'cold' }] },
    },
    ['`platform: openshift`'],
    [],
  ],
  traefik: [
    {
      cluster: {
        exposure: 'traefik',
        externalDNS: 'db.example.com',
        allowedCIDRs: ['192.0.2.1'],
        traefik: { entryPoints, terminateTls: {} },
      },
    },
    ['`exposure: traefik`'],
    TRAEFIK_KINDS,
  ],
  gateway: [
    {
      cluster: {
        exposure: 'gateway',
        gateway: { name: 'edge', tcpRouteVersion: 'v1alpha2', postgres: { kind: 'TCPRoute' } },
        ...tls,
      },
    },
    ['`exposure: gateway`', '`ssl.certManager`'],
    [...GATEWAY_KINDS, 'cert-manager.io/v1/Certificate'],
  ],
  secrets: [
    {
      secrets: {
        token: { externalSecret: { secretStoreRef: { name: 'vault' }, remoteRef: { key: 'db', property: 'token' } } },
        systemPassword: { sealedSecret: { encryptedData: 'A'.repeat(700) } },
      },
    },
    ['`externalSecret`', '`sealedSecret`'],
    ['external-secrets.io/v1/ExternalSecret', 'bitnami.com/v1alpha1/SealedSecret'],
  ],
  tasks: [
    {
      sidecar: { enabled: false },
      nodes: { data: [{ resources: { disk: { growTo: '1Ti' } } }] },
      users: [{ name: 'app', password: secret('p'), grants: [] }],
      backups: { volume: { claimName: 'shared' } },
    },
    ['`growTo`', '`sidecar.enabled: false`'],
    [],
  ],
};

function documentedRules(features: string[]) {
  const rows = docPage('reference/delivery.md')
    .split('## Permissions')[1]!
    .split('\n## ')[0]!
    .split('\n')
    .map((row) => row.split('|').map((cell) => cell.trim()));
  return rows
    .filter(([, when = '']) => ['always', ...features].includes(when))
    .map(([, , group, resources, verbs]) => ({
      apiGroups: [group === 'core' ? '' : group],
      resources: resources!.split(', '),
      verbs: verbs!.split(', '),
    }));
}

suite('the API server and the manifests', {}, () => {
  const { namespace, folder } = database('api');
  const inLab = (spec: any) => render(spec, { namespace });

  beforeAll(async () => {
    await installCrds(
      'cert-manager/cert-manager.io_certificates.yaml',
      'external-secrets/external-secrets.io_externalsecrets.yaml',
      'sealed-secrets/bitnami.com_sealedsecrets.yaml',
    );
    await applyObjects([
      {
        apiVersion: 'v1',
        kind: 'ResourceQuota',
        metadata: { name: 'nothing-runs', namespace },
        spec: { hard: { pods: '0', persistentvolumeclaims: '0' } },
      },
    ]);
  });

  /** A kubeconfig for a ServiceAccount that has just these rules. */
  async function applier(name: string, rules: object[]) {
    const rbac = { apiVersion: 'rbac.authorization.k8s.io/v1', metadata: { name, namespace } };
    await applyObjects([
      { ...rbac, kind: 'Role', rules },
      {
        ...rbac,
        kind: 'RoleBinding',
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name },
        subjects: [{ kind: 'ServiceAccount', name, namespace }],
      },
    ]);
    const env = { KUBECONFIG: join(folder, name) };
    const config = JSON.parse(await kubectl(['config', 'view', '--flatten', '--minify', '-o', 'json']));
    config.users[0].user.as = `system:serviceaccount:${namespace}:${name}`;
    writeFileSync(env.KUBECONFIG, JSON.stringify(config));
    await until('the Role to hold', () => kubectl(['auth', 'can-i', '-n', namespace, 'get', 'secrets'], { env }));
    return env;
  }

  test.for(Object.keys(VARIANTS))(
    '%s is applied, updated and pruned with exactly the documented permissions',
    async (name) => {
      const [spec, features, extraKinds] = VARIANTS[name]!;
      const db = new Database(namespace, name, { ...spec, cluster: { ...spec.cluster, version: '6.4.1' } });
      db.extraKinds = extraKinds;
      const env = await applier(`applier-${name}`, documentedRules(features));
      const objects = await db.render();
      await db.follow('deploying.md', 'apply', env);
      expect(await db.kubectl('diff', '-f', db.rendered)).toBe('');
      expect(
        (
          await attempt('kubectl', [
            'apply',
            '--server-side',
            '--force-conflicts',
            '--dry-run=server',
            '--warnings-as-errors',
            '-f',
            db.rendered,
          ])
        ).code,
      ).toBe(0);

      db.spec.suspended = true;
      const kept = ids(await db.render());
      const pruned = (await db.follow('deploying.md', 'apply', env)).match(/ pruned$/gm);
      expect(pruned).toHaveLength(objects.length - kept.length);
    },
  );

  test("Traefik's objects are refused without the permissions on traefik.io", async () => {
    const db = new Database(namespace, 'refused', { cluster: { ...VARIANTS.traefik![0].cluster, version: '6.4.1' } });
    await db.render();
    await expect(
      db.follow('deploying.md', 'apply', await applier('applier-basic', documentedRules([]))),
    ).rejects.toThrow(/traefik\.io.*forbidden/);
  });

  test('the standard channel of Gateway API accepts TCPRoute v1 and TLSRoute', async () => {
    // Under another group, because the lab's Traefik needs the experimental CRDs of the real one.
    const group = 'standard.example.com';
    const crds = ['tcproutes', 'tlsroutes'].map((plural) => {
      const crd = parse(readFileSync(join(CRDS, `gateway-api/gateway.networking.k8s.io_${plural}.yaml`), 'utf8'));
      return { ...crd, metadata: { name: `${plural}.${group}` }, spec: { ...crd.spec, group } };
    });
    await applyObjects(crds, '--server-side');
    const routes = inLab({
      cluster: { exposure: 'gateway', gateway: { name: 'edge', postgres: { kind: 'TCPRoute' } }, ...tls },
    }).filter(({ kind }) => kind.endsWith('Route'));
    const renamed = routes.map((route) => ({ ...route, apiVersion: route.apiVersion.replace(/.*\//, `${group}/`) }));
    const stored = JSON.parse(
      await until('the CRDs', () => applyObjects(renamed, '--dry-run=server', '-o', 'json'), 30),
    );
    expect(stored.items.map(({ kind, spec }: any) => [kind, spec])).toEqual([
      ['TLSRoute', routes[0].spec],
      ['TCPRoute', routes[1].spec],
    ]);
    await kubectl(['delete', '-f', '-'], { input: asList(crds) });
  });

  test('a pod with the sysctl container is valid, and the only one that restricted refuses', async () => {
    const set = find(inLab({ cluster: { memoryMapping: 'sysctl' } }), 'StatefulSet');
    const { code, stderr } = await attempt('kubectl', ['create', '--dry-run=server', '-f', '-'], {
      input: JSON.stringify(set),
    });
    expect([code, stderr]).toEqual([0, expect.stringMatching(/PodSecurity.*init-sysctl/)]);
  });

  test.for([
    {
      spec: {
        containers: [
          {
            name: 'crate',
            env: [
              { name: 'TZ', value: 'UTC' },
              { name: 'CRATE_HEAP_SIZE', value: '1g' },
            ],
            resources: { limits: { cpu: '2' } },
          },
        ],
      },
    },
    {
      spec: {
        containers: [{ name: 'extra', image: 'extra' }],
        volumes: [
          { name: 'crate-tmp', $retainKeys: ['ephemeral', 'name'], ephemeral: {} },
          { name: 'new', emptyDir: {} },
        ],
      },
    },
    {
      spec: {
        containers: [
          {
            name: 'crate',
            readinessProbe: null,
            ports: [{ containerPort: 4300, $patch: 'delete' }],
            command: ['true'],
          },
        ],
      },
    },
    {
      spec: {
        affinity: { $patch: 'replace', nodeAffinity: {} },
        topologySpreadConstraints: [{ topologyKey: 'topology.kubernetes.io/zone', whenUnsatisfiable: 'DoNotSchedule' }],
      },
    },
    {
      spec: {
        initContainers: [
          { name: 'crate-control', volumeMounts: [{ $patch: 'replace' }, { name: 'runtime', mountPath: '/x' }] },
          { name: 'last', image: 'last' },
        ],
        tolerations: [{ operator: 'Exists' }],
      },
    },
    {
      metadata: { labels: { team: 'a', 'app.kubernetes.io/part-of': null } },
      spec: {
        containers: [
          {
            name: 'crate',
            env: [{ name: 'CRATE_JAVA_OPTS', value: 'x' }, { name: 'A', value: 'b' }, { name: 'POD_IP' }],
          },
        ],
      },
    },
  ])('podTemplate merges as kubectl patch does: %#', async (patch) => {
    const set = find(render(), 'StatefulSet');
    const theirs = await kubectl(
      ['patch', '--local', '-f', '-', '-o', 'json', '-p', JSON.stringify({ spec: { template: patch } })],
      { input: JSON.stringify(set) },
    );
    expect(strategicMerge(set.spec.template, patch)).toEqual(JSON.parse(theirs).spec.template);
  });
});
