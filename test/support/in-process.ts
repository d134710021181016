/** Runs the CLI in the test's own process, which takes a twentieth of the time of starting Node. */
import { format } from 'node:util';
import { vi } from 'vitest';
import { createProgram } from '../../lib/cli/program';
import { fail } from '../../lib/cli/root';
import { cli, type Options } from './process';

type Result = Awaited<ReturnType<typeof cli>>;

class Exit extends Error {}

/** These commands read no standard input and start no kubectl, so they end without giving way to other work. */
const isSelfContained = (args: string[]) =>
  /^(render|plan|init|import|schema)$/.test(args[0] ?? '') && !args.some((arg) => arg === '-' || arg === '--live');

async function runHere(args: string[], { cwd = '.', env = {} }: Options): Promise<Result> {
  const output = { stdout: '', stderr: '' };
  const [home, variables] = [process.cwd(), process.env];
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => ((output.stdout += String(text)), true)),
    vi.spyOn(process.stderr, 'write').mockImplementation((text) => ((output.stderr += String(text)), true)),
    vi.spyOn(console, 'log').mockImplementation((...words) => (output.stdout += `${format(...words)}\n`)),
    vi.spyOn(console, 'error').mockImplementation((...words) => (output.stderr += `${format(...words)}\n`)),
    vi.spyOn(process, 'exit').mockImplementation((code) => {
      process.exitCode = code ?? process.exitCode;
      throw new Exit();
    }),
  ];
  try {
    process.chdir(cwd);
    process.env = { ...variables, ...env };
    await createProgram()
      .parseAsync(args, { from: 'user' })
      .catch((cause: unknown) => cause instanceof Exit || fail(cause))
      .catch((cause: unknown) => cause instanceof Exit || Promise.reject(cause));
    return { code: Number(process.exitCode ?? 0), ...output };
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.chdir(home);
    process.env = variables;
    process.exitCode = undefined;
  }
}

let last: Promise<unknown> = Promise.resolve();

/** As `cli`, but calls take turns. A test of two at once, of a pipe or of a limit needs `cli`. */
export function cliInProcess(args: string[], options: Omit<Options, 'input'> = {}): Promise<Result> {
  if (!isSelfContained(args)) return cli(args, options);
  const result = last.then(() => runHere(args, options));
  last = result.catch(() => undefined);
  return result;
}
