/** The CLI, apart from the on-call commands. */
import { Command } from 'commander';
import { importableCrd } from '../input/crd';
import { editorSchema } from '../input/schema';
import { addCommands } from './help';
import { importCommand } from './import';
import { initCommand } from './init';
import { planCommand } from './plan';
import { rehearseCommand } from './rehearse';
import { renderCommand } from './render';
import { emptyProgram, run } from './root';
import { statusCommand } from './status';

const schemaCommand = (): Command =>
  new Command('schema')
    .description('print the JSON Schema of a cluster file, for editors')
    .option('--crd', 'print it as a CustomResourceDefinition, from which cdk8s import makes Python or Go classes')
    .action(({ crd }: { crd?: boolean }) =>
      console.log(JSON.stringify(crd ? importableCrd() : editorSchema(), null, 2)),
    );

export function createProgram(): Command {
  const program = emptyProgram();
  addCommands(
    program,
    [initCommand, importCommand, schemaCommand, renderCommand, planCommand, rehearseCommand, statusCommand].map(
      (make) => make(),
    ),
  );
  return program;
}

export function main(): void {
  const program = createProgram();
  // For help, and to suggest a command in place of one that is mistyped.
  if (!program.commands.some((command) => command.name() === process.argv[2]))
    addCommands(program, (require('./on-call.js') as typeof import('./on-call')).onCallCommands());
  run(program);
}
