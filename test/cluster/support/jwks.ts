import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll } from 'vitest';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, scratch } from '../../support/process';
import type { Database } from './database';
import { CURRENT, HOST } from './lab';

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 });
const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** An issuer of tokens that pods can reach, for one suite. */
export function jwksServer() {
  const own = newKey();
  const keys = [{ ...own.publicKey.export({ format: 'jwk' }), kid: 'lab', alg: 'RS256', use: 'sig' }];
  const cwd = scratch();
  const read = (name: string) => readFileSync(join(cwd, name));
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ keys })),
  );
  beforeAll(async () => {
    const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=issuer -addext subjectAltName=IP:${HOST}`;
    await run('openssl', [...request.split(' '), '-keyout', 'tls.key', '-out', 'tls.crt'], { cwd });
    // A JVM reads the certificates of a JKS file without its password.
    const keytool = join(process.env.CRATEDB_DISTS!, `crate-${CURRENT}/jdk/bin/keytool`);
    const store = '-importcert -noprompt -file tls.crt -keystore trust.jks -storetype JKS -storepass unused';
    await run(keytool, store.split(' '), { cwd });
    server.setSecureContext({ key: read('tls.key'), cert: read('tls.crt') });
    await once(server.listen(0, HOST), 'listening');
  });
  afterAll(() => void server.close());

  return {
    get issuer() {
      return `https://${HOST}:${(server.address() as AddressInfo).port}/jwks`;
    },
    /** Has the JVMs of a cluster's first group trust this issuer's certificate. */
    async trustIn(db: Database) {
      await db.putSecret('issuer', { 'trust.jks': read('trust.jks') });
      db.group.javaOptions = [...new Set([...db.group.javaOptions, '-Djavax.net.ssl.trustStore=/issuer/trust.jks'])];
      db.group.podTemplate = {
        spec: {
          volumes: [{ name: 'issuer', secret: { secretName: 'issuer' } }],
          containers: [{ name: 'crate', volumeMounts: [{ name: 'issuer', mountPath: '/issuer' }] }],
        },
      };
    },
    /** The header of a request with a token for the cluster `db`, signed by this issuer unless `foreign`. */
    bearer(claims: object, { foreign = false } = {}) {
      const payload = { iss: this.issuer, aud: 'db', exp: Math.floor(Date.now() / 1000) + 600, ...claims };
      const signed = `${encoded({ alg: 'RS256', typ: 'JWT', kid: 'lab' })}.${encoded(payload)}`;
      const signature = sign('sha256', Buffer.from(signed), (foreign ? newKey() : own).privateKey);
      return { authorization: `Bearer ${signed}.${signature.toString('base64url')}` };
    },
  };
}
