import { spawn } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const ROOT = resolve(__dirname, '../..');

export const scratch = () => mkdtempSync(join(tmpdir(), 'cdk8s-cratedb-'));

export interface Options {
  input?: string | Buffer;
  cwd?: string;
  env?: Record<string, string | undefined>;
}

/** Runs a program to its end, whatever its exit code. */
export function attempt(program: string, args: string[], { input, cwd, env }: Options = {}) {
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((done, fail) => {
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
    const out = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (out.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (out.stderr += text));
    child.on('error', fail).on('close', (code) => done({ code, ...out }));
    child.stdin.on('error', () => undefined).end(input);
  });
}

/** The output of a program that has to succeed. */
export async function run(program: string, args: string[], options?: Options) {
  const { code, stdout, stderr } = await attempt(program, args, options);
  if (code !== 0)
    throw new Error(`${program} ${args.join(' ').slice(0, 300)} exited with ${code}:\n${stderr}${stdout.slice(-2000)}`);
  return stdout;
}

export const CLI = join(ROOT, 'build/cli.js');

export const cli = (args: string[], options?: Options) => attempt('node', [CLI, ...args], options);

/** Polls until `probe` gives something truthy without throwing. */
export async function until<T>(what: string, probe: () => Promise<T> | T, seconds = 300): Promise<NonNullable<T>> {
  const deadline = Date.now() + seconds * 1000;
  let last: unknown;
  for (let pause = 100; Date.now() < deadline; pause = Math.min(pause * 2, 1500)) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (cause) {
      last = cause;
    }
    await sleep(pause);
  }
  throw new Error(`Gave up waiting for ${what}`, { cause: last });
}
