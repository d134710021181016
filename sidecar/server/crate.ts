import { once } from 'node:events';
import { Agent, type ClientRequest } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { PeerCertificate } from 'node:tls';
import { PORTS } from '../shared/contract';
import { exchange, open } from '../shared/http';
import { sqlOver, type Sql } from '../shared/sql';

/** The sidecar's own node. */
export class LocalCrate {
  private readonly url: URL;
  private readonly options: RequestOptions & { timeout: number };
  private readonly pool: Agent;

  constructor(env: NodeJS.ProcessEnv) {
    const timeout = Number(env.HTTP_TIMEOUT || 30) * 1000;
    if (!(timeout > 0)) throw new Error(`HTTP_TIMEOUT is "${env.HTTP_TIMEOUT}". Set it to a number of seconds.`);
    this.url = new URL(env.CRATE_HTTP_URL || `http://127.0.0.1:${PORTS.http}/_sql`);
    const Pool = this.hasTls ? (require('node:https') as typeof import('node:https')).Agent : Agent;
    this.pool = new Pool({ keepAlive: true, maxFreeSockets: 64 });
    this.options = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      auth: env.CRATE_USERNAME ? `${env.CRATE_USERNAME}:${env.CRATE_PASSWORD ?? ''}` : undefined,
      rejectUnauthorized: env.VERIFY_SSL?.toLowerCase() === 'true',
      agent: this.pool,
      timeout,
    };
  }

  /** A CrateDB session lasts as long as its connection, so a statement that may change it gets one of its own. */
  post(session: 'shared' | 'own', timeout: number = this.options.timeout): ClientRequest {
    return open(this.url, { ...this.options, timeout, agent: session === 'shared' && this.pool });
  }

  /** For the sidecar's own statements, none of which changes its session. */
  sql(timeout: number): Sql {
    return sqlOver(async (body) => (await exchange(this.url, { ...this.options, timeout }, body)).body);
  }

  get hasTls(): boolean {
    return this.url.protocol === 'https:';
  }

  /** The one that the node serves now. A pooled connection would show the one from when it was opened. */
  async certificate(timeout: number): Promise<PeerCertificate> {
    const { connect } = require('node:tls') as typeof import('node:tls');
    const socket = connect({ host: this.url.hostname, port: Number(this.url.port), rejectUnauthorized: false });
    try {
      await once(socket, 'secureConnect', { signal: AbortSignal.timeout(timeout) });
      return socket.getPeerCertificate();
    } finally {
      socket.on('error', () => undefined).destroySoon();
    }
  }

  /** Whether `GET /` succeeds: the node has a master and, before CrateDB 6.2, recovered state. */
  async isServing(timeout: number): Promise<boolean> {
    return (await exchange(new URL('/', this.url), { ...this.options, method: 'GET', timeout })).status === 200;
  }
}
