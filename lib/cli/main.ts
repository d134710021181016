import { Command } from 'commander';
import { PACKAGE_VERSION } from '../spec/package.generated';
import { importCommand } from './import';
import { initCommand } from './init';
import { renderCommand } from './render';
import { statusCommand } from './status';

const program = new Command('cdk8s-cratedb')
  .description('CrateDB on Kubernetes from plain YAML in Git, with no operator')
  .version(PACKAGE_VERSION);

for (const command of [renderCommand, statusCommand, initCommand, importCommand]) program.addCommand(command());

program.parseAsync().catch((cause: unknown) => {
  console.error(`error: ${cause instanceof Error ? cause.message : String(cause)}`);
  process.exitCode = 1;
});
