import { App, Chart, JsonPatch, Lazy, Size } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { expect, test } from 'vitest';
import { CrateDb, type CrateDbProps, type Input } from '../../../lib';
import { RECOMMENDED_VERSION as version } from '../../../lib/spec/version';
import { find, render } from '../../support/render';

const connectionSecret = { name: 'crate-ingest', namespace: 'app' };
const props = {
  cluster: { version, exposure: 'traefik' },
  users: [{ name: 'ingest', password: { generate: true }, connectionSecret, grants: [] }],
} satisfies Input<CrateDbProps>;

function setUp(more: Partial<Input<CrateDbProps>> = {}) {
  const app = new App();
  const [data, own] = ['data', 'app'].map((namespace) => new Chart(app, namespace, { namespace })) as [Chart, Chart];
  const db = new CrateDb(data, 'db', { ...props, ...more });
  const containers = [{ image: 'ingest', envVariables: db.user('ingest').env }];
  return { db, data, own, deployment: new kplus.Deployment(own, 'ingest', { containers }) };
}

test('user() gives a container every key of the connection Secret', () => {
  const { db, own } = setUp();
  const { env } = own.toJson()[0].spec.template.spec.containers[0];
  expect(env.map(({ name }: any) => name.replace('CRATE_', '')).join(' ')).toBe(
    'HOST PORT HTTP_PORT USERNAME PASSWORD SSLMODE CA_FILE URI JDBC_URI SQLALCHEMY_URI HTTP_URL',
  );
  expect(env).toContainEqual({
    name: 'CRATE_JDBC_URI',
    valueFrom: { secretKeyRef: { name: 'crate-ingest', key: 'jdbc-uri' } },
  });
  expect([db.user('ingest').secret.name, db.user('ingest').namespace]).toEqual(['crate-ingest', 'app']);
  expect(() => db.user('injest')).toThrow(/has no user "injest".*ingest/);
});

test.for([
  ['plain props', {}],
  ['a Lazy', { accept: Lazy.any({ produce: () => [] }) }],
] as const)('with %s, allowFrom renders what the same client does in a file', ([, more]) => {
  const { db, data, own, deployment } = setUp(more);
  db.allowFrom(deployment);
  db.allowFrom({ cidr: '192.0.2.0/24' });
  const podLabels = own.toJson()[0].spec.selector.matchLabels;
  const clients = [{ namespace: 'app', podLabels }, { cidr: '192.0.2.0/24' }];
  expect(data.toJson()).toEqual(
    render({ ...props, ...('accept' in more && { accept: [] }), networkPolicy: { clients } }),
  );
});

test('allowFrom adds to the list, keeps JSON patches, and ends the warning that it answers', () => {
  const cluster = { version, exposure: 'clusterip' } as const;
  const { db, data, deployment } = setUp({ cluster, networkPolicy: { clients: [{ namespace: 'bi' }] } });
  expect(db.warnings).toEqual([expect.stringMatching(/cannot connect/)]);
  db.apiObjects.find(({ kind }) => kind === 'NetworkPolicy')!.addJsonPatch(JsonPatch.add('/metadata/labels/a', 'b'));
  db.allowFrom(deployment);
  const { metadata, spec } = find(data.toJson(), 'NetworkPolicy');
  expect([metadata.labels.a, spec.ingress[0].from.length, db.warnings]).toEqual(['b', 3, []]);
  expect(JSON.stringify(data.toJson())).not.toContain('cloud.crate.io/warnings');
});

test('allowFrom refuses what it cannot express, and a cluster with no policy', () => {
  const { db, own, deployment } = setUp({ networkPolicy: false });
  expect(() => db.allowFrom(deployment)).toThrow(/no policy to add a client to/);
  const everywhere = kplus.Pods.all(own, 'all', { namespaces: kplus.Namespaces.all(own, 'namespaces') });
  expect(() => setUp().db.allowFrom(everywhere)).toThrow(/named namespace/);
});

test('patches reach the parts, and extra objects keep their namespace, as in a file', () => {
  const more = {
    patches: [{ kind: 'Service', patch: { spec: { sessionAffinity: 'ClientIP' } } }],
    extraObjects: [
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'own', namespace: 'app' } },
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'own' } },
    ],
  };
  const { data } = setUp({ ...more, backups: { volume: { size: Size.gibibytes(5) } } });
  expect(data.toJson()).toEqual(render({ ...props, ...more, backups: { volume: { size: '5Gi' } } }));
});
