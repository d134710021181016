/** A CrateDB process on loopback, from an unpacked release. All that it writes is in one folder. */
import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, cpSync, existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const LOOPBACK = '127.0.0.1';
const PROGRAM = 'bin/crate';

/** CrateDB refuses to run as root, so root runs it as nobody. */
const USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

const LOG_CONFIG = `rootLogger.level = warn
rootLogger.appenderRef.console.ref = console
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = %m%n
`;

const KEPT_OUTPUT = 20_000;

/** A free port for each that is wanted: that one if it can be had. 0 is any. */
export async function freePorts(wanted: readonly number[]): Promise<number[]> {
  const listen = async (port: number): Promise<Server> => {
    const server = createServer().listen(port, LOOPBACK);
    await once(server, 'listening');
    return server;
  };
  const servers = await Promise.all(wanted.map((port) => listen(port).catch(() => listen(0))));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Starts a node with these settings in its crate.yml. The folder has to exist. */
export function spawnNode(home: string, folder: string, settings: object, heap: string): ChildProcess {
  if (USER) chownSync(folder, USER.uid, USER.gid);
  const all = {
    'network.host': LOOPBACK,
    'cluster.routing.allocation.disk.threshold_enabled': false,
    'path.data': join(folder, 'data'),
    'path.logs': join(folder, 'logs'),
    'udc.enabled': false,
    ...settings,
  };
  for (const [name, text] of Object.entries({ 'crate.yml': JSON.stringify(all), 'log4j2.properties': LOG_CONFIG })) {
    writeFileSync(join(folder, name), text);
    if (USER) chownSync(join(folder, name), USER.uid, USER.gid);
  }
  const env = {
    PATH: process.env.PATH,
    CRATE_HEAP_SIZE: heap,
    CRATE_DISABLE_GC_LOGGING: '1',
    // The quick compiler alone suits a short life. The start script passes this through the shell's eval.
    CRATE_JAVA_OPTS:
      '-XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:-HeapDumpOnOutOfMemoryError -Djava.io.tmpdir="$PWD" -Duser.home="$PWD"',
  };
  const options = { ...USER, cwd: folder, env };
  return spawn(join(home, PROGRAM), [`-Cpath.conf=${folder}`], { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
}

const isOpenToUser = (path: string): boolean => !USER || spawnSync('test', ['-x', path], USER).status === 0;

export interface Ports {
  readonly http: number;
  readonly postgres?: number;
}

/** The throw-away node of a rehearsal. It trusts every login, as the official image does. */
export class OwnNode {
  readonly url: URL;
  private readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'cdk8s-cratedb-rehearsal-')));
  private child?: ChildProcess;
  private output = '';
  /** Why it has ended, if it has. */
  ended?: string;

  private constructor(readonly ports: Ports) {
    this.url = new URL(`http://${LOOPBACK}:${ports.http}`);
    process.on('exit', this.remove);
  }

  /** Returns as soon as the process exists. `forClients` asks for the usual ports, and for the PostgreSQL protocol. */
  static async start(home: string, forClients = false): Promise<OwnNode> {
    if (!existsSync(join(home, PROGRAM)))
      throw new Error(
        `${home} has no ${PROGRAM}. Give the folder of an unpacked release, from https://cdn.crate.io/downloads/releases/.`,
      );
    const [transport, http, postgres] = await freePorts(forClients ? [0, 4200, 5432] : [0, 0]);
    const node = new OwnNode({ http: http!, postgres });
    node.launch(realpathSync(home), {
      'discovery.type': 'single-node',
      'http.port': http,
      'transport.port': transport,
      ...(postgres ? { 'psql.port': postgres } : { 'psql.enabled': false }),
    });
    return node;
  }

  async stop(): Promise<void> {
    if (this.child && this.ended === undefined) {
      this.child.kill('SIGKILL');
      await once(this.child, 'close');
    }
    this.remove();
  }

  private readonly remove = (): void => {
    process.off('exit', this.remove);
    this.child?.kill('SIGKILL');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  };

  private launch(given: string, settings: object): void {
    if (!isOpenToUser(tmpdir()))
      throw new Error(`CrateDB cannot run as root, and no other user may enter ${tmpdir()}. Set TMPDIR to /tmp.`);
    // No other user can read a release that root has unpacked in its own home.
    const home = isOpenToUser(join(given, PROGRAM)) ? given : join(this.folder, 'release');
    if (home !== given) cpSync(given, home, { recursive: true, verbatimSymlinks: true });
    const child = (this.child = spawnNode(home, this.folder, settings, '1g'));
    for (const stream of [child.stdout!, child.stderr!])
      stream.on('data', (chunk: Buffer) => (this.output = (this.output + chunk.toString()).slice(-KEPT_OUTPUT)));
    child.on('error', (cause) => (this.ended = cause.message));
    child.on('close', (code, signal) => {
      const words = this.output.match(/\w+(Exception|Error): .*/g)?.at(-1) ?? this.output.trim().split('\n').at(-1);
      this.ended ??= `${signal ?? `exit code ${code}`}. ${words}`;
    });
  }
}
