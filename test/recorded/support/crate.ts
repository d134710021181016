/** Plain CrateDB processes on loopback, to record from. */
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { JOBS_LOG_FILTER } from '../../../lib/manifests/nodes/crate-yml';
import { freePorts, spawnNode } from '../../../lib/rehearse/node';
import { wipe } from '../../../lib/rehearse/wipe';
import { LocalCrate } from '../../../sidecar/server/crate';
import { exec } from '../../../sidecar/server/exec';
import { exchange } from '../../../sidecar/shared/http';
import { sqlOver } from '../../../sidecar/shared/sql';
import { compareVersions } from '../../../sidecar/shared/version';
import { sidecarRoute } from '../../../sidecar/tasks/runtime/routes';
import { run, scratch, until } from '../../support/process';

export function release() {
  const { CRATEDB_DISTS: dists, CRATEDB_VERSION: wanted } = process.env;
  const versions = (dists ? readdirSync(dists) : []).flatMap((name) => /^crate-(\d.*)/.exec(name)?.[1] ?? []);
  const version = wanted ?? versions.sort(compareVersions).at(-1);
  const home = join(dists ?? '', `crate-${version}`);
  if (!existsSync(join(home, 'bin/crate')))
    throw new Error('Set CRATEDB_DISTS to a folder with an unpacked release of CrateDB, such as crate-6.4.1/.');
  return { version: version!, home };
}

export class LocalCluster {
  readonly release = release();
  heap = '384m';
  /** If false, the nodes trust every login. */
  checksPasswords = true;
  readonly folder = scratch();
  private processes: ChildProcess[] = [];
  private names: readonly string[] = [];
  url!: URL;
  private readonly sql = sqlOver((body) => this.post(body, 60));

  /** `stores` is the folder of `fs` repositories, which two clusters may share. */
  constructor(readonly stores = '') {
    this.stores ||= join(this.folder, 'stores');
  }

  /** Takes a number of nodes in the group `hot`, or the names of nodes, of which the first is `data-hot-0`. */
  async start(wanted: number | readonly string[]) {
    const names = typeof wanted === 'number' ? Array.from({ length: wanted }, (_, i) => `data-hot-${i}`) : wanted;
    const nodes = names.length;
    this.names = names;
    mkdirSync(this.stores, { recursive: true });
    for (const folder of [this.folder, this.stores]) chmodSync(folder, 0o777);
    const ports = await freePorts(Array(nodes * 2).fill(0));
    for (let i = 0; i < nodes; i++) this.startNode(names[i]!, ports[2 * i]!, ports[2 * i + 1]!, ports[1]!);
    this.url = new URL(`http://127.0.0.1:${ports[0]}/_sql`);
    const hasFormed = async () =>
      (await this.sql('SELECT name FROM sys.nodes')).length === nodes && (await this.sql('DROP ROLE IF EXISTS nobody'));
    await until('CrateDB to start', hasFormed, 500);
  }

  private async kill() {
    const running = this.processes.filter((child) => child.exitCode === null);
    this.processes = [];
    await Promise.all(running.map((child) => (child.kill('SIGKILL'), once(child, 'exit'))));
  }

  /** Loses every node with its disk, and starts a blank cluster with another id on the same stores. */
  async replace() {
    await this.kill();
    for (const name of this.names) rmSync(join(this.folder, name), { recursive: true });
    await this.start(this.names);
  }

  async stop() {
    await this.kill();
    await run('chmod', ['-R', 'u+rwX', this.folder]);
    rmSync(this.folder, { recursive: true });
  }

  async post(body: string, seconds: number, auth?: string) {
    const headers = { 'content-type': 'application/json' };
    return (await exchange(this.url, { method: 'POST', headers, agent: false, auth, timeout: seconds * 1000 }, body))
      .body;
  }

  /** Through the sidecar's own `/exec`, which goes on with a user's statement when its caller has left. */
  async postAs(body: string, seconds: number) {
    const crate = new LocalCrate({ CRATE_HTTP_URL: this.url.href });
    const server = createHttpServer((request, response) => exec(crate, request.setEncoding('latin1'), response));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/exec`);
    return sidecarRoute(url, 'none')(body, seconds).finally(() => server.close());
  }

  /** Makes the cluster blank again and empties the stores, which is quicker than starting another. */
  async reset() {
    await this.wipe();
    await run('chmod', ['-R', 'a+rwX', this.stores]);
    for (const name of readdirSync(this.stores)) rmSync(join(this.stores, name), { recursive: true });
  }

  /** Drops all that the cluster has. Its id and the stores stay. */
  async wipe() {
    await this.sql('RESET GLOBAL "cluster.routing.allocation.enable", "cluster.routing.allocation.exclude._name"');
    await wipe(this.sql);
  }

  private startNode(name: string, http: number, transport: number, seed: number) {
    const folder = join(this.folder, name);
    mkdirSync(folder);
    const settings = {
      'node.name': name,
      'node.attr.node_name': name.split('-')[1],
      'http.port': http,
      'transport.port': transport,
      'psql.enabled': false,
      'discovery.seed_hosts': `127.0.0.1:${seed}`,
      'cluster.initial_master_nodes': 'data-hot-0',
      'path.repo': this.stores,
      'stats.jobs_log_filter': JOBS_LOG_FILTER,
      'auth.host_based.enabled': true,
      'auth.host_based.config.0.user': 'crate',
      'auth.host_based.config.0.method': 'trust',
      'auth.host_based.config.1.method': this.checksPasswords ? 'password' : 'trust',
    };
    const child = spawnNode(this.release.home, folder, settings, this.heap);
    child.stdout!.resume();
    child.stderr!.pipe(process.stderr);
    this.processes.push(child);
  }
}
