/** What the on-call commands share: their flags, their progress, their output, and how they end at Ctrl-C. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError, Option } from 'commander';
import { stringify } from 'lossless-json';
import { shellWord } from '../../sidecar/shared/text';
import { Failure, type Call, type Outcome } from '../on-call/call';
import { Execs } from './execs';
import { interruption } from './interruption';
import { currentContext, getWith, kubectlIn } from './kubectl';

const HEARTBEAT_MS = 15_000;

export interface CallOptions {
  readonly namespace: string;
  readonly context?: string;
  readonly format: 'text' | 'json';
}

function dnsName(text: string): string {
  if (/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(text)) return text;
  throw new InvalidArgumentError(
    `A name has only lower-case letters, digits and hyphens.${text.includes('/') ? ' Write NAME --namespace NAMESPACE.' : ''}`,
  );
}

export const commandOnCluster = (name: string, description: string): Command =>
  new Command(name)
    .description(description)
    .argument('<name>', "the cluster's name", dnsName)
    .option('-n, --namespace <name>', "the cluster's namespace", dnsName, 'default')
    .option('--context <name>', 'the kubectl context')
    .addOption(new Option('--format <format>', 'how to print the result').choices(['text', 'json']).default('text'));

export interface Terminal {
  /** Prints a result before the command has ended. */
  readonly print: (text: string) => void;
  /** Holds back the reminders that the command is still at work, while it waits for a person. */
  readonly quietly: <T>(action: () => Promise<T>) => Promise<T>;
}

/** Progress goes to standard error and the result to standard output. With `--format json`, so does a failure. */
export async function onCluster(
  name: string,
  { namespace, context, format }: CallOptions,
  action: (call: Call, terminal: Terminal) => Promise<Outcome | void>,
): Promise<void> {
  const signal = interruption();
  const started = Date.now();
  let [told, quiet] = ['', false];
  const heartbeat = setInterval(() => {
    if (!quiet) process.stderr.write(`Still at work after ${Math.round((Date.now() - started) / 1000)} s.\n`);
  }, HEARTBEAT_MS).unref();
  const progress = (words: string): void => {
    if (words === told) return;
    process.stderr.write(`${(told = words)}\n`);
    heartbeat.refresh();
  };
  signal.addEventListener('abort', () => progress('Stopping, and cleaning up.'));
  const print = (text: string): void => {
    if (text) process.stdout.write(`${text}\n`);
    heartbeat.refresh();
  };
  const quietly: Terminal['quietly'] = (wait) => {
    quiet = true;
    return wait().finally(() => (quiet = false));
  };
  const printJson = (data: object): void => print(stringify({ namespace, name, ...data }, null, 2)!);

  // A switch of context in another terminal must not send the rest of a command elsewhere.
  const pinned = context ?? (await currentContext(namespace));
  const kubectl = kubectlIn(namespace, pinned);
  const execs = new Execs({ namespace, context: pinned });
  const scope = [name, '-n', namespace, ...(context ? ['--context', context] : [])];
  const call: Call = {
    namespace,
    name,
    context: pinned,
    kubectl,
    exec: execs.run,
    get: getWith(kubectl),
    signal,
    progress,
    now: () => performance.now(),
    pause: (milliseconds) => sleep(milliseconds, undefined, { signal }),
    commandLine: (command, ...args) => ['cdk8s-cratedb', command, ...scope, ...args].map(shellWord).join(' '),
  };
  try {
    const outcome = await action(call, { print, quietly });
    if (outcome && format === 'json') printJson(outcome.data);
    else if (outcome) print(outcome.text);
  } catch (cause) {
    const error = signal.aborted ? 'Interrupted.' : (cause as Error).message;
    if (format === 'json') printJson({ ...(cause instanceof Failure && cause.data), error });
    process.stderr.write(`error: ${error}\n`);
    process.exitCode ??= 1;
  } finally {
    clearInterval(heartbeat);
    execs.close();
  }
}
