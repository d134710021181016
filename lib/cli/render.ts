import { once } from 'node:events';
import { statSync } from 'node:fs';
import { Command, Option } from 'commander';
import { EXIT } from '../base/problem';
import { toYamlStream } from '../base/yaml/write';
import { HEADER } from '../kube/marks';
import { clusterView } from '../kube/reader';
import { writeFolders, type WriteOptions } from '../output';
import { ClusterFolder, type LayoutOptions } from '../output/clusters';
import { withProgress } from '../output/progress';
import { findingLines, printPlans, reportOf, tell } from '../output/report';
import { notReviewed, reviewAlone } from '../output/review';
import { UPGRADE_RULES } from '../plan/rules/old-defaults';
import { remember } from '../render/record';
import { environmentOf } from '../spec/environment';
import { platform } from '../spec/schema';
import { dnsLabel } from '../spec/schema/kubernetes';
import { Inputs, type Defaults } from './inputs';
import { acceptOption, againstOption, formatOption, parsedAs } from './options';

interface Options extends Defaults, LayoutOptions, WriteOptions {
  readonly output?: string;
  readonly resolved?: boolean;
}

const NO_CLUSTER = 'the input holds no "kind: CrateDB" document.';

/** Whether the input was sound. */
function tellProblems({ messages, errors }: Inputs): boolean {
  tell({ lines: messages, exitCode: errors > 0 ? EXIT.badInput : 0 });
  return errors === 0;
}

/** For files that lack only what once had a default. One run then gives all the lines that an upgrade needs. */
function tellRefusals(folder: ClusterFolder, options: Options): void {
  for (const { plan } of writeFolders([folder.folder()], { ...options, check: true }).reviews.values()) {
    const clusters = plan.clusters.map((each) => ({
      ...each,
      findings: each.findings.filter(({ verdict, rule }) => verdict === 'refused' && UPGRADE_RULES.includes(rule)),
    }));
    tell({ lines: findingLines({ ...plan, clusters }), exitCode: 0 });
  }
}

function writeTo(output: string, paths: readonly string[], options: Options): void {
  const inputs = new Inputs(options);
  const folder = new ClusterFolder(output, HEADER, options);
  let count = 0;
  for (const { cluster, objects, rebuilt } of withProgress('Rendering', inputs.render(paths, output))) {
    remember(objects, rebuilt);
    folder.add({ environment: environmentOf(cluster), namespace: cluster.namespace, name: cluster.name }, objects);
    count++;
  }
  if (!tellProblems(inputs)) {
    if (inputs.isComplete) tellRefusals(folder, options);
    return;
  }
  // An empty input folder is a repository that has removed its last cluster.
  if (count === 0 && !paths.every((path) => path !== '-' && statSync(path).isDirectory())) throw new Error(NO_CLUSTER);
  const outcome = writeFolders([folder.folder()], options);
  const removes = [...outcome.reviews.values()].some(({ plan }) =>
    plan.clusters.some(({ action }) => action === 'remove'),
  );
  if (outcome.result === 'refused' && removes)
    tell({
      lines: inputs.bases.map(
        (file) => `${file}: note: another file extends this one, so it is a base and is not rendered.`,
      ),
      exitCode: 0,
    });
  tell(reportOf(outcome));
  printPlans(outcome, options.format);
}

async function print(paths: readonly string[], options: Options): Promise<void> {
  const inputs = new Inputs(options);
  const environments = new Set<string>();
  const refusals: string[] = [];
  const texts = Array.from(withProgress('Rendering', inputs.render(paths)), ({ content, cluster, objects }) => {
    environments.add(environmentOf(cluster) ?? '(none)');
    if (!options.resolved)
      refusals.push(
        ...findingLines(reviewAlone(clusterView(cluster.namespace, cluster.name, objects), options.accept)),
      );
    return toYamlStream(options.resolved ? [content] : objects);
  });
  if (!tellProblems(inputs)) return;
  if (texts.length === 0) throw new Error(NO_CLUSTER);
  if (environments.size > 1 && !options.resolved)
    throw new Error(
      `the input holds the environments ${[...environments].join(', ')}, and one stream would go to one Kubernetes cluster. Give the files of one, or write a folder with -o.`,
    );
  if (refusals.length > 0) return tell({ lines: [...refusals, 'Nothing was printed.'], exitCode: EXIT.refused });
  if (!options.resolved)
    tell({ lines: [notReviewed('standard output has no earlier render. Write a folder with -o.')], exitCode: 0 });
  for (const chunk of texts.flat()) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}

/** All input is read before anything is printed or written, so that a pipe to kubectl never applies half. */
export async function render(paths: readonly string[], options: Options): Promise<void> {
  if (options.output !== undefined) return writeTo(options.output, paths, options);
  if (options.check) throw new Error('--check compares with a folder. Name it with -o.');
  if (options.against !== undefined || options.format)
    throw new Error('--against and --format are about the plan of a folder. Name it with -o.');
  if (options.split) throw new Error('--split writes a file for each object. Name their folder with -o.');
  return print(paths, options);
}

export const renderCommand = (): Command =>
  new Command('render')
    .description('render cluster files to Kubernetes manifests')
    .argument('<input...>', 'files, folders, or - for standard input')
    .option('-o, --output <dir>', 'write to DIR/[<environment>/]<namespace>/<name>/, unless plan refuses the change')
    .option('--check', 'write nothing, and exit 1 if DIR is stale')
    .option('--split', 'give each object in DIR a file of its own, from now on')
    .option('--no-split', 'give each cluster in DIR one file again')
    .addOption(new Option('--resolved', 'print each cluster file merged with its bases').conflicts('output'))
    .option('--platform <name>', 'the platform of a file that names none', parsedAs(platform))
    .option('-n, --namespace <name>', 'the namespace of a file that names none', parsedAs(dnsLabel))
    .addOption(acceptOption())
    .addOption(againstOption())
    .addOption(formatOption('also print the plan, which shows a refused change too'))
    .action(render);
