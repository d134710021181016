import { spawn } from 'node:child_process';
import { PORTS } from '../../sidecar/shared/contract';
import { sqlOver } from '../../sidecar/shared/sql';
import { objectsOf } from '../kube/reader';
import type { Kubectl } from '../on-call/call';
import type { LogReader, Reader } from '../status/reader';

const LARGEST_ANSWER_MIB = 256;

/** Asks over HTTP, then over HTTPS, since the pod may be from before or after a change of `ssl`. */
const QUERY = `for scheme in http https; do curl -sk --noproxy '*' --max-time 10 --data-binary "$1" $scheme://127.0.0.1:${PORTS.http}/_sql && exit; done; exit 1`;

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

/** Reads a namespace through kubectl. */
export function kubectlReader(namespace: string, context?: string): LogReader {
  const kubectl = kubectlIn(namespace, context);
  return {
    get: getWith(kubectl),
    sql: (pod) => sqlOver((body) => kubectl(['exec', pod, '-c', 'crate', '--', '/bin/sh', '-c', QUERY, 'sh', body])),
    logs: (pod, run) =>
      kubectl(['logs', pod, '-c', 'crate', '--tail=300', `--previous=${run === 'previous'}`]).catch(() => ''),
  };
}
