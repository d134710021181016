import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { toYaml } from '../base/yaml/write';
import { importCluster } from '../import';
import { readDocuments } from '../import/documents';
import type { Overrides } from '../import/source';
import { kubectlReader } from './kubectl';

interface Options extends Overrides {
  readonly file?: string;
  readonly output?: string;
  readonly context?: string;
}

/** Like `kubectl -f`, it reads a folder's manifests, but not those of the folders in it. */
function savedDocuments(path: string): unknown[] {
  if (path === '-') return readDocuments(readFileSync(0), '<stdin>');
  const files = statSync(path).isDirectory()
    ? readdirSync(path)
        .filter((name) => /\.(ya?ml|json)$/.test(name))
        .map((name) => join(path, name))
    : [path];
  return files.flatMap((file) => readDocuments(readFileSync(file), file));
}

function writeNew(path: string, text: string): void {
  try {
    writeFileSync(path, text, { flag: 'wx' });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'EEXIST') throw cause;
    throw new Error(`${path} exists, and import overwrites nothing. Remove it, or name another file.`, { cause });
  }
}

async function run(statefulSet: string | undefined, { file, output, context, ...overrides }: Options): Promise<void> {
  if (!file && !statefulSet) throw new Error('Name a live StatefulSet, or give a saved one with --file.');
  const documents = file
    ? savedDocuments(file)
    : await kubectlReader(overrides.namespace ?? 'default', context).get('statefulsets,services');
  const imported = importCluster(documents, { ...overrides, statefulSet });
  if (output) writeNew(output, toYaml(imported.file));
  else process.stdout.write(toYaml(imported.file));
  for (const warning of imported.warnings) console.error(`warning: ${warning}`);
}

export const importCommand = (): Command =>
  new Command('import')
    .description("write a cluster file that carries on with a StatefulSet's disks and addresses")
    .argument('[statefulset]', 'the name of a live StatefulSet, or of one in --file')
    .option(
      '-f, --file <path>',
      "read the StatefulSet and its Services, or the official operator's resource, from this file or folder, or - for stdin",
    )
    .option('-o, --output <path>', 'write to this new file, not to stdout')
    .option('-n, --namespace <name>', 'where a live StatefulSet is (default: default), or a saved one that names none')
    .option('--context <name>', 'the kubectl context')
    .option('--name <name>', "metadata.name (default: the StatefulSet's)")
    .option('--service <name>', 'the Service that clients use')
    .option('--discovery-service <name>', 'the headless Service')
    .option('--container <name>', 'the container that runs CrateDB')
    .option('--claim-template <name>', 'the claim template that holds the data')
    .option('--data-path <path>', 'the data folder: absolute in the old container, or relative to the volume')
    .option('--blobs-path <path>', 'the folder of the blob tables, likewise')
    .option('--cluster-name <name>', "CrateDB's cluster.name")
    .option('--crate-version <version>', "the release that is running, where the image's tag does not say")
    .action(run);
