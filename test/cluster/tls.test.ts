import { X509Certificate } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { run, until } from '../support/process';
import { curlFrom, psqlFrom } from './support/clients';
import { database, labGroup, type Database } from './support/database';
import { createGateway } from './support/gateway';
import { CRATEDB, host, installCrds, onPath, suite, TRAEFIK } from './support/lab';
import { post } from './support/sql';
import { authority, servedBy } from './support/tls';

const secretValue = (key: string) => ({ secretKeyRef: { name: 'keystore', key } });
const behindTraefik = (name: string, cluster: any, replicas = 1) => ({
  cluster: { exposure: 'traefik', externalDNS: `${name}.example.com`, ...cluster },
  nodes: { data: [labGroup({ replicas })] },
});

suite('clusters with TLS share one Traefik', { ...CRATEDB, psql: onPath('psql') }, () => {
  const ownKeystore = {
    keystore: secretValue('keystore.p12'),
    keystorePassword: secretValue('password'),
    keystoreKeyPassword: secretValue('password'),
  };
  const alpha = database(
    'tls',
    behindTraefik(
      'alpha',
      { ssl: { ...ownKeystore, nodeToNode: true }, settings: { 'ssl.resource_poll_interval': '2s' } },
      2,
    ),
    'alpha',
  );
  const beta = database(
    'tls',
    behindTraefik('beta', {
      ssl: { certManager: { issuerRef: { name: 'lab' } }, allowPlaintext: true, nodeToNode: true },
      allowedCIDRs: ['192.0.2.1'],
    }),
    'beta',
  );
  beta.spec.sidecar = { callers: [{}] };
  const gamma = database('tls', behindTraefik('gamma', { traefik: { terminateTls: { secretName: 'edge' } } }), 'gamma');
  let ca: Awaited<ReturnType<typeof authority>>;
  const way = (db: Database) => ({ address: TRAEFIK, host: `${db.name}.example.com`, ca: ca.file });
  const answers = async (db: Database, client = 1) => [
    await psqlFrom(client, db, way(db)),
    await curlFrom(client, db, way(db)),
  ];
  const reaches = (db: Database) =>
    expect.poll(() => answers(db), { timeout: 60_000, interval: 1000 }).toEqual([db.name, db.name]);
  const direct = async (db: Database) => ({ address: (await db.get('service', `crate-${db.name}`)).spec.clusterIP });

  beforeAll(async () => {
    ca = await authority();
    await installCrds('cert-manager/cert-manager.io_certificates.yaml');
    await alpha.putSecret('keystore', await ca.issue('alpha.example.com'));
    await gamma.putSecret('edge', await ca.issue('gamma.example.com'));
    // cert-manager has a suite of its own. Here, the test issues what the Certificate asks for.
    const { spec } = (await beta.render()).find((object) => object.kind === 'Certificate');
    await beta.putSecret(spec.secretName, await ca.issue(spec.dnsNames[0], spec.keystores.pkcs12.password));
    beta.spec.secrets = {
      token: { secretKeyRef: { name: 'own', key: 't' } },
      systemPassword: { secretKeyRef: { name: 'own', key: 'p' } },
    };
    await beta.putSecret('own', { t: 'a-token-of-our-own\n', p: 'a password of our own' });
    await Promise.all([alpha.deploy(), beta.deploy(), gamma.deploy()]);
  });
  afterAll(() =>
    Promise.all([alpha, beta, gamma].map((db) => db.kubectl('delete', 'ingressroutetcps,tlsroutes,gateways', '--all'))),
  );

  test('each host name reaches its own cluster with sslmode=verify-full', async () => {
    await reaches(alpha);
    await reaches(beta);
    expect(await psqlFrom(1, alpha, way(beta))).toBe('');
  });

  test('each keeps its own allow-list', async () => {
    expect([await answers(alpha, 2), await answers(beta, 2)]).toEqual([
      ['alpha', 'alpha'],
      ['', ''],
    ]);
  });

  test('plaintext logins are refused unless allowed', async () => {
    expect([await psqlFrom(1, alpha, await direct(alpha)), await curlFrom(1, alpha, await direct(alpha))]).toEqual([
      '',
      '',
    ]);
    expect(await psqlFrom(1, beta, await direct(beta))).toBe('beta');
  });

  test('nodes talk TLS to each other', async () => {
    expect(await alpha.column('SELECT count(*) FROM sys.nodes')).toEqual([2]);
    // The NetworkPolicy does not bind a pod's own host.
    const [{ spec, status }] = await alpha.pods();
    const script = `openssl s_client -connect ${status.podIP}:4300 </dev/null 2>&1 || true`;
    const handshake = await host(spec.nodeName, 'run', 'sh', '-c', script);
    expect(handshake).toMatch(/CN ?= ?alpha\.example\.com[^]*Requested Signature Algorithms/);
  });

  test('Traefik can end TLS itself, also for a client that offers the postgresql protocol', async () => {
    await reaches(gamma);
    const handshake = await run('openssl', [
      's_client',
      '-starttls',
      'postgres',
      '-alpn',
      'postgresql',
      '-servername',
      'gamma.example.com',
      '-connect',
      `${TRAEFIK}:5432`,
    ]);
    expect(handshake).toContain('ALPN protocol: postgresql');
  });

  test('a renewed keystore and a changed token are picked up without a restart', async () => {
    const before = [await alpha.incarnations(), await beta.incarnations()];
    const renewed = await ca.issue('alpha.example.com');
    await alpha.putSecret('keystore', renewed);
    await beta.putSecret('own', { t: 'rotated', p: 'a password of our own' });
    // The kubelet refreshes mounted Secrets about once a minute, or when the pod changes.
    for (const db of [alpha, beta]) await db.kubectl('annotate', 'pods', '--all', 'example.com/nudge=1');

    const { serialNumber } = new X509Certificate(renewed['tls.crt']);
    for (const pod of await alpha.pods())
      await until(
        'the new certificate',
        async () => (await servedBy(pod, { rejectUnauthorized: false })) === serialNumber,
      );
    const exec = async (token: string) => (await post(await beta.execUrl(), { stmt: 'SELECT 1' }, { token })).status;
    await until('the new token', async () => (await exec('rotated')) === 200);
    expect(await exec('a-token-of-our-own')).toBe(401);
    await reaches(alpha);
    expect([await alpha.incarnations(), await beta.incarnations()]).toEqual(before);
  });

  test("TLSRoutes pass through Traefik's Gateway provider", async () => {
    await createGateway(alpha.namespace, { protocol: 'TLS', tls: { mode: 'Passthrough' } });
    Object.assign(alpha.spec.cluster, { exposure: 'gateway', gateway: { name: 'edge' } });
    await alpha.commit();
    expect((await alpha.get('ingressroutetcps')).items).toEqual([]);
    await reaches(alpha);
  });
});
