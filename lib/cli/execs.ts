/**
 * `kubectl exec` for a command that runs again and again, as curl does for each statement of a restore. A new kubectl and
 * its connection take many times as long as such a command, so one serves the next run too.
 */
import { CONTAINERS } from '../kube/names';
import type { Exec } from '../on-call/call';
import { answerOf, SEPARATOR, startKubectl, type KubectlProcess, type Scope } from './kubectl-process';

/** Each input follows a line with its size. A command that fails ends the exec, with its own message and exit code. */
const REPEAT = `end=$1; shift
while read -r size; do
  head -c "$size" | "$@" || exit
  printf %s "$end"
done`;

/** A connection that has been idle for longer may be broken, and nothing is ever sent twice. */
const IDLE_MS = 3000;
const CLOSING_MS = 2000;

/** The end of its input ends the shell in the container, and with it kubectl. */
function close(child: KubectlProcess): void {
  child.stdin.end();
  setTimeout(() => child.kill(), CLOSING_MS).unref();
}

export class Execs {
  private readonly scope: Scope;
  private readonly idle = new Map<KubectlProcess, { readonly key: string; readonly timer: NodeJS.Timeout }>();
  private isClosed = false;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  readonly run: Exec = async (pod, command, { input = '', uninterruptible = false, ...limits }) => {
    limits.signal?.throwIfAborted();
    const args = ['exec', '--stdin', pod, '-c', CONTAINERS.crate, '--', '/bin/sh', '-c', REPEAT, 'sh', SEPARATOR];
    const key = JSON.stringify([pod, command, uninterruptible]);
    const child = this.take(key) ?? startKubectl(this.scope, [...args, ...command], uninterruptible);
    child.stdin.write(`${Buffer.byteLength(input)}\n${input}`);
    const answer = await answerOf(child, 'separator', limits);
    if (this.isClosed) close(child);
    else this.idle.set(child, { key, timer: setTimeout(() => close(this.forget(child)), IDLE_MS) });
    return answer;
  };

  close(): void {
    this.isClosed = true;
    for (const child of this.idle.keys()) close(this.forget(child));
  }

  private take(wanted: string): KubectlProcess | undefined {
    for (const [child, { key }] of this.idle)
      if (key === wanted && child.exitCode === null && child.signalCode === null) return this.forget(child);
    return undefined;
  }

  private forget(child: KubectlProcess): KubectlProcess {
    clearTimeout(this.idle.get(child)?.timer);
    this.idle.delete(child);
    return child;
  }
}
