/** Real drivers log in to a real CrateDB, with nothing but the connection Secret that converge's own code has filled. */
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MemoryKube } from '../../lib/rehearse/kube';
import { freePorts, spawnNode } from '../../lib/rehearse/node';
import { ISSUED_KEYSTORE_PASSWORD } from '../../sidecar/shared/certificate';
import { CONNECTION_KEYS, variableOf } from '../../sidecar/shared/connection';
import { convergeCertificate } from '../../sidecar/tasks/certificate';
import { issueAuthority, newKey } from '../../sidecar/tasks/certificate/x509';
import { publishConnection } from '../../sidecar/tasks/converge/connection';
import { basic, query } from '../cluster/support/sql';
import { release } from '../recorded/support/crate';
import { scratch, until } from '../support/process';
import { find, render } from '../support/render';
import { DRIVERS, DRIVERS_NEED, installDrivers, logIn } from './support/drivers';

const USER = 'Zoë o/Neil@home';
const PASSWORD = 'p@ss:w/rd?#&=+ %41;"\'\\$(x)ü€';

const missing = Object.entries({ CRATEDB_DISTS: process.env.CRATEDB_DISTS, ...DRIVERS_NEED }).flatMap(
  ([name, present]) => (present ? [] : name),
);
if (missing.length > 0) process.stderr.write(`SKIPPED "drivers": needs ${missing.join(', ')}\n`);

/** A node for one suite. It gives the function that fills the Secret, and returns it as a container's variables. */
function cluster(hasTls: boolean) {
  const kube = new MemoryKube();
  const context = { kube, clock: Date } as any;
  const read = (name: string, key: string) => Buffer.from(kube.objects.get(`Secret/${name}`)!.data![key]!, 'base64');
  let [folder, http, postgres] = ['', 0, 0];
  let node: ChildProcess | undefined;

  async function fill(caFile = join(folder, 'ca.crt')) {
    const connectionSecret = { name: 'crate-app', host: 'localhost', ...(hasTls && { caFile }) };
    const objects = render({
      cluster: { exposure: 'clusterip', ...(hasTls && { ssl: { generate: true } }) },
      ports: { http, postgres },
      users: [{ name: USER, password: { generate: true }, grants: [], connectionSecret }],
    });
    for (const { kind, metadata } of objects) if (kind === 'Secret') kube.put(kind, metadata.name, { metadata });
    const config = JSON.parse(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']);
    kube.put('ConfigMap', config.stateConfigMap, {});
    if (hasTls) await convergeCertificate({ ...context, config }, config.certificate);
    await publishConnection(context, config.principals[0].connection, USER, PASSWORD);
    const variables = CONNECTION_KEYS.map((key) => [variableOf(key), String(read('crate-app', key))]);
    if (hasTls && caFile !== 'none') writeFileSync(caFile, read('crate-app', 'ca.crt'));
    return Object.fromEntries(variables);
  }

  beforeAll(async () => {
    await installDrivers();
    folder = scratch();
    const ports = await freePorts([0, 0, 0]);
    [http, postgres] = ports as [number, number];
    await fill();
    const keystore = join(folder, 'keystore.p12');
    if (hasTls) {
      writeFileSync(keystore, read('crate-tls-db.nodes', 'keystore.p12'));
      chmodSync(keystore, 0o644);
    }
    const settings = {
      'discovery.type': 'single-node',
      'http.port': http,
      'psql.port': postgres,
      'transport.port': ports[2],
      'auth.host_based.enabled': true,
      'auth.host_based.config.0.user': 'crate',
      'auth.host_based.config.0.method': 'trust',
      'auth.host_based.config.1.method': 'password',
      ...(hasTls && {
        'auth.host_based.config.1.ssl': 'on',
        'ssl.http.enabled': true,
        'ssl.psql.enabled': true,
        'ssl.keystore_filepath': keystore,
        'ssl.keystore_password': ISSUED_KEYSTORE_PASSWORD,
        'ssl.keystore_key_password': ISSUED_KEYSTORE_PASSWORD,
      }),
    };
    node = spawnNode(release().home, folder, settings, '384m');
    node.stdout!.resume();
    node.stderr!.resume();
    const sql = (stmt: string, args?: unknown[]) =>
      query(`${hasTls ? 'https' : 'http'}://127.0.0.1:${http}/_sql`, basic('crate', ''), stmt, args);
    await until('CrateDB to start', () => sql('CREATE TABLE IF NOT EXISTS greetings (greeting TEXT)'));
    await sql("INSERT INTO greetings VALUES ('hello')");
    await sql('REFRESH TABLE greetings');
    await sql(`CREATE USER "${USER}" WITH (password = ?)`, [PASSWORD]);
    await sql(`GRANT DQL ON TABLE greetings TO "${USER}"`);
  });

  afterAll(async () => {
    if (node?.kill('SIGKILL')) await once(node, 'exit');
    if (folder) rmSync(folder, { recursive: true });
  });
  return fill;
}

async function expectLogin(...args: Parameters<typeof logIn>) {
  const { stdout, stderr } = await logIn(...args);
  expect(stdout, stderr).toBe(`${USER} hello\n`);
}

describe.skipIf(missing.length > 0)('without TLS', () => {
  const fill = cluster(false);

  test.for(DRIVERS)('%s logs in', async (driver) => expectLogin(driver, await fill()));
});

describe.skipIf(missing.length > 0)('with TLS', () => {
  const fill = cluster(true);

  test.for(DRIVERS)('%s logs in, and refuses a server of another authority', async (driver) => {
    const env = await fill();
    await expectLogin(driver, env);
    writeFileSync(env.CRATE_CA_FILE, issueAuthority(newKey(), Date.now()).certificate.toString());
    expect(await logIn(driver, env)).toMatchObject({ code: 1, stderr: expect.stringMatching(/certificat/i) });
  });

  test.for(DRIVERS)('%s logs in with caFile: none', async (driver) => expectLogin(driver, await fill('none')));
});
