import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError } from 'commander';
import { clustersIn, type ClusterObjects } from '../kube/reader';
import { objectsOfOneEnvironment } from '../output/environments';
import { status, type Status } from '../status';
import { kubectlReader } from './kubectl';

const POLL_MS = 3000;

interface Options {
  readonly namespace: string;
  readonly context?: string;
  readonly wait?: boolean;
  readonly timeout: number;
}

function renderedClusters(path: string): ClusterObjects[] {
  const clusters = clustersIn(objectsOfOneEnvironment(path));
  if (clusters.length === 0)
    throw new Error(`${path} holds no rendered cluster. Give the folder that render wrote, or a cluster's name.`);
  return clusters;
}

/** A failure of kubectl is waited out too: an API server may be away for a moment. */
async function waitFor(look: () => Promise<Status>, deadline: number): Promise<Status> {
  let told: string | undefined;
  for (let current = await look(); ;) {
    if (current.state === 'settled' || current.state === 'failed' || Date.now() >= deadline) return current;
    if (current.summary !== told) console.error(`waiting: ${current.summary}`);
    told = current.summary;
    await sleep(POLL_MS);
    current = await look().catch((cause: Error): Status => ({
      text: cause.message,
      summary: cause.message,
      state: 'stuck',
    }));
  }
}

async function show(cluster: string, { namespace, context, wait, timeout }: Options): Promise<void> {
  const isPath = /[/.\\]/.test(cluster);
  const deadline = Date.now() + timeout * 1000;
  for (const { objects, ...target } of isPath
    ? renderedClusters(cluster)
    : [{ namespace, name: cluster, objects: [] }]) {
    const look = (): Promise<Status> => status(kubectlReader(target.namespace, context), target, objects);
    const { text, state } = await (wait ? waitFor(look, deadline) : look());
    console.log(text);
    if (state !== 'settled' && (wait || state !== 'progressing')) process.exitCode = 1;
  }
}

function seconds(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Write a whole number of seconds.');
  return Number(text);
}

export const statusCommand = (): Command =>
  new Command('status')
    .description('explain a live cluster through kubectl; exits 1 if it is stuck')
    .argument('<cluster>', "a cluster's name, or a path with a slash or dot to rendered manifests")
    .option('-n, --namespace <name>', 'the namespace of a cluster given by name', 'default')
    .option('--context <name>', 'the kubectl context')
    .option('--wait', 'exit 0 once the cluster matches its manifests, and 1 on a failed Job or the timeout')
    .option('--timeout <seconds>', 'how long to wait', seconds, 1800)
    .action(show);
