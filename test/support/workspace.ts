import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { cliInProcess } from './in-process';
import { run, scratch } from './process';

/** A folder for one test, in which the CLI and Git run. */
export function workspace(files: Record<string, string | Buffer | object> = {}) {
  const cwd = scratch();
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const write = (name: string, content: string | Buffer | object) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(
      join(cwd, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) => run('git', [...identity, ...args], { cwd });
  return {
    cwd,
    write,
    git,
    read: (name: string) => readFileSync(join(cwd, name), 'utf8'),
    remove: (name: string) => rmSync(join(cwd, name), { recursive: true }),
    cli: (...args: string[]) => cliInProcess(args, { cwd }),
    commit: async () => (await git('add', '--all'), git('commit', '--allow-empty', '-m', 'Change')),
    /** Every file and folder under `folder`, with each file's content. */
    tree: (folder: string) =>
      Object.fromEntries(
        readdirSync(join(cwd, folder), { recursive: true, encoding: 'utf8' }).map((name) => {
          const path = join(cwd, folder, name);
          return [name, statSync(path).isFile() ? readFileSync(path, 'utf8') : null];
        }),
      ),
  };
}
