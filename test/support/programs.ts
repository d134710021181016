/** Compiles and runs the manual's programs as users would, against the built package. */
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './process';

/** A new folder with a copy of the programs, in which they find this package as cdk8s-cratedb, and its peers. */
export function installPrograms(programs: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'cdk8s-cratedb-'));
  cpSync(programs, folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/cdk8s-cratedb'));
  for (const name of ['cdk8s', 'cdk8s-plus-28', 'constructs', '@types'])
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  return folder;
}

const programsIn = (folder: string): string[] => readdirSync(folder).filter((name) => name.endsWith('.ts'));

const node = (cwd: string, ...args: string[]): Promise<void> =>
  new Promise((done, fail) => {
    execFile(process.execPath, args, { cwd }, (failure, stdout, stderr) =>
      failure ? fail(new Error(`${args.join(' ')} failed:\n${stdout}${stderr}`)) : done(),
    );
  });

const TSC = join(require.resolve('typescript/package.json'), '../bin/tsc');

const OPTIONS = '--strict --skipLibCheck --module node16 --target es2023 --types node'.split(' ');

export const compilePrograms = (folder: string): Promise<void> => node(folder, TSC, ...OPTIONS, ...programsIn(folder));

export const runProgram = (folder: string, name: string): Promise<void> => node(folder, name.replace(/\.ts$/, '.js'));
