/** The CLI, apart from the on-call commands and the process that it runs in. */
import { Command } from 'commander';
import { explained } from '../base/files';
import { importableCrd } from '../input/crd';
import { editorSchema } from '../input/schema';
import { EXIT } from '../output/report';
import { PACKAGE_VERSION } from '../spec/package.generated';
import { addCommands, whereToGoOn } from './help';
import { importCommand } from './import';
import { initCommand } from './init';
import { planCommand } from './plan';
import { rehearseCommand } from './rehearse';
import { renderCommand } from './render';
import { statusCommand } from './status';

const schemaCommand = (): Command =>
  new Command('schema')
    .description('print the JSON Schema of a cluster file, for editors')
    .option('--crd', 'print it as a CustomResourceDefinition, from which cdk8s import makes Python or Go classes')
    .action(({ crd }: { crd?: boolean }) =>
      console.log(JSON.stringify(crd ? importableCrd() : editorSchema(), null, 2)),
    );

export function fail(cause: unknown): void {
  // A reader such as `head` has seen enough.
  if ((cause as NodeJS.ErrnoException).code === 'EPIPE') process.exit();
  console.error(`error: ${explained(cause)}`);
  process.exit(EXIT.badInput);
}

export function createProgram(): Command {
  const program = new Command('cdk8s-cratedb')
    .description('CrateDB on Kubernetes from plain YAML in Git, with no operator')
    .version(PACKAGE_VERSION)
    .commandsGroup('Get help:')
    .helpCommand(true)
    .addHelpText('after', whereToGoOn);
  addCommands(
    program,
    [initCommand, importCommand, schemaCommand, renderCommand, planCommand, rehearseCommand, statusCommand].map(
      (make) => make(),
    ),
  );
  return program;
}
