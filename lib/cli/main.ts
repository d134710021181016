import { Command } from 'commander';
import { explained } from '../base/files';
import { editorSchema } from '../input/schema';
import { EXIT } from '../output/report';
import { PACKAGE_VERSION } from '../spec/package.generated';
import { importCommand } from './import';
import { initCommand } from './init';
import { planCommand } from './plan';
import { renderCommand } from './render';
import { statusCommand } from './status';

const schemaCommand = (): Command =>
  new Command('schema')
    .description('print the JSON Schema of a cluster file, for editors')
    .action(() => console.log(JSON.stringify(editorSchema(), null, 2)));

function fail(cause: unknown): void {
  // A reader such as `head` has seen enough.
  if ((cause as NodeJS.ErrnoException).code === 'EPIPE') process.exit();
  console.error(`error: ${explained(cause)}`);
  process.exit(EXIT.badInput);
}

const program = new Command('cdk8s-cratedb')
  .description('CrateDB on Kubernetes from plain YAML in Git, with no operator')
  .version(PACKAGE_VERSION);

for (const command of [renderCommand, planCommand, statusCommand, initCommand, importCommand, schemaCommand])
  program.addCommand(command());

// Loaded only for help or for one of themselves, so that render starts no slower for them.
if (!program.commands.some((command) => command.name() === process.argv[2])) {
  const { onCallCommands } = require('./on-call.js') as typeof import('./on-call');
  for (const command of onCallCommands()) program.addCommand(command);
}

process.on('uncaughtException', fail);
program.parseAsync().catch(fail);
