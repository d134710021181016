import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeEach } from 'vitest';
import { scratch } from '../../support/process';

/** Servers that run beside the lab's pods for one suite. A failed test shows the end of their logs. */
export function daemons() {
  const folder = scratch();
  const running = new Map<string, ChildProcess>();

  beforeEach(({ onTestFailed }) =>
    onTestFailed(() => {
      for (const log of running.keys()) {
        const lines = readFileSync(log, 'utf8').split('\n').slice(-8);
        console.error(`${basename(log)}:\n${lines.map((line) => line.slice(0, 500)).join('\n')}`);
      }
    }),
  );
  afterAll(async () => {
    const alive = [...running.values()].filter((child) => child.exitCode === null && child.kill('SIGKILL'));
    await Promise.all(alive.map((child) => once(child, 'exit')));
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  return {
    folder,
    start: (program: string, args: string[], env: Record<string, string> = {}) => {
      const log = join(folder, `${running.size}-${basename(program)}.log`);
      const output = openSync(log, 'w');
      const options = { cwd: folder, env: { ...process.env, HOME: folder, TMPDIR: folder, ...env } };
      running.set(log, spawn(program, args, { ...options, stdio: ['ignore', output, output] }));
    },
  };
}
