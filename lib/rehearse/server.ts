/** The SQL client of a rehearsal. It is the sidecar's own, connected straight to CrateDB. */
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LocalCrate } from '../../sidecar/server/crate';
import { runAs } from '../../sidecar/server/exec-as';
import { formedClusterId, isStateHidden } from '../../sidecar/shared/cluster-state';
import { messageOf } from '../../sidecar/shared/log';
import { sqlOver, type RequestAs, type Sql } from '../../sidecar/shared/sql';
import { text } from 'node:stream/consumers';
import { contentsOf } from './wipe';

const STATEMENT_MS = 120_000;
const START_MS = { own: 600_000, other: 90_000 };
const POLL_MS = 100;

/** The server cannot be used, which is no fault of the change. */
export class ServerError extends Error {}

export class Server {
  readonly sql: Sql = sqlOver((body) => this.post(body));
  private readonly crate: LocalCrate;
  private readonly interrupted: Promise<string>;
  private lost?: ServerError;
  /** Known once it is open. */
  nodeNames: readonly string[] = [];

  /** `node` is the process behind the address, if it is ours. */
  constructor(
    readonly url: URL,
    private readonly signal: AbortSignal,
    private readonly node?: { readonly ended?: string },
  ) {
    this.crate = new LocalCrate({ CRATE_HTTP_URL: `${url.origin}/_sql`, CRATE_USERNAME: 'crate', VERIFY_SSL: 'true' });
    this.interrupted = once(signal, 'abort').then(() => 'Interrupted.');
  }

  /** Our own node asks for no password. */
  get trustsAll(): boolean {
    return this.node !== undefined;
  }

  /** The tasks take every error for a reason to try again, so this tells when there is no point. */
  check(): void {
    this.signal.throwIfAborted();
    if (this.node?.ended !== undefined) throw new ServerError(`CrateDB has ended with ${this.node.ended}`);
    if (this.lost) throw this.lost;
  }

  /** Posts the body of a `/_sql` request, as the superuser or with `user:password`. */
  post(body: string, login?: string): Promise<string> {
    return this.watched(() => this.send(body, login));
  }

  /** As the sidecar's `/exec` does it for a statement of a migration. */
  postAs(request: RequestAs): Promise<string> {
    return this.watched(async () => JSON.stringify(await runAs(this.crate, request)));
  }

  /** Waits for the server, makes sure that it holds nothing, and gives its version. */
  async open(): Promise<string> {
    const sql = sqlOver((body) => this.send(body));
    const isUp = async (): Promise<boolean> => Boolean(await formedClusterId(sql)) && !(await isStateHidden(sql));
    const deadline = Date.now() + START_MS[this.node ? 'own' : 'other'];
    for (let why = 'it has no master'; ; await sleep(POLL_MS)) {
      this.check();
      if (await isUp().catch((cause: unknown) => void (why = messageOf(cause)))) break;
      if (/authentication failed|auth\.host_based/.test(why))
        throw new ServerError(
          `${this.url.origin} does not trust the user crate from here. Start it with -Cauth.host_based.enabled=false, where only you can reach it.`,
        );
      if (Date.now() > deadline) throw new ServerError(`${this.url.origin} does not answer as CrateDB does: ${why}`);
    }
    // CrateDB 5 answers before it has read its state, and refuses a change until then.
    const contents = this.node
      ? await this.sql('DROP ROLE IF EXISTS nobody').then(() => [])
      : await contentsOf(this.sql);
    if (contents.length > 0)
      throw new ServerError(
        `${this.url.origin} has ${contents.join(', ')}, and was left as it is. A rehearsal needs a blank server, since it deletes everything there.`,
      );
    const nodes = await this.sql<{ name: string; version: string }>(
      "SELECT name, version['number'] AS version FROM sys.nodes",
    );
    this.nodeNames = nodes.map(({ name }) => name);
    return nodes[0]!.version;
  }

  private send(body: string, login?: string): Promise<string> {
    return new Promise((resolve, reject) => {
      const request = this.crate.post(login ? 'own' : 'shared', STATEMENT_MS);
      if (login) request.setHeader('authorization', `Basic ${Buffer.from(login).toString('base64')}`);
      request.on('error', reject).on('response', (response) => resolve(text(response)));
      request.end(body);
    });
  }

  /** An interruption does not wait for the answer, which may take hours. */
  private async watched(request: () => Promise<string>): Promise<string> {
    this.check();
    try {
      const reply = await Promise.race([request(), this.interrupted]);
      this.signal.throwIfAborted();
      return reply;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code?.toString().startsWith('E'))
        this.lost ??= new ServerError(`${this.url.origin} no longer answers: ${messageOf(cause)}`);
      this.check();
      throw cause;
    }
  }
}
