import { constants } from 'node:os';

/** Aborted by a signal to end, so that the command can clean up. More of them change nothing, since npx repeats each. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const stop = (signal: 'SIGINT' | 'SIGTERM' | 'SIGHUP' | 'SIGPIPE'): void => {
    process.exitCode ??= 128 + constants.signals[signal];
    controller.abort();
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, stop);
  // The reader of the progress has gone, as in `2>&1 | head`.
  process.stderr.on('error', () => stop('SIGPIPE'));
  return controller.signal;
}
