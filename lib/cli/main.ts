/** The renderer and the on-call commands are a bundle each, so that a command does not wait for the other one to load. */
const ON_CALL = ['sql', 'backup', 'snapshots', 'restore', 'converge', 'repair-quorum'];

if (ON_CALL.includes(process.argv[2] ?? '')) (require('./on-call.js') as typeof import('./on-call')).main();
else (require('./program.js') as typeof import('./program')).main();
