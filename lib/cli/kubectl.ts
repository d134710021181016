import { spawn } from 'node:child_process';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { PORTS } from '../../sidecar/shared/contract';
import { CURL_OPTIONS, sqlOver, type Sql } from '../../sidecar/shared/sql';
import { objectsOf } from '../kube/reader';
import type { Kubectl } from '../on-call/call';
import type { LogReader, Reader } from '../status/reader';

const LARGEST_ANSWER_MIB = 256;

/** Ends each reply. JSON cannot hold this character as it is. */
const SEPARATOR = '\x1e';
const STATEMENT_SECONDS = 10;

/**
 * Posts each line of standard input, and goes on after one that fails. It first tries for the scheme, since the pod may be
 * from before or after a change of `ssl`.
 */
const QUERIES = `end=$1; url=http://127.0.0.1:${PORTS.http}; set --
curl -s --noproxy '*' --max-time ${STATEMENT_SECONDS} -o /dev/null $url || url=https://127.0.0.1:${PORTS.http}
while read -r body; do
  set -- "$@" --next ${CURL_OPTIONS} -H Expect: --max-time ${STATEMENT_SECONDS} -w "$end" --data-binary "$body" $url/_sql
done
shift; curl "$@" || [ $? -lt 126 ]`;

/** The cause is kubectl's last line, except that `exec` adds one with the exit code of its command. */
function complaint(stderr: string): string {
  const lines = stderr.trim().split('\n');
  return lines.findLast((line) => !line.startsWith('command terminated')) || lines.at(-1) || 'no answer';
}

/** Runs the user's own kubectl in a namespace, and so with their login. */
export const kubectlIn =
  (namespace: string, context?: string): Kubectl =>
  (args, { input, signal, uninterruptible, seconds = 60 } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const scope = [`--namespace=${namespace}`, ...(context ? [`--context=${context}`] : [])];
      // A terminal sends Ctrl-C to its whole process group, which a detached process has left.
      const child = spawn('kubectl', [...scope, ...args], { signal, detached: uninterruptible, windowsHide: true });
      const timer = seconds === Infinity ? undefined : setTimeout(() => child.kill(), seconds * 1000).unref();
      const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
      let room = LARGEST_ANSWER_MIB * 1024 ** 2;
      child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
      child.stdout.on('data', (chunk: Buffer) => {
        if ((room -= chunk.length) >= 0) return void stdout.push(chunk);
        reject(new Error(`The answer is larger than ${LARGEST_ANSWER_MIB} MiB. Ask for less.`));
        child.kill();
      });
      child.on('error', (cause: NodeJS.ErrnoException) =>
        reject(cause.code === 'ENOENT' ? new Error('kubectl is not on the PATH. Install it.') : cause),
      );
      child.on('close', (code) => {
        clearTimeout(timer);
        if (code === 0) resolve(Buffer.concat(stdout).toString());
        else reject(new Error(`kubectl: ${complaint(Buffer.concat(stderr).toString())}`));
      });
      // A kubectl that fails before it reads says why on its own.
      child.stdin.on('error', () => undefined).end(input);
    });

/** Undefined if kubectl has none. Whatever else is wrong with it, the next call says. */
export const currentContext = (namespace: string): Promise<string | undefined> =>
  kubectlIn(namespace)(['config', 'current-context']).then(
    (name) => name.trim() || undefined,
    () => undefined,
  );

export const getWith =
  (kubectl: Kubectl): Reader['get'] =>
  async (...args) => {
    const json = await kubectl(['get', ...args, '--ignore-not-found', '--output=json']).catch((cause: Error) => {
      if (cause.message.includes("doesn't have a resource type")) return '';
      throw cause;
    });
    return json ? objectsOf([JSON.parse(json)]) : [];
  };

/** Each exec costs a process and a connection, so the statements of one turn of the event loop share one. */
export function sqlIn(kubectl: Kubectl, pod: string): Sql {
  let batch: { bodies: string[]; replies: Promise<string[]> } | undefined;
  async function send(bodies: readonly string[]): Promise<string[]> {
    await nextTurn();
    batch = undefined;
    const output = await kubectl(
      ['exec', '--stdin', pod, '-c', 'crate', '--', '/bin/sh', '-c', QUERIES, 'sh', SEPARATOR],
      {
        input: `${bodies.join('\n')}\n`,
        seconds: 60 + STATEMENT_SECONDS * bodies.length,
      },
    );
    return output.split(SEPARATOR);
  }
  return sqlOver(async (body) => {
    const bodies = batch?.bodies ?? [];
    batch ??= { bodies, replies: send(bodies) };
    const index = bodies.push(body) - 1;
    return (await batch.replies)[index] ?? '';
  });
}

/** Reads a namespace through kubectl. */
export function kubectlReader(namespace: string, context?: string): LogReader {
  const kubectl = kubectlIn(namespace, context);
  return {
    get: getWith(kubectl),
    sql: (pod) => sqlIn(kubectl, pod),
    logs: (pod, run) =>
      kubectl(['logs', pod, '-c', 'crate', '--tail=300', `--previous=${run === 'previous'}`]).catch(() => ''),
  };
}
