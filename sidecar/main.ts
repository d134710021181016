/** crate-control: serves with no arguments, and runs a task with `TASK CONFIGMAP [ARGUMENT]`. */
import { serve } from './server';
import { log, messageOf } from './shared/log';

async function main([task, ...args]: string[]): Promise<void> {
  if (task === undefined) return serve(process.env);
  // The tasks' code is in other files, which the nodes' pods do not mount.
  const { runTask } = await import('./tasks/index.js');
  process.exit(await runTask(task, ...args));
}

// As process 1, Node would ignore it. A task that is stopped has not finished.
process.on('SIGTERM', () => process.exit(process.argv.length > 2 ? 143 : 0));

main(process.argv.slice(2)).catch((cause: unknown) => {
  log.error(messageOf(cause));
  if ((cause as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND')
    log.error('The code in this pod is incomplete, or from two releases. Apply all manifests of one render.');
  process.exit(1);
});
