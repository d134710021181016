import { once } from 'node:events';
import { Command, Option } from 'commander';
import { EXIT } from '../base/problem';
import { tell } from '../output/report';
import { comparisonOf } from '../output/sides';
import { NOTHING } from '../output/tree';
import type { PlanFormat } from '../plan/format';
import { oneLine } from '../plan/report/words';
import { changesIn, joined } from '../rehearse/changes';
import { OwnNode } from '../rehearse/node';
import { formatRehearsal } from '../rehearse/report';
import type { Change } from '../rehearse/types';
import { checkHasClusters, openFolder } from './baseline';
import { interruption } from './interruption';
import { againstOption, formatOption } from './options';

interface Options {
  readonly against?: string;
  readonly format: PlanFormat;
  readonly crateHome?: string;
  readonly url?: string;
  readonly keep?: boolean;
  readonly cluster?: string;
  readonly listVersions?: boolean;
  readonly forVersion?: string;
}

const PROGRESS_MS = 5000;

/** No error quotes it, since it may hold a password. */
function serverUrl(given: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search)
    throw new Error("--url takes the address of CrateDB's HTTP port, such as http://127.0.0.1:4200.");
  if (url.password || !/^(crate)?$/.test(url.username))
    throw new Error('--url takes no login. A rehearsal runs as the superuser crate, which has no password.');
  return new URL(url.origin);
}

/** A cluster that is asked for by name, or to be kept, is rehearsed even if it does not change. */
function changesOf(folder: string, { against, keep, cluster, forVersion }: Options): Change[] {
  const isAll = keep === true || cluster !== undefined;
  const { disk, baseline, notes } = openFolder(folder, against, isAll);
  const { files, hasClusters } = comparisonOf(baseline, disk, []);
  const blank = { tree: { names: new Set<string>(), read: () => NOTHING } };
  const all = changesIn(files.whole, isAll ? comparisonOf(blank, disk, []).files.whole.after : undefined);
  checkHasClusters(disk, hasClusters());
  tell({ lines: notes, exitCode: 0 });
  const named = all.filter(({ clusters }) => !cluster || `/${clusters[0]}`.endsWith(`/${cluster}`));
  const changes = joined(named.filter(({ after }) => !forVersion || after.version === forVersion));
  const titles = all.flatMap(({ clusters }) => clusters).join(', ') || 'none';
  if (cluster && named.length === 0) throw new Error(`${folder} has no cluster ${cluster}. It has ${titles}.`);
  if (keep && changes.length !== 1)
    throw new Error(`--keep leaves one cluster on the server. Choose it with --cluster, from ${titles}.`);
  return changes;
}

/** A terminal gets one line that is rewritten. A log gets one every few seconds. */
function progressLine(): (words: string) => void {
  let [told, due] = ['', 0];
  return (words) => {
    if (words === told) return;
    told = words;
    const line = oneLine(words);
    if (process.stderr.isTTY) process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    else if (words && Date.now() >= due) {
      process.stderr.write(`${line}\n`);
      due = Date.now() + PROGRESS_MS;
    }
  };
}

async function serve({ url, ports }: OwnNode, signal: AbortSignal): Promise<void> {
  const lines = [
    'CrateDB is running. It trusts every user of the cluster file, and crate, without a password.',
    `  HTTP and the admin UI: ${url.origin}`,
    `  PostgreSQL protocol:   postgresql://crate@${url.hostname}:${ports.postgres}/doc`,
    'Press Ctrl-C to stop it and delete its data.',
  ];
  process.stderr.write(`${lines.join('\n')}\n`);
  if (!signal.aborted) await once(signal, 'abort');
}

async function rehearseFolder(folder: string, options: Options): Promise<void> {
  const { crateHome, keep, format } = options;
  if (options.listVersions) {
    for (const version of new Set(changesOf(folder, options).map(({ after }) => after.version))) console.log(version);
    return;
  }
  if (crateHome === undefined && options.url === undefined)
    throw new Error('Give --crate-home with an unpacked release of CrateDB, or --url with a blank server.');
  const [signal, progress] = [interruption(), progressLine()];
  // It starts while the folders are read.
  const node = crateHome === undefined ? undefined : await OwnNode.start(crateHome, keep);
  try {
    const url = node?.url ?? serverUrl(options.url!);
    const changes = changesOf(folder, options);
    const { rehearse } = require('./rehearsal.js') as typeof import('./rehearsal');
    const rehearsal =
      changes.length === 0
        ? { failed: false, results: [] }
        : await rehearse(changes, { url, node, keep, signal, progress }).finally(() => progress(''));
    process.stdout.write(formatRehearsal(rehearsal, format));
    if (keep && node) await serve(node, signal);
    else if (keep) process.stderr.write(`The tables and users stay on ${url.origin}.\n`);
    process.exitCode = rehearsal.failed ? EXIT.refused : 0;
  } catch (cause) {
    if (!signal.aborted) throw cause;
    process.stderr.write('error: Interrupted.\n');
  } finally {
    await node?.stop();
  }
}

export const rehearseCommand = (): Command =>
  new Command('rehearse')
    .description("run a change's SQL, users and rules on a throw-away CrateDB; exits 2 if any of it fails")
    .argument('<dir>', 'the folder that render or cdk8s synth wrote')
    .addOption(againstOption())
    .addOption(new Option('--crate-home <path>', 'start a node from this unpacked release').conflicts('url'))
    .option('--url <address>', 'use this blank server, such as http://127.0.0.1:4200')
    .addOption(formatOption('how to print the result').default('text'))
    .option('--keep', 'leave the node running, to develop against its tables')
    .option('--cluster <[environment/][namespace/]name>', 'only this cluster, even if it does not change')
    .addOption(
      new Option('--list-versions', 'only print the versions of CrateDB that the change needs').conflicts([
        'crateHome',
        'url',
        'keep',
      ]),
    )
    .option('--for-version <version>', 'only the clusters that run this version')
    .action(rehearseFolder);
