import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { OWNER_LABELS, type Connection } from '../../../sidecar/shared/contract';
import { SqlError } from '../../../sidecar/shared/sql';
import { connectionValues, publishConnection } from '../../../sidecar/tasks/converge/connection';
import { generate } from '../../../sidecar/tasks/converge/generate';
import { convergePrincipals } from '../../../sidecar/tasks/converge/principals';
import { fault } from '../../support/fault-files';
import { find, render } from '../../support/render';
import { awkward, SEED } from '../../support/specs';

const password = { name: 'own', key: 'password' };
const plain: Connection = {
  namespace: 'app',
  name: 'crate-app',
  owner: { namespace: 'data', name: 'db' },
  host: 'db.data.svc',
  ports: { http: 80, postgres: 5433 },
};
const secured = { ...plain, tls: { ca: { name: 'tls', key: 'ca.crt' } } };

function world(owner = 'db') {
  const kube = new MemoryKube();
  kube.put('Secret', 'own', {});
  kube.put('Secret', 'crate-app', {
    metadata: { labels: { [OWNER_LABELS.name]: owner, [OWNER_LABELS.namespace]: 'data' } },
  });
  const read = (name: string, key: string) => {
    const value = kube.objects.get(`Secret/${name}`).data?.[key];
    return value && Buffer.from(value, 'base64').toString();
  };
  return { kube, read, context: { kube } as any };
}

test('any name and password come back out of every URI', () => {
  fc.assert(
    fc.property(awkward, fc.oneof(awkward, fc.string({ minLength: 1 })), (user, secret) => {
      const values = connectionValues(plain, user, secret);
      const uri = new URL(values.uri);
      const query = new URL(values['jdbc-uri'].slice('jdbc:'.length)).searchParams;
      expect([uri.username, uri.password].map(decodeURIComponent)).toEqual([user, secret]);
      const { username, password: encoded, host } = new URL(values['sqlalchemy-uri']);
      expect([username, encoded, host].map(decodeURIComponent)).toEqual([user, secret, 'db.data.svc:80']);
      expect([query.get('user'), query.get('password'), uri.host]).toEqual([user, secret, 'db.data.svc:5433']);
    }),
    { seed: SEED, numRuns: 200 },
  );
});

test('the Secret follows TLS as it comes and goes, with the authority if there is one', async () => {
  const { kube, read, context } = world();
  const after = async (connection: Connection) => {
    await publishConnection(context, connection, 'app', 'pw');
    return [read('crate-app', 'uri').split('?')[1], read('crate-app', 'http-url'), read('crate-app', 'ca.crt')];
  };
  kube.putSecret('tls', 'tls.key', 'private');
  expect(await after(secured)).toEqual(['sslmode=require', 'https://db.data.svc:80', undefined]);
  kube.putSecret('tls', 'ca.crt', 'authority');
  expect(await after(secured)).toEqual(['sslmode=require', 'https://db.data.svc:80', 'authority']);
  expect(await after(plain)).toEqual(['sslmode=disable', 'http://db.data.svc:80', undefined]);
});

test('the URIs verify the server once there is an authority other than its own certificate', async () => {
  const { kube, read, context } = world();
  const modes = async () => {
    await publishConnection(context, { ...secured, tls: { ...secured.tls, caFile: '/db/ca.crt' } }, 'app', 'pw');
    return ['uri', 'jdbc-uri'].map((key) => read('crate-app', key).split(/\?|&user=/)[1]);
  };
  kube.putSecret('tls', 'tls.crt', 'server');
  expect(await modes()).toEqual(Array(2).fill('sslmode=require'));
  kube.putSecret('tls', 'ca.crt', 'server');
  expect(await modes()).toEqual(Array(2).fill('sslmode=require'));
  kube.putSecret('tls', 'ca.crt', 'authority');
  expect(await modes()).toEqual(Array(2).fill('sslmode=verify-full&sslrootcert=/db/ca.crt'));
});

test("another cluster's Secret is left alone", async () => {
  const { read, context } = world('other');
  await expect(publishConnection(context, plain, 'app', 'pw')).rejects.toThrow(/left alone/);
  expect(read('crate-app', 'password')).toBeUndefined();
});

test('each change of rotate makes one password, and removing it makes none', async () => {
  const { read, context } = world();
  const seen: string[] = [];
  for (const rotate of [undefined, undefined, 'a', 'a', undefined, 'b', 'a']) {
    await generate(context, password, rotate);
    seen.push(read('own', 'password'));
  }
  expect(seen.map((value) => seen.indexOf(value))).toEqual([0, 0, 2, 2, 2, 5, 6]);
});

test('a password that CrateDB has refused does not reach the application', async () => {
  const { kube, read } = world();
  const user = { name: 'app', kind: 'user', password, generate: {}, connection: plain, privileges: [], roles: [] };
  let refuses = true;
  const sql = async (stmt: string) => {
    if (refuses && stmt.startsWith('ALTER USER')) throw new SqlError(5000, 'no master');
    return [];
  };
  const converge = () => convergePrincipals({ kube, sql, config: { principals: [user] } } as any);
  await expect(converge()).rejects.toThrow(AggregateError);
  const made = read('own', 'password');
  expect([made.length, read('crate-app', 'password')]).toEqual([48, undefined]);
  refuses = false;
  await converge();
  expect(read('crate-app', 'password')).toBe(made);
});

test('the Secret has an address for SQLAlchemy, and each port alone', () => {
  const { data } = find(render(...fault('connection-secret-no-http-port')), 'ConfigMap', 'crate-tasks-events');
  expect(connectionValues(JSON.parse(data['config.json']).principals[0].connection, 'app', 'pw')).toMatchObject({
    port: '5432',
    'http-port': '4200',
    'sqlalchemy-uri': 'crate://app:pw@crate-events.data.svc.cluster.local:4200/',
  });
});
