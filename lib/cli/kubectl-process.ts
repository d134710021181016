/** One process of the user's own kubectl, and so of their login. */
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { KubectlOptions } from '../on-call/call';

const LARGEST_ANSWER_MIB = 256;

/** Ends each of several replies. JSON cannot hold this character as it is. */
export const SEPARATOR = '\x1e';

export type KubectlProcess = ChildProcessWithoutNullStreams;

export interface Scope {
  readonly namespace: string;
  readonly context?: string;
}

export function startKubectl({ namespace, context }: Scope, args: readonly string[], detached = false): KubectlProcess {
  const scope = [`--namespace=${namespace}`, ...(context ? [`--context=${context}`] : [])];
  // A terminal sends Ctrl-C to its whole process group, which a detached process has left.
  const child = spawn('kubectl', [...scope, ...args], { detached, windowsHide: true });
  // A kubectl that fails before it reads says why on its own.
  child.stdin.on('error', () => undefined);
  return child;
}

/** The cause is kubectl's last line, except that `exec` adds one with the exit code of its command. */
function complaint(stderr: string): string {
  const lines = stderr.trim().split('\n');
  return lines.findLast((line) => !line.startsWith('command terminated')) || lines.at(-1) || 'no answer';
}

/** What the process prints from now on, up to its exit or to the next separator. After any failure the process is ended. */
export function answerOf(
  child: KubectlProcess,
  end: 'exit' | 'separator',
  { signal, seconds = 60 }: Pick<KubectlOptions, 'signal' | 'seconds'>,
): Promise<string> {
  const timer = seconds === Infinity ? undefined : setTimeout(() => child.kill(), seconds * 1000).unref();
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  let room = LARGEST_ANSWER_MIB * 1024 ** 2;
  let onAbort = (): void => undefined;
  return new Promise<string>((resolve, reject) => {
    const giveUp = (cause: Error): void => {
      reject(cause);
      child.kill();
    };
    signal?.addEventListener('abort', (onAbort = () => giveUp(signal.reason as Error)));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.stdout.on('data', (chunk: Buffer) => {
      if ((room -= chunk.length) < 0)
        return giveUp(new Error(`The answer is larger than ${LARGEST_ANSWER_MIB} MiB. Ask for less.`));
      stdout.push(chunk);
      if (end === 'separator' && chunk.at(-1) === SEPARATOR.charCodeAt(0))
        resolve(Buffer.concat(stdout).toString().slice(0, -1));
    });
    child.on('error', (cause: NodeJS.ErrnoException) =>
      reject(cause.code === 'ENOENT' ? new Error('kubectl is not on the PATH. Install it.') : cause),
    );
    child.on('close', (code) => {
      if (code === 0 && end === 'exit') resolve(Buffer.concat(stdout).toString());
      else reject(new Error(`kubectl: ${complaint(Buffer.concat(stderr).toString())}`));
    });
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
    for (const stream of [child.stdout, child.stderr]) stream.removeAllListeners('data');
    child.removeAllListeners('error').removeAllListeners('close');
  });
}
