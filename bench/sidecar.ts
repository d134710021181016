// The sidecar before a real CrateDB, beside direct requests and a peer. Linux only, for /proc.
// BOOTSTRAP_TOKEN=… npm run bench:sidecar -- http://127.0.0.1:4200/_sql [PEER_EXEC_URL]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { machine, median, printTable } from './table';

const [CONNECTIONS, SECONDS, ROUNDS] = [32, 10, 3];
const LARGE = "SELECT repeat('x', 10000) FROM generate_series(1, 20000)";
const token = process.env.BOOTSTRAP_TOKEN ?? 'benchmark';

/** The size of the reply, which has to be a success. */
function post(url: string, stmt: string, agent?: Agent): Promise<number> {
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', agent, headers: { token, 'content-type': 'application/json' } }, (response) => {
      let bytes = 0;
      response.on('data', (chunk: Buffer) => (bytes += chunk.length)).on('error', reject);
      response.on('end', () =>
        response.statusCode === 200 ? resolve(bytes) : reject(new Error(`${url} answered ${response.statusCode}`)),
      );
    })
      .on('error', reject)
      .end(JSON.stringify({ stmt }));
  });
}

async function requestsPerSecond(url: string): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  const started = performance.now();
  let count = 0;
  const client = async (): Promise<void> => {
    for (; performance.now() - started < SECONDS * 1000; count++) await post(url, 'SELECT 1', agent);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, client));
  agent.destroy();
  return (1000 * count) / (performance.now() - started);
}

/** The result of `work`, and the most anonymous memory that a process had meanwhile. */
async function withPeakMiB<T>(pid: number, work: () => Promise<T>): Promise<[T, string]> {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]));
  }, 20);
  const result = await work().finally(() => clearInterval(timer));
  return [result, (peak / 1024).toFixed(1)];
}

async function main([crate, peer]: string[]): Promise<void> {
  if (!crate) throw new Error("Give the URL of CrateDB's /_sql, and that of a peer's /exec with the same token.");
  // The flags of the pod, from the image's entry point.
  const flags = readFileSync('sidecar/Dockerfile', 'utf8').match(/(?<=")--[\w=-]+/g) ?? [];
  const sidecar = spawn(process.execPath, [...flags, 'build/runtime/crate-control.js'], {
    env: { BOOTSTRAP_TOKEN: token, CRATE_HTTP_URL: crate, CONTROL_PORT: '0' },
  });
  process.on('exit', () => sidecar.kill());
  const ours = `http://127.0.0.1:${/port (\d+)/.exec(String(await once(sidecar.stdout, 'data')))?.[1]}/exec`;
  const targets = Object.entries({ direct: crate, 'crate-control': ours, ...(peer && { peer }) });

  const [rates, underLoad] = await withPeakMiB(sidecar.pid!, async () => {
    const samples = targets.map((): number[] => []);
    // The first round warms the JVM up, and does not count.
    for (let round = 0; round <= ROUNDS; round++)
      for (const [i, [, url]] of targets.entries()) samples[i]!.push(await requestsPerSecond(url));
    return samples.map((each) => median(each.slice(1)));
  });
  const [bytes, whileStreaming] = await withPeakMiB(sidecar.pid!, () => post(ours, LARGE));

  console.log(`${machine()}\n`);
  printTable(
    targets.map(([name], i) => ({
      Target: name,
      'Requests/s': rates[i]!.toFixed(0),
      [`Against ${targets.at(-1)![0]}`]: `${(rates[i]! / rates.at(-1)!).toFixed(1)}×`,
    })),
  );
  console.log(
    `Peak anonymous memory: ${underLoad} MiB under load, ${whileStreaming} MiB with a ${Math.round(bytes / 1e6)} MB result.`,
  );
  process.exit();
}

void main(process.argv.slice(2));
