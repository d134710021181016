import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { parseAllDocuments, stringify } from 'yaml';
import { renderCluster } from '../manifests';
import { formatPath } from '../spec/problem';

function render(inputs: string[], { output }: { output?: string }): void {
  for (const input of inputs) {
    for (const document of parseAllDocuments(readFileSync(input === '-' ? 0 : input, 'utf8'))) {
      const { cluster, objects, problems } = renderCluster(document.toJS());
      for (const { severity, path, message } of problems)
        console.error(`${input}: ${severity}: ${formatPath(path)}: ${message}`);
      if (!cluster) {
        process.exitCode = 1;
        continue;
      }
      const text = objects.map((object) => `---\n${stringify(object, { version: '1.1', lineWidth: 0 })}`).join('');
      if (output) {
        const folder = join(output, cluster.namespace, cluster.name);
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, 'manifests.yaml'), text);
      } else {
        process.stdout.write(text);
      }
    }
  }
}

export const renderCommand = (): Command =>
  new Command('render')
    .description('render cluster files')
    .argument('<input...>')
    .option('-o, --output <dir>', 'write to DIR/<namespace>/<name>/')
    .action(render);
