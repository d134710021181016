import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError, Option } from 'commander';
import { LABELS, MANAGER } from '../kube/names';
import { clustersIn, type ClusterObjects } from '../kube/reader';
import { objectsOfOneEnvironment } from '../output/environments';
import { status, unseen, type Status } from '../status';
import { listOf } from '../status/text';
import { glanceAt, waitFor } from '../status/wait';
import { kubectlReader } from './kubectl';

/** How many clusters of a list are looked at together. */
const AT_ONCE = 4;

interface Options {
  readonly namespace: string;
  readonly allNamespaces?: boolean;
  readonly context?: string;
  readonly format: 'text' | 'json';
  readonly wait?: boolean;
  readonly timeout: number;
}

function renderedClusters(path: string): ClusterObjects[] {
  const clusters = clustersIn(objectsOfOneEnvironment(path));
  if (clusters.length === 0)
    throw new Error(`${path} holds no rendered cluster. Give the folder that render wrote, or a cluster's name.`);
  return clusters;
}

const look = ({ objects, namespace, name }: ClusterObjects, context?: string): Promise<Status> =>
  status(kubectlReader(namespace, context), { namespace, name }, objects);

function settled(cluster: ClusterObjects, context: string | undefined, deadline: number): Promise<Status> {
  const reader = kubectlReader(cluster.namespace, context);
  return waitFor(
    {
      look: () => look(cluster, context),
      failed: (cause) => unseen(cluster, cause.message),
      glance: () => reader.get('statefulsets,jobs', '-l', `${LABELS.name}=${cluster.name}`).then(glanceAt),
      tell: (summary) => console.error(`waiting: ${summary}`),
      now: Date.now,
      sleep,
    },
    deadline,
  );
}

async function show(target: string, options: Options): Promise<Status[]> {
  const { namespace, allNamespaces, context, format, wait, timeout } = options;
  if (allNamespaces) throw new Error('--all-namespaces lists every cluster, so give no name or folder with it.');
  const deadline = Date.now() + timeout * 1000;
  const shown: Status[] = [];
  for (const cluster of /[/.\\]/.test(target) ? renderedClusters(target) : [{ namespace, name: target, objects: [] }]) {
    const current = await (wait ? settled(cluster, context, deadline) : look(cluster, context));
    if (format === 'text') console.log(current.text);
    if (wait && current.state !== 'settled' && current.state !== 'failed')
      console.error(`Gave up waiting after ${timeout} s. What is under way in the cluster goes on.`);
    shown.push(current);
  }
  return shown;
}

async function list({ namespace, allNamespaces, context, format, wait }: Options): Promise<Status[]> {
  if (wait) throw new Error("--wait needs a cluster's name, or its rendered folder.");
  const sets = await kubectlReader(namespace, context).get(
    'statefulsets',
    `--selector=${LABELS.managedBy}=${MANAGER},${LABELS.component}=cratedb`,
    ...(allNamespaces ? ['--all-namespaces'] : []),
  );
  const clusters = clustersIn(sets).sort(
    (a, b) => a.namespace.localeCompare(b.namespace) || a.name.localeCompare(b.name),
  );
  const listed: Status[] = [];
  for (let i = 0; i < clusters.length; i += AT_ONCE) {
    const looks = clusters
      .slice(i, i + AT_ONCE)
      .map((cluster) =>
        look({ ...cluster, objects: [] }, context).catch((cause: Error) => unseen(cluster, cause.message)),
      );
    listed.push(...(await Promise.all(looks)));
  }
  const none = allNamespaces
    ? 'No namespace has a cluster.'
    : `The namespace ${namespace} has no cluster. To look in all, add -A.`;
  if (format === 'text') console.log(listed.length > 0 ? listOf(listed.map(({ data }) => data)) : none);
  return listed;
}

async function run(target: string | undefined, options: Options): Promise<void> {
  const all = await (target === undefined ? list(options) : show(target, options));
  if (options.format === 'json') console.log(JSON.stringify({ clusters: all.map(({ data }) => data) }, null, 2));
  if (all.some(({ state }) => state !== 'settled' && (options.wait || state !== 'progressing'))) process.exitCode = 1;
}

function seconds(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Write a whole number of seconds.');
  return Number(text);
}

export const statusCommand = (): Command =>
  new Command('status')
    .description('explain a live cluster through kubectl, or list them; exits 1 if one is stuck')
    .argument(
      '[cluster]',
      "a cluster's name, or a path with a slash or dot to rendered manifests (default: list the clusters)",
    )
    .option('-n, --namespace <name>', 'the namespace of a cluster given by name, or of the list', 'default')
    .option('-A, --all-namespaces', 'list the clusters of every namespace')
    .option('--context <name>', 'the kubectl context')
    .addOption(new Option('--format <format>', 'how to print the result').choices(['text', 'json']).default('text'))
    .option('--wait', 'exit 0 once the cluster matches its manifests, and 1 on a failed Job or the timeout')
    .option('--timeout <seconds>', 'how long to wait', seconds, 1800)
    .action(run);
