/** Runs a real drill in a story. Its throw-away node is run by the pod's own script, and has a recording of its own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { nodeScript } from '../../../lib/manifests/drill/node';
import { quoted, sqlOver } from '../../../sidecar/shared/sql';
import { compareVersions } from '../../../sidecar/shared/version';
import { drillOn } from '../../../sidecar/tasks/drill';
import { podNode, type DrillNode, type NodeSettings } from '../../../sidecar/tasks/drill/node';
import { scratch, until } from '../../support/process';
import type { Story } from './story';
import { player, recorder } from './tape';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function realNode(stores: string) {
  const { CRATEDB_DISTS: dists = '', CRATEDB_VERSION: wanted } = process.env;
  const versions = readdirSync(dists).flatMap((name) => /^crate-(\d.*)/.exec(name)?.[1] ?? []);
  const version = wanted ?? versions.sort(compareVersions).at(-1)!;
  const folder = scratch();
  const [run, temporary, data] = ['run', 'tmp', 'data'].map((name) => join(folder, name)) as [string, string, string];
  for (const each of [run, temporary, data]) mkdirSync(each);
  for (const each of [folder, run, temporary, data]) chmodSync(each, 0o777);
  const [home, http, transport] = [join(dists, `crate-${version}`), await freePort(), await freePort()];
  const script = spawn(
    'bash',
    ['--posix', '-c', nodeScript({ home, shared: run, scratch: temporary, data, stores, http, transport })],
    {
      ...(process.getuid?.() === 0 && { uid: 65534, gid: 65534 }),
      cwd: temporary,
      stdio: 'ignore',
      env: {
        PATH: process.env.PATH,
        LANG: 'C.UTF-8',
        CRATE_HEAP_SIZE: '384m',
        CRATE_DISABLE_GC_LOGGING: '1',
        CRATE_HEAP_DUMP_PATH: temporary,
        CRATE_JAVA_OPTS: `-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=${temporary} -Duser.home=${temporary}`,
      },
    },
  );
  const node = podNode(run, http);
  // The drill would wait too, but would fill the recording with its tries.
  const started = () =>
    until('the node', async () => node.ended() ?? (await node.post('{"stmt":"SELECT 1"}', 5, 'crate')), 300);
  const stop = async () => {
    if (script.exitCode === null) await once((script.kill(), script), 'exit');
    if (node.ended()) console.error(readFileSync(join(temporary, 'crate.log'), 'utf8'));
    rmSync(folder, { recursive: true, force: true });
  };
  const sql = sqlOver((body) => node.post(body, 120, 'crate'));
  /** Takes away what the last drill has restored. */
  const reset = async () => {
    const relations = await sql<Record<string, string>>(
      "SELECT table_type, table_schema, table_name FROM information_schema.tables WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog') ORDER BY 1 DESC",
    );
    for (const { table_type: type, table_schema: schema, table_name: name } of relations)
      await sql(`DROP ${type === 'VIEW' ? 'VIEW' : 'TABLE'} ${quoted(schema!, name!)}`);
    for (const { name } of await sql<{ name: string }>('SELECT name FROM sys.repositories'))
      await until('the restore to end', () => sql(`DROP REPOSITORY ${quoted(name)}`));
  };
  await started();
  return { node, version, folder, started, reset, stop };
}

/** Stories share a node until one has restarted it, which is quicker than starting one for each. */
let shared: Awaited<ReturnType<typeof realNode>> | undefined;

export async function stopDrillNode() {
  await shared?.stop();
  shared = undefined;
}

interface Options {
  /** Called before each of the drill's statements. */
  readonly before?: (stmt: string) => unknown;
  /** Called when the drill has ended, with a way to ask its node. */
  readonly after?: (column: (stmt: string) => Promise<any[]>) => Promise<void>;
}

/** Returns the drill's last record, and the settings that it restarted its node with. */
export async function drill(db: Story, recording: string, { before, after }: Options = {}) {
  const file = join(__dirname, '../recordings/drill', `${recording}.node.jsonl`);
  let stores: string | undefined;
  await db.inStores((folder) => (stores = folder));
  const real = stores === undefined ? undefined : (shared ??= await realNode(stores));
  await real?.reset();
  const tape = real
    ? recorder(file, real.version, async ({ login = 'crate', ...body }, seconds) =>
        (await real.node.post(JSON.stringify(body), seconds, login))
          .replaceAll(real.folder, '/scratch')
          .replaceAll(dirname(stores!), '/scratch'),
      )
    : player(file);

  const restarts: NodeSettings[] = [];
  const node: DrillNode = {
    async post(body, seconds, user) {
      const { stmt, args } = JSON.parse(body);
      await before?.(stmt);
      return tape.ask(
        { stmt, args: args?.length ? args : undefined, login: user === 'crate' ? undefined : user },
        seconds,
      );
    },
    async restart(settings) {
      restarts.push(settings);
      await real?.node.restart(settings);
      await real?.started();
    },
    ended: () => real?.node.ended(),
  };
  let now = Date.UTC(2027, 0, 15);
  const clock = {
    now: () => now,
    async sleep(milliseconds: number) {
      tape.check();
      if (real) await sleep(Math.min(milliseconds, 1000));
      now += milliseconds;
    },
  };
  const record = await drillOn(node, { kube: db.kube, clock }, 'tasks');
  await after?.(async (stmt) =>
    (await sqlOver(() => tape.ask({ stmt }, 60))(stmt)).map((row) => Object.values(row)[0]),
  );
  tape.close();
  if (restarts.length > 0) await stopDrillNode();
  return { ...record, restarts };
}
