import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll } from 'vitest';
import { HOST } from './lab';

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 });
const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** An issuer of tokens that pods can reach, for one suite. */
export function jwksServer() {
  const own = newKey();
  const keys = [{ ...own.publicKey.export({ format: 'jwk' }), kid: 'lab', alg: 'RS256', use: 'sig' }];
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ keys })),
  );
  beforeAll(() => once(server.listen(0, HOST), 'listening'));
  afterAll(() => void server.close());

  return {
    get issuer() {
      return `http://${HOST}:${(server.address() as AddressInfo).port}/jwks`;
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
