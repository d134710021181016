import { createPrivateKey, randomBytes, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { ISSUED_KEYSTORE_PASSWORD } from '../../sidecar/shared/certificate';
import { issueAuthority, issueForNodes, newKey, stores } from '../../sidecar/tasks/certificate/x509';
import { attempt, CLI, run, scratch, until } from '../support/process';
import { startCapture, TCPDUMP } from './support/capture';
import { database, labGroup } from './support/database';
import { CRATEDB, CURRENT, onPath, suite } from './support/lab';
import { nodeCount, status } from './support/observe';
import { scriptContainer, startPod } from './support/pods';
import { servedBy } from './support/tls';
import { underTraffic } from './support/traffic';

suite('the cluster that init describes', { ...CRATEDB, ...TCPDUMP, psql: onPath('psql') }, () => {
  const db = database('encrypted');
  const caFile = join(db.folder, 'ca.crt');
  const secrets = new Map<string, Buffer>();
  let stopCapture: Awaited<ReturnType<typeof startCapture>>;

  const keep = async (label: string, name: string, key: string) => {
    const value = await db.secret(name, key);
    expect(value.length).toBeGreaterThan(40);
    const bytes = key.endsWith('.key')
      ? Buffer.from(createPrivateKey(value).export({ format: 'jwk' }).d!, 'base64url')
      : Buffer.from(value);
    secrets.set(label, bytes);
    // A generated password is itself in hexadecimal.
    if (/^[0-9a-f]+$/.test(value)) secrets.set(`${label}, decoded`, Buffer.from(value, 'hex'));
  };
  const psql = async (edit = (uri: string) => uri) =>
    attempt('psql', ['-wqAt', '-c', 'SELECT current_user', edit(await db.secret('crate-app', 'uri'))]);

  beforeAll(async () => {
    const repository = scratch();
    await run('node', [CLI, 'init', repository, '-n', db.namespace]);
    db.spec = parse(readFileSync(join(repository, 'clusters/db.yaml'), 'utf8')).spec;
    db.spec.cluster.version = CURRENT;
    Object.assign(db.group, labGroup());
    db.spec.backups = { volume: { claimName: 'backups' } };
    await db.putClaim('backups');
    db.spec.users = [
      { name: 'app', password: { generate: true }, grants: [], connectionSecret: { name: 'crate-app', caFile } },
    ];
    stopCapture = await startCapture();
  });
  afterAll(() => stopCapture());

  test('starts with no other tool, and its connection Secret verifies the server', async () => {
    await db.commit();
    await db.rolledOut(240);
    await db.settled();
    await nodeCount(db, 3);
    expect((await psql()).stderr).toContain(`root certificate file "${caFile}" does not exist`);
    await db.follow('networking.md', 'authority');
    expect(readFileSync(caFile, 'utf8')).toBe(await db.secret('crate-app', 'ca.crt'));
    expect(await psql()).toMatchObject({ stdout: 'app\n', stderr: '' });
    const { clusterIP } = (await db.get('service', 'crate-db')).spec;
    expect((await psql((uri) => uri.replace(/@[^:]+/, `@${clusterIP}`))).stderr).toContain('does not match host name');
    expect(await status(db)).toContain('the certificate is valid until');
    await keep("system's password", 'user-system-db', 'password');
    await keep('the token', 'crate-control-db', 'token');
    await keep("app's first password", 'crate-app', 'password');
    await keep("the authority's key", 'crate-tls-db.authority', 'ca.key');
    await keep("the nodes' first key", 'crate-tls-db.nodes', 'tls.key');
  });

  test('renews its certificate and rotates a password under load, and drops no node and no request', async () => {
    const [before, since] = [await db.incarnations(), new Date().toJSON()];
    const servername = 'db.example.com';
    const failures = await underTraffic(db, async () => {
      db.spec.cluster.externalDNS = servername;
      db.spec.users[0].password.rotate = 'now';
      await db.deploy();
      const { serialNumber } = new X509Certificate(await db.secret('crate-tls-db.nodes', 'tls.crt'));
      for (const pod of await db.pods())
        await until(
          'the new certificate',
          async () => (await servedBy(pod, { servername, ca: readFileSync(caFile) })) === serialNumber,
          120,
        );
    });
    expect([failures, await db.incarnations()]).toEqual([[], before]);
    for (const pod of Object.keys(before)) {
      const log = await db.kubectl('logs', pod, `--since-time=${since}`);
      expect(log).toContain('SSL configuration is reloaded');
      expect(log).not.toMatch(/node-left|master node changed/);
    }
    await keep("app's second password", 'crate-app', 'password');
    await keep("the nodes' second key", 'crate-tls-db.nodes', 'tls.key');
    expect(secrets.get("app's second password")).not.toEqual(secrets.get("app's first password"));
    expect(secrets.get("the nodes' second key")).not.toEqual(secrets.get("the nodes' first key"));
    expect((await psql()).stdout).toBe('app\n');
  });

  test('takes a backup and runs SQL by the on-call commands', async () => {
    await run('node', [CLI, 'backup', db.name, '-n', db.namespace]);
    expect((await db.snapshots()).map(([, state]) => state)).toEqual(['SUCCESS']);
    expect(await run('node', [CLI, 'sql', db.name, '-n', db.namespace], { input: 'SELECT 6 * 7;' })).toContain('42');
  });

  test('has sent no password, token or key in clear', async () => {
    // The control: one pod sends a login to another in two packets, as a client without TLS would.
    const marker = randomBytes(24).toString('hex');
    const login = Buffer.from(`someone:${marker}`).toString('base64');
    const listener = scriptContainer(
      'listener',
      "require('net').createServer((client) => client.resume()).listen(8080)",
    );
    const {
      status: { podIP },
      spec: { nodeName },
    } = await startPod(db.namespace, 'listener', listener);
    await startPod(db.namespace, 'sender', scriptContainer('sender'), { nodeName });
    const send = `const socket = require('net').connect(8080, '${podIP}', () => {
      socket.write('${login.slice(0, 40)}');
      setTimeout(() => socket.end('${login.slice(40)}'), 200);
    })`;
    await until(
      'the marker to be sent',
      async () => (await db.kubectl('exec', 'sender', '--', 'node', '-e', send), true),
      60,
    );

    const { dropped, bytesTo, holding } = await stopCapture();
    console.log(Object.fromEntries([4200, 4300, 5050, 5432].map((port) => [`bytes to ${port}`, bytesTo(port)])));
    expect(dropped).toEqual(['0', '0', '0']);
    expect(holding(Buffer.from(marker))).toEqual([expect.stringMatching(/:8080$/)]);
    for (const port of [4200, 4300, 5050, 5432]) expect(bytesTo(port), `port ${port}`).toBeGreaterThan(1000);
    expect([...secrets].flatMap(([label, value]) => holding(value).map((ends) => `${label}: ${ends}`))).toEqual([]);
  });

  test("with no NetworkPolicy, keeps out a stranger's node until that has the cluster's own key", async () => {
    await db.kubectl('delete', 'networkpolicy', 'crate-db');
    const [{ spec, status: node }] = await db.pods();
    const metrics = await until(
      'an open port',
      async () => (await fetch(`http://${node.podIP}:7071/metrics`)).text(),
      60,
    );
    const { validTo } = new X509Certificate(await db.secret('crate-tls-db.nodes', 'tls.crt'));
    expect(metrics).toContain(`cratedb_certificate_expiry_timestamp_seconds ${Date.parse(validTo) / 1000}\n`);

    // It knows all that is public: the cluster's name, its address and its authority.
    const own = issueAuthority(newKey(), Date.now());
    const trusted = [own.certificate, new X509Certificate(readFileSync(caFile))];
    await db.putSecret('stranger', stores(issueForNodes(own.key, ['crate-db'], Date.now()), trusted));
    const common = {
      'cluster.name': db.name,
      'discovery.seed_hosts': node.podIP,
      'network.host': '_site_',
      'node.master': false,
      'node.data': false,
      'node.store.allow_mmap': false,
      'udc.enabled': false,
      ...Object.fromEntries(['path.data', 'path.logs', 'blobs.path'].map((name) => [name, `/tmp/${name}`])),
    };
    const tls = {
      'ssl.transport.mode': 'on',
      'ssl.resource_poll_interval': '2s',
      'ssl.keystore_filepath': '/stranger/keystore.p12',
      'ssl.truststore_filepath': '/stranger/truststore.p12',
      ...Object.fromEntries(
        ['keystore', 'keystore_key', 'truststore'].map((store) => [`ssl.${store}_password`, ISSUED_KEYSTORE_PASSWORD]),
      ),
    };
    const tryToJoin = async (name: string, settings: object) => {
      const flags = Object.entries({ ...common, ...settings, 'node.name': name }).map(
        ([key, value]) => `-C${key}=${value}`,
      );
      const container = {
        ...scriptContainer(name),
        image: spec.containers[0].image,
        command: ['/crate/bin/crate', ...flags],
        workingDir: '/tmp',
        env: Object.entries({
          CRATE_HEAP_SIZE: '256m',
          CRATE_DISABLE_GC_LOGGING: '1',
          CRATE_HEAP_DUMP_PATH: '/tmp',
          CRATE_JAVA_OPTS: '-XX:TieredStopAtLevel=1',
        }).map(([variable, value]) => ({ name: variable, value })),
        volumeMounts: [
          { name: 'tmp', mountPath: '/tmp' },
          { name: 'stranger', mountPath: '/stranger' },
        ],
      };
      const volumes = [
        { name: 'tmp', emptyDir: {} },
        { name: 'stranger', secret: { secretName: 'stranger' } },
      ];
      await startPod(db.namespace, name, container, { volumes });
      await expect
        .poll(() => db.kubectl('logs', name), { timeout: 120_000, interval: 3000 })
        .toContain('timed out while waiting for initial discovery state');
    };
    await Promise.all([tryToJoin('plain', {}), tryToJoin('certified', tls)]);
    const members = () => db.column('SELECT name FROM sys.nodes ORDER BY name');
    const ours = ['data-hot-0', 'data-hot-1', 'data-hot-2'];
    expect(await members()).toEqual(ours);

    // The control: nothing but the certificate has kept it out.
    const { data } = await db.get('secret', 'crate-tls-db.nodes');
    await db.kubectl('patch', 'secret', 'stranger', '-p', JSON.stringify({ data }));
    await expect.poll(members, { timeout: 90_000, interval: 3000 }).toEqual(['certified', ...ours]);
  });
});
