import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { addPrintedLines } from '../../support/printed-lines';
import { CLI, ROOT, run } from '../../support/process';
import { COMMITS, hasCommit } from '../../support/released';
import type { Database } from './database';

export const HISTORY = { [`the commit ${COMMITS['0.1.0']} in Git`]: hasCommit(COMMITS['0.1.0']) };

/** Builds a release from this repository's history, and gives the path of its CLI. */
async function built(version: keyof typeof COMMITS) {
  const cwd = join(ROOT, `node_modules/.cache/release-${version}`);
  const cli = join(cwd, 'build/cli.js');
  if (existsSync(cli)) return cli;
  mkdirSync(cwd, { recursive: true });
  await run('sh', ['-c', `git -C "$1" archive ${COMMITS[version]} | tar -x`, 'sh', ROOT], { cwd });
  await run('npm', ['run', 'bundle'], { cwd });
  return cli;
}

export const firstRelease = () => built('0.1.0');
export const secondRelease = () => built('0.2.0');

/** Moves a cluster of an earlier release to this one, with the lines that its first render prints. Nothing is applied. */
export async function takeThisRelease(db: Database) {
  db.cli = CLI;
  const printed = await db.render().then(() => '', String);
  addPrintedLines({ metadata: db, spec: db.spec }, printed);
}
