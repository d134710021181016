import { once } from 'node:events';
import { statSync } from 'node:fs';
import { Command } from 'commander';
import { plan } from '../plan';
import { findingText } from '../plan/format';
import { platform } from '../spec/schema';
import { dnsLabel } from '../spec/schema/kubernetes';
import { toYamlStream } from '../yaml/write';
import { Inputs, type Defaults, type Rendered } from './inputs';
import { acceptOption, EXIT, parsedAs } from './options';
import { Output } from './output';
import { withProgress } from './progress';
import { acceptedIn, objectsIn } from './rendered';

interface Options extends Defaults {
  readonly output?: string;
  readonly check?: boolean;
  readonly accept?: readonly string[];
}

function say(lines: readonly string[], exitCode?: number): void {
  if (lines.length > 0) process.stderr.write(`${lines.join('\n')}\n`);
  if (exitCode) process.exitCode = exitCode;
}

/** Prints what reading found, and says whether to go on. */
function passed(inputs: Inputs, mayBeEmpty: () => boolean): boolean {
  const empty = inputs.errors === 0 && inputs.clusters === 0 && !mayBeEmpty();
  const failed = inputs.errors > 0 || empty;
  const messages = empty
    ? [...inputs.messages, 'error: the input holds no "kind: CrateDB" document.']
    : inputs.messages;
  say(messages, failed ? EXIT.badInput : undefined);
  return !failed;
}

/** Nothing is printed until all is known to be valid, so that a pipe to kubectl never applies half. */
async function toStdout(inputs: Inputs, clusters: Iterable<Rendered>): Promise<void> {
  const chunks = Array.from(clusters, ({ objects }) => toYamlStream(objects)).flat();
  if (!passed(inputs, () => false)) return;
  for (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}

/** The objects that plan needs: those of a cluster that changes, or that may agree to another's removal. */
function* offered(output: Output, clusters: Iterable<Rendered>): Iterable<unknown> {
  for (const { cluster, objects } of clusters) {
    const state = output.offer(cluster.namespace, cluster.name, toYamlStream(objects));
    if (state === 'changed' || (state === 'new' && cluster.accept.length > 0)) yield* objects;
  }
}

function check(output: Output, clusters: Iterable<Rendered>, goOn: () => boolean): void {
  for (const { cluster, objects } of clusters) output.offer(cluster.namespace, cluster.name, toYamlStream(objects));
  if (!goOn()) return;
  const stale = [
    ...output.outdated.map(({ path, existed }) => `${path} is ${existed ? 'out of date' : 'missing'}`),
    ...output.leftOver().map((path) => `${path} has no cluster file`),
  ];
  if (stale.length > 0)
    say([...stale.map((line) => `error: ${line}.`), 'Run the same command without --check.'], EXIT.badInput);
}

function write(output: Output, clusters: Iterable<Rendered>, goOn: () => boolean, accept: readonly string[]): void {
  let [valid, removed] = [false, [] as string[]];
  function* stored(): Iterable<unknown> {
    valid = goOn();
    if (!valid) return;
    removed = output.leftOver();
    const files = [...output.outdated.flatMap(({ path, existed }) => (existed ? path : [])), ...removed];
    for (const file of withProgress('Comparing', files, files.length)) yield* objectsIn(file);
  }
  const result = plan(stored(), offered(output, clusters), { accept });
  if (!valid) return;
  for (const { namespace, name, findings } of result.clusters)
    for (const finding of findings) say([`${namespace}/${name}: ${findingText(finding).join('\n')}`]);
  if (result.refused) say(['Nothing was written.'], EXIT.refused);
  else output.commit(removed);
}

export async function render(paths: readonly string[], options: Options): Promise<void> {
  const inputs = new Inputs(options);
  const clusters = withProgress('Rendering', inputs.render(paths, options.output));
  if (options.output === undefined) {
    if (options.check) throw new Error('--check compares with a folder. Name it with -o.');
    return toStdout(inputs, clusters);
  }
  // A repository may have removed its last cluster.
  const goOn = (): boolean => passed(inputs, () => paths.every((path) => path !== '-' && statSync(path).isDirectory()));
  const output = new Output(options.output, !options.check);
  try {
    if (options.check) check(output, clusters, goOn);
    else write(output, clusters, goOn, [...(options.accept ?? []), ...acceptedIn(options.output)]);
  } finally {
    output.close();
  }
}

export const renderCommand = (): Command =>
  new Command('render')
    .description('render cluster files to Kubernetes manifests')
    .argument('<input...>', 'files, folders, or - for standard input')
    .option('-o, --output <dir>', 'write to DIR/<namespace>/<name>/, unless plan refuses the change')
    .option('--check', 'write nothing, and exit 1 if DIR is stale')
    .option('--platform <name>', 'the platform of a file that names none', parsedAs(platform))
    .option('-n, --namespace <name>', 'the namespace of a file that names none', parsedAs(dnsLabel))
    .addOption(acceptOption())
    .action(render);
