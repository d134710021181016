/** Whom a node trusts on port 4300. CrateDB runs on loopback with the rendered settings and the stores that converge writes, and the test plays its peers. */
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, createServer, type Server } from 'node:tls';
import { afterEach, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { KEYSTORE_DIR } from '../../lib/manifests/nodes/tls';
import { MemoryKube } from '../../lib/rehearse/kube';
import { freePorts, spawnNode } from '../../lib/rehearse/node';
import { LocalCrate } from '../../sidecar/server/crate';
import { certificateMetrics } from '../../sidecar/server/metrics-sources';
import { ISSUED_KEYSTORE_PASSWORD as PASSWORD } from '../../sidecar/shared/certificate';
import { convergeCertificate } from '../../sidecar/tasks/certificate';
import { issueAuthority, issueForNodes, newKey, stores, type Identity } from '../../sidecar/tasks/certificate/x509';
import { release } from '../recorded/support/crate';
import { scratch, until } from '../support/process';
import { find, render } from '../support/render';
import { post } from './support/sql';
import { authority } from './support/tls';

type Peer = { key?: string | Buffer; cert?: string | Buffer };
type Secret = Record<string, string | Buffer>;

/** A node echoes this once it has admitted the connection. */
const PING = Buffer.from('4553ffffffff', 'hex');

const nodes: { process: ChildProcess; folder: string }[] = [];
const servers: Server[] = [];

afterEach(async () => {
  for (const server of servers.splice(0)) server.close();
  for (const node of nodes.splice(0)) {
    if (node.process.kill('SIGKILL')) await once(node.process, 'exit');
    rmSync(node.folder, { recursive: true });
  }
});

/** The node looks for a master among its peers, once a second. With a `partner`, the port of another node, they form a cluster. */
async function start(ssl: object, secret: Secret, peers: Record<string, Peer>, partner?: number) {
  const { template } = find(
    render({ cluster: { exposure: 'clusterip', ssl: { ...ssl, nodeToNode: true } } }),
    'StatefulSet',
  ).spec;
  const folder = scratch();
  const mount = (values: Secret) => {
    for (const { key, path } of template.spec.volumes.find(({ name }: any) => name === 'keystore').secret.items) {
      writeFileSync(join(folder, 'next'), values[key]!);
      renameSync(join(folder, 'next'), join(folder, path));
    }
  };
  const [http, transport, ...seeds] = await freePorts(Array(2 + Object.keys(peers).length).fill(0));
  const called = new Map<string, boolean>();
  for (const [i, [name, peer]] of Object.entries(peers).entries()) {
    const server = createServer(
      { ...peer, maxVersion: 'TLSv1.2' },
      (socket) => void (called.set(name, true), socket.destroy()),
    );
    servers.push(server.on('tlsClientError', () => called.set(name, false)).listen(seeds[i], '127.0.0.1'));
  }
  const rendered = template.metadata.annotations['cloud.crate.io/crate-yml']
    .replaceAll(KEYSTORE_DIR, folder)
    .replaceAll(/\$\{KEYSTORE_\w+\}/g, PASSWORD);
  const settings = {
    ...Object.fromEntries(Object.entries(parse(rendered)).filter(([name]) => /^(ssl|auth)\./.test(name))),
    'http.port': http,
    'transport.port': transport,
    'psql.enabled': false,
    'discovery.seed_hosts': [...seeds, ...(partner ? [partner] : [])].map((port) => `127.0.0.1:${port}`),
    'node.name': partner ? 'second' : 'first',
    'cluster.initial_master_nodes': ['first', 'second'],
  };
  mount(secret);
  const process = spawnNode(release().home, folder, settings, '256m');
  for (const output of [process.stdout, process.stderr]) output?.resume();
  nodes.push({ folder, process });
  const crate = new LocalCrate({ CRATE_HTTP_URL: `https://127.0.0.1:${http}/_sql` });
  await until('CrateDB to start', () => post(`https://127.0.0.1:${http}/_sql`, {}), 240);

  const admits = (peer: Peer) =>
    new Promise<boolean>((done) => {
      const socket = connect({ ...peer, host: '127.0.0.1', port: transport, rejectUnauthorized: false }, () =>
        socket.write(PING),
      );
      socket.on('data', (data) => (done(PING.equals(data)), socket.destroy()));
      socket.on('error', () => undefined).on('close', () => done(false));
    });
  return {
    mount,
    admits,
    port: transport,
    members: async () => (await crate.sql(5000)('SELECT name FROM sys.nodes')).length,
    served: () => crate.certificate(5000),
    /** For each peer, whether it may connect `in`, and whether the node connects `out` to it. */
    trust: async () => {
      called.clear();
      await until('the node to call every peer', () => called.size === seeds.length, 60);
      const verdicts = Object.entries(peers).map(async ([name, peer]) => {
        const ways = [(await admits(peer)) && 'in', called.get(name) && 'out'];
        return [name, ways.filter(Boolean).join(' and ') || 'no'];
      });
      return Object.fromEntries(await Promise.all(verdicts));
    },
  };
}

const peerOf = (secret: Secret): Peer => ({ key: secret['tls.key'], cert: secret['tls.crt'] });

/** Converge's part with cert-manager. It gives the nodes' Secret after a run at that minute. */
function copier() {
  const kube = new MemoryKube();
  kube.put('Secret', 'copy', {});
  return async (minute: number, issued: Secret): Promise<Secret> => {
    for (const key of ['tls.crt', 'tls.key']) kube.putSecret('issued', key, String(issued[key]));
    const context: any = { kube, clock: { now: () => Date.now() + minute * 60_000 } };
    await convergeCertificate(context, { kind: 'issued', source: 'issued', nodes: 'copy', hosts: ['db'] }).catch(
      ({ reason }) => expect(reason).toEqual({ code: 'certificate-announced' }),
    );
    const values = Object.entries<string>(kube.objects.get('Secret/copy').data);
    return Object.fromEntries(values.map(([key, value]) => [key, Buffer.from(value, 'base64')]));
  };
}

const CERT_MANAGER = { certManager: { issuerRef: { name: 'ca' } } };
const OWN = {
  keystore: { secretKeyRef: { name: 'own', key: 'keystore.p12' } },
  keystorePassword: { secretKeyRef: { name: 'own', key: 'password' } },
};

describe.skipIf(!process.env.CRATEDB_DISTS)('a node with nodeToNode', () => {
  test('and ssl.generate trusts the authorities in its Secret, and follows a change of them', async () => {
    const now = Date.now();
    const [ours, next, other] = [1, 2, 3].map(() => issueAuthority(newKey(), now)) as [Identity, Identity, Identity];
    const [own, renewed, successor, stranger] = [ours, ours, next, other].map(({ key }) =>
      issueForNodes(key, ['db'], now),
    );
    const peers = Object.entries({ renewed, successor, stranger }).map(([name, each]) => [
      name,
      { key: each!.key.export({ type: 'pkcs8', format: 'pem' }), cert: each!.certificate.toString() },
    ]);
    const secretOf = (identity: Identity, ...trusted: Identity[]) =>
      stores(
        identity,
        trusted.map(({ certificate }) => certificate),
      );
    const { trust, admits, mount, served } = await start(
      { generate: true },
      secretOf(own!, ours),
      Object.fromEntries(peers),
    );
    expect(await trust()).toEqual({ renewed: 'in and out', successor: 'no', stranger: 'no' });
    expect(await admits({})).toBe(false);
    expect(certificateMetrics(await served()).map(({ samples }) => samples[0]![1])).toEqual(
      [own!.certificate.validFrom, own!.certificate.validTo].map((date) => Date.parse(date) / 1000),
    );

    mount(secretOf(own!, next, ours));
    await expect
      .poll(trust, { timeout: 60_000 })
      .toEqual({ renewed: 'in and out', successor: 'in and out', stranger: 'no' });
    mount(secretOf(successor!, next));
    await expect.poll(trust, { timeout: 60_000 }).toEqual({ renewed: 'no', successor: 'in and out', stranger: 'no' });
    expect((await served()).serialNumber).toBe(successor!.certificate.serialNumber);
  });

  test('and cert-manager forms a cluster across a renewal, and admits nobody else of the same issuer', async () => {
    const ca = await authority();
    const [first, renewed] = [await ca.issue('db'), await ca.issue('db')];
    const copyAt = copier();
    await copyAt(0, first);
    const [announced, switched] = [await copyAt(10, renewed), await copyAt(14, renewed)];

    const behind = await start(CERT_MANAGER, announced, {
      renewed: peerOf(renewed),
      namesake: peerOf(await ca.issue('db')),
      neighbour: peerOf(await ca.issue('other')),
    });
    expect(await behind.trust()).toEqual({ renewed: 'in and out', namesake: 'no', neighbour: 'no' });
    const ahead = await start(CERT_MANAGER, switched, {}, behind.port);
    await until('a cluster of both', async () => (await ahead.members()) === 2, 60);
    expect((await ahead.served()).serialNumber).not.toBe((await behind.served()).serialNumber);
  });

  test('and an intermediate issuer serves its chain, and so admits the others of that issuer, though not of its root', async () => {
    const root = await authority();
    const ca = await authority(root.file);
    const own = await ca.issue('db');
    const peers = {
      same: peerOf(own),
      neighbour: peerOf(await ca.issue('other')),
      cousin: peerOf(await root.issue('db')),
    };
    const { trust, port } = await start(CERT_MANAGER, await copier()(0, own), peers);
    expect(await trust()).toEqual({ same: 'in and out', neighbour: 'in', cousin: 'no' });
    const client = connect({ ...peers.same, host: '127.0.0.1', port, servername: 'db', ca: readFileSync(root.file) });
    await once(client, 'secureConnect');
    client.destroy();
  });

  // A node of 0.2.0 read cert-manager's keystore in the same way.
  test("and a keystore of the user's own admits all of its authority, and forms a cluster with a node that has the copy", async () => {
    const ca = await authority();
    const own = await ca.issue('db', PASSWORD);
    const old = await start(OWN, own, { same: peerOf(own), neighbour: peerOf(await ca.issue('other')) });
    expect(await old.trust()).toEqual({ same: 'in and out', neighbour: 'in' });
    const upgraded = await start(CERT_MANAGER, await copier()(0, own), {}, old.port);
    await until('a cluster of both', async () => (await upgraded.members()) === 2, 60);
  });
});
