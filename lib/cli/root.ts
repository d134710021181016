/** The CLI with no command in it, and how it ends at an error. Both bundles have this, so it imports little. */
import { Command } from 'commander';
import { explained } from '../base/files';
import { EXIT } from '../base/problem';
import { PACKAGE_VERSION } from '../spec/package.generated';
import { whereToGoOn } from './help';

export function fail(cause: unknown): void {
  // A reader such as `head` has seen enough.
  if ((cause as NodeJS.ErrnoException).code === 'EPIPE') process.exit();
  console.error(`error: ${explained(cause)}`);
  process.exit(EXIT.badInput);
}

export const emptyProgram = (): Command =>
  new Command('cdk8s-cratedb')
    .description('CrateDB on Kubernetes from plain YAML in Git, with no operator')
    .version(PACKAGE_VERSION)
    .commandsGroup('Get help:')
    .helpCommand(true)
    .addHelpText('after', whereToGoOn);

export function run(program: Command): void {
  process.on('uncaughtException', fail);
  program.parseAsync().catch(fail);
}
