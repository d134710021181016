import { addCommands } from './help';
import { createProgram, fail } from './program';

const program = createProgram();

// Loaded only for help or for one of themselves, so that render starts no slower for them.
if (!program.commands.some((command) => command.name() === process.argv[2])) {
  const { onCallCommands } = require('./on-call.js') as typeof import('./on-call');
  addCommands(program, onCallCommands());
}

process.on('uncaughtException', fail);
program.parseAsync().catch(fail);
