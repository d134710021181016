import { Command } from 'commander';
import { PACKAGE_VERSION } from '../spec/package.generated';
import { renderCommand } from './render';

const program = new Command('cdk8s-cratedb')
  .description('CrateDB on Kubernetes from plain YAML in Git, with no operator')
  .version(PACKAGE_VERSION);

program.addCommand(renderCommand());

program.parseAsync().catch((cause: unknown) => {
  console.error(`error: ${cause instanceof Error ? cause.message : String(cause)}`);
  process.exitCode = 1;
});
